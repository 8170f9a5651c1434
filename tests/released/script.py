"""What the recorder plays. Each channel is left where its buttons are still to be pressed.

Nothing here may depend on the dice, on the computer's choices or on a shipped battle's forces.
"""

import io
from pathlib import Path
from unittest import mock

from PIL import Image

from bot.service.hosting import backups
from tests.support.battle import UNITS as PLATOONS
from tests.support.hq_map import RIFLES, TANK
from tests.support.post import DAY, HOUR, UNITS, finish

GUNS = "stands 6 caf +1 save 5+ morale 4+ move 10 type infantry points 60 weapon Gun: range 40 dice 1 hit 5+"
ARMIES = [(name, side, GUNS) for name, side in (("Van", "Red"), ("Rear", "Red"), ("Foe", "Blue"), ("Réserve", "Blue"))]
PLACES = {"Van": "10,8", "Rear": "30,8", "Foe": "10,45", "Réserve": "30,45"}
FORD = f"""name = "The Ford"
system = "imperius-alternating"
briefing = "Hold the ford until nightfall."
ladder = [3, 7]

[settings]
whole_battle = true
turns = 4
points_limit = 900

[settings.modifiers]
"dug in" = "+1"

[map]
size = "120x90cm"

[[map.terrain]]
name = "Mühlwald"
kind = "wood"
at = "30,27 41,24 46,31 41,39"

[[objective]]
name = "Ford"
at = "60,45"
points = 2

[[side]]
name = "Raiders"
zone = "0,0 25,90"

[[side.unit]]
name = "Trucks"
stats = "stands 3 caf 0 save 4+ move 20 type vehicle transport 2"
at = "15,45"
facing = "E"

[[side.unit]]
name = "Riders"
stats = "{GUNS}"
aboard = "Trucks"

[[side]]
name = "Garrison"
zone = "95,0 120,90"

[[side.unit]]
name = "Militia"
stats = "{GUNS}"
at = "105,45"
markers = {{ smoke = 1 }}
"""


async def play(club):
    """Those that need days to pass come first. `club.files` gains what is not a game's export."""
    for scene in (absent, restored, reminded, stranded):
        await scene(club, *club.table(scene.__name__))
    games = (lobby, example, request, command_dice, overwatch, ford, planned, stopped, sealed, assault)
    for scene in (dice, *games, league, finished, long_game, resting, computer, late):
        await scene(club, *club.table(scene.__name__.replace("_", "-")))
    await leave_a_deletion_unfinished(club)


def photo():
    Image.new("RGB", (8, 8), "green").save(data := io.BytesIO(), "PNG")
    return "table.png", data.getvalue()


async def start(club, uma, system, units, **settings):
    await club.game(system, *units, channel=uma.channel)
    await uma.slash("game settings", **{"remind": "off", **settings})


async def lay_out(uma, size, places):
    await uma.slash("map new", size=size, terrain="none")
    for unit, place in places.items():
        await uma.slash("map place", unit=unit, at=place)


async def absent(club, uma, ann, bob):
    await start(club, uma, "imperius-alternating", UNITS)
    await club.wait(3 * DAY + 60)
    await bob.press(await bob.slash("board"), "Claim the game")


async def restored(club, uma, ann, bob):
    """Its decisions' ids end in the mark of a restore."""
    await start(club, uma, "legions", ARMIES)
    await ann.slash("roll", dice="3d6")
    await club.server.bot.close_database()
    backups.back_up(club.database, backup := Path(club.database).with_name("backup.db"))
    await backups.restore(club.database, backup)
    await club.server.restart()
    await ann.slash("unit damage", unit="Foe", amount=1)


async def reminded(club, uma, ann, bob):
    await start(club, uma, "imperius-alternating", UNITS, remind="2h", deadline="2 days")
    await club.wait(2 * HOUR + 60)
    await ann.slash("game away")


