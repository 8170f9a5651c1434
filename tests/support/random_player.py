"""Seeded random play against the referee, for any rule system. Every step is checked as it is taken."""

import random
from collections import Counter
from dataclasses import replace

import bot.cards.wording.systems  # noqa: F401 (registers the accounts)
from bot.cards.wording.accounts import account
from bot.errors import Refusal
from bot.game import actions as a
from bot.game.decisions import DECLARED, GO, REQUEST
from bot.game.events import Event, Undone
from bot.game.people import Actor
from bot.game.referee import is_legal, require_legal
from bot.game.standing_orders import StandingOrder
from bot.rules.combat_hq import actions as hq
from tests.support.match import ANN, BOB, UMPIRE, Match

CAT = Actor(4, "Cat")
CORRECTIONS = (a.Damage, a.Edit, a.Attach, a.Remove, a.AddUnit, a.Rally)


class RandomPlayer:
    """Gives orders, sensible or not, for everyone at a table. `seen` counts what happened, by tag."""

    def __init__(self, system, seed, *, meddling=True, **settings):
        self.random, self.meddling, self.seen = random.Random(seed), meddling, Counter()
        self.match = Match(system, seed=str(seed).encode())
        self.system = self.match.system
        for number in range(8):
            self.match.do(a.AddUnit(f"Unit {number}", number % 2, self.profile()))
        self.match.seat().do(a.Configure(deadline="1h", **settings))

    @property
    def game(self):
        return self.match.game

    def step(self):
        """Try one order. One that `is_legal` turns down must be refused, and any other must be carried out."""
        self.match.now += 1
        moves = {self.press: 10, self.assault: 8, self.answer: 2, self.own_order: 8, self.upkeep: 4, self.expire: 1}
        moves |= {self.correct: 3, self.undo: 1, self.reseat: 0.5, self.configure: 0.5} if self.meddling else {}
        (move,) = self.random.choices(list(moves), list(moves.values()))
        if self.random.random() < 0.05:
            self.match.orders[:] = [self.standing_order(side) for side in (0, 1) if self.random.random() < 0.7]
        if chosen := move():
            self.attempt(*chosen)

    def attempt(self, action, side):
        seats = self.game.seats
        anyone = self.meddling and self.random.random() < 0.1
        by = self.pick((UMPIRE, ANN, BOB, CAT)) if anyone else _actor(self.pick(seats.answering_for(side)))
        legal = isinstance(action, a.Expire) or is_legal(self.system, self.game, by, action)
        refusal = None
        try:
            self.do(action, by)
        except Refusal as reason:
            refusal = reason
        asked_too_often = "already asked" in str(refusal) or "requests open" in str(refusal)
        assert legal == (refusal is None or asked_too_often), (action, refusal)

    def do(self, action, by):
        before = self.game
        outcome = self.match.do(action, by=by, random=True)
        self.seen.update([action.tag, *(event.tag for event in outcome.events), *["ordered"] * len(outcome.ordered)])
        check_records(self.system, action, outcome)
        check_stands(before, action, outcome, self.match.history)
        if not outcome.game.ending:
            check_decisions(self.system, outcome.game)

    def finish_turn(self):
        """Defaults alone must settle every open fight, and then the turn must be able to end."""
        for _ in range(200):
            if self.game.ending:
                return
            if is_legal(self.system, self.game, _actor(self.game.seats.umpire), a.NextTurn()):
                return
            fights = [d for d in self.game.decisions if d.kind != GO and (d.waits or d.option("fight"))]
            decision = min(fights, key=lambda d: (d.kind != REQUEST, d.kind != DECLARED, not d.waits))
            key = "agree" if decision.kind == REQUEST else decision.default or "fight"
            self.do(a.Press(decision.id, key), _actor(self.game.seats.answering_for(decision.side)[0]))
        raise AssertionError(f"the turn is stranded: {self.game.decisions}")

    # Each of these gives an action and the side that would naturally take it.

    def press(self):
        decision = self.pick(self.game.decisions)
        option = self.pick(decision.options)
        if option.key in ("pass", "done") and self.random.random() < 0.6:
            return None
        answers = {question.key: self.typed(question) for question in option.form if self.random.random() < 0.4}
        return a.Press(decision.id, option.key, answers), self.pick(decision.sides_for(option))

    def assault(self):
        attacker, target = self.enemies()
        support = self.unit(attacker.side).id if self.random.random() < 0.3 else None
        options = {q.key: self.typed(q) for q in self.system.assault_options if self.random.random() < 0.2}
        return a.Assault(attacker.id, target.id, support, options), attacker.side

    def answer(self):
        unit = self.unit()
        return self.pick((a.Fight, a.Stay, a.Withdraw, a.Consolidate))(self.pick((None, unit.id))), unit.side

    def own_order(self):
        if hq.Fire not in self.system.handlers:
            return None
        firer, target = self.enemies()
        flags = {flag: self.random.random() < 0.2 for flag in ("flank", "ambush", "sustained", "opportunity")}
        shot = hq.Fire(firer.id, target.id, self.pick(("close", "long", "7")), approach=self.pick((None, "double")))
        chain = self.pick(("2", "3", "4", "5", "wild"))
        others = [hq.Bank(chain, self.random.randint(0, 2)), hq.Pass(chain), hq.PlayChain(chain)]
        others += [hq.SetUp(self.random.randint(1, 9), morale=self.pick((None, 0, 9)))] * self.meddling
        return replace(shot, **flags) if self.random.random() < 0.8 else self.pick(others), firer.side

    def upkeep(self):
        unit = self.unit()
        orders = [a.Activate(unit.id), a.Rally(unit.id), a.Rally(unit.id), a.Rally(unit.id, 1), a.Done()]
        return self.pick(orders + [a.NextTurn(force=self.random.random() < 0.5)] * self.meddling), unit.side

    def expire(self):
        if not (timed := [decision for decision in self.game.decisions if decision.due is not None]):
            return None
        decision = self.pick(timed)
        self.match.now = max(self.match.now, decision.due)
        return a.Expire(decision.id), decision.side

    def correct(self):
        unit, marker = self.unit(), self.pick([*(marker.key for marker in self.system.markers), "smoke"])
        corrections = [
            a.Damage(unit.id, self.pick((-9, -1, 1, 2, 9))),
            a.Edit(unit.id, stats=self.profile().groups[0]),
            a.Edit(unit.id, name=f"Renamed {self.game.seq}"),
            a.Attach(unit.id, self.profile()),
            a.AddUnit(f"Reserve {self.game.seq}", unit.side, self.profile()),
            a.AddMarker(unit.id, marker),
            a.RemoveMarker(unit.id, marker),
            *[a.Remove(unit.id)] * (sum(other.side == unit.side for other in self.game.units.values()) > 2),
        ]
        return self.pick(corrections), self.pick((unit.side, unit.side, 1 - unit.side))

    def undo(self):
        return a.Undo(), self.pick((0, 1))

    def reseat(self):
        old, new = (actor.player for actor in self.random.sample((UMPIRE, ANN, BOB, CAT), 2))
        return self.pick((a.Join(0), a.Join(1), a.Leave(), a.HandOver(old, new))), self.pick((0, 1))

    def configure(self):
        changes = [a.Configure(confirm=not self.game.settings.confirm), a.Configure(deadline=self.pick(("5s", "2h")))]
        changes += [a.Configure(house={rule.key: self.pick(rule.meanings)}) for rule in self.system.house_rules]
        return self.pick(changes), self.pick((0, 1))

    def pick(self, among):
        return self.random.choice(list(among))

    def profile(self):
        return self.pick(self.system.catalogue.profiles)

    def unit(self, side=None):
        everyone = [unit for unit in self.game.units.values() if side in (None, unit.side)]
        return self.pick(everyone if self.random.random() < 0.1 else self.game.living(side) or everyone)

    def enemies(self):
        side = self.game.go if self.random.random() < 0.75 else 1 - self.game.go
        return self.unit(side), self.unit(1 - side)

    def typed(self, question):
        typical = {"flag": ("yes", "no"), "number": "0123", "text": (question.hint,), "choice": question.choices}
        return self.pick(typical[question.kind])

    def standing_order(self, side):
        beaten, winning = self.pick(("stay", "stay", "withdraw", "ask")), self.pick(("consolidate", "ask"))
        return StandingOrder(side, self.pick((None, None, self.unit(side).id)), beaten, self.pick((None, 3)), winning)


