"""The panel's page for one offer: its questions as menus and buttons, and what it would come to."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.cards.base import ids
from bot.cards.base.card import DESCRIPTION, LABEL, ROW, ROWS, Button, Card, Form, Input, Item, Menu, Style, clip
from bot.cards.base.layout import title, within
from bot.cards.base.markdown import bold, escape, prose
from bot.cards.dice.odds import odds_lines
from bot.cards.games.computers import foreseen_answer
from bot.cards.games.measuring import move_lines, reach_line
from bot.cards.games.settings import MEANINGS, modifier_lines
from bot.cards.panel.menus import paged_menu
from bot.cards.wording import offers as words
from bot.cards.wording.accounts import Scene, particulars, request
from bot.cards.wording.decisions import prompt
from bot.cards.wording.points import limit_lines
from bot.cards.wording.units import condition, stats_text, typed_weapon
from bot.game import recruits
from bot.game.actions import Muster, Recruit
from bot.game.field import Field
from bot.game.forecast import Forecast
from bot.game.offer import NO, YES, Ask, Filled, Offer
from bot.game.offers.armies import LoadArmyOffer
from bot.game.offers.base import Choice
from bot.game.offers.listing import Prospects
from bot.game.offers.places import nudge_length
from bot.game.offers.weapons import AddWeaponOffer
from bot.game.points import total_points
from bot.game.referee import Legality
from bot.text.words import count, figure, series

ANSWER, TYPE = "=", "type"
"""A menu's value is ANSWER and then the answer, which may be empty, or TYPE."""
ADD_TO_PLAN = "Add to plan"
_MENUS = 3
_ARROWS = {"←": "W", "↑": "N", "↓": "S", "→": "E"}
_FINAL = ("end-game", "concede", "remove")


@dataclass(frozen=True)
class Page:
    game_id: int
    draft: int
    can: Prospects
    side: int | None
    offer: Offer
    filled: Filled
    legality: Legality | None
    """None while a question is unanswered."""
    forecasts: Sequence[Forecast] = ()
    other_side: int | None = None
    """Another of the player's sides that has this offer."""
    long_nudges: bool = False
    turn: int = 0
    """If the order is for a plan. The game is then as the plan will have left it."""

    @property
    def row(self) -> int:
        """The last unit or shot that has been picked. Only its questions are on show."""
        return max((row for row, (first, *_) in self.rows.items() if first.answer), default=0)

    @property
    def rows(self) -> dict[int, list[Ask]]:
        found: dict[int, list[Ask]] = {}
        for ask in self.filled.asks:
            if ask.row:
                found.setdefault(ask.row, []).append(ask)
        return found

    @property
    def place(self) -> Ask | None:
        """The question about a place that is on show."""
        return next((ask for ask in reversed(self.filled.asks) if ask.whereabouts and ask.row in (0, self.row)), None)

    def question(self, ask: Ask) -> str:
        return words.question(self.can.system, self.offer, ask)

    def answer(self, ask: Ask, value: str | None = None) -> str:
        return words.answer(
            self.can.system, self.can.game, self.offer, ask, ask.answer or "" if value is None else value
        )


def offer_card(page: Page, news: str = "", focus: tuple[str, int] | None = None) -> Card:
    """`focus` is a question to show alone, and the place in its choices to start at."""
    can, naming = page.can, words.naming(page.can.system, page.can.game, page.offer)
    side = "" if page.side is None else f" · {can.game.side_name(page.side)}"
    side = f" · plan for turn {page.turn}" if page.turn else side
    lines = [prose(news), "", *(_picked(page) or [prose(_about(page))]), "", *_on_the_map(page)]
    if page.offer.name in ("add-modifier", "remove-modifier"):
        lines += [*modifier_lines(can.game), ""]
    lines += [*_points(page), *_outlook(page)]
    asked = next((ask for ask in page.filled.asks if focus and ask.key == focus[0] and ask.choices), None)
    if asked and focus:
        menus, buttons = [_menu(page, asked, focus[1])], [Button("Back", ids.route("ask-about", page.draft))]
    else:
        menus, buttons = _controls(page)
        confirm = ADD_TO_PLAN if page.turn else naming.confirm or naming.label
        buttons += _ways_on(page, confirm, (ROWS - len(menus)) * ROW - len(buttons))
    body = within(lines, DESCRIPTION, "… and {} more")
    return Card(title(naming.label.rstrip("…") + side), body, menus=tuple(menus), buttons=tuple(buttons), private=True)


