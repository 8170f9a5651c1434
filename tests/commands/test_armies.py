"""/army: importing, the library, and exporting."""

from pathlib import Path

import discord

SAMPLES = Path(__file__).parents[1] / "rosters" / "samples"


def sample(name):
    return (name, (SAMPLES / name).read_bytes())


async def units(person):
    return [(unit["name"], unit["side"], unit.get("stands")) for unit in (await person.export())["units"]]


async def test_a_preview_changes_nothing_and_import_adds_all_once(club):
    await club.game("combat-hq")
    preview = await club.ann.slash("army import", file=sample("combat-hq-excel.csv"))
    assert preview.private
    assert "135 points" in preview
    assert await units(club.ann) == []
    await club.server.restart()
    assert (await club.ann.press(preview, "Import")).title == "Ann added 4 units to Red"
    await club.ann.press(preview, "Import", refused="used already")
    assert len(await units(club.ann)) == 4
    assert "135 points" in await club.ann.slash("board")


async def test_a_list_that_is_not_unicode_is_read_in_the_senders_language(club, monkeypatch):
    build = discord.Interaction.__init__

    def in_polish(self, *, data, state):
        build(self, data=data | {"locale": "pl"}, state=state)

    monkeypatch.setattr(discord.Interaction, "__init__", in_polish)
    await club.game("combat-hq")
    preview = await club.ann.slash("army import", file=("a.csv", "Name,Kind,FP\nUłani,gun,3".encode("cp1250")))
    assert "Ułani" in preview
    assert "Central European" in preview


async def test_an_import_that_no_longer_fits_adds_nothing(club):
    await club.game("combat-hq")
    preview = await club.ann.slash("army import", file=sample("combat-hq.csv"))
    await club.bob.slash("unit add", name="Filler", profile="M10", copies=298)
    await club.ann.press(preview, "Import", refused="300 units")
    assert len(await units(club.ann)) == 298


async def test_a_list_for_the_other_side_needs_its_consent(club):
    await club.game("imperius")
    preview = await club.ann.slash("army import", file=sample("imperius.csv"), side="blue")
    asked = await club.ann.press(preview, "Import")
    assert await units(club.ann) == []
    await club.bob.press(asked, "Agree")
    assert [(side, stands) for _, side, stands in await units(club.ann)] == [("Blue", 6), ("Blue", 6), ("Blue", 3)]


async def test_a_six_sided_list_can_be_converted_for_imperius(club):
    await club.game("imperius")
    shown = []
    for person, label in ((club.ann, "Import"), (club.bob, "Convert and import")):
        await person.press(await person.slash("army import", file=sample("legions.ros")), label)
        shown.append(await person.slash("unit show", unit=(await units(person))[-3][0]))
    assert "Save 5+" in shown[0]
    assert "Save 8+" in shown[1]


async def test_an_imported_legions_list_fights(club):
    await club.game("legions", seated=False)
    for side, name in (("Red", "legions.ros"), ("Blue", "legions.json")):
        await club.uma.press(await club.uma.slash("army import", file=sample(name), side=side), "Import")
    listed = await units(club.uma)
    assert [stands for _, _, stands in listed] == [10, 4, 1] * 2
    await club.uma.slash("assault", attacker=listed[0][0], target=listed[3][0])
    assert "CAF +4" in await club.uma.slash("fight")


async def test_pasted_text(club):
    await club.game("imperius")
    form = await club.bob.slash("army import")
    refusal = await club.bob.submit(form, units="Boyz: stands 8 caf strong", refused="line 1")
    form = await club.bob.press(refusal, "Edit the list")
    assert form.modal["components"][0]["component"]["value"] == "Boyz: stands 8 caf strong"
    preview = await club.bob.submit(form, units="Boyz: stands 8 caf +1\r\nNobz: 2 stands, CAF +4")
    await club.bob.press(preview, "Import")
    assert await units(club.bob) == [("Boyz", "Blue", 8), ("Nobz", "Blue", 2)]


async def test_the_preview_names_a_unit_that_will_be_numbered(club):
    await club.game("imperius", ("Boyz", "Red", "stands 6 caf 0"))
    preview = await club.bob.submit(await club.bob.slash("army import"), units="boyz: stands 8 caf +1")
    assert "boyz will be called boyz 2" in preview
    await club.bob.press(preview, "Import")
    assert (await units(club.bob))[1] == ("boyz 2", "Blue", 8)