def check_records(system, action, outcome):
    assert system.codec.validate_json(system.codec.dump_json(outcome.game)) == outcome.game
    assert a.Action.load(action.dump()) == action
    assert outcome.events, "every action is reported"
    assert set(outcome.shown) <= set(outcome.game.units)
    for event in outcome.events:
        assert Event.load(event.dump()) == event
        assert any(account(event, False).full), event
        account(event, True)


def check_stands(before, action, outcome, history):
    """Only a correction or an undo changes a unit's stands. Any other damage is in the events."""
    game = outcome.game
    if undone := next((event for event in outcome.events if isinstance(event, Undone)), None):
        past = history[undone.seq - 1]
        assert (game.units, game.play, game.turn) == (past.units, past.play, past.turn)
        return
    if isinstance(action, a.Press) and (proposal := before.decision(action.decision).proposal):
        action = proposal.action
    if not isinstance(action, CORRECTIONS):
        old, new = ([stand for unit in each.units.values() for stand in unit.stands] for each in (before, game))
        assert [stand.stats for stand in old] == [stand.stats for stand in new]
        taken = [after.damage - stand.damage for stand, after in zip(old, new, strict=True)]
        dealt = sum(event.swing() for event in outcome.events)
        overkill = any(stand.alive and not after.alive for stand, after in zip(old, new, strict=True))
        assert min(taken) >= 0
        assert sum(taken) == dealt or (overkill and sum(taken) < dealt)
    for unit in game.units.values():
        assert all(0 <= stand.damage <= stand.stats.endurance for stand in unit.stands)
        assert not (unit.destroyed and unit.markers)


def check_decisions(system, game):
    """Someone is always waited for, a deadline can always take its default, and every combat has its next step."""
    assert len({decision.id for decision in game.decisions}) == len(game.decisions)
    assert any(decision.waits and decision.kind != REQUEST for decision in game.decisions)
    for decision in game.decisions:
        assert set(decision.units) <= set(game.units)
        if decision.waits:
            deadline = Actor(0, "Deadline", stands_in_for=decision.side)
            assert require_legal(system, game, deadline, a.Press(decision.id, decision.default)) is None
    open_combats = {decision.subject for decision in game.decisions if decision.subject}
    assert len(open_combats) == len(system.unfinished(game))
    assert all(system.status(game))


def _actor(player):
    return Actor(player.id, player.name)