def typing_form(page: Page, ask: Ask) -> Form:
    example = page.can.system.sheet.example if ask.name == "stats" else next(filter(None, ask.choices), "")
    example = "F7, or 6 N, or Black Wood, or F7 then H9" if ask.whereabouts else example
    label = clip(page.question(ask), 45)
    typed = Input("answer", label, (ask.answer or "")[:200], clip(example, 100), limit=200)
    return Form(label, ids.route("typed", page.draft, ask.key), (typed,))


def _about(page: Page) -> str:
    if isinstance(page.offer, Choice):
        asked = prompt(page.can.game, page.offer.decision)
        return asked[0].upper() + asked[1:]
    if page.offer.name == "settings":
        rules = ((rule, page.filled.answers[rule.key]) for rule in page.can.system.house_rules_in(page.can.game))
        meanings = [f"{rule.label}: {rule.meanings[value]}." for rule, value in rules]
        return "\n".join(
            [*meanings, "With Defender confirms, an assault or a shot waits for its target before any die."]
        )
    if page.offer.name == "battle-settings":
        return "\n".join(f"{page.question(ask)} · {MEANINGS[ask.name]}" for ask in page.filled.asks)
    if page.offer.name == "undo" and (last := page.can.game.last) and last.what:
        return f"Take back the last step: {last.what}"
    return words.naming(page.can.system, page.can.game, page.offer).about


def _picked(page: Page) -> list[str]:
    """A line for each unit or shot so far, with whatever is not as usual."""
    lines = []
    for first, *others in page.rows.values():
        if first.answer:
            unusual = (
                ask for ask in others if ask.answer not in (None, first.answer if ask.name == "name" else ask.default)
            )
            mark = "▸ " if first.row == page.row and page.row > 1 else ""  # The menus are about this one.
            lines.append(
                mark + " · ".join([bold(page.answer(first)), *(escape(_stated(page, ask)) for ask in unusual)])
            )
    return lines


def _stated(page: Page, ask: Ask) -> str:
    question = page.question(ask)
    question = question[0].lower() + question[1:]
    if ask.kind == "flag":
        return question if ask.answer == YES else "stays put"
    return f"as {ask.answer}" if ask.name == "name" else f"{question} {page.answer(ask)}"


def _on_the_map(page: Page) -> list[str]:
    if not (ask := page.place) or not (about := ask.whereabouts):
        return []
    field, unit = Field(page.can.system, page.can.game), page.can.game.units[about.unit]
    if page.legality and (lines := move_lines(field, unit, page.legality.events)):
        return lines
    lines = [reach_line(field, unit, about.reach)] if about.reach else []
    return lines if ask.answer else [*lines, "Pick a numbered place, or use the arrows."]


def _points(page: Page) -> list[str]:
    """The side's army, with the units that have been picked."""
    if page.offer.name not in ("add-units", "load-army") or page.side is None:
        return []
    picked = page.filled.action.recruits if isinstance(page.filled.action, Muster) else ()
    more = [recruits.model_of(page.can.system, recruit)[0] for recruit in picked]
    return [*map(bold, limit_lines(page.can.game, [page.side], more))]


