"""Every action, by every role, in every system. The verdicts are the rules of who may act, not the referee's output.

Everything here concerns Red. The playing umpire sits with Blue. The umpire of an empty side has held a seat, and so is
not neutral, and Red has no player left.

    ok      allowed at once
    no      refused
    R B RB  waits for the consent of Red, of Blue, or of both
    -       can't arise: a stand-in is nobody, so it has no seat to take
"""

import copy
from collections.abc import Callable
from typing import NamedTuple

import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.game.handlers.absences import Away, CheckSilence, ClaimGame, StillHere
from bot.game.handlers.computers import Continue, SeatComputer
from bot.game.handlers.deployment import Deploy, PlaceUnit, Ready
from bot.game.handlers.maps import AddTerrain, NewMap, RemoveTerrain, SetBackground
from bot.game.handlers.named_modifiers import SetModifier
from bot.game.handlers.objectives import AddObjective, RemoveObjective, SetLadder
from bot.game.handlers.requests import Requested
from bot.game.handlers.scenes import AdoptSettings, SetOut, SetZones
from bot.game.handlers.scores import Award, Claim
from bot.game.handlers.second_rulings import Correct
from bot.game.handlers.sequels import Resume, rematch_of
from bot.game.state import Settings
from bot.rules import SYSTEMS
from bot.rules.combat_hq import actions as hq
from bot.rules.detachments.embarking import Disembark, Embark
from bot.rules.detachments.volleys.actions import Shoot
from bot.rules.detachments.whole_battle import AllSet
from bot.tabletop.model import Box
from tests.support import roles
from tests.support.match import ANN, UMPIRE
from tests.support.roles import ATTACK, CAT, DEFEND, ROLES, after, fought

ALL, HQ, LEGIONS = tuple(SYSTEMS), ("combat-hq",), ("legions",)
IMPERIUS, PHASED = ("imperius", "imperius-alternating"), ("imperius", "legions")
AT_ONCE, DETACHMENTS = ("combat-hq", "imperius-alternating"), (*IMPERIUS, *LEGIONS)

#                 player  mate  opponent  onlooker  neutral  playing  empty  manager  conceded  stand-in  other
ANYONE = "        ok      ok    ok        ok        ok       ok       ok     ok       ok        ok        ok"
NOBODY = "        no      no    no        no        no       no       no     no       no        no        no"
TAKING_PART = "   ok      ok    ok        no        ok       ok       ok     no       no        ok        ok"
RED_ONLY = "      ok      ok    no        no        ok       no       ok     no       no        ok        no"
TOUCHES_RED = "   ok      ok    R         no        ok       R        ok     no       no        ok        R"
TOUCHES_ALL = "   B       B     R         no        ok       R        B      no       no        B         R"
RED_ASKS_BLUE = " B       B     no        no        ok       no       B      no       no        B         no"
NEUTRAL_ONLY = "  no      no    no        no        ok       no       no     no       no        no        no"
REMATCH = "       ok      ok    ok        no        ok       ok       ok     no       ok        ok        ok"
JOINING = "       no      no    R         R         ok       R        ok     R        R         -         -"
LEAVING = "       ok      ok    ok        no        no       ok       no     no       ok        no        no"
ANNS_SEAT = "     ok      ok    R         no        ok       R        no     ok       no        ok        R"
SEATING_IT = "    ok      ok    R         no        ok       R        ok     ok       no        ok        R"
CONTINUING = "    ok      ok    ok        no        ok       ok       ok     no       ok        ok        ok"
UMPIRES_ROLE = "  B       B     R         no        ok       ok       B      ok       no        B         R"
ENDING = "        ok      ok    ok        no        ok       ok       ok     ok       no        ok        ok"
VOIDING = "       B       B     R         no        ok       R        B      ok       no        B         R"
RESULT = "        B       B     R         no        ok       R        B      RB       no        B         R"
PASSING = "       ok      ok    ok        no        ok       ok       ok     no       no        ok        no"
ANNS_STEP = "     ok      B     R         no        ok       R        B      no       no        B         R"
AGREEING = "      ok      ok    no        no        ok       no       ok     no       no        ok        no"
DECLINING = "     ok      ok    ok        no        ok       no       ok     no       no        ok        no"
AWAITED = "       ok      ok    no        no        no       no       ok     no       no        no        no"
GOING_AWAY = "    B       B     R         no        no       R        B      no       no        no        no"
IN_PERSON = "     ok      ok    ok        no        no       no       no     no       ok        no        no"


class Case(NamedTuple):
    action: a.Action | Callable
    verdicts: str
    scene: Callable = roles.table
    systems: tuple[str, ...] = ALL
    elsewhere: str | None = NOBODY
    """The verdicts at a fresh table of any other system. None where another case covers those."""


