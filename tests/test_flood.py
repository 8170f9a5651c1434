import itertools

import pytest

from bot.errors import Refusal
from bot.service import flood


def test_a_user_whose_rulings_are_slow_gets_a_fifth_of_the_time_and_slows_nobody_else(monkeypatch):
    monkeypatch.setattr(flood.time, "thread_time", itertools.count(step=0.5).__next__)
    gate, ruled = flood.FloodGate(60), 0
    for now in range(100):
        for user in (1, 0):
            try:
                with gate.metered(user, now):
                    ruled += user
            except Refusal as reason:
                assert (user, "Too fast" in str(reason)) == (1, True)  # noqa: PT017
    assert ruled * 0.5 == pytest.approx(100 / 5 + 2, abs=0.5)
    with gate.metered(2, 99):
        pass