def _outlook(page: Page) -> list[str]:
    """The odds, the cost, and whether the referee would take it."""
    if (legality := page.legality) is None:
        last = page.filled.asks[-1]
        return [] if _can_answer(last) else [f"**Not possible.** {page.question(last)}: there is none to pick now."]
    if legality.refusal:
        asks = [ask for ask in page.filled.asks if ask.kind != "unit" or not page.place]
        untouched = asks and all(ask.answer == ask.default for ask in asks)
        return [] if untouched else [f"**Not possible.** {prose(legality.refusal)}"]
    lines = [line for each in page.forecasts for line in odds_lines(each, effects=len(page.forecasts) == 1)]
    scene = Scene(page.can.system, page.can.game, page.can.game)
    for event in () if page.rows else legality.events:
        if what := request(event, scene):
            lines.append(f"This will {escape(what)}.")
        lines += particulars(event, scene)
    if legality.cost:
        lines.append(f"It costs **{count(legality.cost, 'order')}**.")
    if answer := foreseen_answer(page.can.game, legality):
        lines.append(answer)
    elif legality.consent:
        lines.append(f"{escape(series(map(page.can.game.side_name, legality.consent)))} must agree first.")
    return lines


def _controls(page: Page) -> tuple[list[Menu], list[Button]]:
    first = page.rows[page.row][0] if page.row else None
    shown = [ask for ask in page.filled.asks if ask.row in (0, page.row, page.row + 1) and ask is not first]
    shown = list(filter(_can_answer, shown))
    flags = [ask for ask in shown if ask.kind == "flag"]
    flags = flags if len(flags) > 2 else []
    lists = [ask for ask in shown if _is_list(ask)]
    # What must be answered, and the way to add a unit, come before what is merely open to change.
    lists.sort(key=lambda ask: (ask is not page.place, ask.answer is not None and ask.row <= page.row))
    inline = lists[: _MENUS - bool(flags) - bool(page.place)]
    menus, buttons = list[Menu](), _nudges(page, page.place) if page.place else []
    for ask in shown:
        if ask in inline:
            menus.append(_menu(page, ask))
        elif ask not in flags:
            buttons.append(_button(page, ask))
        elif ask is flags[0]:
            menus.append(_flag_menu(page, flags))
    if first and (first.default is not None or len(first.choices) > 1):
        buttons.append(
            Button(clip(f"Take out {page.answer(first)}", LABEL), ids.route("take-out", page.draft, page.row))
        )
    return menus, buttons


def _nudges(page: Page, ask: Ask) -> list[Button]:
    """One row."""
    field = Field(page.can.system, page.can.game)
    ways = {**_ARROWS, f"by {field.stated(nudge_length(field, long=page.long_nudges))}": "length"}
    return [Button(label, ids.route("nudge", page.draft, ask.key, way)) for label, way in ways.items()]


def _can_answer(ask: Ask) -> bool:
    """Discord refuses a menu with nothing in it."""
    return bool(ask.choices) or ask.kind in ("text", "place")


def _is_list(ask: Ask) -> bool:
    return ask.kind in ("unit", "pick", "place") or (ask.kind == "text" and bool(ask.choices) and ask.default != "")


def _ways_on(page: Page, confirm: str, room: int) -> list[Button]:
    """The last is the way back, and whatever else has room comes before it."""
    buttons = []
    if page.legality and not page.legality.refused:
        style: Style = "danger" if page.offer.name in _FINAL else "success"
        buttons.append(Button(clip(confirm, LABEL), ids.route("confirm", page.draft), style))
        if len(page.forecasts) == 1:
            buttons.append(Button("Odds", ids.route("draft-odds", page.draft)))
    if page.offer.name == "add-units":
        buttons.append(Button("Type a list…", ids.route("type-army", page.game_id, page.side)))
        if (page.can.system.catalogue.armies or page.can.library.armies) and not page.row:
            buttons.append(Button("Load an army", ids.offer(page.game_id, "load-army", page.side)))
    if page.offer.name == "settings" and page.side is not None:
        buttons.append(Button("Battle settings", ids.offer(page.game_id, "battle-settings", page.side)))
    if (other := page.other_side) is not None:
        label = clip(f"Act for {page.can.game.side_name(other)}", LABEL)
        buttons.append(Button(label, ids.offer(page.game_id, page.offer.key, other)))
    back = ids.route("play", page.game_id, *([] if page.side is None else [page.side]))
    back = ids.route("plan", page.game_id, page.side, page.turn) if page.turn else back
    return [*buttons[: room - 1], Button("Back", back)]