async def stranded(club, uma, ann, bob):
    """Its channel is deleted."""
    await start(club, uma, "imperius-alternating", UNITS, remind="10m")
    club.env.inject_error("POST", f"/channels/{uma.channel.id}/messages", status=404, code=10003)
    await club.wait(660)
    elsewhere = bob.at(club.channel)
    waiting = await elsewhere.slash("waiting")
    await elsewhere.press(waiting, next(label for label in waiting.buttons if label.startswith("Export")))


async def dice(club, uma, ann, bob):
    await ann.slash("roll", dice="2d10+3", label="Charge")
    await bob.slash("quick", system="imperius", attacker="stands 3 caf +2", target="Orks: stands 4 caf +1")
    club.files["dice.json"] = (await ann.slash("dice reveal")).files["dice.json"]
    await ann.slash("roll", dice="4d6 >= 4")
    for command in ("roll", "odds roll"):
        await ann.slash(command, dice="4d6>4", refused="")
    await ann.slash("army import", file=("list.txt", b"Mob: stands 4 caf +1"))
    await ann.press(await ann.slash("army list"), "Type a list…")
    await ann.slash("rules", system="legions")
    await ann.slash("rules")
    for label in ("Quick fight", "Play the computer", "Try the example"):
        await ann.press(await ann.slash("help"), label)
    await club.max.at(ann.channel).slash("game purge")


async def lobby(club, uma, ann, bob):
    await uma.slash("game start", system="imperius", name="Open table", sides="North, South, East")
    await ann.slash("game join", side="North")
    await ann.slash("army import", file=("list.txt", f"Guard: {GUNS}".encode()))
    await ann.slash("army import", name="Spare", file=("list.txt", f"Spares: {GUNS}".encode()), system="imperius")
    form = await ann.press(await ann.open("Add units"), "Type a list…")
    await ann.submit(form, units="Guard: stands many", refused="")
    await ann.slash("game start", system="legions", refused="already has a game")


async def example(club, uma, ann, bob):
    await ann.press(await follow_an_example(ann, "own-game:"), "Start my own game")
    await follow_an_example(club.table("lesson")[1], "example:")


async def follow_an_example(ann, until):
    card = await ann.slash("game start", scenario="combat-hq-example")
    while not any(each.custom_id.startswith(until) for each in card.controls):
        card = await ann.press(card, card.buttons[0])
    return card


async def request(club, uma, ann, bob):
    """With no map: a correction, an undo, objectives, time away, a photo and a request that waits."""
    await start(club, uma, "combat-hq", PLATOONS, turns=6, points_limit=500)
    await uma.slash("modifier add", name="Veterans", effect="+1D")
    await uma.slash("objective add", name="Bridge", points=3)
    await uma.slash("objective claim", name="Bridge", side="Red")
    await bob.slash("army save", name="Kampfgruppe", shared=True)
    await ann.slash("fire", attacker="Rifles", target="Grenadiers", attacker_mod="Veterans")
    await uma.slash("correct", cover="heavy")
    await uma.slash("marker add", unit="StuG", marker="In a wood")
    await uma.slash("undo")
    await ann.slash("done", note="Holding", photo=photo())
    await bob.press(await ann.slash("game away", until="2 days"), "Agree")
    await ann.slash("unit damage", unit="StuG", amount=1)
    await bob.slash("game concede")
    await uma.slash("game end", winner="Red")
    await uma.slash("game settings")
    await uma.slash("log")


async def command_dice(club, uma, ann, bob):
    await start(club, uma, "combat-hq", PLATOONS, command_dice=True)
    await ann.slash("hq setup", dice=6)
    await bob.slash("hq setup", dice=5)


