"""A small game of Combat HQ, through the real commands."""

UNITS = [
    ("Rifles", "Red", "kind infantry fp 4 reaction 2 range 4/8/16"),
    ("Sherman", "Red", "kind afv fp 3 at 4 reaction 3"),
    ("Grenadiers", "Blue", "kind infantry fp 3 reaction 2"),
    ("StuG", "Blue", "kind afv fp 3 at 4 reaction 3"),
]


async def begin_battle(club, red, blue):
    """With Command Dice, which show these faces."""
    await club.game("combat-hq", *UNITS)
    card = await club.ann.slash("game settings", command_dice=True)
    page = await club.ann.pick(await club.ann.press(card, "Other…: Red"), "Command Dice", str(len(red)))
    await club.ann.press(page, "Set")
    return await club.bob.slash("hq setup", dice=len(blue), faces=[red, blue])


async def plan_assault(player, attacker="Rifles", target="Grenadiers"):
    return await player.pick(await player.pick(await player.open("Assault"), "Attacker", attacker), "Target", target)


async def steps(player):
    return len((await player.export())["journal"])
