"""A player's roster in a campaign, and each unit's record of battles."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.cards.armies.replacements import rule_lines
from bot.cards.base.card import CHOICE, CHOICES, FIELD, Button, Card, File, Item, Menu, Section, clip
from bot.cards.base.ids import route
from bot.cards.base.layout import BODY, paragraphs, title, within
from bot.cards.base.markdown import bold, escape, plain, prose
from bot.cards.base.notices import notice, question
from bot.cards.wording.units import stats_text, strength_and_markers
from bot.game.points import points_left, total_points
from bot.game.system import AnySystem
from bot.rosters.replacements import Replacements
from bot.rosters.veterans import AS_AN_ARMY, Battle, CampaignRoster, Engagement, Veteran
from bot.rules import SYSTEMS
from bot.text.words import count, figure, series

_PAGE = 12
_RESULTS = {"won": "victory", "drawn": "draw", "lost": "defeat", "undecided": "no result"}
_REST = "… and {} more in the attached file"


class View(NamedTuple):
    draft: int
    campaign: str
    player: str
    roster: CampaignRoster
    rule: Replacements
    editable: bool


def roster_card(view: View, page: int, armies: Sequence[str]) -> Card:
    """`armies` are the saved ones that the viewer could add."""
    units, pages = view.roster.units, max(1, -(-len(view.roster.units) // _PAGE))
    page = min(page, pages - 1)
    shown = units[page * _PAGE : (page + 1) * _PAGE]
    menus, buttons = [], [Button("Replacements", route("replacements", view.draft))]
    if shown:
        items = (Item(each.recruit.name, each.id, clip(_condition(each), CHOICE)) for each in shown)
        menus.append(Menu("A unit's record…", route("veteran", view.draft), tuple(items)))
        lines = [_totals(view.roster), "", *map(_line, shown)]
    else:
        lines = [prose("No units yet. Those that fight in a game of this campaign join it when that game ends.")]
        if view.editable:
            lines.append(prose("To begin with your own list, type it or use /army import. Then add that army here."))
            buttons.append(Button("Type a list…", route("new-list")))
    if armies:
        choices = tuple(Item(name, name) for name in list(dict.fromkeys(armies))[:CHOICES])
        menus.append(Menu("Add a saved army…", route("roster-add", view.draft), choices))
    if page:
        buttons.append(Button("Previous", route("roster", view.draft, page - 1)))
    if page + 1 < pages:
        buttons.append(Button("Next", route("roster", view.draft, page + 1)))
    footer = [f"Page {page + 1} of {pages}"] if pages > 1 else []
    if view.editable and shown:
        footer.append(f"In any game of this campaign, load the army “{AS_AN_ARMY}”")
    return Card(
        title(f"{view.campaign} · roster of {view.player}"),
        within(lines, BODY, "… and {} more in the menu"),
        (Section("After each battle", escape(" ".join(rule_lines(view.rule)))),),
        " · ".join(footer),
        menus=tuple(menus),
        buttons=tuple(buttons),
        private=True,
    )


def veteran_card(view: View, veteran: Veteran) -> Card:
    system, battles = SYSTEMS[veteran.system], {battle.game: battle for battle in view.roster.battles}
    lines = [escape(_condition(veteran)), escape(stats_text(system, veteran.recruit.groups, weapons=False))]
    if veteran.restored:
        lines.append(f"The last replacements made good {count(veteran.restored, *system.damage_word)}.")
    record = [_engagement(system, battles[each.game], each) for each in reversed(veteran.record)]
    text = within(record, FIELD, _REST) or "None yet."
    whole = (f"{battles[each.game].name}: {_cost(system, battles[each.game], each)}\n" for each in veteran.record)
    page = view.roster.units.index(veteran) // _PAGE
    buttons = [Button("Roster", route("roster", view.draft, page), "primary")]
    if view.editable and not veteran.unit.destroyed:
        label = "Return to the field" if veteran.in_reserve else "Hold in reserve"
        buttons.append(Button(label, route("reserve", view.draft, int(not veteran.in_reserve), veteran.id)))
    if view.editable:
        buttons.append(Button("Disband", route("ask-disband", view.draft, veteran.id), "danger"))
    return Card(
        title(veteran.recruit.name),
        clip(paragraphs(lines), BODY),
        (Section("Battles", text),),
        f"{view.campaign} · roster of {view.player}",
        buttons=tuple(buttons),
        files=(File("record.txt", "".join(whole).encode()),) if plain(text).endswith("attached file") else (),
        private=True,
    )


def disband_question(view: View, veteran: Veteran) -> Card:
    consequence = f"{veteran.recruit.name} and its record leave your roster in {view.campaign}. This can't be undone."
    return question("Disband it?", consequence, Button("Disband", route("disband", view.draft, veteran.id), "danger"))


def disbanded_card(by: str, campaign: str, veteran: Veteran) -> Card:
    fought = f"It left their roster after {count(len(veteran.record), 'battle')}."
    card = notice(f"{by} disbanded {veteran.recruit.name}", _condition(veteran), fought)
    return replace(card, footer=campaign, private=False)


def enlisted_card(by: str, campaign: str, added: Sequence[Veteran], left_out: int) -> Card:
    points = total_points(each.unit for each in added)
    card = notice(
        f"{by} added {count(len(added), 'unit')} to their roster",
        series(each.recruit.name for each in added) + (f": {figure(points)} points." if points else "."),
        f"Left out, because the roster has the name already: {count(left_out, 'unit')}." if left_out else "",
        "/campaign roster shows it.",
    )
    return replace(card, footer=campaign, private=False)


def next_battle_intro(system: AnySystem, sides: Mapping[str, Sequence[CampaignRoster]]) -> str:
    """Plain text."""
    lines = ["The survivors fight on, with the same sides and settings."]
    for side, rosters in sides.items():
        ready = [v for roster in rosters for v in roster.units if v.suits(system) and v.takes_the_field]
        parts = [count(len(ready), "unit") if ready else "no unit left"]
        if missing := sum(each.unit.damage for each in ready):
            parts.append(f"{count(missing, *system.damage_word)} below strength")
        if restored := sum(each.restored for each in ready):
            parts.append(f"{count(restored, *system.damage_word)} made good")
        lines.append(f"{side}: {', '.join(parts)}.")
    return "\n".join(lines)


def _totals(roster: CampaignRoster) -> str:
    units = [each.unit for each in roster.units]
    parts = [f"{sum(not unit.destroyed for unit in units)} of {count(len(units), 'unit')} left"]
    if points := total_points(units):
        parts.append(f"{figure(points_left(units))} of {figure(points)} points")
    if roster.points:
        parts.append(f"{figure(roster.points)} points unspent")
    return " · ".join([*parts, count(len(roster.battles), "battle")])


def _line(veteran: Veteran) -> str:
    name = f"~~{escape(veteran.recruit.name)}~~" if veteran.unit.destroyed else bold(veteran.recruit.name)
    battles = count(len(veteran.record), "battle") if veteran.record else "new"
    return f"{name} {escape(_condition(veteran))} · {battles}"


def _condition(veteran: Veteran) -> str:
    text = strength_and_markers(SYSTEMS[veteran.system], veteran.unit)
    return f"{text} · in reserve" if veteran.in_reserve else text


def _engagement(system: AnySystem, battle: Battle, engagement: Engagement) -> str:
    return f"{bold(battle.name)} <t:{int(battle.at)}:d> · {_cost(system, battle, engagement)}"


def _cost(system: AnySystem, battle: Battle, engagement: Engagement) -> str:
    if engagement.destroyed:
        cost = system.destroyed_word.lower()
    elif engagement.stands:
        cost = f"lost {count(engagement.stands, 'stand')}"
    else:
        cost = f"took {count(engagement.damage, *system.damage_word)}" if engagement.damage else "unhurt"
    return f"{_RESULTS[battle.result]} · {cost}"
