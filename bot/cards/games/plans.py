"""A player's plan, which only they are shown, and the little that the channel is told when one stops."""

import zlib
from collections.abc import Iterator, Mapping, Sequence

from bot.cards.base import ids
from bot.cards.base.card import DESCRIPTION, LABEL, Button, Card, Item, Menu, clip
from bot.cards.base.layout import title, within
from bot.cards.base.markdown import bold, escape, prose, small_print
from bot.cards.wording.offers import naming
from bot.game.actions import Done
from bot.game.foresight import Part
from bot.game.offer import Offer
from bot.game.planning import Planner
from bot.game.queued import Order, Stop
from bot.tabletop.geometry import middle
from bot.tabletop.grid import square_of
from bot.text.words import series

_CAUSES = {
    "hurt": "the unit was hurt",
    "engaged": "the unit was engaged",
    "band": "the range to the target has changed",
    "cover": "the target has got into cover",
    "illegal": "its next order is no longer legal",
    "refused": "its last order was not agreed to",
    "undone": "a step was undone",
}
_DEEDS = {
    "move": "move",
    "charge": "assault",
    "fire": "fire at",
    "rally": "rally",
    "hold": "take its turn",
    "withdraw": "leave its combat",
    "embark": "board",
    "disembark": "disembark",
}
_ABOUT = (
    "Only you see this. When the go reaches you, I carry out the next order. I stop and ping you if it is "
    "no longer legal, its unit was hurt or engaged, or its target's range or cover has changed."
)


def stopped(user: int, stop: Stop) -> str:
    """For a message's content. It names no unit, because the channel reads it too."""
    return f"<@{user}>, your plan has stopped: {_CAUSES[stop.cause]}. It is your go."


def plan_button(game_id: int, side: int | None = None, orders: int = 0) -> Button:
    return Button(
        f"Plan ({orders})" if orders else "Plan", ids.route("plan", game_id, *([] if side is None else [side]))
    )


def stamp(planner: Planner) -> str:
    """Tells a plan, in a game as it stands, from any other, so that a button acts on just what it showed."""
    return f"{zlib.crc32(repr((planner.game.seq, planner.plan.orders)).encode()):x}"


def plan_card(game_id: int, planner: Planner, turn: int, offers: Mapping[int, Sequence[Offer]], news: str) -> Card:
    """`offers` are by turn, for the turns that can be planned. The buttons add to `turn`."""
    game, side, reviewed = planner.game, planner.plan.side, list(planner.reviewed())
    here = (game_id, side)
    buttons = [
        Button(clip(naming(planner.system, game, offer).label, LABEL), ids.route("plan-offer", *here, turn, offer.key))
        for offer in offers.get(turn, ())
    ]
    if offers.get(turn) and _may_pass(planner, turn):
        buttons.append(Button(_passing(planner), ids.route("plan-pass", *here, turn)))
    buttons += [Button(f"Plan turn {other}", ids.route("plan", *here, other)) for other in offers if other != turn]
    if any(stop for _, stop in reviewed):
        buttons.append(Button("Accept changes", ids.route("plan-accept", *here, stamp(planner)), "primary"))
    stuck = any(stop and order is planner.next_order() for order, stop in reviewed)
    if planner.has_the_go and planner.next_order() and not stuck:
        buttons.append(Button("Carry out", ids.route("plan-go", *here), "success"))
    if reviewed:
        buttons.append(Button("Clear", ids.route("plan-clear", *here), "danger"))
    items = [Item(clip(f"{n}. {order_text(planner, o)}", 100), str(n - 1)) for n, (o, _) in enumerate(reviewed, 1)]
    menus = (Menu("Take an order out…", ids.route("plan-drop", *here, stamp(planner)), tuple(items)),) if items else ()
    lines = [
        prose(news),
        "",
        *_orders(planner, reviewed),
        "",
        *_next(planner, turn, offers, stuck),
        "",
        small_print(_ABOUT),
    ]
    return Card(
        title(f"Your plan · {game.side_name(side)}"),
        within(lines, DESCRIPTION, "… and {} more lines"),
        menus=menus,
        buttons=(*buttons, Button("Back", ids.route("play", *here))),
        private=True,
    )


def order_text(planner: Planner, order: Order) -> str:
    """Plain text."""
    if isinstance(order.action, Done):
        return _passing(planner)
    doing: dict[str, list[str]] = {}
    for part in planner.parts(order.action):
        doing.setdefault(_deed(planner, order, part), []).append(planner.game.units[part.unit].name)
    return "; ".join(f"{series(names)}: {deed}" for deed, names in doing.items()) or "An order for a unit that is gone"


def _deed(planner: Planner, order: Order, part: Part) -> str:
    """A move is told by the square that it is meant to end in, however its place was given."""
    table, arrival, to = planner.game.map, order.arrivals.get(part.unit), part.to
    if to and table and arrival:
        to = square_of(table.layout, middle([disc for disc in arrival.stands if disc]))
    words = [part.approach if part.lengthened else None, _DEEDS[part.deed], to and f"to {to}"]
    return " ".join(filter(None, [*words, *planner.game.names([part.other] if part.other else [])]))


def _orders(planner: Planner, reviewed: Sequence[tuple[Order, Stop | None]]) -> Iterator[str]:
    turn = 0
    for number, (order, stop) in enumerate(reviewed, 1):
        if turn != (turn := planner.turn_of(order)):
            yield bold(f"Turn {turn}")
        yield f"`{number}` {escape(order_text(planner, order))}"
        if stop:
            yield f"⚠ {prose(stop.detail)}"


def _next(planner: Planner, turn: int, offers: Mapping[int, Sequence[Offer]], stuck: bool) -> Iterator[str]:
    if reason := planner.why_not(turn):
        yield prose(reason)
    elif offers.get(turn):
        yield f"Add an order for turn {turn} with the buttons."
    else:
        yield f"There is nothing more to plan for turn {turn}."
    if planner.has_the_go and planner.next_order():
        way_on = "Press Accept changes, or take that order out." if stuck else "Press Carry out to set it going."
        yield f"**It is your go, so the plan waits for you.** {way_on}"


def _passing(planner: Planner) -> str:
    if planner.game.settings.whole_battle:
        return "Hold the rest"
    return "End the pulse" if planner.system.runs_turns(planner.game) else "Pass the go"


def _may_pass(planner: Planner, turn: int) -> bool:
    own = [order for order in planner.plan.orders if planner.turn_of(order) == turn]
    return not own or not isinstance(own[-1].action, Done)
