"""/army import into the library."""

from tests.commands.test_armies import sample, units


async def test_a_file_is_saved_with_no_game_and_loads_as_it_would_import(club):
    preview = await club.ann.slash("army import", file=("1st_Company.csv", sample("combat-hq-excel.csv")[1]))
    assert preview.title == "Ready to save as 1st Company: 4 units, 135 points"
    assert "None yet" in await club.ann.slash("army list")
    await club.server.restart()
    assert (await club.ann.press(preview, "Save")).title == "Saved 1st Company"
    await club.game("combat-hq")
    await club.bob.press(await club.bob.slash("army import", file=sample("combat-hq-excel.csv")), "Import")
    direct = (await club.bob.slash("army export")).files
    assert (await club.ann.slash("army export", name="1st Company")).files == direct

    again = await club.ann.slash("army import", file=sample("combat-hq.csv"), name="1st company")
    assert "replaces your saved army" in again
    assert (await club.ann.press(again, "Save")).files == direct
    assert len(await units(club.ann)) == 4


async def test_a_file_that_several_rules_can_read_asks_which(club):
    question = await club.ann.slash("army import", file=sample("legions.ros"), name="Legion")
    imperius, legions = question.buttons
    assert "Convert and save" in (await club.ann.press(question, imperius)).buttons
    preview = await club.ann.slash("army import", file=sample("legions.ros"), name="Legion", system="legions")
    assert legions in await club.ann.press(preview, "Save")
    bad = ("a.csv", b"Name,Stands,CAF\nBoyz,8,high")
    await club.ann.slash("army import", file=bad, refused="row 2")


async def test_a_typed_list_is_kept_when_it_is_refused(club):
    question = await club.ann.press(await club.ann.slash("army list"), "Type a list…")
    form = await club.ann.press(question, "Combat HQ")
    refusal = await club.ann.submit(form, name="*Mine*", units="Rifles: infantry fp lots", refused="fp")
    form = await club.ann.press(refusal, "Edit the list")
    assert "fp lots" in str(form.modal)
    preview = await club.ann.submit(form, name="*Mine*", units="Rifles: infantry fp 6")
    await club.ann.press(preview, "Save")
    assert "*Mine* · Combat HQ, 1 unit." in await club.ann.slash("army list")
