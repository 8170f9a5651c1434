"""What must hold after any step of any game."""

import itertools
from dataclasses import replace

from bot.cards.wording import decisions, offers
from bot.cards.wording.narration import Narration
from bot.cards.wording.systems import words_for
from bot.game import actions as a
from bot.game.decisions import REQUEST
from bot.game.events import Event
from bot.game.handlers.lessons import Restaged
from bot.game.handlers.second_rulings import Corrected
from bot.game.handlers.stand_ins import stand_in_for
from bot.game.handlers.undo import Undone
from bot.game.offers import listing
from bot.game.referee import legality
from bot.rules.legions.orders import Unsealed

CORRECTIONS = (a.Damage, a.Edit, a.Arm, a.Attach, a.Remove, a.AddUnit, a.Muster, a.Rally)


def check_records(system, action, outcome):
    assert system.codec.validate_json(system.codec.dump_json(outcome.game)) == outcome.game
    assert a.Action.load(action.dump()) == action
    assert outcome.events, "every action is reported"
    assert set(outcome.shown) <= set(outcome.game.units)
    for event in outcome.events:
        assert Event.load(event.dump()) == event


def check_pools(outcome, drawn):
    """Each die belongs to exactly one pool, and no two pools have the same purpose."""
    purposes = [pool.purpose for pool in outcome.pools]
    assert len(set(purposes)) == len(purposes), purposes
    edges = [0, *itertools.accumulate(pool.length for pool in outcome.pools)]
    assert [*(pool.first for pool in outcome.pools), len(drawn)] == edges
    assert len(outcome.rolled_for) == len(drawn)


def check_stands(before, action, outcome, history):
    """Only a correction, an undo or a restaged example changes a unit's stands. Any other damage is in the events."""
    game = outcome.game
    if undone := next((event for event in outcome.events if isinstance(event, Undone)), None):
        past = history[undone.seq - 1]
        if any(isinstance(event, Unsealed) for event in outcome.events):  # An undo does not give seats back.
            past = replace(past, play=replace(past.play, round=replace(past.play.round, ready=())))
        assert (game.units, game.play, game.turn) == (past.units, past.play, past.turn)
        return
    if any(isinstance(event, Corrected) for event in outcome.events):
        before, action = history[before.last.fought.seq - 1], before.last.fought.action
    if isinstance(action, a.Press) and (proposal := before.decision(action.decision).proposal):
        action = proposal.action
    if not isinstance(action, CORRECTIONS) and not any(isinstance(event, Restaged) for event in outcome.events):
        old, new = ([stand for unit in each.units.values() for stand in unit.stands] for each in (before, game))
        assert [stand.stats for stand in old] == [stand.stats for stand in new]
        taken = [after.damage - stand.damage for stand, after in zip(old, new, strict=True)]
        dealt = sum(event.swing() for event in outcome.events)
        overkill = any(stand.alive and not after.alive for stand, after in zip(old, new, strict=True))
        assert all(damage >= 0 for damage in taken)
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
            default = legality(system, game, stand_in_for(decision.side), a.Press(decision.id, decision.default))
            assert default.allowed, (decision, default)
    open_combats = {decision.subject for decision in game.decisions if decision.subject}
    if game.settings.whole_battle:
        assert open_combats <= {combat.id for combat in game.play.combats}
        assert all(d.waits for d in game.decisions if d.subject), "no player chooses when a combat is fought"
    else:
        assert len(open_combats) == len(system.unfinished(game))


def check_words(system, outcome):
    """The step, and everything that its card would show as open, can be put into words."""
    game, story = outcome.game, Narration(system, outcome)
    assert story.title != "Noted" or any(story.lines()), outcome.events
    assert all(words_for(system.key).status(game))
    said = [story.title, *story.lines(), *story.lines(brief=True)]
    for decision in game.decisions:
        labels = [decisions.label(game, decision, option) for option in decision.options]
        assert len(set(filter(None, labels))) == len(decision.options), labels
        assert decisions.prompt(game, decision)[-1] in ".?"
        said += [decisions.decision_line(game, decision), *labels]
    said += [offers.naming(system, game, offer).label for offer in listing.suggested(system, game)]
    assert not [line for line in said if "None" in line.replace("None of", "") or "  " in line or " ." in line]


def check_questions(system, game, offer, filled):
    """An offer and its questions have words, and the answers to one question can be told apart."""
    assert offers.naming(system, game, offer).label
    assert len({ask.key for ask in filled.asks}) == len(filled.asks)
    for ask in filled.asks:
        assert "_" not in offers.question(system, offer, ask), ask
        answers = {offers.answer(system, game, offer, ask, choice) for choice in ask.choices}
        assert len(answers - {""}) == len(ask.choices), ask
