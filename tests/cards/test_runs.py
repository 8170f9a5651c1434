"""The card of several steps: its title, where each reason stands, and what survives on a phone."""

import re
import textwrap

from bot.archive.format import entry_of
from bot.cards.base.markdown import plain
from bot.cards.games.result import result_card
from bot.cards.games.runs import Told
from bot.cards.wording.narration import Narration
from bot.game import actions as a
from bot.game.handlers.computers import SeatComputer
from bot.game.handlers.objectives import AddObjective
from bot.game.people import Actor, computer
from bot.game.ruling import Call
from bot.game.standing_orders import StandingOrder
from bot.game.state import SUPPRESSED
from bot.rules.combat_hq.actions import Fire, GroupOrder, Member
from tests.support import hq_map
from tests.support.whole_battles import begin_round, whole_battle

RED = Actor(computer(0, "hard").id, computer(0, "hard").name)
MOB = "stands 8 caf +2 save 5+ morale 2+ move 6"


def step(match, action, *dice, why="A reason.", by=RED, random=False):
    outcome = match.do(action, *dice, by=by, random=random)
    story = Narration(match.system, outcome, why)
    return Told(story, outcome, entry_of(Call(by), action.dump(), outcome, story.title, None), None)


def read(*steps):
    card = result_card(steps, 1)
    return plain(card.title), [line for line in plain(card.body).split("\n") if any(map(str.isalnum, line))], card


def hq(orders=(hq_map.HOLD,), **places):
    match = hq_map.table(orders=orders, **places)
    match.do(SeatComputer(0))
    return match


def move_and_fire():
    return GroupOrder((Member("A", shot=Fire("A", "X")),), to="14,10")


def test_an_order_that_moves_and_shoots_is_titled_by_the_shot_and_explained_beside_the_move():
    told = step(hq(A="10,10", X="10,16"), move_and_fire(), [6], [6, 6, 6], [1, 1])
    title, lines, _ = read(told)
    assert title == told.entry.summary == "A dispersed X with 3 DP"
    assert (lines[0].startswith('A moved 4.0" to '), lines[1]) == (True, "A reason")


def test_a_reaction_heads_the_card_only_if_it_told():
    titles = []
    for faces in ([[1, 1, 1]], [[4, 5, 1], [1, 1]]):
        match = hq((StandingOrder(1, overwatch="fire"),), A="10,10", X="10,16")
        titles.append(step(match, a.MoveTo("A", "12,10"), *faces).story.title)
    assert [title.split()[:2] for title in titles] == [["A", "moved"], ["X", "hit"]]


def test_of_several_steps_the_one_that_destroys_a_unit_gives_the_title():
    match = hq(
        A="10,10", B="20,10", X=(f"{hq_map.RIFLES} cohesion 1", "10,16"), Y=(f"{hq_map.RIFLES} cohesion 9", "20,16")
    )
    steps = step(match, Fire("B", "Y"), [4, 4, 4], [1, 1]), step(match, Fire("A", "X"), [4, 1, 1], [1, 1])
    assert read(*steps)[0] == "A dispersed X with 1 DP · 1 other step"


def test_its_rally_is_not_said_to_be_entered_by_anyone():
    match = hq(A="10,10", X="10,30")
    match.do(a.AddMarker("A", SUPPRESSED))
    assert read(step(match, a.Rally("A")))[:2] == ("A shook off Suppressed", ["A reason", "A ○○○ 0/3 DP"])


def legions(pairs, **settings):
    """Red has the go, with a charge open to each of its mobs. Blue only stands."""
    places = {f"{name}{n}": f"{5 + 9 * n},{y}" for n in range(pairs) for name, y in (("R", 16), ("B", 23))}
    units = [(name, "Red" if name[0] == "R" else "Blue", MOB) for name in places]
    match = whole_battle("legions", *units, places=places, setup=[AddObjective("Mill", "5,20")], **settings)
    match.do(SeatComputer(0))
    begin_round(match, **{name: "charge" if name[0] == "R" else "first-fire" for name in places})
    return match


def test_a_long_turn_fits_a_phone_and_keeps_its_winners_losses_and_score():
    match = legions(4)
    steps = [step(match, a.Assault(f"R{n}", f"B{n}"), why=f"Reason {n}.", random=True) for n in range(4)]
    title, lines, card = read(*steps)
    whole = card.files[0].data.decode()
    results = re.findall(r"^[RB]\d (?:beat|drew with|wiped out) .*", whole, re.MULTILINE)
    losses = re.findall(r"^[RB]\d lost \d stands?", whole, re.MULTILINE)
    assert (len(results), len(losses) >= 4, title.split(" · ")[0] in results) == (4, True, True)
    assert all(any(line.startswith(each) for line in lines) for each in [*results, *losses, "Score: "])
    assert (" dies" in whole, " dies" in card.body) == (True, False)
    story = lines[: lines.index("Every die and every detail is in the attached file.")]
    assert sum(len(textwrap.wrap(line, 38)) for line in story) <= 50


def test_the_reason_for_a_games_last_order_stands_with_that_order():
    title, lines, _ = read(step(legions(1, turns=1), a.Assault("R0", "B0"), random=True))
    assert title.startswith("Game over")
    assert lines[lines.index("A reason") - 1].startswith("R0 charged")
