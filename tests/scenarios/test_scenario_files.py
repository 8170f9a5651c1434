import random
import tomllib
from contextlib import suppress
from dataclasses import fields, replace

import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.game.field import Field
from bot.game.handlers.deployment import PlaceUnit
from bot.game.handlers.maps import NewMap
from bot.game.handlers.scenes import SetOut
from bot.game.state import Settings
from bot.rules import SCENARIOS, SYSTEMS
from bot.scenarios.parsing import decode
from bot.scenarios.reading import read
from bot.scenarios.writing import is_fresh, renamed, write
from bot.tabletop.lengths import CM, INCH, MM
from bot.tabletop.model import Box, Placement
from tests.support.match import Match
from tests.support.scenarios import FORD, GUIDE


def again(game, briefing=""):
    return read(write(SYSTEMS[game.system], game, game.name, briefing))


def agree(these, those):
    """Points, bases or boxes, to the hundredth of an inch that a file keeps."""
    pairs = (pair for one, other in zip(these, those, strict=True) for pair in zip(one, other, strict=True))
    return all(abs(one - other) <= INCH / 200 for one, other in pairs)


def refusal(text):
    with pytest.raises(Refusal) as caught:
        read(decode(text if isinstance(text, bytes) else text.encode()))
    return str(caught.value)


def test_the_manuals_example():
    game = read(FORD).game
    field, tactical = Field(SYSTEMS[game.system], game), game.unit("Tactical")
    assert game.settings == Settings(deadline=2 * 86400, whole_battle=True, turns=4)
    assert game.map.layout.zones == (Box(0, 0, 25 * CM, 90 * CM), Box(90 * CM, 0, 120 * CM, 90 * CM))
    assert (field.home(0), field.home(1), field.facing(tactical)) == (270, 90, 90)
    assert {disc.x for disc in field.discs(tactical)} == {15 * CM}
    assert [(each.name, each.points, each.at) for each in game.objectives] == [("Ford", 2, (60 * CM, 45 * CM))]
    assert again(game).game == game
    assert f"> {refusal(FORD.replace('wood', 'wod'))}" in GUIDE


@pytest.mark.parametrize("shipped", SCENARIOS, ids=lambda each: each.key)
def test_every_shipped_scenario_goes_there_and_back(shipped):
    start = a.Start(shipped.name, shipped.sides, shipped.recruits, setup=shipped.setup)
    game = Match(shipped.system, start=start).game
    found = again(game, shipped.intro)
    copy, system = found.game, SYSTEMS[shipped.system]
    assert (found.scenario.intro, copy.settings, copy.scoring) == (shipped.intro, game.settings, game.scoring)
    assert [u.note for u in copy.units.values()] == [u.note for u in game.units.values()]
    assert copy.units == {key: u if is_fresh(game) else replace(u, markers={}) for key, u in game.units.items()}
    if game.map:
        assert replace(copy.map.layout, zones=game.map.layout.zones) == game.map.layout
        assert agree(copy.map.layout.zones, game.map.layout.zones)
        assert copy.map.objectives == game.map.objectives
        assert (copy.play, set(copy.map.placed)) == (game.play, set(game.map.placed) if is_fresh(game) else set())
        for unit in Field(system, copy).placed():
            was, now = (Field(system, each).centre(unit) for each in (game, copy))
            assert abs(complex(*was) - complex(*now)) < 10 * MM


@pytest.mark.parametrize(("system", "size"), [("combat-hq", "181x121cm"), ("imperius", "6x4ft"), ("legions", "12x12")])
def test_random_terrain_keeps_its_place_in_any_unit_of_length(system, size):
    for seed in range(3):
        game = Match(system, start=a.Start(setup=(NewMap(size, f"random {seed}"),))).game
        for was, now in zip(game.map.layout.terrain, again(game).game.map.layout.terrain, strict=True):
            assert (was.name, was.kind) == (now.name, now.kind)
            assert agree(was.points, now.points)