def button(option, **answers):
    """Of the open decision that has this option, or else of the game's first decision, which has not."""

    def press(match):
        decisions = match.game.decisions
        decision = next((each for each in decisions if each.option(option)), match.history[1].decisions[0])
        return a.Press(decision.id, option, answers)

    return press


def amendment(match):
    return button("amend", target_mod="+1D" if match.system.key == "combat-hq" else "+1")(match)


def correction(match):
    return Correct({"target_mod": "+1D" if match.system.key == "combat-hq" else "+1"})


def house_modifier(match):
    return SetModifier("uphill", "+1D" if match.system.key == "combat-hq" else "+1")


def recruit(match):
    return a.Recruit("More", (roles.stats(match.system.key),))


CHALLENGED = after(a.Configure(confirm=True), DEFEND)
SHOT = hq.Fire("Reds", "Blues")
ARM = a.Edit("Reds", stats="weapon Gun: range 12 dice 1 hit 4+")
CASES = {
    # These two begin a game, in a channel that has none. Whoever does so is its umpire.
    "start": Case(a.Start(), ANYONE),
    "import": Case(Resume(), ANYONE),
    "agree to an import": Case(button("agree"), IN_PERSON, roles.imported),
    "refuse an import": Case(button("refuse"), IN_PERSON, roles.imported),
    "object": Case(button("object"), RED_ONLY, roles.imposed_on, PHASED),
    "fire under confirm": Case(SHOT, RED_ASKS_BLUE, after(a.Configure(confirm=True)), HQ),
    "rematch": Case(lambda match: rematch_of(match.system, match.game, "", match.game.seats.umpire), REMATCH),
    "join": Case(a.Join("Red"), JOINING),
    "leave": Case(a.Leave(), LEAVING),
    "seat the computer": Case(SeatComputer("Red"), SEATING_IT),
    "take the computer off": Case(SeatComputer("Grey", "off"), ENDING, roles.against_the_computer),
    "continue": Case(Continue(), CONTINUING, roles.resting),
    "hand over a seat": Case(a.HandOver(ANN.player, CAT.player), ANNS_SEAT),
    "replace the umpire": Case(a.HandOver(UMPIRE.player, CAT.player), UMPIRES_ROLE),
    "concede": Case(a.Concede("Red"), RED_ONLY),
    "end with no result": Case(a.End(), ENDING, fought(ATTACK)),
    "void a campaign's game": Case(a.End(), VOIDING, roles.in_a_campaign),
    "name a winner": Case(a.End("Red"), RESULT),
    "call a draw": Case(a.End("Draw"), RESULT),
    "a setting before dice": Case(a.Configure(remind=60), TAKING_PART),
    "a setting after dice": Case(a.Configure(remind=60), TOUCHES_ALL, fought(ATTACK)),
    "add a unit": Case(lambda match: a.AddUnit("More", "Red", recruit(match)), TOUCHES_RED),
    "add an army": Case(lambda match: a.Muster((recruit(match),), "Red"), TOUCHES_RED),
    "attach": Case(lambda match: a.Attach("Reds", recruit(match)), TOUCHES_RED, systems=DETACHMENTS),
    "arm": Case(a.Arm("Reds", "Gun", "range 9 dice 1 hit 4+"), TOUCHES_RED, systems=DETACHMENTS),
    "damage": Case(a.Damage("Reds", 1), TOUCHES_RED),
    "restore": Case(a.Damage("Reds", -1), TOUCHES_RED, after(a.Damage("Reds", 1))),
    "rename": Case(a.Edit("Reds", "Guards"), TOUCHES_RED),
    "edit": Case(a.Edit("Reds", stats="points 5"), TOUCHES_RED),
    "remove": Case(a.Remove("Reds"), TOUCHES_RED),
    "add a marker": Case(a.AddMarker("Reds", "smoke"), TOUCHES_RED),
    "remove a marker": Case(a.RemoveMarker("Reds", "smoke"), TOUCHES_RED, roles.marked_by_ann),
    "assault": Case(ATTACK, RED_ONLY),
    "declare": Case(ATTACK, RED_ONLY, after(a.Configure(confirm=True))),
    "fight a declared assault": Case(a.Fight(), RED_ONLY, CHALLENGED, AT_ONCE),
    "fight a declared charge": Case(a.Fight(), RED_ASKS_BLUE, CHALLENGED, PHASED),
    "open the phase": Case(a.Fight(), TOUCHES_ALL, after(ATTACK), PHASED),
    "fight in the phase": Case(a.Fight("Reds"), TAKING_PART, roles.due, PHASED),
    "accept": Case(button("accept"), RED_ONLY, CHALLENGED, PHASED),
    "amend": Case(amendment, RED_ONLY, CHALLENGED),
    "insist": Case(button("insist"), RED_ONLY, roles.amended),
    "call off": Case(button("call-off"), RED_ONLY, after(a.Configure(confirm=True), ATTACK)),
    "stay": Case(a.Stay(), RED_ONLY, fought(DEFEND), IMPERIUS),
    "withdraw": Case(a.Withdraw("Reds"), RED_ONLY, fought(DEFEND), DETACHMENTS),
    "slip out of a fight that is due": Case(a.Withdraw("Reds"), RED_ASKS_BLUE, roles.due, LEGIONS),
    "consolidate": Case(a.Consolidate("Reds"), RED_ONLY, roles.won, (*HQ, *IMPERIUS)),
    "activate": Case(a.Activate("Reds"), RED_ONLY),
    "rally": Case(a.Rally("Reds"), RED_ONLY, after(a.AddMarker("Reds", "suppressed")), (*HQ, *IMPERIUS)),
    "rally off DP": Case(a.Rally("Reds", 1), RED_ONLY, after(a.Damage("Reds", 1)), HQ),
    "done": Case(a.Done(), PASSING),
    "done, by its button": Case(button("pass"), RED_ONLY),
    "end the turn": Case(a.NextTurn(), TOUCHES_ALL),
    "end the turn in a combat": Case(a.NextTurn(), NOBODY, CHALLENGED),
    "force the turn": Case(a.NextTurn(force=True), NEUTRAL_ONLY, CHALLENGED),
    "undo dice": Case(a.Undo(), TOUCHES_ALL, fought(ATTACK)),
    "correct a fight": Case(correction, TOUCHES_ALL, fought(ATTACK)),
    "a house modifier before dice": Case(house_modifier, TAKING_PART),
    "a house modifier after dice": Case(house_modifier, TOUCHES_ALL, fought(ATTACK)),
    "undo a step of Ann's": Case(a.Undo(), ANNS_STEP, roles.marked_by_ann),
    # A request to a side passes to the umpire when its last player leaves. Whoever made it may take it back.
    "agree": Case(button("agree"), AGREEING, roles.asked_by_bob),
    "refuse": Case(button("refuse"), DECLINING, roles.asked_by_bob),
    "expire early": Case(
        lambda match: a.Expire(match.game.decisions[0].id), NOBODY, after(a.Configure(deadline=60), a.Done())
    ),
    "warn early": Case(CheckSilence(), NOBODY),
    "be here": Case(StillHere(), AWAITED),
    "go away": Case(Away(86400), GOING_AWAY),
    "claim from a player who is there": Case(ClaimGame(), NOBODY),
    "make a map": Case(NewMap(terrain="none"), TAKING_PART, roles.two_sides),
    "a new map in a battle": Case(NewMap(terrain="none"), TOUCHES_ALL, roles.in_battle),
    "add terrain": Case(AddTerrain("wood", "A6"), TAKING_PART, roles.deploying),
    "remove terrain in a battle": Case(RemoveTerrain("Hill"), TOUCHES_ALL, roles.in_battle),
    "place": Case(PlaceUnit("Reds", "C2"), RED_ONLY, roles.deploying),
    "place in a battle": Case(PlaceUnit("Reds", "C6"), TOUCHES_ALL, roles.in_battle),
    "deploy": Case(Deploy("Red"), RED_ONLY, roles.deploying),
    "ready": Case(Ready(0), RED_ONLY, roles.deploying),
    "set a background": Case(SetBackground(given=True), TAKING_PART, roles.in_battle),
    "set the objective": Case(hq.SetObjective("Hill"), TAKING_PART, roles.deploying, HQ),
    "add an objective": Case(AddObjective("Bridge"), TAKING_PART),
    "add an objective in a battle": Case(AddObjective("Bridge"), TOUCHES_ALL, roles.in_battle),
    "remove an objective": Case(RemoveObjective("Bridge"), TAKING_PART, after(AddObjective("Bridge"))),
    "adopt settings after the start": Case(AdoptSettings(Settings(confirm=True)), NOBODY),
    "set zones after the start": Case(SetZones((Box(0, 0, 9, 9), Box(9, 9, 20, 20))), NOBODY, roles.deploying),
    "set units out after the start": Case(SetOut({}), NOBODY, roles.deploying),
    "set a ladder": Case(SetLadder((3, 7)), TAKING_PART),
    "claim": Case(Claim({"Bridge": "Red"}), TOUCHES_ALL, after(AddObjective("Bridge"))),
    "give victory points": Case(Award("Red", 2, "Valour"), TOUCHES_ALL),
    "fire at a mover": Case(button("fire"), RED_ONLY, roles.watching, HQ),
    "hold fire": Case(button("hold"), RED_ONLY, roles.watching, HQ),
    "move": Case(a.MoveTo("Reds", "2 S"), RED_ONLY, roles.in_battle),
    "embark": Case(Embark("Reds", "Spare"), RED_ONLY, roles.with_a_transport, DETACHMENTS),
    "disembark": Case(Disembark("Reds"), RED_ONLY, roles.aboard, DETACHMENTS),
    "ready for a whole battle": Case(AllSet(0), RED_ONLY, roles.mustering, DETACHMENTS),
    "seal orders": Case(a.Seal(0), RED_ONLY, roles.in_a_whole_battle, LEGIONS),
    "choose the initiative": Case(button("take"), RED_ONLY, roles.with_the_initiative, LEGIONS),
    "answer overwatch": Case(button("hold"), RED_ONLY, roles.overwatching, LEGIONS),
    "hold the rest": Case(a.Done(), RED_ONLY, roles.in_a_whole_battle, IMPERIUS, None),
    "hold": Case(a.Activate("Reds"), RED_ONLY, roles.in_a_whole_battle, IMPERIUS, None),
    "force a whole battle's turn": Case(
        a.NextTurn(force=True), NEUTRAL_ONLY, roles.in_a_whole_battle, DETACHMENTS, None
    ),
    "restore in a whole battle": Case(
        a.Edit("Reds", stats="caf +9"), TOUCHES_ALL, roles.in_a_whole_battle, DETACHMENTS, None
    ),
    "restage": Case(a.Restage(), TOUCHES_ALL),
    "skip a step": Case(a.SkipStep(), TAKING_PART),
    "fire": Case(SHOT, RED_ONLY, systems=HQ),
    "opportunity fire": Case(hq.Fire("Reds", "Blues", opportunity=True), RED_ONLY, systems=HQ),
    "volley": Case(hq.Volley((SHOT, hq.Fire("Spare", "Blues"))), RED_ONLY, systems=HQ),
    "order a group": Case(hq.GroupOrder((hq.Member("Reds", shot=SHOT),)), RED_ONLY, systems=HQ),
    "shoot": Case(Shoot("Reds", "Blues"), RED_ONLY, after(ARM), DETACHMENTS),
    "shoot under confirm": Case(
        Shoot("Reds", "Blues"), RED_ASKS_BLUE, after(ARM, a.Configure(confirm=True)), DETACHMENTS
    ),
    "rally from Fall Back": Case(
        a.Rally("Reds"), RED_ONLY, after(ARM, a.AddMarker("Reds", "fall-back")), LEGIONS, None
    ),
    "set Command Dice": Case(hq.SetUp(5, "Red"), TOUCHES_RED, roles.before_battle, HQ),
    "correct Command Dice": Case(hq.SetUp(5, "Red"), TOUCHES_ALL, roles.picking, HQ),
    "play a chain": Case(hq.PlayChain("5"), RED_ONLY, roles.picking, HQ),
    "bank": Case(hq.Bank("5"), RED_ONLY, roles.picking, HQ),
    "pass": Case(hq.Pass(), RED_ONLY, roles.picking, HQ),
    "lengthen": Case(hq.Lengthen(), RED_ONLY, roles.ordering, HQ),
    "end the pulse": Case(a.Done(), RED_ONLY, roles.ordering, HQ, elsewhere=None),
}


