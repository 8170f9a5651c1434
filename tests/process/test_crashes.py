"""A short run of benchmarks/crashes.py, and proof that each of its checks can fail."""

import sqlite3
from contextlib import closing
from dataclasses import replace

from benchmarks import crash_checks as checks
from benchmarks.crashes import crash


async def test_nothing_is_lost_to_kills_at_random_moments(database):
    channels = await crash(database, kills=6, seed=1)
    evidence = checks.gather(database, channels)
    assert {name: check(evidence) for name, check in checks.CHECKS.items()} == {name: [] for name in checks.CHECKS}

    first = next(card for card in evidence.shown if card.roll and not card.repost)
    step = next(card.step for card in evidence.shown if card.step and card.step.title)
    without_roll = replace(evidence, rolls=[roll for roll in evidence.rolls if roll != first.roll])
    rolled_again = first._replace(roll=first.roll._replace(nonce="another"))
    for check, spoiled in (
        (checks.shown_cards_are_stored, without_roll),
        (checks.shown_cards_are_stored, replace(evidence, steps=[each for each in evidence.steps if each != step])),
        (checks.stored_rolls_are_shown, replace(evidence, shown=[c for c in evidence.shown if c.roll != first.roll])),
        (checks.stored_rolls_are_shown, replace(evidence, shown=[*evidence.shown, first])),
        (checks.roll_numbers_run_on, without_roll),
        (checks.roll_numbers_run_on, replace(evidence, shown=[*evidence.shown, rolled_again])),
    ):
        assert check(spoiled), check.__name__

    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.execute("PRAGMA writable_schema=ON")
        connection.execute("UPDATE sqlite_schema SET sql = replace(sql, '(channel)', '(at)') WHERE tbl_name = 'card'")
    assert checks.database_is_sound(checks.gather(database, channels))
