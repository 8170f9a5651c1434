"""Seeded random play against the referee, for any rule system. Every step is checked as it is taken."""

import random
from collections import Counter
from dataclasses import replace

from bot.errors import Refusal
from bot.game import actions as a
from bot.game.decisions import DECLARED, GO, REQUEST
from bot.game.handlers.second_rulings import CANNOT_STAND
from bot.game.offers.listing import Prospects
from bot.game.people import Actor
from bot.game.standing_orders import StandingOrder
from bot.rules import SYSTEMS
from bot.rules.combat_hq import actions as hq
from bot.tabletop.places import POINTS
from tests.support import invariants
from tests.support.maps import check_the_step
from tests.support.match import ANN, BOB, UMPIRE, Match

CAT = Actor(4, "Cat")
PLAY = {"choice": 4, "assault": 6, "group": 4, "fire": 2, "opportunity-fire": 0.5, "rally": 3, "activate": 0.5}
PLAY |= {"withdraw": 0.5, "bank": 0.5, "pass": 0.2, "move": 6, "place": 0.1, "react": 2}
PLAY |= {"embark": 2, "disembark": 2, "hold": 0.5, "moved": 3, "overwatch": 3, "pile-in": 3}
PLAY |= {"computer": 0, "continue": 0}  # A seat for it would turn `confirm` off, so they have a test of their own.
"""How keen the player is on each offer. Any other is meddling."""
FINAL = ("end-game", "concede")
TYPED = {"stats": "points {}", "name": "Renamed", "marker": "smoke"}
TYPED |= {"weapon_name": "Gun"}


