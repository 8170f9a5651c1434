"""A stand's weapons, and how they are typed: `range 12 dice 2 hit 4+ ap -1 accurate, light at`."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import field, replace
from functools import cached_property, partial
from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.game.stats import Sheet, Stat, quotable
from bot.records import Frozen, Record
from bot.tabletop import lengths
from bot.tabletop.lengths import Measure
from bot.text import names, values
from bot.text.words import quoted, series

MODE = " - "
"""Parts a weapon's name from that of one of its modes, as in `Missile launcher - krak`."""
_KEY = "weapon"
"""Events hold stats as they are written, so this is stored format."""
KEYS = {"range": "range|rng", "dice": "dice|shots|attacks", "hit": r"to[\s-]?hit|hits?\son|hit", "ap": "ap"}
"""What each of a weapon's numbers may be called."""
_EXAMPLE = "range 12 dice 2 hit 4+ ap -1"
_LONGEST = 480 * lengths.INCH
_HEAD = re.compile(
    r"""(?<![\w-])(?:(?:formation|rules)[\s=:]+["“„][^"“”„]*["“”]|weapons?[\s=:]{1,9}(?:"""
    r"""["“„](?P<quoted>[^"“”„]+)["“”]:?"""
    r"""|(?P<bare>[^\s=:;"“”„][^:;"“”„]{0,99}?)(?::|,? (?=(?:range|rng)[ =:]*\d))))""",
    re.IGNORECASE,
)
_LENGTH = rf"{lengths.NUMBER}(?: ?{lengths.UNIT}(?![^\W\d]))?"
_RANGE = rf"{_LENGTH}(?:(?: ?- ?| to ){_LENGTH})?(?![^\s,;|)])"
_FIGURE = r"[+-] \d+\+?|[^\s,;|()]{0,9}\d[^\s,;|()]*|(?:template|special|melee|none|n/a|sp|t|-+)(?![^\s,;|)])"
_STAT = re.compile(
    rf"(?<![\w-])(?:{'|'.join(f'(?P<{key}>{words})' for key, words in KEYS.items())})"
    rf"(?:[\s=:]+|(?=[\d+-]))(?P<value>(?(range){_RANGE}|(?!))|{_FIGURE})",
    re.IGNORECASE,
)
_GAP = r"[ ,;|/]+"
_AS_ON_A_CARD = re.compile(
    rf"(?P<range>{_RANGE}|t|-){_GAP}(?P<dice>[\dd+]+|sp|-){_GAP}(?P<hit>\d+\+|-)"
    rf"(?:{_GAP}(?P<ap>-?\d+|sp|-))?(?![^\s,;|])",
    re.IGNORECASE,
)
_DICE_FIRST = re.compile(r"(?i)(?:^|(?<=[,;|] ))(\d+) (dice|die|shots?)(?= ?[,;|]|$)")
_OF_THE_STAND = re.compile(
    r"(?i)\b(?:stands|models|caf|save|morale|wounds|move|points|pts|cost) ?[+-]?\d|\d ?p(?:oin)?ts"
)
_MARKS = str.maketrans(dict.fromkeys("“”„″", '"') | dict.fromkeys("‘’′", "'")) | names.DASHES


class NoVolley(Refusal):
    """A weapon whose stats are right, but are not those of a volley."""

    def __init__(self, name: str, kind: str, why: str) -> None:
        super().__init__(f"{name} can't be fired as a volley. {why} Use /roll and /unit damage for it.")
        self.kind, self.why = kind, why


class Weapon(Record):
    name: str
    range: int
    """In micrometres, as is `least`."""
    dice: int
    hit: int
    ap: int = 0
    """What it does to a save: 0 or less."""
    least: int = 0
    traits: tuple[str, ...] = ()
    """As the players wrote them."""

    @property
    def family(self) -> str:
        """What its modes have in common. Only one of them fires."""
        return names.fold(self.name.partition(MODE)[0])


