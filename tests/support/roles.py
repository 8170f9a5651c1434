"""One table at which everything concerns Red, and the people who might try to act on it."""

from bot.game import actions as a
from bot.game.handlers.computers import SeatComputer
from bot.game.handlers.deployment import Ready
from bot.game.handlers.maps import AddTerrain, NewMap
from bot.game.handlers.stand_ins import stand_in_for
from bot.game.people import Actor
from bot.game.standing_orders import StandingOrder
from bot.rules.combat_hq.actions import PlayChain, SetUp
from bot.rules.detachments.embarking import Embark
from bot.rules.detachments.whole_battle import AllSet
from tests.support.match import ANN, BOB, UMPIRE, Match

TIM, GUS, CAT, MAX = Actor(4, "Tim"), Actor(5, "Gus"), Actor(6, "Cat"), Actor(7, "Max", manager=True)
ROLES = {
    "player": ANN,
    "teammate": TIM,
    "opponent": BOB,
    "onlooker": CAT,
    "neutral umpire": UMPIRE,
    "playing umpire": UMPIRE,
    "umpire of an empty side": UMPIRE,
    "channel manager": MAX,
    "conceded player": GUS,
    "stand-in": stand_in_for(0),
    "stand-in for another side": stand_in_for(1),
}
SIDES = {"Reds": "Red", "Spare": "Red", "Blues": "Blue", "Others": "Blue"}
ATTACK, DEFEND = a.Assault("Reds", "Blues"), a.Assault("Blues", "Reds")


def stats(system):
    return "infantry fp 1 cohesion 9" if system == "combat-hq" else "stands 1 caf +0 wounds 9"


def table(system, sides="Red, Blue, Green"):
    """Ann and Tim play Red, and Bob Blue. Gus has conceded for Green. An example waits at its first step."""
    recruits = tuple(a.Recruit(name, (stats(system),), side=side) for name, side in SIDES.items())
    start = a.Start(sides=sides, recruits=recruits, lesson=(a.LessonStep("charge", ATTACK),))
    match = Match(system, start=start).seat()
    match.do(a.Join("Red"), by=TIM)
    match.press("agree", by=ANN)
    if "Green" in sides:
        match.do(a.Join("Green"), by=GUS)
        match.do(a.Concede(), by=GUS)
    return match


def take_role(match, role):
    """Change the seats as the role needs. With only two sides, a concession ends the game."""
    if role == "playing umpire":
        match.do(a.Join("Blue"))
    elif role == "umpire of an empty side":
        match.do(a.Join("Blue"))
        for leaving in (UMPIRE, ANN, TIM):
            match.do(a.Leave(), by=leaving)
    elif role == "conceded player" and len(match.game.seats.sides) == 2:
        match.do(a.HandOver(BOB.player, GUS.player))
        match.do(a.Concede(), by=GUS)
    return ROLES[role]


def after(*actions):
    """The table once the umpire has done these."""

    def scene(system):
        match = table(system)
        for action in actions:
            match.do(action)
        return match

    return scene


def fought(assault):
    """The attacker has just won a round."""

    def scene(system):
        match = table(system)
        if system == "combat-hq":
            match.do(assault, [3], [1], [1])
        elif system == "imperius-alternating":
            match.do(assault, [6, 6, 1, 1])
        else:
            match.do(assault)
            match.do(a.Fight(), [6, 6, 1, 1])
        return match

    return scene


def won(system):
    """Reds may consolidate."""
    match = fought(ATTACK)(system)
    if system != "combat-hq":
        match.do(a.Stay())
    return match


def due(system):
    """The Close Combat phase is open, and Reds have yet to fight."""
    match = after(ATTACK, a.Assault("Spare", "Others"))(system)
    match.do(a.Fight("Spare"), [6, 6, 1, 1])
    return match


def in_a_campaign(system):
    match = fought(ATTACK)(system)
    match.do(a.Configure(campaign="Winter"))
    return match


def marked_by_ann(system):
    match = table(system)
    match.do(a.AddMarker("Reds", "smoke"), by=ANN)
    return match


def asked_by_bob(system):
    match = table(system)
    match.do(a.Damage("Reds", 1), by=BOB)
    return match


def amended(system):
    """Blue has amended an assault by Reds."""
    match = after(a.Configure(confirm=True), ATTACK)(system)
    match.press("amend", target_mod="+1D" if system == "combat-hq" else "+1")
    return match


def before_battle(system):
    match = table(system, "Red, Blue")
    match.do(a.Configure(house={"command_dice": "on"}))
    return match


def picking(system):
    """Red has the pulse, and has yet to pick a chain."""
    match = before_battle(system)
    match.do(SetUp(4, "Red"))
    match.do(SetUp(2, "Blue"), [5, 5, 5, 3], [2, 2])
    return match


def ordering(system):
    """Red has just activated a group, with orders to spare."""
    match = picking(system)
    match.do(PlayChain("5"))
    match.do(a.Activate("Spare"))
    return match


def imported(system):
    """The import itself comes once the seats are as the role needs."""
    return table(system)


def imposed_on(system):
    match = table(system)
    match.do(a.Assault("Blues", "Reds", options={"target_mod": "-5"}), by=BOB)
    return match


def with_a_transport(system):
    return after(a.Edit("Spare", stats="type vehicle transport 1"))(system)


def aboard(system):
    match = with_a_transport(system)
    match.do(Embark("Reds", "Spare"))
    return match


def against_the_computer(system):
    match = table(system, "Red, Blue, Green, Grey")
    match.do(SeatComputer("Grey"))
    match.do(a.AddUnit("Greys", "Grey", stats=stats(system)))
    return match


def resting(system):
    """After an undo."""
    match = against_the_computer(system)
    match.do(a.Undo())
    return match


def two_sides(system):
    return table(system, "Red, Blue")


def deploying(system):
    match = two_sides(system)
    match.do(NewMap(terrain="none"))
    match.do(AddTerrain("hill", "A11" if system.startswith("imperius") else "A15"))
    return match


def in_battle(system):
    match = deploying(system)
    for side in (0, 1):
        match.do(Ready(side))
    return match


def watching(system):
    """Blues have moved in sight of Reds, whose side is asked whether they fire."""
    match = in_battle(system)
    for action in (a.Edit("Reds", stats="range 20/40/60"), a.Configure(confirm=True), a.MoveTo("Blues", "2 N")):
        match.do(action)
    return match


def mustering(system):
    match = two_sides(system)
    match.do(a.Configure(whole_battle=True))
    return match


def in_a_whole_battle(system):
    """In Legions, at its orders. Otherwise Red is to activate."""
    match = mustering(system)
    for side in (0, 1):
        match.do(AllSet(side))
    return match


def with_the_initiative(system):
    match = in_a_whole_battle(system)
    match.do(a.Seal(0))
    match.do(a.Seal(1), [6, 1])
    return match


def overwatching(system):
    """Blues have moved, and Red is asked whether Reds fire."""
    match = with_the_initiative(system)
    match.orders.append(StandingOrder(0, overwatch="ask"))
    match.do(a.Edit("Reds", stats="weapon Gun: range 12 dice 1 hit 4+"))
    match.press("give")
    match.do(a.Activate("Blues"))
    return match
