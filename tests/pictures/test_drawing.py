"""What the pictures of the map show, and that all of it can be read."""

import io
import itertools
import math
from dataclasses import replace

import pytest
from PIL import Image

from bot.archive import states
from bot.game import actions as a
from bot.game.handlers.deployment import PlaceUnit
from bot.game.handlers.maps import AddTerrain, NewMap, RemoveTerrain
from bot.game.handlers.movement import Shifted, Sighted
from bot.game.offer import Whereabouts
from bot.game.rulebook import Reach
from bot.pictures.drawing import animation, units
from bot.pictures.drawing.frame import frame_for
from bot.pictures.drawing.lettering import legible
from bot.pictures.drawing.palette import BLUE, GRASS, RED, side_colours
from bot.pictures.drawing.picture import layers, picture
from bot.pictures.subjects import Proposal, Step, Table, of_step
from bot.pictures.view import Ghost, Highlight, Shade
from bot.rules.combat_hq.actions import Fire
from bot.tabletop.lengths import INCH
from bot.tabletop.model import KINDS, LINES
from bot.tabletop.planner.suggestions import Suggestion
from bot.workers import pictures as jobs
from tests.support.maps import disc, on_a_map
from tests.support.match import ANN

TANK, FOOT = "kind afv fp 7 at 8 move 6+1D range 8/16/32", "kind infantry fp 6 move 3+1D range 4/8/16"


def point(x, y):
    return disc(x, y).centre


def skirmish(*pieces):
    units = (("Sherman", "Red", TANK, "30,36"), ("StuG", "Blue", TANK, "40,20"), ("Far", "Blue", FOOT, "70,3"))
    return on_a_map("combat-hq", *units, pieces=pieces)


def drawn(match, subject):
    view = subject.view(match.system)
    return layers(view, frame_for(view.layout, view.focus))[1]


def test_a_close_up_tells_a_move_a_shot_and_a_loss():
    match = skirmish()
    before = match.game
    match.do(PlaceUnit("Sherman", "30,30"))
    match.do(a.Damage("StuG", 9))
    moved = Shifted(1, "Sherman", "move", {0: (point(30, 36), point(30, 30))}, 6 * INCH, 9 * INCH)
    step = Step(match.game, before, (moved, Sighted(1, 2, point(30, 29), point(39, 21), 12 * INCH)))
    file = jobs.draw(step, None)
    assert (
        'A route from K13 to K11, 6.0". A line of fire from K10 to N8, 12.0". Blue lost StuG at N7.' in file.description
    )
    assert "Sherman at K11" in file.description
    assert "Far" not in file.description
    canvas = drawn(match, step)
    assert canvas.image.getpixel(tuple(map(round, canvas.frame.at(point(30, 33))))) == RED
    assert (Image.open(io.BytesIO(file.data)).width, len(file.data) < 300_000) == (780, True)


@pytest.mark.parametrize(("shots", "written"), [(8, 8), (9, 0)])
def test_distances_are_left_out_of_a_picture_of_many_steps(shots, written):
    match = skirmish()
    fired = match.do(Fire("Sherman", "StuG"), random=True)
    (line,) = (event for event in fired.events if isinstance(event, Sighted))
    marks = Step(fired.before, fired.before, (line,) * shots).view(match.system).marks
    assert (len(marks), sum(bool(mark.caption) for mark in marks)) == (shots, written)


def test_only_a_step_that_touches_the_table_has_a_picture():
    match = skirmish().seat()
    assert of_step(match.do(a.AddMarker("StuG", "smoke"))) is None
    asked = of_step(match.do(PlaceUnit("Sherman", "10,10"), by=ANN))
    assert Ghost(0, (disc(10, 10)._replace(size=40_000),), "planned") in asked.view(match.system).marks
    assert isinstance(of_step(match.press("agree")), Step)
    laid = of_step(match.do(AddTerrain("wood", "P3:Q4")))
    gone = of_step(match.do(RemoveTerrain("Wood")))
    piece = laid.game.map.layout.terrain[0]
    assert [each.view(match.system).marks for each in (laid, gone)] == [
        (Highlight(piece, "new"),),
        (Highlight(piece, "removed"),),
    ]
    assert isinstance(of_step(match.do(a.Undo())), Table)


def test_a_page_shows_reach_numbered_places_and_who_could_shoot_there():
    match = skirmish(("building", "20,24 26,24 26,30 20,30"))
    asked = Whereabouts(1, Reach(7 * INCH, 12 * INCH), (Suggestion(point(28, 31), "back"),))

    def going_to(x, y):
        moved = Shifted(1, "Sherman", "move", {0: (point(30, 36), point(x, y))}, 6 * INCH, 9 * INCH)
        return Proposal(match.game, (moved,), (), asked).view(match.system)

    exposed = going_to(30, 30)
    assert (exposed.threats, going_to(19, 29).threats) == ((2,), ())
    assert [mark.meaning for mark in exposed.marks if isinstance(mark, Shade)] == ["possible", "sure"]
    assert "Place 1 is at J11" in picture(exposed).description