class Armoury(Frozen):
    """Reads and writes the weapons of one rule system."""

    sides: int
    measure: Measure
    examples: Mapping[str, str] = field(default_factory=dict, compare=False)
    """Stats of our own [A], by name."""

    def read(self, name: str, typed: str) -> Weapon:
        """Whatever is not one of the four numbers is a trait."""
        if len(typed) > limits.NOTE:
            raise Refusal(f"A weapon's stats can have {limits.NOTE:,} characters at most. For example: {_EXAMPLE}")
        text, cells = _plain(typed), dict[str, str]()
        if in_order := _AS_ON_A_CARD.match(text):
            cells, text = {key: value for key, value in in_order.groupdict().items() if value}, text[in_order.end() :]
        for found in _STAT.finditer(text):
            key = next(key for key in KEYS if found[key])
            if cells.setdefault(key, found["value"]) != found["value"]:
                raise Refusal(f"{name} has {key} twice, with different values. Keep one.")
        return self.of_cells(name, cells, _STAT.sub(",", text))

    def of_cells(self, name: str, cells: Mapping[str, str], traits: str = "") -> Weapon:
        """`cells` has the text of `range`, `dice`, `hit` and `ap`."""
        name = weapon_name(name)
        _require_a_volley(name, {key: values.normalise(text) for key, text in cells.items()})
        if missing := [key for key in ("range", "dice", "hit") if key not in cells]:
            raise Refusal(f"{name} lacks {series(missing)}. A weapon's stats are like this: {_EXAMPLE}")
        try:
            found = {key: self._stats[key].value(text.removesuffix(".")) for key, text in cells.items()}
        except Refusal as reason:
            raise Refusal(f"{name}: {reason}") from None
        (least, most), ap = found["range"], -abs(found.get("ap", 0))  # Army lists often leave out the minus.
        return Weapon(name, most, found["dice"], found["hit"], ap, least, _weapon_traits(traits))

    def cells(self, weapon: Weapon) -> dict[str, str]:
        """What `of_cells` turns back into the weapon."""
        size, sign = lengths.SIZE[self.measure], '"' if self.measure == "in" else "cm"
        ends = (f"{end / size:.4f}".rstrip("0").rstrip(".") for end in (weapon.least, weapon.range) if end)
        return {"range": "-".join(ends) + sign, "dice": str(weapon.dice), "hit": f"{weapon.hit}+", "ap": str(weapon.ap)}

    def write(self, weapon: Weapon) -> str:
        numbers = (f"{key} {text}" for key, text in self.cells(weapon).items())
        return " ".join([*numbers, ", ".join(weapon.traits)]).strip()

    @cached_property
    def _stats(self) -> dict[str, Stat]:
        stats = (
            Stat("range", "Range", partial(_range, lengths.SIZE[self.measure])),
            Stat("dice", "Dice", values.whole(1, limits.DICE_IN_STAT, suffix="d")),
            Stat("hit", "To hit", values.whole(1, self.sides, suffix=r"\+")),
            Stat("ap", "AP", partial(_ap, self.sides)),
        )
        return {stat.key: stat for stat in stats}


class ArmedSheet(Sheet):
    """A stand's stats, followed by any weapons: `stands 4 caf +2 weapon Bolter: range 12 dice 1 hit 5+`."""

    armoury: Armoury

    def read(self, typed: str, amend: Callable[[Stat, str], str] | None = None) -> dict[str, Any]:
        own, listed = split_off_weapons(typed)
        weapons: tuple[Weapon, ...] = ()
        for name, stats in listed:
            weapons = with_another(weapons, self.armoury.read(name, stats))
        return super().read(own, amend) | ({"weapons": weapons} if weapons else {})

    def mentioned(self, typed: str) -> set[str]:
        head = next((head for head in _HEAD.finditer(typed) if head.lastgroup), None)
        return super().mentioned(typed[: head.start()]) | {"weapons"} if head else super().mentioned(typed)

    def write(self, found: Mapping[str, Any]) -> str:
        weapons = (f'{_KEY} "{weapon.name}" {self.armoury.write(weapon)}' for weapon in found.get("weapons", ()))
        return " ".join([super().write(found), *weapons]).strip()

    def amended(self, old: Mapping[str, Any], typed: Mapping[str, Any]) -> dict[str, Any]:
        """A typed weapon replaces only the one of its name."""
        weapons = _laid_over(old.get("weapons", ()), typed.get("weapons", ()))
        return {**old, **typed} | ({"weapons": weapons} if weapons else {})

    def weapons(self, stats: Any) -> dict[str, str]:
        return {weapon.name: self.armoury.write(weapon) for weapon in stats.weapons}

    def example_weapons(self) -> Mapping[str, str]:
        return {f"{name} (example)": stats for name, stats in self.armoury.examples.items()}

    def rearmed(self, stats: Any, name: str, typed: str | None) -> Any:
        """A name with no mode takes off every mode."""
        if typed:
            return replace(stats, weapons=_laid_over(stats.weapons, [self.armoury.read(name, typed)]))
        wanted = names.fold(weapon_name(name))
        kept = tuple(weapon for weapon in stats.weapons if wanted not in (names.fold(weapon.name), weapon.family))
        return replace(stats, weapons=kept)


def split_off_weapons(typed: str) -> tuple[str, list[tuple[str, str]]]:
    """The stand's own stats, then the name and the stats of each weapon."""
    heads = [head for head in _HEAD.finditer(typed) if head.lastgroup]
    require_few(len(heads))
    starts = [*(head.start() for head in heads), len(typed)]
    listed = zip(heads, starts[1:], strict=True)
    return typed[: starts[0]], [(head["quoted"] or head["bare"], typed[head.end() : end]) for head, end in listed]


