import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.rules import SYSTEMS
from tests.support.lists import HQ, IMPERIUS


@pytest.mark.parametrize(
    "typed",
    [
        "stands 6 caf +2 save 7+ morale - points 250",
        "Stands: 6, CAF=+2; Save 7+ | Morale none, Points 250.",
        "PTS 250 MOR – SV7+ CAF+2 MODELS6",
        "6 stands, +2 CAF, 7+ save, no morale, 250 pts",
        "6 stands caf +2 save 7+ morale n/a 250pts",
        "6 bases, CAF 2+, armour save 7 and morale - (250 points)",
        "stands 6 - caf +2 - save 7+ - morale - - cost 250 pts",
        "stands 6 / caf +2 / save 7+ / morale - / points 250",
        "`stands 6\ncaf ＋２\tsave 7+ • morale — • points 250,0`",
    ],
)
def test_a_detachment_as_people_type_it(typed):
    assert IMPERIUS.sheet.read(typed) == {"stands": 6, "caf": 2, "save": 7, "morale": None, "points": 250}


@pytest.mark.parametrize(
    "typed",
    [
        "kind heavy-weapon fp 6 at 2 move 3+1D range 4/8/16",
        "Heavy Weapon, Firepower 6D, Anti-tank 2D6, Move 3” + 1D6”, Range 4-8-16",
        "HW 6 FP 2 AT move 3+d6 range 4 / 8 / 16",
        'type: heavy weapons; fire power: 6 dice; anti tank: 2; mv: 3 + 1d; ranges: 4"/8"/16"',
        "fp6 at2 move3+1D range4/8/16 hw",
    ],
)
def test_a_combat_hq_unit_as_people_type_it(typed):
    assert HQ.sheet.write(HQ.sheet.read(typed)) == "kind heavy-weapon fp 6 at 2 move 3+1D range 4/8/16"


@pytest.mark.parametrize("typed", ["caf -1", "caf:-1", "CAF − 1", "-1 caf", "caf (-1)"])
def test_a_minus_is_never_lost(typed):
    assert (
        IMPERIUS.sheet.read(f"stands 6, {typed}")
        == IMPERIUS.sheet.read(f"6 stands {typed}")
        == {"stands": 6, "caf": -1}
    )


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("stands 6 caf", "CAF has no value"),
        ("stands caf 2", "Stands has no value"),
        ("stands 6 caf 2 caf 3", "CAF is given twice"),
        ("stands 6 moral 4+", "Did you mean morale?"),
        ("6 stands moral 4+ caf 2", "Did you mean morale?"),
        ("stands 101", "from 1 to 100"),
        ("stands 6 7", "Stands can't be “6 7”"),
        ("stands 6 caf 2.5", "CAF can't be “2.5”"),
        ("save 11+", "1+ to 10+"),
        ("elite stands 6", "I can't read “elite”"),
        ("6 2 7+ 4+", "I can't read “6 2 7+ 4+”"),
        ("6 stands 2", "I can't read “2”"),
        ("caf 2 " * 200, "1,000 characters"),
    ],
)
def test_nothing_is_skipped_or_guessed(typed, message):
    with pytest.raises(Refusal) as refused:
        IMPERIUS.sheet.read(typed)
    assert message in str(refused.value)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.data())
def test_any_text_is_refused_or_reads_back_from_what_is_written(system, data):
    words = [word for stat in system.sheet.stats for word in (stat.key, *stat.aliases, *stat.words)]
    pieces = st.sampled_from([*words, "2", "+3", "4+", "-", "3+1D", "4/8/16", "12,5", ",", "ſ", "İ", "ß", "and"])
    typed = data.draw(st.sampled_from(["", " "])).join(data.draw(st.lists(pieces | st.text(max_size=2), max_size=6)))
    try:
        found = system.sheet.read(typed)
    except Refusal:
        return
    assert system.sheet.read(system.sheet.write(found)) == found


def test_a_dotless_i_is_not_a_crash():
    with pytest.raises(Refusal, match="Did you mean points"):
        IMPERIUS.sheet.read("poınts 5")
