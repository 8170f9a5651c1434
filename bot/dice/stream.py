"""The provable dice stream. docs/dice.md gives the scheme; changing it would make every stored roll unverifiable."""

import hashlib
import hmac
import itertools
import struct
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import NamedTuple

SEED_BYTES = 32

Die = tuple[int, int]
"""A rolled die: its sides, then its face."""


class Span(NamedTuple):
    """The dice of a roll that served one purpose, such as a duel's save."""

    purpose: str
    first: int
    length: int


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


class Dice(ABC):
    """The dice of one roll. Remembers every die drawn, in order."""

    def __init__(self) -> None:
        self.drawn: list[Die] = []
        self.spans: list[Span] = []

    def roll(self, sides: int) -> int:
        face = self._face(sides)
        self.drawn.append((sides, face))
        return face

    def pool(self, purpose: str, count: int, sides: int) -> tuple[int, ...]:
        """The next dice of the stream. The purpose is recorded, and has no say in the faces."""
        self.spans.append(Span(purpose, len(self.drawn), count))
        return tuple([self.roll(sides) for _ in range(count)])

    @abstractmethod
    def _face(self, sides: int) -> int: ...


class Stream(Dice):
    """Dice derived from the channel's secret seed, the roll number and the nonce."""

    def __init__(self, seed: bytes, number: int, nonce: str) -> None:
        super().__init__()
        self._values = _values(seed, number, nonce)

    def _face(self, sides: int) -> int:
        unbiased = 2**32 - 2**32 % sides
        value = next(self._values)
        while value >= unbiased:
            value = next(self._values)
        return value % sides + 1


class OutOfDice(Exception):
    """More dice were asked for than were given, or a given face is not on the die."""


class Given(Dice):
    """Faces known beforehand, to replay a roll. With none, it shows whether an action would roll at all."""

    def __init__(self, faces: Iterable[int] = ()) -> None:
        super().__init__()
        self._faces = iter(faces)

    def _face(self, sides: int) -> int:
        face = next(self._faces, 0)
        if not 1 <= face <= sides:
            raise OutOfDice(f"no face for die {len(self.drawn) + 1}, a D{sides}")
        return face


def _values(seed: bytes, number: int, nonce: str) -> Iterator[int]:
    prefix = hmac.new(seed, f"{number}:{nonce}:".encode(), "sha256")
    for block in itertools.count():
        message = prefix.copy()
        message.update(str(block).encode())
        yield from struct.unpack(">8I", message.digest())