def is_a_weapons_stats(typed: str) -> bool:
    """Whether or not they can be read."""
    text = _plain(typed[: limits.NOTE])
    return bool(_AS_ON_A_CARD.match(text)) or len(_STAT.findall(text)) > 1


def weapon_name(typed: str) -> str:
    return names.clean(quotable(typed).translate(names.DASHES), "weapon's name")


def with_another(weapons: tuple[Weapon, ...], weapon: Weapon) -> tuple[Weapon, ...]:
    """A second weapon of one name is numbered, or it would count as a mode of the first and never fire with it."""
    require_few(len(weapons) + 1)
    taken, name, number = {names.fold(each.name) for each in weapons}, weapon.name, 1
    stem, dash, mode = weapon.name.partition(MODE)
    while names.fold(name) in taken:
        number += 1
        ending = f" {number}{dash}{mode}"[: limits.NAME - 1]
        name = (stem[: limits.NAME - len(ending)].rstrip() + ending).rstrip()
    return (*weapons, replace(weapon, name=name))


def require_few(weapons: int) -> None:
    if weapons > limits.WEAPONS:
        raise Refusal(f"A stand can have {limits.WEAPONS} weapons, each mode counting as one. Leave some out.")


def read_traits(typed: str) -> tuple[str, ...]:
    """Commas part them, outside brackets."""
    parts = re.split(r"[,;|·](?![^(]*\))", quotable(typed).replace(":", " "))
    found = (" ".join(part.split()).strip(" .`") for part in parts)
    named = (part for part in found if names.fold(part) and values.normalise(part) not in {"and", *values.NOTHING})
    traits = tuple({names.loose(trait): names.clean(trait, "trait") for trait in named}.values())
    if len(traits) > limits.TRAITS:
        raise Refusal(f"There can be {limits.TRAITS} traits or special rules at most. Leave some out.")
    if unclosed := next((trait for trait in traits if not re.fullmatch(r"[^()]*(?:\([^()]*\)[^()]*)*", trait)), None):
        raise Refusal(f"The brackets in {quoted(unclosed)} don't pair up. Write it like this: Engine Killer (2)")
    return traits


def _weapon_traits(typed: str) -> tuple[str, ...]:
    traits = read_traits(re.sub(r"(?i)\btraits?\b[\s=:]*", ",", typed.translate(_MARKS)))
    if stray := next(filter(_OF_THE_STAND.search, traits), None):
        raise Refusal(f"{quoted(stray)} is not a weapon's trait. Put a stand's own stats before its weapons.")
    if stray := next((trait for trait in traits if _is_stray(trait)), None):
        raise Refusal(f"I can't read {quoted(stray)} as a trait. Put each number after its name: {_EXAMPLE}")
    return traits


def _is_stray(trait: str) -> bool:
    """A number that has lost its name, as against a trait such as "90° Front Arc"."""
    return not re.match(r"[^\W\d]|\d+[°º]", trait) or bool(_STAT.search(trait))


def _plain(typed: str) -> str:
    text = names.tidy(typed).translate(_MARKS).strip("` ").removesuffix(".")
    return _DICE_FIRST.sub(r"dice \1", text[1:-1] if text.startswith("(") and text.endswith(")") else text)


def _laid_over(old: Iterable[Weapon], new: Iterable[Weapon]) -> tuple[Weapon, ...]:
    weapons = tuple({names.fold(weapon.name): weapon for weapon in (*old, *new)}.values())
    require_few(len(weapons))
    return weapons


def _require_a_volley(name: str, cells: Mapping[str, str]) -> None:
    if cells.get("range") in ("t", "template"):
        raise NoVolley(name, "template", "It uses a template.")
    if cells.get("range") in ("melee", *values.NOTHING):
        raise NoVolley(name, "no range", "It has no range, like a weapon for close combat or a bomb.")
    if re.fullmatch(r"\d*d\d+(?:[+-]\d+)?", cells.get("dice", "")):
        raise NoVolley(name, "rolled dice", "Its number of dice is itself rolled.")
    if {"sp", "special"} & set(cells.values()):
        raise NoVolley(name, "special", "One of its numbers is SP, which a special rule decides.")
    if {cells.get("dice"), cells.get("hit")} & values.NOTHING:
        raise NoVolley(name, "no roll", "It rolls no dice to hit.")


def _ap(sides: int, text: str) -> int:
    """A spreadsheet may show -1 as (1) or 1-."""
    return values.whole(-sides, sides, nothing=0)(re.sub(r"^\((.+)\)$|^(\d+)-$", r"\1\2", text))


def _range(usual: int, text: str) -> tuple[int, int]:
    expected = ValueError('a distance, such as 12", 50cm or 6-18')
    try:
        *near, far = (
            lengths.read_length(end, lengths.unit_of(text) or usual) for end in re.split(r"-|\sto\s", text, maxsplit=1)
        )
    except ValueError:
        raise expected from None
    if not sum(near) < far <= _LONGEST:
        raise expected
    return sum(near), far
