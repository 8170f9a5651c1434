from dataclasses import fields, replace
from functools import cached_property

import pytest

from bot.game.state import Game
from tests.support.match import Match


def test_a_changed_game_is_a_new_one_that_works_out_its_own_properties():
    match = Match("combat-hq", ("Ours", 0, "kind infantry fp 6"), ("Theirs", 1, "kind infantry fp 6"))
    game = match.game
    assert game.armies_are_in
    empty = game.changed(units={})
    assert match.system.codec.dump_json(empty) == match.system.codec.dump_json(replace(game, units={}))
    assert (empty.armies_are_in, len(game.units)) == (False, 2)


@pytest.mark.parametrize("name", [name for name, each in vars(Game).items() if isinstance(each, cached_property)])
def test_a_change_to_any_field_that_a_cached_property_reads_drops_it(name):
    read = set()

    class Watched(Game):
        def __getattribute__(self, attribute):
            read.add(attribute)
            return super().__getattribute__(attribute)

    game = Match("combat-hq", ("Ours", 0, "kind infantry fp 6"), ("Theirs", 1, "kind infantry fp 6")).game
    values = {each.name: getattr(game, each.name) for each in fields(Game)}
    getattr(Watched(**values), name)
    getattr(game, name)
    assert "units" in read
    assert [field for field in read & values.keys() if name in vars(game.changed(**{field: values[field]}))] == []
    assert name in vars(game.changed(seq=9))


def test_only_a_field_can_be_changed():
    with pytest.raises(TypeError, match="no unit"):
        Match("combat-hq").game.changed(unit={})