async def overwatch(club, uma, ann, bob):
    """On a map, with a move that waits for the enemy's answer."""
    await start(club, uma, "combat-hq", [("Rifles", "Red", RIFLES), ("Sherman", "Red", TANK), ("StuG", "Blue", TANK)])
    await lay_out(uma, "24x24", {"Rifles": "6,3", "Sherman": "10,3", "StuG": "10,21"})
    await uma.slash("map add", kind="wood", at="18,10 22,10 22,14 18,14", name="Copse")
    await uma.slash("map background", photo=photo())
    await bob.slash("auto", overwatch="ask")
    await ann.pick(await ann.open("Move and fire"), "Add a unit", "Rifles")
    await ann.slash("move", unit="Sherman", to="6 S")


async def ford(club, uma, ann, bob):
    """From the server's own scenario, with passengers and an objective on the map."""
    await uma.slash("scenario import", file=("ford.toml", FORD.encode()))
    await uma.slash("game start", scenario="The Ford")
    await ann.slash("game join", side="Raiders")
    await bob.slash("game join", side="Garrison")
    await uma.slash("scenario save", name="Saved Ford", briefing="As it was laid out.")
    club.files |= (await uma.slash("scenario export", name="Saved Ford")).files
    await uma.press(await uma.pick(await uma.slash("scenario list"), "This server's", "The Ford"), "Delete")
    for player in (ann, bob):
        await player.open("Ready")
    await ann.open("Measure")
    await ann.slash("board")


async def planned(club, uma, ann, bob):
    """Ann has the go, and Bob's plan and standing orders wait for it to pass."""
    await start(club, uma, "imperius", ARMIES, whole_battle=True, lock_armies=True)
    await lay_out(uma, "60x55cm", PLACES)
    for player in (ann, bob):
        await player.open("Ready")
    await bob.slash("auto", withdraw_below=3, when_winning="consolidate")
    await bob.slash("fire", attacker="Foe", target="Van", later=True)
    await bob.slash("move", unit="Réserve", to="30,38", later=True)
    await ann.slash("odds fire", attacker="Van", target="Foe", public=True)
    await ann.slash("move", unit="Rear", to="30,12", later=True)
    page = await ann.pick(await ann.open("Move"), "Unit", "Van")
    await ann.submit(await ann.answer(page, "To", "Type a place…"), answer="4 S")


async def stopped(club, uma, ann, bob):
    """Bob's plan stops, because its unit is charged."""
    await start(club, uma, "imperius", ARMIES, whole_battle=True)
    for player in (ann, bob):
        await player.open("Ready")
    await bob.slash("fire", attacker="Foe", target="Rear", later=True)
    await bob.press(await ann.slash("assault", attacker="Van", target="Foe"), "Plan")


async def sealed(club, uma, ann, bob):
    """Ann's orders are sealed, and Bob's half given."""
    await start(club, uma, "legions", ARMIES, whole_battle=True)
    await lay_out(uma, "60x55", PLACES)
    for player in (ann, bob):
        await player.open("Ready")
    await ann.slash("orders", order="march", seal=True)
    await bob.slash("orders", unit="Foe", order="first-fire")


async def assault(club, uma, ann, bob):
    """Declared, and waiting for the defender. Its export is carried on in another channel."""
    await start(club, uma, "combat-hq", PLATOONS, confirm=True)
    await ann.slash("roll", dice="2d6")
    await ann.slash("dice reveal")
    await ann.pick(await ann.pick(await ann.open("Assault"), "Attacker", "Sherman"), "Target", "StuG")
    await ann.answer(await ann.pick(await ann.open("Fire"), "Add a unit", "Sherman"), "Fires at", "StuG")
    await ann.slash("assault", attacker="Rifles", target="Grenadiers")
    file = (await ann.slash("game export")).files["game.json"]
    await club.table("imported")[1].slash("game import", file=("game.json", file))
    uma, ann, _ = club.table("melee")
    await start(club, uma, "imperius-alternating", ARMIES)
    await ann.slash("assault", attacker="Van", target="Foe", attacker_stands=2, target_stands=2)
    await ann.slash("play")


