"""A campaign's rule for replacements."""

from dataclasses import replace

from bot.cards.base.card import CHOICE, Card, Item, Menu, clip
from bot.cards.base.ids import route
from bot.cards.base.notices import notice
from bot.rosters.replacements import PRESETS, Replacements
from bot.text.words import count

_PRESETS = {
    "none": "No replacements",
    "rally": "Rally only",
    "quarter": "A quarter of losses",
    "half": "Half of losses",
    "survivors": "Survivors at full strength",
    "all": "Everything back",
}


def rule_lines(rule: Replacements) -> list[str]:
    lines = []
    if rule.recover:
        lines.append(f"Each unit gets back {rule.recover}% of what it is missing, rounded up.")
    if rule.points:
        lines.append(f"Each roster gets {count(rule.points, 'point')}, spent on the worst hit units first.")
    if lines:
        lines.append("Destroyed units are rebuilt too." if rule.rebuild else "Destroyed units stay lost.")
    else:
        lines.append("Losses and wounds stay.")
    return [*lines, "Markers come off, except players' own labels." if rule.rally else "Lasting markers stay on."]


def rule_card(campaign: str, rule: Replacements, draft: int | None) -> Card:
    """With a `draft`, for the organiser."""
    card = notice(f"{campaign} · replacements", "After each battle:", *rule_lines(rule))
    if draft is None:
        return replace(card, footer="Whoever started the campaign sets this.")
    items = (
        Item(_PRESETS[key], key, clip(" ".join(rule_lines(each)), CHOICE), each == rule)
        for key, each in PRESETS.items()
    )
    menu = Menu("Set the rule…", route("replacements", draft), tuple(items))
    return replace(card, menus=(menu,), footer="/campaign replacements takes your own figures, and points to spend.")


def rule_set_card(by: str, campaign: str, rule: Replacements, *, at_once: bool) -> Card:
    when = "Rosters that have fought got this once now, and from here on" if at_once else "From here on,"
    card = notice(f"{by} set the replacements of {campaign}", f"{when} after each battle:", *rule_lines(rule))
    return replace(card, private=False)
