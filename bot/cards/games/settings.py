"""A game's settings, and a player's standing orders."""

from collections.abc import Sequence

from bot.cards.base import ids
from bot.cards.base.card import DESCRIPTION, Button, Card, Item, Menu
from bot.cards.base.layout import paragraphs, within
from bot.cards.base.markdown import bold, escape
from bot.cards.games.lobby import PACES_EXPLAINED, pace_buttons
from bot.cards.wording.events.game import setting_value
from bot.cards.wording.systems import words_for
from bot.game.actions import Consolidate, Stay
from bot.game.handlers.settings import listing
from bot.game.standing_orders import StandingOrder
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.tabletop import lengths

MEANINGS = {
    "confirm": "When on, an assault or a shot waits for the defender before any die is rolled.",
    "remind": "How long a choice waits before its player is reminded.",
    "deadline": "How long a choice waits before its default is taken.",
    "campaign": "The campaign that this game belongs to. Once that is paired, only fixtures add to its table.",
    "whole_battle": "When on, I run the turn: who acts next, what each unit may still do, and when it ends.",
    "turns": "The last turn. After it, the side with more victory points wins.",
    "points_limit": "The most that a side's army may cost.",
    "lock_armies": "When on, any change to an army needs the other side's consent.",
}


def settings_card(system: AnySystem, game_id: int, game: AnyGame) -> Card:
    meanings = MEANINGS | {
        rule.key: f"{rule.label}: {rule.meanings[rule.value(game)]}. Can be {', '.join(rule.meanings)}."
        for rule in system.house_rules_in(game)
    }
    lines = [
        f"`{key}` {bold(setting_value(key, value))}\n{escape(meanings[key])}\n"
        for key, value in listing(system, game).items()
        if key in meanings
    ]
    how = "Change them with the buttons, or with the options of `/game settings`."
    buttons = (
        Button("Change", ids.offer(game_id, "settings")),
        Button("Battle settings", ids.offer(game_id, "battle-settings")),
        *pace_buttons(game_id),
        *_modifier_buttons(game_id, game),
    )
    house = ["**House modifiers**", *modifier_lines(game), ""] if game.settings.modifiers else []
    body = within(
        [*paragraphs([*lines, how, "", PACES_EXPLAINED]).split("\n"), "", *house],
        DESCRIPTION,
        "… and {} more: see `/modifier list`",
    )
    return Card("Settings", body, buttons=buttons, private=True)


def modifiers_card(game_id: int, game: AnyGame) -> Card:
    how = "Pick one as a modifier in `/play`, or give its name as `attacker_mod` or `target_mod`. Commas join several."
    none = "This game has none. One has a name and an effect, and is then offered for every fight and shot."
    body = paragraphs([*modifier_lines(game), "", how]) if game.settings.modifiers else none
    return Card("House modifiers", body, buttons=_modifier_buttons(game_id, game), private=True)


def modifier_lines(game: AnyGame) -> list[str]:
    return [f"{escape(name)}: {bold(effect)}" for name, effect in game.settings.modifiers.items()]


def _modifier_buttons(game_id: int, game: AnyGame) -> tuple[Button, ...]:
    add = Button("Add a house modifier", ids.offer(game_id, "add-modifier"))
    return (add, Button("Remove one", ids.offer(game_id, "remove-modifier"))) if game.settings.modifiers else (add,)


def orders_card(system: AnySystem, game: AnyGame, orders: Sequence[StandingOrder], others_too: bool) -> Card:
    lines = [
        f"{bold(game.side_name(order.side) if order.unit is None else game.units[order.unit].name)}: {_order(order)}"
        for order in orders
        if order.unit is None or order.unit in game.units
    ]
    advice = "Nobody else sees these until one is used. They answer choices that come up from now on."
    empty = "You have none, so you are always asked. Set one here, or with the options of `/auto`."
    if system.has_overwatch(game) and not game.settings.confirm:
        empty = f"You have none, so your units {words_for(game.system).usual_overwatch}. Set one here, or with `/auto`."
    others = "A teammate or the umpire has also given orders for your side. The latest for a unit stands."
    shared = [others] if others_too else []
    body = within([*shared, advice, "", *lines], DESCRIPTION, "… and {} more") if lines or shared else empty
    return Card("Your standing orders", body, private=True)


def orders_menus(system: AnySystem, game_id: int, game: AnyGame, side: int) -> tuple[Menu, ...]:
    """For the whole side. /auto also gives orders to one unit."""
    beaten = [
        Item("Ask me", "when_beaten:ask"),
        Item("Stay", "when_beaten:stay"),
        Item("Withdraw", "when_beaten:withdraw"),
    ]
    beaten += [Item(f"Withdraw below {stands} stands", f"withdraw_below:{stands}") for stands in range(2, 7)]
    winning = (Item("Ask me", "when_winning:ask"), Item("Consolidate", "when_winning:consolidate"))
    menus = (
        [Menu("When beaten…", ids.route("orders", game_id, side, "beaten"), tuple(beaten))]
        if Stay in system.handlers
        else []
    )
    if Consolidate in system.handlers:
        menus.append(Menu("When winning…", ids.route("orders", game_id, side, "winning"), winning))
    if system.has_overwatch(game):
        watching = [Item("Fire at any range", "overwatch:fire")]
        if game.map:
            watching += [Item(f'Fire within {inches}"', f"within:{inches}") for inches in (4, 6, 8, 12, 16, 24)]
        watching += [Item("Hold fire", "overwatch:hold"), Item("Ask me", "overwatch:ask")]
        route = ids.route("orders", game_id, side, "overwatch")
        menus.append(Menu("When an enemy acts in sight…", route, tuple(watching)))
    return tuple(menus)


def _order(order: StandingOrder) -> str:
    beaten: str = order.when_beaten or ("stay" if order.withdraw_below else "")
    if order.withdraw_below:
        beaten = f"withdraw below {order.withdraw_below} stands, else {beaten}"
    near = "" if order.within is None else f" within {lengths.stated(order.within, 'in')}"
    parts = (
        beaten and f"when beaten, {beaten}",
        order.when_winning and f"when winning, {order.when_winning}",
        order.overwatch and f"on overwatch, {order.overwatch}{near}",
    )
    return "; ".join(filter(None, parts))