async def league(club, uma, ann, bob):
    """One campaign with fixtures, a game in a thread and a report that waits, and one that is not yet paired."""
    olly, max_ = club.olly.at(uma.channel), club.max.at(uma.channel)
    opening = await uma.slash("campaign start", name="Summer")
    for player in (ann, bob, olly, max_):
        await player.press(opening, "Join")
    fixtures = await uma.slash("campaign pair", format="round-robin", system="legions")
    await uma.press(fixtures, fixtures.buttons[0])
    club.channels["fixture"] = uma.channel.threads[0]
    await olly.press(await ann.slash("campaign report", opponent=olly, result="drawn"), "Agree")
    await bob.slash("campaign report", opponent=max_, result="won")
    await ann.pick(await ann.press(await ann.slash("campaign standings"), "Report a game"), "Opponent", "Bob")
    await uma.slash("board")
    opening = await uma.slash("campaign start", name="Winter")
    await ann.press(opening, "Join")
    await uma.press(await bob.press(opening, "Join"), "Pair")


async def finished(club, uma, ann, bob):
    """It leaves its losses in the rosters of a campaign, and in a saved army."""
    await uma.slash("campaign replacements", name="Winter", recover=25)
    await start(club, uma, "imperius-alternating", ARMIES, campaign="Winter")
    await ann.slash("fire", attacker="Van", target="Foe")
    await uma.slash("unit damage", unit="Rear", amount=4)
    await ann.slash("army save", name="Survivors", losses=True)
    report = await finish(uma, winner="Blue")
    for name in ("Survivors", "Kampfgruppe"):
        club.files[f"{name}.csv"] = (await ann.slash("army export", name=name)).files["army.csv"]
    await ann.press(await ann.press(report, "Survivors"), "Save Red")
    await ann.press(await ann.pick(await ann.press(report, "Roster"), "A unit's record", "Rear"), "Disband")
    await uma.slash("campaign replacements", name="Winter")
    await ann.slash("army list")


async def long_game(club, uma, ann, bob):
    """Its files count as too large to go with the report, which has buttons for them."""
    await start(club, uma, "legions", ARMIES)
    await ann.slash("fire", attacker="Van", target="Foe")
    with mock.patch("bot.service.files.parts.at_once", mock.AsyncMock(return_value=None)):
        await ann.slash("dice reveal")
        await ann.press(await ann.slash("game concede"), "Concede")


async def against_the_computer(ann, system, **settings):
    await ann.slash("game start", system=system)
    await ann.slash("game settings", remind="off", **settings)
    for name, side, stats in ARMIES:
        await ann.slash("unit add", name=name, side=side, stats=stats)
    await ann.slash("game join", side="Red")


async def resting(club, uma, ann, bob):
    """The computer has agreed to an undo, and waits for Continue."""
    await against_the_computer(ann, "imperius-alternating")
    await ann.slash("game computer", side="Blue", level="easy")
    await ann.slash("activate", unit="Van")
    await ann.slash("undo")


async def computer(club, uma, ann, bob):
    """It has sealed its orders on a map, and waits for Ann's."""
    await against_the_computer(ann, "legions", whole_battle=True)
    await lay_out(ann, "60x55", PLACES)
    await ann.slash("game computer", side="Blue", level="hard")
    await ann.open("Ready")
    await ann.slash("play")


async def late(club, uma, ann, bob):
    """A roll is stored, and its card never reaches Discord."""
    with mock.patch("bot.commands.answers._deliver", mock.AsyncMock()):
        await ann.member.slash(ann.channel, "roll", dice="1d20", label="Late")


async def leave_a_deletion_unfinished(club):
    """Zoe's. Yan has as little to delete, and is left to press the button later."""
    for name in ("Yan", "Zoe"):
        club.people[name] = club.person(name).at(club.channels["dice"])
        await club.people[name].slash("roll", dice="1d6")
    zoe = club.people["Zoe"]
    question = await zoe.press(await zoe.slash("privacy"), "Delete my data")
    with mock.patch("bot.service.privacy.erasing.work_off", mock.AsyncMock()):
        await zoe.press(question, "Delete for good")
