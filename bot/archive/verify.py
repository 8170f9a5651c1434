"""Checking a file offline: seeds against their commitments, dice against the seeds, and results against the dice."""

import itertools
from collections.abc import Callable

from bot.archive.format import NOTATION, VERSIONS, Archive, RollRecord, SeedRecord, checksum
from bot.archive.quick import stored_result
from bot.archive.replay import UNPLAYABLE, UPGRADE, Witness, replay
from bot.archive.verdict import Verdict
from bot.dice import notation
from bot.dice.stream import Given, Stream, commitment

_NOTATIONS: dict[str, Callable[[str], notation.Expression]] = {
    "notation 1": notation.parse_first_version,
    NOTATION: notation.parse,
}


def verify(archive: Archive, witness: Witness | None = None) -> Verdict:
    verdict = Verdict()
    listed = {record.commitment: record for record in archive.seeds}
    under: dict[str, list[RollRecord]] = {key: [] for key in listed}
    for roll in archive.rolls:
        if roll.commitment in under:
            under[roll.commitment].append(roll)
        else:
            verdict.problems.append(f"Roll {roll.number} names a commitment that the file does not list.")
        _check_record(roll, verdict)
        _check_result(roll, verdict)
    if len(listed) < len(archive.seeds):
        verdict.problems.append("A commitment is listed twice.")
    for key, rolls in under.items():
        _check_numbers(listed[key], rolls, verdict)
        _check_dice(listed[key], rolls, verdict)
    _check_joins(archive, verdict)
    if archive.journal or archive.state or archive.units or archive.system:
        replay(archive, verdict, witness)
    return verdict


def _check_record(roll: RollRecord, verdict: Verdict) -> None:
    """What needs no seed."""
    if not roll.dice or not all(1 <= face <= sides < 2**32 for sides, face in roll.dice):
        verdict.problems.append(f"Roll {roll.number} has no dice, or a face that is not on its die.")
    elif roll.checksum not in (None, checksum(roll)):
        verdict.problems.append(f"Roll {roll.number}: its number, nonce or dice do not match its checksum.")


def _check_numbers(record: SeedRecord, rolls: list[RollRecord], verdict: Verdict) -> None:
    """Under one seed, rolls are numbered without a gap."""
    numbers = sorted(roll.number for roll in rolls)
    ends = [] if record.first is None or record.last is None else [record.first - 1, record.last + 1]
    for before, after in itertools.pairwise([*ends[:1], *numbers, *ends[1:]]):
        if after > before + 1:
            verdict.problems.append(_missing(before + 1, after - 1))
        elif after <= before:
            verdict.problems.append(f"Roll {max(before, after)} is given twice, or lies outside its seed's range.")


def _check_joins(archive: Archive, verdict: Verdict) -> None:
    """Numbers also run on from one seed to the next, unless the game has moved to another channel."""
    if any(entry.action.get("type") == "resume" for entry in archive.journal):
        return
    for before, after in itertools.pairwise(archive.rolls):
        gap = after.commitment != before.commitment and after.number > before.number + 1
        if gap and (problem := _missing(before.number + 1, after.number - 1)) not in verdict.problems:
            verdict.problems.append(problem)


def _check_dice(record: SeedRecord, rolls: list[RollRecord], verdict: Verdict) -> None:
    if record.seed is None:
        verdict.rolls_unchecked += len(rolls)
        return
    seed = _bytes(record.seed)
    if commitment(seed) != record.commitment:
        covered = f"roll {rolls[0].number} to roll {rolls[-1].number}" if rolls else "no roll"
        verdict.problems.append(f"The seed does not match commitment {record.commitment[:8]}, which covers {covered}.")
        return
    for roll in rolls:
        verdict.rolls_checked += 1
        stream = Stream(seed, roll.number, roll.nonce)
        for place, (sides, face) in enumerate(roll.dice, 1):
            if not 1 <= sides < 2**32 or stream.roll(sides) != face:
                wrong = f"die {place}, a D{sides} showing {face}, is not what its seed and nonce give"
                verdict.problems.append(f"Roll {roll.number}: {wrong}.")
                break


def _check_result(roll: RollRecord, verdict: Verdict) -> None:
    """Of /roll and /quick. A game's results are in its journal."""
    if roll.typed is None and roll.quick is None:
        if roll.result is not None:
            verdict.problems.append(f"Roll {roll.number} gives a result, but not what was rolled for it.")
        return
    if roll.rules not in (VERSIONS if roll.quick else _NOTATIONS):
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
    return str(notation.roll(_NOTATIONS[roll.rules](roll.typed or ""), dice).result)


def _missing(first: int, last: int) -> str:
    return f"Roll {first} is missing." if first == last else f"Roll {first} to roll {last} are missing."


def _bytes(digits: str) -> bytes:
    try:
        return bytes.fromhex(digits)
    except ValueError:
        return b""
