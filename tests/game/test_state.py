from dataclasses import replace

import pytest

from tests.support.match import Match


def test_a_changed_game_is_a_new_one_that_works_out_its_own_properties():
    match = Match("combat-hq", ("Ours", 0, "kind infantry fp 6"), ("Theirs", 1, "kind infantry fp 6"))
    game = match.game
    assert game.armies_are_in
    empty = game.changed(units={})
    assert match.system.codec.dump_json(empty) == match.system.codec.dump_json(replace(game, units={}))
    assert (empty.armies_are_in, len(game.units)) == (False, 2)


def test_only_a_field_can_be_changed():
    with pytest.raises(TypeError, match="no unit"):
        Match("combat-hq").game.changed(unit={})
