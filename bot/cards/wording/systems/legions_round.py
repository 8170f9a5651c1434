"""The round of a whole battle of Legions Imperialis, in words."""

from bot.cards.base.markdown import bold, escape
from bot.cards.wording.accounts import GAP, Account, Effect, Scene, Weight, account
from bot.cards.wording.vocabulary import OrderWords
from bot.game.decisions import ORDERS, OVERWATCH, Decision, Option
from bot.rules import SYSTEMS
from bot.rules.detachments.whole_battle import has_begun
from bot.rules.legions import orders, stages
from bot.rules.legions.breaking import Broke, Fled, FledTheTable, FlightEnded
from bot.rules.legions.orders import INITIATIVE, title
from bot.rules.legions.overwatch import NoOverwatch
from bot.rules.legions.stats import LegionsGame
from bot.tabletop.lengths import stated
from bot.text.words import series

ORDER_WORDS = {
    orders.FIRST_FIRE: OrderWords("First Fire", "Stay put, and shoot before the combats."),
    orders.ADVANCE: OrderWords("Advance", "Move, and shoot after the combats."),
    orders.MARCH: OrderWords("March", "Go twice Move, with no shot."),
    orders.CHARGE: OrderWords("Charge", "Move, or twice that into contact, with no shot."),
}
_MOST = 12


def status(game: LegionsGame) -> list[str]:
    state = game.play.round
    if not has_begun(game) or state.stage in (ORDERS, INITIATIVE) or state.initiative is None:
        return []
    return [f"{title(state.stage)}. The initiative is with {game.side_name(state.initiative)}."]


def prompt(game: LegionsGame, decision: Decision) -> str:
    if decision.kind == ORDERS:
        return f"give your secret orders for turn {game.turn}." if decision.waits else "your orders are sealed."
    if decision.kind == INITIATIVE:
        return "go first in each stage of this round, or second?"
    if decision.kind == OVERWATCH:
        return f"overwatch {game.units[decision.units[0]].name} at -2, using up the order of the firer, or hold?"
    names, stage = stages.WholeRound(SYSTEMS[game.system]).waited_for(game), game.play.round.stage
    return f"move {names}." if stage == stages.MOVEMENT else f"{title(stage)} with {names}."


def label(game: LegionsGame, decision: Decision, option: Option) -> str | None:
    if decision.kind == INITIATIVE:
        return "Go first" if option.key == "take" else "Go second"
    if decision.kind == OVERWATCH and option.key.startswith("fire-"):
        return f"Fire: {game.units[int(option.key.removeprefix('fire-'))].name}"
    if option.key == "pass":
        return "No more moves" if game.play.round.stage == stages.MOVEMENT else "No more shots"
    return None


@account.register
def _sealed(event: orders.Sealed, scene: Scene) -> Account:
    side = scene.side(event.side)
    if not event.sealed:
        return Account(f"The orders of {side} were opened again")
    return Account(f"The orders of {side} were sealed", weight=Weight.MINOR, aside=[])


@account.register
def _unsealed(event: orders.Unsealed, scene: Scene) -> Account:
    sides = escape(series(map(scene.side, event.sides)))
    return Account(lines=[f"With the game in other hands, the orders of {sides} must be sealed again."], sequel=True)


@account.register
def _revealed(event: orders.Revealed, scene: Scene) -> Account:
    lines = []
    for side in (0, 1):
        given = {
            each: [name for whose, name, its in event.orders if (whose, its) == (side, each)] for each in orders.ALL
        }
        said = [f"{title(order)}: {escape(series(names, most=_MOST))}" for order, names in given.items() if names]
        lines += [bold(scene.side(side)), *said, GAP] if said else []
    chapter = not any(isinstance(each, orders.Sealed) for each in scene.events)
    return Account("The orders were revealed", lines, chapter=chapter)


@account.register
def _initiative_rolled(event: orders.InitiativeRolled, scene: Scene) -> Account:
    rolls = ", then ".join(f"{first} v {second}" for first, second in event.rolls)
    side, sides = bold(scene.side(event.side)), escape(f"{scene.side(0)} v {scene.side(1)}")
    result = f"{side} won the roll." if event.chooses else f"A tie gives it to {side}, who lacked it."
    return Account(lines=[f"Initiative, {sides}: {rolls}. {result}"])


@account.register
def _initiative_chosen(event: orders.InitiativeChosen, scene: Scene) -> Account:
    side = scene.side(event.side)
    return Account(f"{side} took the initiative" if event.by == event.side else f"The initiative was given to {side}")


@account.register
def _stage_began(event: stages.StageBegan, scene: Scene) -> Account:
    if event.stage == stages.MOVEMENT:
        return Account()
    return Account("End of the round" if event.stage == stages.END else f"{title(event.stage)} began", chapter=True)


@account.register
def _no_overwatch(event: NoOverwatch, scene: Scene) -> Account:
    return Account(f"{scene.side(event.side)} took no overwatch")


@account.register
def _morale_stood(event: stages.MoraleStood, scene: Scene) -> Account:
    result = "passed Morale" if event.passed else "**failed Morale**"
    return Account(lines=[Effect(event.name, f"{result} (as rolled earlier this round)")])


@account.register
def _broke(event: Broke, scene: Scene) -> Account:
    formation = escape(event.formation or f"The army of {scene.side(event.side)}")
    lost = f"{event.lost} of {event.models} models"
    small = ["Broken detachments take only Advance or Charge, and check Morale at -1."]
    return Account(lines=[f"{formation} became **Broken**, having lost {lost}."], small=small)


@account.register
def _fled(event: Fled, scene: Scene) -> Account:
    distance = stated(event.distance, "in")
    if scene.game.map:
        return Account(lines=[Effect(event.name, f"had to flee {distance}")])
    small = ["One that reaches its edge is destroyed: record that with Damage, under Play."]
    return Account(lines=[Effect(event.name, f"must flee **{distance}** toward home")], small=small)


@account.register
def _fled_the_table(event: FledTheTable, scene: Scene) -> Account:
    return Account(lines=[f"{escape(event.name)} reached the edge of the table: **destroyed**."])


@account.register
def _flight_ended(event: FlightEnded, scene: Scene) -> Account:
    return Account(lines=[Effect(event.name, "rallied" if event.rallied else "stayed on Fall Back")])
