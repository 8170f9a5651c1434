"""The text that army builders give for sharing a list: detachments, their points and their models."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from bot import limits
from bot.records import Frozen
from bot.rosters import arms, bounds
from bot.text import names

_PRICE = r"(?P<points>\d{1,6}(?:\.\d\d?)?)"
_BRACKETED = re.compile(rf"(?P<name>[^:\[]+?) \[(?:[^\]]*, )?{_PRICE} ?(?:pts|points)(?:, [^\]]*)?\].*", re.I)
_BULLETED = re.compile(r"(?:[•·*-] ?|(?:\. )+)(?:(?P<number>\d{1,4}) ?[x×] )?(?P<name>[^:\[]+)(?P<rest>.*)")
_SLOT = re.compile(rf"[^:]+: (?P<name>.+) \((?P<number>\d{{1,4}})\), {_PRICE} ?pts", re.I)
_FORMATION = re.compile(rf"(?P<name>[^\[]+) \[{_PRICE}\]")
_SOME = re.compile(r"(?P<number>\d{1,4}) (?P<name>.+)")
_AS_A_FILE = "Or export the list as .ros, .rosz or .json, which holds the stats, and send that file."
_AS_A_SHEET = "Or send a spreadsheet with the stats: /army export gives a template."
_LONGEST_LINE = 400


@dataclass
class Models:
    name: str
    number: int
    characteristics: dict[str, str] = field(default_factory=dict)
    weapons: list[tuple[str, dict[str, str]]] = field(default_factory=list)
    """Each a profile's name and characteristics."""


@dataclass
class Detachment:
    line: int
    name: str
    points: float | None
    models: list[Models] = field(default_factory=list)
    extras: list[str] = field(default_factory=list)
    """Lines under it that are not models, such as weapons."""


class BuilderText(Frozen):
    builder: str
    instead: str
    """What to send for the stats."""
    detachments: Sequence[Detachment]


def recognise(written: Sequence[str]) -> BuilderText | None:
    lines = [line[:_LONGEST_LINE] for line in written]
    for builder, mark, read, instead in _BUILDERS:
        if any(re.fullmatch(mark, names.tidy(line)) for line in lines):
            found = list(read(lines))
            if any(detachment.points is not None for detachment in found):
                return BuilderText(builder, instead, found)
    return None


def _outline(lines: Sequence[str]) -> Iterator[Detachment]:
    """BattleScribe and New Recruit: headings, a line for each detachment, and bullets below it."""
    current, indent, begun = None, None, False
    for number, written in enumerate(lines, 1):
        line = names.tidy(written)
        if line.startswith(("#", "+")):
            current, begun = None, True
        elif bullet := _BULLETED.fullmatch(line):
            depth = len(written) - len(written.lstrip(". \t\xa0"))
            indent = depth if indent is None else indent
            if current:
                _bullet(current, bullet, nested=depth > indent)
        elif begun and line and not line.startswith("Created with"):
            priced = _BRACKETED.fullmatch(line)
            name, points = (priced["name"], float(priced["points"])) if priced else (line.removesuffix(":"), None)
            yield (current := Detachment(number, name, points))
            indent = None


def _bullet(detachment: Detachment, bullet: re.Match[str], *, nested: bool) -> None:
    bounds.require(len(detachment.models) + len(detachment.extras), limits.STANDS_IN_UNIT, "lines under one detachment")
    name = bullet["name"].strip()
    profile = re.fullmatch(r": (.+?): (\w[\w ]*:.*\|.*)", bullet["rest"])
    if profile:
        pairs = (pair.partition(":") for pair in profile[2].split("|"))
        _profile(detachment, profile[1], {key.strip().lower(): value.strip() for key, _, value in pairs}, nested)
    elif bullet["number"] and not nested:
        detachment.models.append(Models(name, int(bullet["number"])))
    elif not nested:
        detachment.extras.append(name)


def _profile(detachment: Detachment, name: str, characteristics: dict[str, str], nested: bool) -> None:
    """It is for the models of its name, or those that it stands under, or else for one model that has no number."""
    if arms.is_weapon(characteristics):
        if detachment.models and (nested or len(detachment.models) == 1):
            detachment.models[-1].weapons.append((name, characteristics))
        else:
            detachment.extras.append(name)
    if "caf" not in characteristics:
        return
    owners = [models for models in detachment.models if same_name(models.name, name)]
    if not owners and nested:
        owners = [models for models in detachment.models[-1:] if not models.characteristics]
    if not owners:
        detachment.extras = [extra for extra in detachment.extras if not same_name(extra, name)]
        detachment.models.append(Models(name, 1, characteristics))
    for models in owners:
        models.characteristics = characteristics


def _slots(lines: Sequence[str]) -> Iterator[Detachment]:
    """Legion Builder. The number in brackets already counts the models that the lines below it add."""
    current = None
    for number, line in enumerate(map(names.tidy, lines), 1):
        if found := _SLOT.fullmatch(line):
            models = [Models(found["name"], int(found["number"]))]
            yield (current := Detachment(number, found["name"], float(found["points"]), models))
        elif current and line:
            current.extras.append(line)


def _formations(lines: Sequence[str]) -> Iterator[Detachment]:
    """Army Forge."""
    current = None
    for number, line in enumerate(map(names.tidy, lines), 1):
        if found := _FORMATION.fullmatch(line):
            yield (current := Detachment(number, found["name"], float(found["points"])))
        elif current and line:
            for item in line.split(", "):
                some = _SOME.fullmatch(item)
                current.models.append(Models(some["name"], int(some["number"])) if some else Models(item, 1))


def singular(name: str) -> str:
    return names.loose(name).removesuffix("s")


def same_name(one: str, other: str) -> bool:
    return singular(one) == singular(other)


_BUILDERS: tuple[tuple[str, str, Callable[[Sequence[str]], Iterator[Detachment]], str], ...] = (
    ("New Recruit", r"#+ \+\+ .+ \+\+.*", _outline, _AS_A_FILE),
    ("BattleScribe", r"\+\+ .+ \+\+.*", _outline, _AS_A_FILE),
    ("Legion Builder", _SLOT.pattern, _slots, _AS_A_SHEET),
    ("Army Forge", r"(?i).+, \d+ points|={10,}", _formations, _AS_A_SHEET),
)
