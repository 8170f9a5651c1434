"""One seeded game between two players, against the referee alone, ending in an export that is verified."""

import random
import time
from dataclasses import dataclass, replace
from functools import partial

from benchmarks.random_side import RandomSide
from bot.archive import format as archive
from bot.archive.reading import read_archive
from bot.archive.verify import verify
from bot.archive.writing import file_bytes
from bot.computer.advice import Advice
from bot.computer.thinking import advise
from bot.dice.stream import Stream, commitment
from bot.game import actions as a
from bot.game import standing_orders
from bot.game.handlers.setup import blank
from bot.game.people import Actor
from bot.game.referee import Outcome, decide
from bot.game.ruling import Call
from bot.rules import SYSTEMS
from bot.rules.combat_hq.decisions import SET_UP

MOST_TURNS = 30
"""Take and Hold has no last turn. A game that outlasts these is a draw."""
_MOST_STEPS = 3000
_UMPIRE, _PLAYERS = Actor(1, "Umpire"), (Actor(2, "First"), Actor(3, "Second"))


@dataclass(frozen=True)
class Result:
    winner: int | None
    turns: int
    seconds: list[float]
    """Of each decision by `hard`."""
    verified: bool


class Duel:
    """A level is `random`, `easy` or `hard`. Both sides have the usual number of Command Dice."""

    def __init__(self, key: str, levels: tuple[str, str], seed: int) -> None:
        (scenario,) = (each for system in SYSTEMS.values() for each in system.catalogue.scenarios if each.key == key)
        self.name, self.levels, self.system = (
            f"{key}, {' v '.join(levels)}, seed {seed}",
            levels,
            SYSTEMS[scenario.system],
        )
        self.game = self._alive = blank(self.system, _UMPIRE)
        self._seed, self._random = f"{key} {seed}".encode(), RandomSide(random.Random(seed))
        self._steps, self._rolls, self._seconds = list[str](), list[str](), list[float]()
        self._sealed: list[standing_orders.SealedOrder] = []
        self.take(_UMPIRE, a.Start(scenario.name, scenario.sides, scenario.recruits, setup=scenario.setup))
        for side, player in enumerate(_PLAYERS):
            self.take(player, a.Join(side))

    def play(self) -> Result:
        while not self.is_over():
            self.step()
        return Result(self.game.ending and self.game.ending.winner, self.game.turn, self._seconds, self._verifies())

    def is_over(self) -> bool:
        return bool(self.game.ending) or self.game.turn > MOST_TURNS

    def step(self) -> tuple[int, Advice, Outcome]:
        """Whoever has the go is asked last, as a reaction comes before the next order."""
        while self.game.map.begun and (dice := next((d for d in self.game.decisions if d.kind == SET_UP), None)):
            self.take(_UMPIRE, a.Press(dice.id, dice.default or ""))
        if self.game.seq > _MOST_STEPS:
            raise RuntimeError(f"no end to {self.name}")
        for side in (1 - self.game.go, self.game.go):
            if advice := self._advice(side):
                turn = self.game.turn
                self._sealed += [standing_orders.SealedOrder(side, u, turn, o) for u, o in advice.sealed.items()]
                return side, advice, self.take(_PLAYERS[side], advice.action)
        raise RuntimeError(f"a dead end in {self.name}: {self.game.decisions}")

    def take(self, actor: Actor, action: a.Action) -> Outcome:
        number, call = len(self._rolls) + 1, Call(actor, 0, "0")
        dice = Stream(self._seed, number, call.nonce)
        outcome = decide(
            self.system, self.game, call, action, dice, orders=partial(standing_orders.answer, self._sealed)
        )
        self._alive, self.game = self.game if outcome.game.ending else outcome.game, outcome.game
        if dice.drawn:
            roll = archive.RollRecord(number, call.nonce, commitment(self._seed), tuple(dice.drawn), step=self.game.seq)
            self._rolls.append(archive.to_json(roll))
        entry = archive.entry_of(call, action.dump(), outcome, "", number if dice.drawn else None)
        self._steps.append(archive.to_json(entry))
        return outcome

    def _advice(self, side: int) -> Advice | None:
        if self.levels[side] == "random":
            return self._random.advise(self.system, self.game, side, _PLAYERS[side])
        began = time.perf_counter()
        advice = advise(self.system, self.game, side, self.levels[side], _PLAYERS[side])
        if advice and self.levels[side] == "hard":
            self._seconds.append(time.perf_counter() - began)
        return advice

    def _verifies(self) -> bool:
        system, game = self.system, self.game
        head = archive.Archive((), (), system=system.key, name=game.name, turn=game.turn)
        head = replace(head, units=archive.exported_units(system, game), map=archive.exported_map(game))
        head = replace(
            head, score=archive.exported_score(game), state=system.codec.dump_python(self._alive, mode="json")
        )
        data, _ = file_bytes(head, self._steps, self._rolls, frozenset(), {commitment(self._seed): self._seed.hex()})
        verdict = verify(read_archive("game.json", data))
        return verdict.complete and not verdict.problems and verdict.results_checked == len(self._steps)