def _button(page: Page, ask: Ask) -> Button:
    label = clip(
        f"{page.question(ask)}: {page.answer(ask)}" if ask.answer is not None else f"{page.question(ask)}…", LABEL
    )
    if ask.kind in ("switch", "flag"):
        following = ask.choices[(ask.choices.index(ask.answer or "") + 1) % len(ask.choices)]
        return Button(label, ids.route("answer", page.draft, ask.key, ANSWER + following))
    if not ask.choices:
        return Button(label, ids.route("answer", page.draft, ask.key, TYPE))
    return Button(label, ids.route("ask-about", page.draft, ask.key))


def _menu(page: Page, ask: Ask, start: int = 0) -> Menu:
    choices = ask.choices
    if ask.row > page.row:
        placeholder, choices = f"Add {'another' if page.row else 'a'} unit…", tuple(filter(None, choices))
    elif ask.answer is None:
        placeholder = f"{page.question(ask)}…"
    else:
        placeholder = f"{page.question(ask)}: {page.answer(ask)}"
    items = [Item(page.answer(ask, each), ANSWER + each, _detail(page, ask, each)) for each in choices]
    if ask.kind == "place":
        items += [Item(page.answer(ask, ""), ANSWER)] if ask.default == "" else []
        items.append(Item("Type a place…", TYPE, "A square, a distance, or a name"))
    if ask.kind == "text":
        items.insert(0, Item("Type my own…", TYPE))
    return paged_menu(placeholder, ids.route("answer", page.draft, ask.key), items, start)


def _flag_menu(page: Page, flags: Sequence[Ask]) -> Menu:
    items = [
        Item(
            f"{'☑' if ask.answer == YES else '☐'} {page.question(ask)}",
            f"{ask.key}:{ANSWER}{NO if ask.answer == YES else YES}",
        )
        for ask in flags
    ]
    return paged_menu("Tick or untick: flank, ambush…", ids.route("tick", page.draft), items)


def _detail(page: Page, ask: Ask, choice: str) -> str:
    system, game = page.can.system, page.can.game
    if ask.kind == "unit" and choice:
        unit = game.units[int(choice)]
        state = condition(system, game, unit)
        if game.map and not system.carrier_of(game, unit):
            field = Field(system, game)
            state += f" · {field.where(field.centre(unit)) if field.is_placed(unit) else 'not on the table'}"
        return state if unit.side == page.side else f"{game.side_name(unit.side)} · {state}"
    if ask.name == "profile" and choice:
        profiles = page.can.library.profiles or system.catalogue.profiles
        profile = next(profile for profile in profiles if profile.name == choice)
        return " · ".join([*_cost(page, [profile]), stats_text(system, profile.groups, points=False)])
    if isinstance(page.offer, LoadArmyOffer):
        army = page.offer.armies[choice]
        return " · ".join([*_cost(page, army), count(len(army), "unit")])
    if isinstance(page.offer, AddWeaponOffer) and ask.name == "weapon" and choice in page.offer.known:
        return typed_weapon(system, *page.offer.known[choice])
    rule = next((rule for rule in system.house_rules if rule.key == ask.name), None)
    return rule.meanings[choice] if rule else ""


def _cost(page: Page, army: Sequence[Recruit]) -> list[str]:
    """It comes first, since the end of a long line is cut off."""
    points = total_points(recruits.model_of(page.can.system, recruit)[0] for recruit in army)
    return [f"{figure(points)} points"] if points else []
