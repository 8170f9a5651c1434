"""A stand's weapons, and how they are typed: `range 12 dice 2 hit 4+ ap -1 accurate, light at`."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any

from bot import limits
from bot.errors import Refusal
from bot.game.stats import Sheet, Stat
from bot.records import Frozen, Record
from bot.tabletop import lengths
from bot.tabletop.lengths import Measure
from bot.text import names, values
from bot.text.words import quoted, series

MODE = " - "
"""Parts a weapon's name from that of one of its modes, as in `Missile launcher - krak`."""
_KEY = "weapon"
"""Events hold stats as they are written, so this is stored format."""
_EXAMPLE = "range 12 dice 2 hit 4+ ap -1"
_LONGEST = 480 * lengths.INCH
_HEAD = re.compile(r"""(?<![\w-])weapon(?:[\s=:]+["“„]([^"“”„]+)["“”]:?|\s+([^:;"“”„]+):)""", re.IGNORECASE)
_KEYS = {"range": "range|rng", "dice": "dice|shots|attacks", "hit": r"to[\s-]?hit|hit", "ap": "ap"}
_LENGTH = rf"{lengths.NUMBER}(?: ?{lengths.UNIT}(?![^\W\d]))?"
_VALUE = rf"(?:{_LENGTH} ?- ?{_LENGTH}|[+-]? ?{_LENGTH}\+?(?![\w+])|[^\s,;|]+)"
_STAT = re.compile(
    rf"(?<![\w(-])(?:{'|'.join(f'(?P<{key}>{words})' for key, words in _KEYS.items())})"
    rf"(?:[\s=:]+|(?=[\d+-]))(?P<value>{_VALUE})",
    re.IGNORECASE,
)
_MARKS = str.maketrans(dict.fromkeys("“”„″", '"') | dict.fromkeys("‘’′", "'")) | names.DASHES
_UNQUOTED = str.maketrans(dict.fromkeys('"“”„', "'"))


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

    def read(self, name: str, typed: str) -> Weapon:
        """Whatever is not one of the four numbers is a trait."""
        if len(typed) > limits.NOTE:
            raise Refusal(f"A weapon's stats can have {limits.NOTE:,} characters at most. For example: {_EXAMPLE}")
        text, cells = names.tidy(typed).translate(_MARKS).strip("`").removesuffix("."), dict[str, str]()
        for found in _STAT.finditer(text):
            key = next(key for key in _KEYS if found[key])
            if cells.setdefault(key, found["value"]) != found["value"]:
                raise Refusal(f"{name} has {key} twice, with different values. Keep one.")
        return self.of_cells(name, cells, re.sub(r"(?i)\btraits?\b[\s=:]*", ",", _STAT.sub(",", text)))

    def of_cells(self, name: str, cells: Mapping[str, str], traits: str = "") -> Weapon:
        """`cells` has the text of `range`, `dice`, `hit` and `ap`."""
        name = names.clean(name, "weapon's name").translate(_UNQUOTED).translate(names.DASHES)
        if missing := [key for key in ("range", "dice", "hit") if key not in cells]:
            raise Refusal(f"{name} lacks {series(missing)}. Type a weapon's stats like this: {_EXAMPLE}")
        try:
            found = {key: self._stats[key].value(text) for key, text in cells.items()}
        except Refusal as reason:
            raise Refusal(f"{name}: {reason}") from None
        (least, most), ap = found["range"], -abs(found.get("ap", 0))  # Army lists often leave out the minus.
        return Weapon(name, most, found["dice"], found["hit"], ap, least, read_traits(traits))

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
            Stat("ap", "AP", values.whole(-self.sides, self.sides, nothing=0)),
        )
        return {stat.key: stat for stat in stats}


class ArmedSheet(Sheet):
    """A stand's stats, followed by any weapons: `stands 4 caf +2 weapon Bolter: range 12 dice 1 hit 5+`."""

    armoury: Armoury

    def read(self, typed: str, amend: Callable[[Stat, str], str] | None = None) -> dict[str, Any]:
        own, *parts = _HEAD.split(typed, limits.WEAPONS + 1)
        require_few(len(parts) // 3)
        heads = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
        weapons = tuple(self.armoury.read(in_quotes or bare, stats) for in_quotes, bare, stats in heads)
        return super().read(own, amend) | ({"weapons": weapons} if weapons else {})

    def mentioned(self, typed: str) -> set[str]:
        own, *parts = _HEAD.split(typed, 1)
        return super().mentioned(own) | ({"weapons"} if parts else set())

    def write(self, found: Mapping[str, Any]) -> str:
        weapons = (f'{_KEY} "{weapon.name}" {self.armoury.write(weapon)}' for weapon in found.get("weapons", ()))
        return " ".join([super().write(found), *weapons]).strip()


def require_few(weapons: int) -> None:
    if weapons > limits.WEAPONS:
        raise Refusal(f"A stand can have {limits.WEAPONS} weapons, each mode counting as one. Leave some out.")


def read_traits(typed: str) -> tuple[str, ...]:
    """Commas part them, outside brackets."""
    parts = re.split(r"[,;|·](?![^(]*\))", names.tidy(typed).translate(_UNQUOTED).replace(":", " "))
    found = (" ".join(part.split()) for part in parts if values.normalise(part) not in {"", "and", *values.NOTHING})
    traits = tuple({names.loose(trait): names.clean(trait, "trait") for trait in found}.values())
    if len(traits) > limits.TRAITS:
        raise Refusal(f"There can be {limits.TRAITS} traits or special rules at most. Leave some out.")
    if stray := next((trait for trait in traits if not trait[0].isalpha() or _STAT.search(trait)), None):
        raise Refusal(f"I can't read {quoted(stray)} as a trait. Put each number after its name: {_EXAMPLE}")
    return traits


def _range(usual: int, text: str) -> tuple[int, int]:
    expected = ValueError('a distance, such as 12", 50cm or 6-18')
    try:
        *near, far = (lengths.read_length(end, lengths.unit_of(text) or usual) for end in text.split("-", 1))
    except ValueError:
        raise expected from None
    if not sum(near) < far <= _LONGEST:
        raise expected
    return sum(near), far
