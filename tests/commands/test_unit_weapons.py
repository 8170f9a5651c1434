"""/unit weapon, and weapons by panel and in the library."""


async def test_a_typed_weapon_is_picked_for_another_unit_saved_and_loaded(club):
    await club.game("legions")
    for name in ("A", "B"):
        await club.ann.slash("unit add", name=name, stats="stands 2 caf 1")
    card = await club.ann.slash("unit weapon", unit="A", name="Gun", stats="range 12 dice 2 hit 4+ ap -1 accurate")
    assert card.title == "Ann gave Gun to A"
    assert await club.ann.suggestions("unit weapon", "name", "gun") == [
        "Gun",
        "Machine gun (example)",
        "Anti-tank gun (example)",
    ]
    assert "Give a weapon" not in (await club.ann.slash("play")).buttons
    page = await club.ann.pick(await club.ann.open("Give a weapon"), "Unit", "B")
    page = await club.ann.pick(await club.ann.pick(page, "Weapon", "Gun"), "Stand", "2")
    assert 'Gun: 12", 2 dice at 4+' in page
    assert (await club.ann.press(page, "Give")).title == "Ann gave Gun to stand 2 of B"
    page = await club.ann.pick(await club.ann.open("Give a weapon"), "Unit", "B")
    page = await club.ann.type(await club.ann.pick(page, "Weapon", "Another weapon…"), "Name of the weapon", "Bow")
    await club.ann.press(await club.ann.type(page, "Its stats", "6 1 5+"), "Give")
    await club.ann.slash("army save", name="Mine")
    await club.ann.slash("army load", name="Mine")
    shown = await club.ann.slash("unit show", unit="B 2")
    assert 'Gun: 12", 2 dice at 4+, AP -1, Accurate' in shown
    assert "Bow, as above" in shown


async def test_a_heavily_armed_detachment_fits_every_card(club):
    await club.game("legions")
    traits = ", ".join(f"{'long ' * 10}{letter}" for letter in "abcdefghijkl")
    rows = [
        f"{'A' if gun == 0 else ''},{kind if gun == 0 else ''},{'A' if kind and not gun else ''},"
        f'Gun {kind}-{gun},9,1,4,"{traits}"'
        for kind in range(3)
        for gun in range(12)
    ]
    listed = "\n".join(["Name,CAF,Part of,Weapon,Range,Dice,Hit,Traits", *rows])
    preview = await club.ann.slash("army import", file=("a.csv", listed.encode()))
    await club.ann.press(preview, "Import")
    asked = await club.bob.slash("unit edit", unit="A", stats="caf 9")
    assert "CAF +9" in asked
    assert "the attached file has it all" in await club.ann.slash("unit show", unit="A")