def test_units_keep_how_they_were_set_up_until_play_begins():
    units = (a.Recruit("Mob", ("stands 3 caf +1 wounds 2", "stands 1 caf +4"), side="Red"),)
    setup = (NewMap(terrain="none"), PlaceUnit("Mob", "40,40", "45", "column"), a.AddMarker("Mob", "Dug in", 2))
    game = Match("imperius", start=a.Start(recruits=units, setup=(*setup, a.Damage("Mob", 1)))).game
    copy = again(game).game
    assert (copy.units, copy.map.placed[1].facing) == ({1: replace(game.units[1], came_with=1)}, 45)
    assert agree(*(Field(SYSTEMS["imperius"], each).discs(each.units[1]) for each in (copy, game)))
    later = again(replace(game, rolled=True)).game
    assert ([s.damage for s in later.units[1].stands], later.units[1].markers, later.map.placed) == ([0] * 4, {}, {})


def test_the_referee_checks_the_places_that_a_start_brings():
    scenario = read(FORD).scenario
    *setup, set_out = scenario.setup
    first, *others = set_out.placed[1].stands
    for stands in ((first,), (first, first, *others[1:]), (first.at((-CM, 0)), *others)):
        forged = SetOut({1: Placement(stands)})
        with pytest.raises(Refusal):
            Match(scenario.system, start=a.Start("A", scenario.sides, scenario.recruits, setup=(*setup, forged)))


def test_every_setting_but_the_campaign_is_kept():
    settings = Settings(True, None, 5400, "Winter", {}, True, 6, 500, True)
    game = replace(Match("legions").game, settings=settings)
    assert again(game).game.settings == replace(settings, campaign="")
    for field in fields(Settings):
        assert field.name == "campaign" or f"`{field.name}`" in GUIDE or f"[settings.{field.name}]" in GUIDE


def test_house_modifiers_go_there_and_back():
    text = FORD + '[settings.modifiers]\n"in a wood" = "-1"\n'
    assert again(read(text).game).game.settings.modifiers == {"in a wood": "-1"}
    assert refusal(text + 'uphill = "lots"').startswith(f"Line {len(text.splitlines()) + 1}: ")


def test_a_file_may_state_defaults_and_spell_house_settings_as_toml_would():
    text = 'name = "A"\nsystem = "Combat HQ"\nside = [{name = "A"}, {name = "B"}]\n[settings]\nturns = 0\n'
    text += 'remind = "24h"\n[settings.house]\nsustained_fire = 0\n"Command dice" = true\n'
    assert read(text).game.settings == Settings(house={"sustained_fire": "0", "command_dice": "on"})


