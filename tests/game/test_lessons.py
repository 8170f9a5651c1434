"""The authors' examples, step by step."""

import copy
import random

import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.game.decisions import GO
from bot.game.offers.lessons import Prospect, prospect
from bot.game.offers.listing import Prospects, suggested
from bot.rules import SYSTEMS
from tests.support import invariants
from tests.support.match import ANN, BOB, UMPIRE, Match

EXAMPLES = {each.key: each for system in SYSTEMS.values() for each in system.catalogue.scenarios if each.lesson}
STEPS = [(key, done) for key, example in EXAMPLES.items() for done in range(len(example.lesson))]


def at_step(key, done=0):
    """The example with this many steps taken, with its own faces."""
    example = EXAMPLES[key]
    scripted = {"opening": example.opening, "lesson": example.lesson, "setup": example.setup}
    start = a.Start(example.name, example.sides, example.recruits, **scripted)
    match = Match(example.system, start=start)
    for step in example.lesson[:done]:
        match.do(step.action, step.faces)
    return match


def fork(match, seed=0):
    other = copy.copy(match)
    other.history, other.seed = dict(match.history), str(seed).encode()
    return other


def outlook(match):
    step = match.game.lesson.next
    return step and prospect(match.system, match.game, step)


def position(match):
    """All that a player sees, less the numbers of units and combats, which only go forward."""
    game = match.game
    units = [(unit.name, unit.side, unit.stands, unit.markers) for unit in game.units.values()]
    asked = [(d.kind, d.side, game.names(d.units), [o.key for o in d.options]) for d in game.decisions if d.kind != GO]
    return units, [each for each in asked if each[0] != "opening"]


def mishaps(key, done):
    """Games that went as the example does up to the step before this one, or up to this one, and then astray."""
    if done:
        before = at_step(key, done - 1)
        for seed in range(25):
            match = fork(before, seed)
            match.do(EXAMPLES[key].lesson[done - 1].action, random=True)
            yield match
    ready = at_step(key, done)
    detours = [a.Press(decision.id, option.key) for decision in ready.game.decisions for option in decision.options]
    for unit in ready.game.living():
        detours += [a.Remove(unit.id), a.Damage(unit.id, 99), a.Edit(unit.id, "Renamed"), a.Activate(unit.id)]
        detours += [a.AddMarker(unit.id, marker.key) for marker in ready.system.markers]
    for detour in detours:
        if ready.legality(detour).allowed:
            match = fork(ready)
            match.do(detour, random=True)
            yield match


def test_both_authors_have_an_example():
    assert set(EXAMPLES) == {"combat-hq-example", "combat-hq-example-map", "imperius-example", "imperius-example-map"}


@pytest.mark.parametrize("key", EXAMPLES)
def test_with_its_own_faces_each_step_opens_the_next(key):
    match, lesson = at_step(key), EXAMPLES[key].lesson
    for done, step in enumerate(lesson):
        assert (match.game.lesson.done, outlook(match)) == (done, Prospect.OPEN)
        match.do(step.action, step.faces, random=step is lesson[-1])
    assert match.game.lesson.next is None
    with pytest.raises(Refusal, match="no step of an example left"):
        match.do(a.SkipStep())


@pytest.mark.parametrize(("key", "done"), STEPS)
def test_however_a_step_is_lost_it_can_be_set_up_afresh(key, done):
    wanted, lost = position(at_step(key, done)), 0
    for match in mishaps(key, done):
        while outlook(match) is Prospect.LATER:
            decision = next(each for each in match.game.decisions if each.holds_up_play)
            match.press(decision.default, random=True)
        if match.game.lesson.done != done or outlook(match) is not Prospect.GONE:
            continue
        lost += 1
        match.do(a.Restage())
        assert (position(match), match.game.lesson.done, outlook(match)) == (wanted, done, Prospect.OPEN)
        match.do(EXAMPLES[key].lesson[done].action, random=True)
        assert match.game.lesson.done == done + 1
    assert bool(lost) == (EXAMPLES[key].lesson[done].key.removeprefix("map-") != "consolidate"), (
        "only that follows whatever the dice"
    )


@pytest.mark.parametrize("key", EXAMPLES)
def test_whatever_the_dice_the_offers_alone_lead_through_every_step(key):
    restaged, lesson = 0, EXAMPLES[key].lesson
    for seed in range(3 if EXAMPLES[key].setup else 30):
        match, taken, pick = fork(at_step(key), seed), [], random.Random(seed).choice
        for _ in range(60):
            if not (step := match.game.lesson.next):
                break
            prospects = Prospects(match.system, match.game, UMPIRE)
            action = prospects.fill(way_on(match, prospects, step, pick), {}).action
            outcome = match.do(action, random=True)
            invariants.check_words(match.system, outcome)
            restaged += isinstance(action, a.Restage)
            taken.append(match.game.lesson.done)
        assert set(taken) == set(range(1, len(lesson) + 1))
    assert restaged


def way_on(match, prospects, step, pick):
    """What a card shows: the example's own button, or else the step's choice, or else any choice in the fight."""
    shown = {offer.name: offer for offer in suggested(match.system, match.game)}
    if own := shown.get("example-step") or shown.get("example-restage"):
        return own
    choices = [offer for side in (0, 1) for offer in prospects.open_offers(side) if offer.name == "choice"]
    if outlook(match) is Prospect.OPEN:
        return next(offer for offer in choices if type(offer.option.action) is type(step.action))
    return pick([offer for offer in choices if offer.decision.holds_up_play])


def beaten_germans():
    match = at_step("combat-hq-example")
    match.press("open", [1] * 6, [4] + [1] * 5, [1])
    return match


def test_a_lost_step_can_be_skipped_and_a_restaging_undone():
    match = beaten_germans()
    before = position(match)
    match.do(a.Restage())
    match.do(a.Undo())
    assert (position(match), outlook(match)) == (before, Prospect.GONE)
    match.do(a.SkipStep())
    assert (position(match), match.game.lesson.next.key) == (before, "assault-again")


def test_a_restaging_waits_for_the_other_side():
    match = beaten_germans().seat()
    match.do(a.Restage(), by=ANN)
    assert outlook(match) is Prospect.GONE
    match.press("agree", by=BOB)
    assert outlook(match) is Prospect.OPEN


def test_a_game_that_counts_in_a_campaign_is_never_given_the_examples_faces():
    match = beaten_germans()
    match.do(a.Configure(campaign="Winter"))
    assert [offer.name for offer in suggested(match.system, match.game) if "example" in offer.name] == ["example-skip"]
    with pytest.raises(Refusal, match="counts in a campaign"):
        match.do(a.Restage())


@pytest.mark.parametrize("action", [a.NextTurn(), a.Configure(house={"sustained_fire": "1"})], ids=lambda a: a.tag)
def test_a_new_turn_or_a_house_rule_ends_the_example(action):
    match = beaten_germans()
    match.do(action)
    assert match.game.lesson is None