def action_of(case, match):
    return case.action(match) if callable(case.action) else case.action


def verdict(match, actor, action):
    """What `decide` does, which `legality` must have foretold."""
    foretold = match.legality(action, actor)
    try:
        events = match.do(action, by=actor, random=True).events
    except Refusal:
        assert foretold.refused
        return "no"
    asked = next((event.sides for event in events if isinstance(event, Requested)), ())
    assert (foretold.refused, foretold.consent) == (False, asked)
    return "".join(match.game.side_name(side)[0] for side in asked) or "ok"


@pytest.mark.parametrize(
    ("name", "system"),
    [(name, system) for name, case in CASES.items() for system in SYSTEMS if system in case.systems or case.elsewhere],
)
def test_who_may_act(name, system):
    case = CASES[name]
    scene, row = (case.scene, case.verdicts) if system in case.systems else (roles.table, case.elsewhere)
    expected = {role: cell for role, cell in zip(ROLES, row.split(), strict=True) if cell != "-"}
    staged, found = scene(system), {}
    for role in expected:
        match = copy.copy(staged)
        match.history = dict(staged.history)
        actor = roles.take_role(match, role)
        if scene is roles.imported:
            match.do(Resume(), by=UMPIRE)

        found[role] = verdict(match, actor, action_of(case, match))
    assert found == expected


def test_the_cases_cover_every_action():
    covered = set()
    for case in CASES.values():
        match = case.scene(case.systems[0])
        if case.scene is roles.imported:
            match.do(Resume())
        action = action_of(case, match)
        covered.add(action.tag)
        if isinstance(action, a.Press):
            covered.add(match.game.decision(action.decision).option(action.option).action.tag)
    assert covered == set(a.Action.family)
