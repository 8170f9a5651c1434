"""A match that keeps its journal, and so can be exported."""

from bot.archive.format import RollRecord, entry_of, to_json
from bot.archive.highlights import Highlights
from bot.archive.replay import undone_steps
from bot.game.ruling import Call
from bot.workers import exports
from tests.support.match import UMPIRE, Match


class Recorded(Match):
    def __init__(self, *args, **kwargs):
        self.entries, self.rolls = [], []
        super().__init__(*args, **kwargs)

    def do(self, action, *groups, by=UMPIRE, random=False):
        outcome, number = super().do(action, *groups, by=by, random=random), None
        if self.dice.drawn:
            number = len(self.rolls) + 1
            self.rolls.append(RollRecord(number, "0", "secret", tuple(self.dice.drawn), step=outcome.game.seq))
        self.entries.append(entry_of(Call(by, self.now, "0"), action.dump(), outcome, "", number))
        return outcome

    def export(self):
        alive = self.history[self.game.seq - 1] if self.game.ending else self.game
        subject = exports.Subject({}, (), frozenset(undone_steps(self.entries)), self.game, alive)
        rows = exports.Rows([*map(to_json, self.entries)], [*map(to_json, self.rolls)])
        return exports.write(subject, rows, None, Highlights()).file
