"""Checking a file offline: seeds against their commitments, dice against the seeds, and results against the dice."""

import itertools

from bot.archive.format import NOTATION, VERSIONS, Archive, Part, RollRecord, SeedRecord, checksum
from bot.archive.quick import stored_result
from bot.archive.replay import UNPLAYABLE, UPGRADE, Replay, Witness
from bot.archive.verdict import Verdict
from bot.dice import notation
from bot.dice.stream import Given, Stream, commitment
from bot.errors import Refusal


def verify(archive: Archive, witness: Witness | None = None) -> Verdict:
    """Of a file that is whole."""
    check = Check()
    check.take(archive, witness)
    return check.verdict


class Check:
    """Takes a whole file, or the parts of one in order."""

    def __init__(self) -> None:
        self.verdict = Verdict()
        self.replay: Replay | None = None
        self.part: Part | None = None
        """The last that was taken."""
        self._latest: tuple[str, int] | None = None
        """The commitment and the number of the last roll."""
        self._gaps: list[str] = []

    def take(self, archive: Archive, witness: Witness | None = None) -> None:
        """Raises Refusal, having taken nothing, for a part that is out of its turn."""
        _require_next(self.part, archive.part)
        if not self.part and (archive.journal or archive.state or archive.units or archive.system):
            self.replay = Replay(archive, self.verdict)
        self.part = archive.part
        made_by = self._check_rolls(archive)
        if self.replay:
            self.replay.take(archive, made_by, witness)
        # Numbers also run on from one seed to the next, unless the game has moved to another channel.
        if archive.is_last and not (self.replay and self.replay.resumed):
            told = set(self.verdict.problems)
            self.verdict.problems += [gap for gap in self._gaps if gap not in told]

    def _check_rolls(self, archive: Archive) -> dict[int, int]:
        """Returns the place of each step's roll."""
        verdict, made_by = self.verdict, dict[int, int]()
        listed = {record.commitment: record for record in archive.seeds}
        seeds = {key: _seed(record) for key, record in listed.items()}
        numbers: dict[str, list[int]] = {key: [] for key in listed}
        for place, roll in enumerate(archive.rolls):
            self._check_join(roll, begins_a_part=not place)
            _check_record(roll, verdict)
            _check_result(roll, verdict)
            if roll.step is not None and made_by.setdefault(roll.step, place) != place and self.replay:
                other = archive.rolls[made_by[roll.step]].number
                verdict.problems.append(f"Roll {roll.number} claims the same step as roll {other}.")
            if roll.commitment not in listed:
                verdict.problems.append(f"Roll {roll.number} names a commitment that the file does not list.")
                continue
            numbers[roll.commitment].append(roll.number)
            if seed := seeds[roll.commitment]:
                _check_dice(seed, roll, verdict)
            elif listed[roll.commitment].seed is None:
                verdict.rolls_unchecked += 1
        if len(listed) < len(archive.seeds):
            verdict.problems.append("A commitment is listed twice.")
        for key, under in numbers.items():
            _check_numbers(listed[key], under, verdict)
            if listed[key].seed is not None and not seeds[key]:
                covered = f"roll {under[0]} to roll {under[-1]}" if under else "no roll"
                verdict.problems.append(f"The seed does not match commitment {key[:8]}, which covers {covered}.")
        return made_by

    def _check_join(self, roll: RollRecord, *, begins_a_part: bool) -> None:
        (key, number), self._latest = self._latest or ("", roll.number), (roll.commitment, roll.number)
        if key != roll.commitment and roll.number > number + 1:
            self._gaps.append(_missing(number + 1, roll.number - 1))
        elif key == roll.commitment and begins_a_part and roll.number != number + 1:
            self.verdict.problems.append(f"Roll {roll.number} does not follow roll {number}, of the part before.")


def _require_next(before: Part | None, part: Part | None) -> None:
    if before and (part is None or part.of != before.of or before.last):
        raise Refusal("That is not a part of the same export as the one before it.")
    if part and part.number != (due := before.number + 1 if before else 1):
        raise Refusal(f"That is part {part.number} of an export, and part {due} must come first.")


def _check_record(roll: RollRecord, verdict: Verdict) -> None:
    """What needs no seed."""
    if not roll.dice or not all(1 <= face <= sides < 2**32 for sides, face in roll.dice):
        verdict.problems.append(f"Roll {roll.number} has no dice, or a face that is not on its die.")
    elif roll.checksum not in (None, checksum(roll)):
        verdict.problems.append(f"Roll {roll.number}: its number, nonce or dice do not match its checksum.")
    elif roll.undone and roll.step is None:
        verdict.problems.append(f"Roll {roll.number} is wrongly marked as undone.")


def _check_numbers(record: SeedRecord, numbers: list[int], verdict: Verdict) -> None:
    """Under one seed, rolls are numbered without a gap."""
    ends = [] if record.first is None or record.last is None else [record.first - 1, record.last + 1]
    for before, after in itertools.pairwise([*ends[:1], *sorted(numbers), *ends[1:]]):
        if after > before + 1:
            verdict.problems.append(_missing(before + 1, after - 1))
        elif after <= before:
            verdict.problems.append(f"Roll {max(before, after)} is given twice, or lies outside its seed's range.")


def _seed(record: SeedRecord) -> bytes | None:
    """If it is revealed, and is what was committed to."""
    seed = _bytes(record.seed or "")
    return seed if commitment(seed) == record.commitment else None


def _check_dice(seed: bytes, roll: RollRecord, verdict: Verdict) -> None:
    verdict.rolls_checked += 1
    stream = Stream(seed, roll.number, roll.nonce)
    for place, (sides, face) in enumerate(roll.dice, 1):
        if not 1 <= sides < 2**32 or stream.roll(sides) != face:
            wrong = f"die {place}, a D{sides} showing {face}, is not what its seed and nonce give"
            verdict.problems.append(f"Roll {roll.number}: {wrong}.")
            return


def _check_result(roll: RollRecord, verdict: Verdict) -> None:
    """Of /roll and /quick. A game's results are in its journal."""
    if roll.typed is None and roll.quick is None:
        if roll.result is not None:
            verdict.problems.append(f"Roll {roll.number} gives a result, but not what was rolled for it.")
        return
    if roll.rules not in (VERSIONS if roll.quick else [NOTATION]):
        verdict.problems.append(f"Roll {roll.number} claims rules that this Umpire does not have. {UPGRADE}")
        return
    verdict.results_checked += 1
    dice = Given(face for _, face in roll.dice)
    try:
        result = _result(roll, dice)
    except UNPLAYABLE:
        result = None
    if result is None or result != roll.result or tuple(dice.drawn) != roll.dice:
        verdict.problems.append(f"Roll {roll.number}: its result does not follow from its dice.")


def _result(roll: RollRecord, dice: Given) -> str:
    if roll.quick:
        return stored_result(roll.quick.fight(dice, VERSIONS[roll.rules]))
    return str(notation.roll(notation.parse(roll.typed or ""), dice).result)


def _missing(first: int, last: int) -> str:
    return f"Roll {first} is missing." if first == last else f"Roll {first} to roll {last} are missing."


def _bytes(digits: str) -> bytes:
    try:
        return bytes.fromhex(digits)
    except ValueError:
        return b""