async def test_a_builders_text_takes_stats_from_saved_units_and_never_from_examples(club):
    await club.game("imperius", ("Land Raiders", "Red", "stands 3 caf +7"))
    await club.ann.slash("army import", file=sample("pasted-armyforge.txt"), refused="Army Forge")
    await club.ann.slash("army save", name="Mine")
    preview = await club.ann.slash("army import", file=sample("pasted-armyforge.txt"))
    assert "1 unit, 4 stands, 300 points" in preview
    assert "CAF +7" in preview


async def test_bad_files_are_refused_by_their_cause(club):
    assert "Import" not in (await club.ann.slash("army import", file=sample("imperius.csv"))).buttons
    await club.game("imperius")
    await club.olly.slash("army import", file=sample("imperius.csv"), refused="watching")
    await club.ann.slash("army import", file=("big.csv", b"x" * (10 * 2**20 + 1)), refused="10 MiB")
    await club.ann.slash("army import", file=("a.csv", b"Name,Stands,CAF\nBoyz,8,high"), refused="row 2")
    await club.ann.slash("army import", file=("a.csv", b"Name,Stands,CAF,Side\nBoyz,8,1,Green"), refused="Green")


async def test_survivors_carry_over_to_the_next_game(club):
    await club.game("imperius", ("Mob", "Red", "stands 6 caf 0 points 60"), ("Doomed", "Red", "stands 1 caf 0"))
    await club.ann.slash("unit damage", unit="Mob", amount=2)
    await club.ann.slash("unit damage", unit="Doomed", amount=1)
    await club.uma.press(await club.uma.slash("game end"), "End game")
    await club.ann.slash("army save", name="Fresh")
    assert "1 unit, 40 points, with losses" in await club.ann.slash("army save", name="Worn", losses=True)
    await club.game("imperius-alternating")
    assert await club.ann.suggestions("army load", "name") == ["Fresh", "Worn"]
    await club.ann.slash("army load", name="worn")
    await club.ann.slash("army load", name="Fresh")
    assert await units(club.ann) == [("Mob", "Red", 4), ("Mob 2", "Red", 6), ("Doomed", "Red", 1)]


async def test_a_library_is_one_players_unless_an_army_is_shared(club):
    await club.game("combat-hq", ("Gurkhas", "Red", "infantry fp 7 points 30"))
    await club.ann.slash("army save", name="Commonwealth")
    assert "Commonwealth" not in await club.bob.slash("army list")
    await club.bob.slash("army load", name="Commonwealth", refused="no saved army")
    replaced = await club.ann.slash("army save", name="commonwealth", shared=True)
    assert b"Gurkhas" in replaced.files["army.csv"]
    assert "Shared by Ann" in await club.bob.slash("army list")
    assert await club.bob.suggestions("unit add", "profile", "gur") == ["Gurkhas"]
    assert "FP 7" in await club.bob.slash("unit add", name="Hired", profile="Gurkhas")
    await club.bob.slash("army delete", name="Commonwealth", refused="belongs to Ann")
    assert "army.csv" in (await club.ann.slash("army delete", name="Commonwealth")).files
    assert "None yet" in await club.ann.slash("army list")


async def test_a_library_belongs_to_its_server_and_its_rules(club):
    await club.game("combat-hq", ("Gurkhas", "Red", "infantry fp 7"))
    await club.ann.slash("army save", name="Commonwealth")
    other = club.new_channel("epic")
    await club.game("legions", channel=other)
    await club.ann.at(other).slash("army load", name="Commonwealth", refused="an army for Combat HQ")
    guild = club.env.create_guild("Elsewhere")
    channel, ann = guild.create_text_channel("general"), guild.add_member(club.ann.member.user)
    assert "None yet" in (await ann.slash(channel, "army list")).response.embeds[0].description


async def test_an_export_imports_back_unchanged(club):
    await club.game("imperius", ("=SUM(A1)", "Red", "stands 3 caf -1 save 5+ points 75"))
    await club.ann.slash("unit attach", unit="=SUM(A1)", stats="stands 1 caf +4 wounds 2")
    exported = (await club.ann.slash("army export")).files["army.csv"]
    other = club.new_channel("other")
    await club.game("imperius", channel=other)
    bob = club.bob.at(other)
    await bob.press(await bob.slash("army import", file=("army.csv", exported)), "Import")
    assert (await bob.slash("army export")).files["army.csv"] == exported
    assert await units(bob) == [("=SUM(A1)", "Blue", 4)]


async def test_a_template_needs_no_game(club):
    assert b"FP" in (await club.ann.slash("army export", system="combat-hq")).files["army.csv"]
