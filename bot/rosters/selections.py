"""The parts of a BattleScribe or New Recruit selection."""

import re
from xml.etree.ElementTree import Element

from bot import limits
from bot.errors import Refusal
from bot.text import values
from bot.text.words import quoted


def children(selection: Element) -> list[Element]:
    return [child for child in selection.iterfind("selections/*") if number_of(child)]


def is_model(selection: Element) -> bool:
    """By its profile: the data calls a model an upgrade or a unit as often as it calls it a model."""
    return bool(model_profiles(selection))


def number_of(selection: Element) -> int:
    number = figure_in(selection, "number", 1, selection)
    if number < 0 or number != int(number):
        raise Refusal(f"The list has {number:g} of {quoted(selection.get('name', ''))}. Export it again.")
    return int(number)


def stands_of(model: Element) -> int:
    """A unit that lists its models is not one of them. Its profile is for those that have none of their own."""
    listed = [each for each in model.iterfind("selections/*") if each.get("type") == "model"]
    if listed and model.get("type") == "unit":
        return sum(number_of(each) for each in listed if not is_model(each))
    return number_of(model)


def figure_in(element: Element, attribute: str, default: float, selection: Element) -> float:
    text = element.get(attribute, str(default)).strip()
    if not re.fullmatch(r"-?[0-9]{1,9}(?:\.[0-9]+)?(?:[eE]-[0-9]{1,2})?", text):
        name = quoted(selection.get("name", ""))
        raise Refusal(f"The list gives {quoted(text)} as a {attribute} for {name}, not a number. Export it again.")
    return float(text)


def model_profiles(selection: Element) -> list[Element]:
    return [profile for profile in selection.iterfind("profiles/*") if "caf" in characteristics(profile)]


def characteristics(profile: Element) -> dict[str, str]:
    """Older lists keep the value in an attribute."""
    return {
        values.normalise(each.get("name", "")[:40]).removesuffix("."): (each.text or each.get("value") or "").strip()[
            : limits.NOTE
        ]
        for each in profile.iterfind("characteristics/*")
    }


def label(element: Element) -> str:
    return quoted(element.get("name", ""))