@pytest.mark.parametrize("close", [True, False])
def test_in_a_crowd_every_unit_has_a_label_that_covers_nothing(close):
    crowd = [
        (f"Long-named detachment {n}", side, "stands 4 caf +1", f"{70 + n % 4 * 8},{y + n // 4 * way}")
        for side, y, way, first in (("Red", 56, -7, 0), ("Blue", 64, 7, 8))
        for n in range(8)
    ]
    crowd = [(f"{side} {name}", side, *rest) for name, side, *rest in crowd]
    match = on_a_map("imperius", *crowd, ("Horde", "Red", "stands 100 caf -1", "90,38"))
    canvas = drawn(match, Proposal(match.game, units=(1, 12, 17)) if close else Table(match.game))
    boxes, shown = [label.box for label in canvas.labels.placed], units.on_show(canvas)
    assert len(boxes) >= sum(any(canvas.frame.shows(spot.centre) for spot in spots) for _, spots in shown) > 12
    for first, second in itertools.combinations(boxes, 2):
        assert first[2] <= second[0] or second[2] <= first[0] or first[3] <= second[1] or second[3] <= first[1]
    for (left, top, right, bottom), ((x, y), size, _) in itertools.product(
        boxes, (s for _, all_ in shown for s in all_)
    ):
        assert math.dist((x, y), (min(max(x, left), right), min(max(y, top), bottom))) >= size / 2


@pytest.mark.parametrize("size", ["12x12in", "240x12in", "12x240in", "240x240in"])
def test_any_table_with_every_kind_of_terrain_can_be_drawn(size):
    match = on_a_map("combat-hq", ("A", "Red", FOOT), ("B", "Blue", TANK), begun=False)
    match.do(NewMap(size, "none"))
    for number, kind in enumerate(KINDS):
        match.do(AddTerrain(kind, f"{number},0 {number + 1},5" + ("" if kind in LINES else f" {number},6")))
    match.do(PlaceUnit("B", "11,11"))
    for subject in (Table(match.game), Proposal(match.game, units=(2,))):
        image = Image.open(io.BytesIO(jobs.draw(subject, None).data))
        assert image.height < 1.4 * image.width <= 1.4 * 1170


def test_a_close_up_of_a_forest_is_small():
    match = skirmish(("wood", "A1:X16"))
    assert len(jobs.draw(Proposal(match.game, units=(1, 2)), None).data) < 300_000


def test_a_name_is_drawn_only_if_the_font_has_its_letters():
    names = ("Гвардия", "Ἱππεῖς", "Jäger\n 🐺", "擲弾兵 2", "حرس", "**A very long name indeed**")
    assert [legible(name, 12) for name in names] == ["Гвардия", "Ἱππεῖς", "Jäger", "", "", "**A very lo…"]
    assert (side_colours(["Red", "Blue"]), side_colours(["Blue army", "Orks"])) == ((RED, BLUE), (BLUE, RED))


def test_a_background_is_stretched_to_the_table_under_the_outlines():
    photo = Image.new("RGB", (40, 200), "black")
    photo.paste("white", (20, 0, 40, 200))
    photo.save(data := io.BytesIO(), "JPEG")
    match = skirmish(("wood", "B2:F6"))
    view = Table(match.game).view(match.system)
    canvas = layers(view, frame_for(view.layout, ()), data.getvalue())[1]
    wood, rim, east = (canvas.image.getpixel(tuple(map(round, canvas.frame.at(point(x, 10))))) for x in (10, 3, 61))
    assert (wood, min(east) > 245, rim[1] > rim[0] + 20) == ((50, 50, 50), True, True)
    assert drawn(match, Table(match.game)).image.getpixel((5, 5)) == GRASS


def test_a_replay_has_a_frame_for_each_position_within_its_limits(monkeypatch):
    match = skirmish()
    for x in range(5, 30, 5):
        match.do(PlaceUnit("Sherman", f"{x},30"))
        match.do(a.AddMarker("StuG", "smoke"))
    stored = list(map(states.pack, match.history.values()))

    def frames():
        return Image.open(io.BytesIO(jobs.replay("combat-hq", stored, None).data)).n_frames

    assert frames() == 6
    monkeypatch.setattr(jobs, "MOST_FRAMES", 4)
    assert frames() == 4
    whole = len(jobs.replay("combat-hq", stored, None).data)
    monkeypatch.setattr(animation, "MOST_BYTES", whole - 1)
    assert frames() == 2
    assert jobs.replay("combat-hq", [states.pack(replace(match.game, seq=seq)) for seq in (1, 2)], None) is None