@pytest.mark.parametrize("text", ['a "b" \\n \'c\' """ # [x] = 😀', 'one\n\n"""\ntwo \\\nthree"', "a\\\n'''\\"])
def test_text_stays_as_typed(text):
    name = " ".join(text.split())
    game = Match("imperius", start=a.Start(name, recruits=(a.Recruit(name, ("stands 1 caf 0",), side="Red"),))).game
    found = again(game, text)
    assert (found.scenario.intro, found.game.name, found.game.units[1].name) == (text, name, name)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"imperius-alternating"', '"epic"', "no system called “epic”"),
        ('name = "The Ford"', "format = 2", "newer Umpire"),
        ('briefing = """', 'briefing = """' + "x" * 1200, "1,200 characters"),
        ("turns = 4", "turns = 400", "last turn can be from 1"),
        ("turns = 4", 'turns = "four"', "whole number"),
        ("turns = 4", "turns = true", "whole number"),
        ("turns = 4", "turn = 4", "Did you mean turns?"),
        ("turns = 4", 'campaign = "Winter"', "don't know the key"),
        ("turns = 4", "points_limit = 1", "points"),
        ("turns = 4", 'house = { magic = "on" }', "no house setting called"),
        ('"2 days"', '"soon"', "length of time"),
        ('"120x90cm"', '"9x9cm"', "Each side of a table"),
        ('"120x90cm"', '"72x48""', "inches"),
        ('"120x90cm"', '"120x90cm"\t' + "." * 200, "full stops"),
        ("size =", "landscape =", "no map called"),
        ('"30,27 41,24 46,31 41,39"', '"there"', "as a point"),
        ("[[map.terrain]]", '[[map.terrain]]\nkind = "hill"\nat = "1,1 500,1 9,9"\n[[map.terrain]]', "off the table"),
        ("[[objective]]", "[[objective]]\n[[objective]]", "has no name"),
        ("[[objective]]", "[objective]", "double brackets"),
        ("points = 2", "pionts = 2", "Did you mean points?"),
        ('"Garrison"', '"raiders"', "name of its own"),
        ('"Raiders"', '"Us, them"', "two sides"),
        ('"Raiders"', "“Raiders”", "straight quotes"),
        ('"J1:L9"', '"B1:L9"', "overlap"),
        ('"J1:L9"', '"100,0 130,90"', "off the table"),
        ('"J1:L9"', '"100,0 120,0 110,90"', "opposite corners"),
        ('"Militia"', '"tactical"', "already a unit"),
        ('"Tactical with bolters"', '"Tactical with bolter"', "Did you mean"),
        ('"15,45"', '"150,45"', "off the table"),
        ('formation = "line"', 'aboard = "Militia"', "an enemy"),
        ('formation = "line"', "damage = [9]", "for each stand"),
        ("caf +0", "caf lots", "CAF"),
        ('"stands 6 caf +0 save 9+ morale 5+"', '"""stands 6\n\n', "Unterminated"),
    ],
)
def test_a_fault_is_refused_by_its_line(old, new, words):
    line = FORD[: FORD.index(old)].count("\n") + 1
    reason = refusal(FORD.replace(old, new, 1))
    assert reason.startswith(f"Line {line}: ")
    assert words in reason


def test_a_fault_inside_a_list_of_several_lines():
    text = 'name = "A"\nsystem = "legions"\nside = [\n  {name = "A"},\n\n  {name = "Draw"},\n  {name = "C"},\n]\n'
    assert refusal(text).startswith("Line 6: ")


def test_files_as_editors_save_them():
    crlf = FORD.replace("\n", "\r\n")
    for data in (crlf.encode("utf-8-sig"), crlf.encode("utf-16"), FORD.replace("\n", "\r").encode()):
        assert decode(data) == FORD
    assert refusal(FORD.encode("cp1252")).startswith("Line 17: This is not UTF-8")


@pytest.mark.parametrize(
    ("data", "words"),
    [("", "empty"), ('{"format": 1}', "/game import"), ("a = " + "[" * 5000, "too deep"), ("#" * 2**20, "512 KiB")],
    ids=range(4),
)
def test_what_is_no_scenario(data, words):
    assert words in refusal(data)


def test_a_new_name_leaves_the_rest_as_it_was():
    assert renamed(FORD, "Bridge") == FORD.replace('"The Ford"', '"Bridge"')
    assert tomllib.loads(renamed(FORD, 'a "b"'))["name"] == 'a "b"'


def test_a_mangled_file_is_read_or_refused():
    chance, read_whole = random.Random(1), 0
    values = ['""', "-1", "1e400", "[]", "[[1]]", "{}", "1979-05-27", '"\\u0000"', "true", '"Ford"', "9" * 30]
    for _ in range(150):
        lines = FORD.split("\n")
        at = chance.randrange(len(lines))
        changed = f"{lines[at].partition('=')[0]}= {chance.choice(values)}"
        lines[at] = chance.choice(["", chance.choice(lines), changed, changed])
        with suppress(Refusal):
            read_whole += bool(read("\n".join(lines)).game.units)
    assert 0 < read_whole < 150
