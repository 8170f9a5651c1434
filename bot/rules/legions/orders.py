"""The four orders, and sealing and revealing them. Until then they are kept outside the game."""

from typing import ClassVar

from bot.errors import Refusal
from bot.game.actions import Action, Seal
from bot.game.decisions import ORDERS, STALE, Decision, Option
from bot.game.events import Event
from bot.game.handlers.sequels import Imported
from bot.rules.detachments.combats import Deed, combat_of, note_round
from bot.rules.detachments.stats import FALL_BACK
from bot.rules.legions.stats import BROKEN, Detachment, LegionsGame, LegionsRuling

FIRST_FIRE, ADVANCE, MARCH, CHARGE = ALL = ("first-fire", "advance", "march", "charge")
_MOVES: tuple[Deed, ...] = ("move", "embark", "disembark")
ALLOWS: dict[str, tuple[Deed, ...]] = {
    FIRST_FIRE: ("fire", "overwatch"),
    ADVANCE: (*_MOVES, "fire", "overwatch"),
    MARCH: (*_MOVES, "double"),
    CHARGE: (*_MOVES, "charge"),
}
INITIATIVE = "initiative"


class ChooseInitiative(Action, tag="choose-initiative"):
    since: ClassVar[int] = 2
    side: int
    """That gets it."""


class Sealed(Event, tag="orders-sealed"):
    side: int
    sealed: bool


class Unsealed(Event, tag="orders-unsealed"):
    """The game has changed hands, and a side's orders go with those who gave them."""

    sides: tuple[int, ...]


class Revealed(Event, tag="orders-revealed"):
    orders: tuple[tuple[int, str, str], ...]
    """Each detachment's side, name and order."""


class InitiativeRolled(Event, tag="initiative-rolled"):
    rolls: tuple[tuple[int, int], ...]
    """Each side's die, again for each tie that is rolled again."""
    side: int
    chooses: bool
    """False after a tie, which gives it to the side that lacked it."""


class InitiativeChosen(Event, tag="initiative-chosen"):
    is_progress: ClassVar[bool] = True
    by: int
    side: int


def title(order: str) -> str:
    return order.replace("-", " ").title()


def order_of(game: LegionsGame, unit: Detachment) -> str | None:
    """Fall Back takes the place of any other."""
    return None if unit.has(FALL_BACK) else game.play.round.orders.get(unit.id)


def lose(ruling: LegionsRuling, unit: Detachment) -> None:
    note_round(ruling, orders={key: order for key, order in ruling.game.play.round.orders.items() if key != unit.id})


def why_not_given(game: LegionsGame, unit: Detachment, order: str) -> str | None:
    if unit.has(FALL_BACK):
        return f"{unit.name} can take no order while on Fall Back."
    if order == CHARGE and combat_of(game, unit):
        others = "Advance" if unit.has(BROKEN) else "First Fire, Advance or March"
        return f"{unit.name} can't take Charge while engaged. Give {others}."
    if unit.has(BROKEN) and order not in (ADVANCE, CHARGE):
        others = "Advance" if combat_of(game, unit) else "Advance or Charge"
        return f"{unit.name} can't take {title(order)}, being Broken. Give {others}."
    return None


def unsealed(game: LegionsGame) -> list[int]:
    """The sides that are waited for. One that has no order to choose is not."""
    return [side for side in (0, 1) if side not in game.play.round.ready and _has_a_choice(game, side)]


def _has_a_choice(game: LegionsGame, side: int) -> bool:
    return any(not why_not_given(game, unit, order) for unit in game.living(side) for order in ALL if order != ADVANCE)


def decisions(game: LegionsGame) -> list[Decision]:
    waiting = [Decision(ORDERS, side, (Option("seal", Seal(side)),), "seal") for side in unsealed(game)]
    sealed = game.play.round.ready
    return waiting + [Decision(ORDERS, side, (Option("unseal", Seal(side, sealed=False)),)) for side in sealed]


def seal(ruling: LegionsRuling, action: Seal) -> None:
    game = ruling.game
    ruling.require_side([game.side(action.side)], "those orders")
    if not any(decision.kind == ORDERS and decision.options[0].action == action for decision in game.decisions):
        raise Refusal(STALE)
    others = tuple(side for side in game.play.round.ready if side != action.side)
    note_round(ruling, ready=(*others, action.side) if action.sealed else others)
    ruling.emit(Sealed(action.side, action.sealed))


def follow_the_seats(ruling: LegionsRuling) -> None:
    """Or a side's orders could be revealed as Advance, without the player who now has it ever being asked."""
    changed = ruling.game.seats != ruling.settled.seats or any(isinstance(e, Imported) for e in ruling.events)
    if changed and (sealed := ruling.game.play.round.ready):
        note_round(ruling, ready=())
        ruling.emit(Unsealed(sealed))


def reveal(ruling: LegionsRuling) -> None:
    """A detachment that was given no order, or one that it can no longer take, has Advance."""
    game, orders = ruling.game, {}
    for unit in (unit for unit in game.living() if not unit.has(FALL_BACK)):
        given = ruling.standing_order(Decision(ORDERS, unit.side, (), units=(unit.id,)))
        orders[unit.id] = given if given in ALL and not why_not_given(game, unit, given) else ADVANCE
    note_round(ruling, orders=orders, ready=())
    ruling.emit(Revealed(tuple((game.units[key].side, game.units[key].name, order) for key, order in orders.items())))


def roll_initiative(ruling: LegionsRuling) -> InitiativeRolled:
    last, rolls = ruling.game.play.round.initiative, list[tuple[int, int]]()
    while not rolls or (last is None and rolls[-1][0] == rolls[-1][1]):
        first, second = (ruling.roll(f"initiative/{side}", side, 1, 6)[0] for side in (0, 1))
        rolls.append((first, second))
    tied = first == second
    rolled = InitiativeRolled(tuple(rolls), 1 - last if tied and last is not None else int(second > first), not tied)
    ruling.emit(rolled)
    return rolled


def initiative_decision(side: int) -> Decision:
    options = (Option("take", ChooseInitiative(side)), Option("give", ChooseInitiative(1 - side)))
    return Decision(INITIATIVE, side, options, "take")