class RandomPlayer:
    """Gives orders, sensible or not, for everyone at a table. `seen` counts what happened, by tag."""

    match_type = Match

    def __init__(self, system, seed, *, meddling=True, **settings):
        self.random, self.meddling, self.seen = random.Random(seed), meddling, Counter()
        self.system = SYSTEMS[system]
        self.match = self.muster(system, str(seed).encode())
        self.match.seat().do(a.Configure(deadline=3600, **settings))

    def muster(self, system, seed):
        match = self.match_type(system, seed=seed)
        for number in range(8):
            match.do(a.AddUnit(f"Unit {number}", number % 2, self.profile()))
        return match

    @property
    def game(self):
        return self.match.game

    def step(self):
        """Give one order: one that is on offer, or one that is made up with no regard for the rules."""
        self.match.now += 1
        moves = {self.offered: 20, self.press: 3, self.assault: 3, self.answer: 2, self.own_order: 3, self.upkeep: 2}
        moves |= {self.expire: 1}
        moves |= {self.correct: 3, self.undo: 1, self.reseat: 0.5, self.configure: 0.5} if self.meddling else {}
        (move,) = self.random.choices(list(moves), list(moves.values()))
        if self.random.random() < 0.05:
            sealed = [order for order in self.match.orders if not isinstance(order, StandingOrder)]
            self.match.orders[:] = sealed + [self.standing_order(side) for side in (0, 1) if self.random.random() < 0.7]
        if chosen := move():
            self.attempt(*chosen)

    def attempt(self, action, side):
        """`legality` must foretell what `decide` does: refuse, with the same words, ask for consent, or go ahead."""
        seats = self.game.seats
        anyone = self.meddling and self.random.random() < 0.1
        by = self.pick((UMPIRE, ANN, BOB, CAT)) if anyone else _actor(self.pick(seats.answering_for(side)))
        if isinstance(action, a.Expire):
            self.do(action, by)
            return
        verdict, refusal, asked = self.match.legality(action, by), None, ()
        try:
            first = self.do(action, by).events[0]
            asked = first.sides if first.tag == "requested" else ()
        except Refusal as reason:
            refusal = str(reason)
            assert not self.match.dice.drawn, (action, refusal)
        if refusal and refusal.startswith(CANNOT_STAND):
            return  # That is found in the game before the fight, which `legality` is not given.
        assert (verdict.refusal, verdict.consent) == (refusal, asked), action

    def do(self, action, by):
        before = self.game
        outcome = self.match.do(action, by=by, random=True)
        self.seen.update([action.tag, *(event.tag for event in outcome.events), *["ordered"] * len(outcome.ordered)])
        invariants.check_records(self.system, action, outcome)
        invariants.check_pools(outcome, self.match.dice.drawn)
        invariants.check_stands(before, action, outcome, self.match.history)
        invariants.check_words(self.system, outcome)
        if outcome.game.map:
            check_the_step(self.system, outcome)
        if not outcome.game.ending:
            invariants.check_decisions(self.system, outcome.game)
        return outcome

    def complete(self, prospects, offer):
        """An action that the referee takes, from random answers to an open offer.

        None only if the player may make no more requests, or none like these, or has no points to spend.
        """
        refusals = []
        for _ in range(60):
            filled = self.interview(prospects, offer)
            verdict = prospects.legality(filled.action) if filled.action else None
            if verdict and not verdict.refused:
                invariants.check_questions(self.system, self.game, offer, filled)
                return filled.action
            refusals.append(verdict.refusal if verdict else f"no answer to {filled.asks[-1].key}")
        if any(ask.whereabouts and not ask.choices for ask in filled.asks):
            return None  # The unit is hemmed in, and its page suggests no place.
        if all("over the limit" in each for each in refusals):
            return None  # The army is full.
        assert any("already asked" in each or "requests open" in each for each in refusals), (offer.key, set(refusals))
        return None

    def interview(self, prospects, offer):
        answers = {}
        while True:
            filled = prospects.fill(offer, answers)
            fresh = [ask for ask in filled.asks if ask.key not in answers or ask.answer is None]
            if not fresh or not all(ask.choices or ask.kind in ("text", "place") for ask in fresh):
                return filled
            answers |= {ask.key: self.reply(ask) for ask in fresh}

    def reply(self, ask):
        if ask.default is not None and self.random.random() < (0.5 if ask.kind == "unit" else 0.8):
            return ask.default
        if ask.whereabouts and (not ask.choices or self.random.random() < 0.3):
            return f"{self.random.randint(1, 20)} {self.pick(POINTS)}"
        return self.pick(ask.choices) if ask.choices else TYPED[ask.name].format(self.random.randint(1, 9))

    def finish_turn(self):
        """Defaults alone must settle every open fight, and then the turn must be able to end.

        The turn of a whole battle ends by itself.
        """
        turn = self.game.turn
        for _ in range(200):
            if self.game.ending or self.game.turn > turn:
                return
            if not self.match.legality(a.NextTurn(), _actor(self.game.seats.umpire)).refused:
                return
            fights = [d for d in self.game.decisions if d.kind != GO and (d.waits or d.option("fight"))]
            if self.game.settings.whole_battle:
                fights = fights or [d for d in self.game.decisions if d.waits]
            decision = min(fights, key=lambda d: (d.kind != REQUEST, d.kind != DECLARED, not d.waits))
            key = "agree" if decision.kind == REQUEST else decision.default or "fight"
            self.do(a.Press(decision.id, key), _actor(self.game.seats.answering_for(decision.side)[0]))
        raise AssertionError(f"the turn is stranded: {self.game.decisions}")

    # Each of these gives an action and the side that would naturally take it.

    def offered(self):
        awaited = [decision.side for decision in self.game.decisions if decision.waits]
        side = self.pick(awaited if self.random.random() < 0.8 else (0, 1))
        prospects = Prospects(self.system, self.game, _actor(self.pick(self.game.seats.answering_for(side))))
        listed, other = prospects.offers(side), 0.3 if self.meddling else 0
        # Battles on a map have a test of their own.
        weights = [
            0 if offer.name == "new-map" and not self.game.map else PLAY.get(offer.name, other) for offer in listed
        ]
        for offer in self.random.choices(listed, weights, k=6):
            if prospects.is_open(offer):
                action = self.complete(prospects, offer)
                self.seen[f"offer:{offer.name}"] += 1
                return (action, side) if action and offer.name not in FINAL else None
        return None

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
        shots = [replace(shot, **flags), hq.Fire(self.unit(firer.side).id, target.id)]
        members = tuple(hq.Member(each.attacker, self.random.random() < 0.7, each) for each in shots)
        others += [hq.Volley(tuple(shots)), hq.GroupOrder(members, self.pick(("single", "double")))]
        return shots[0] if self.random.random() < 0.5 else self.pick(others), firer.side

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
        changes = [a.Configure(confirm=not self.game.settings.confirm), a.Configure(deadline=self.pick((5, 7200)))]
        changes += [a.Configure(house={rule.key: self.pick(rule.meanings)}) for rule in self.system.house_rules]
        return self.pick(changes), self.pick((0, 1))

    def pick(self, among):
        return self.random.choice(list(among))

    def profile(self):
        return self.pick(self.system.catalogue.profiles)

    def unit(self, side=None):
        units = list(self.game.units.values())
        everyone = [unit for unit in units if side in (None, unit.side)] or units
        return self.pick(everyone if self.random.random() < 0.1 else self.game.living(side) or everyone)

    def enemies(self):
        side = self.game.go if self.random.random() < 0.75 else 1 - self.game.go
        return self.unit(side), self.unit(1 - side)

    def typed(self, question):
        typical = {"flag": ("yes", "no"), "number": "0123", "text": ("+1 TN, -1D", "+2"), "choice": question.choices}
        return self.pick(typical[question.kind])

    def standing_order(self, side):
        beaten, winning = self.pick(("stay", "stay", "withdraw", "ask")), self.pick(("consolidate", "ask"))
        order = StandingOrder(side, self.pick((None, None, self.unit(side).id)), beaten, self.pick((None, 3)), winning)
        return replace(order, overwatch=self.pick((None, "fire", "hold", "ask"))) if self.game.map else order


def _actor(player):
    return Actor(player.id, player.name)
