"""Every single change to a real file is found, and its roll is named."""

import json
import re

import pytest

from bot.dice.stream import Stream
from tests.archive.edits import changes
from tests.support.post import checked

WORDING = ("note", "what")
"""In a state: where a unit's stats came from, and the title of the last step. An import takes neither from it."""


@pytest.fixture(params=["export", "reveal"])
def file(request, files):
    """Without checksums, which a forger would simply work out again."""
    found = json.loads(files[request.param])
    for roll in found["rolls"]:
        del roll["checksum"]
    assert not problems(found)
    return found


def problems(file):
    return " ".join(checked(json.dumps(file).encode()).problems)


def names(file, number):
    return re.search(rf"\broll {number}\b", problems(file), re.IGNORECASE)


def test_untouched_files_hold(files):
    export, reveal = checked(files["export"]), checked(files["reveal"])
    steps = len(json.loads(files["export"])["journal"])
    assert (export.problems, export.complete, export.rolls_checked, export.results_checked) == ([], True, 8, steps + 6)
    assert (reveal.problems, reveal.complete, reveal.rolls_checked, reveal.results_checked) == ([], True, 5, 3)


def test_any_changed_face(file):
    for roll in file["rolls"]:
        for die in roll["dice"]:
            sides, face = die
            for die[1] in (face % sides + 1, sides + 1):
                assert names(file, roll["number"])
            die[1] = face


def test_any_changed_nonce_that_would_give_other_dice(file):
    seeds = {seed["commitment"]: bytes.fromhex(seed["seed"]) for seed in file["seeds"]}
    for roll in file["rolls"]:
        nonce = roll["nonce"]
        for roll["nonce"] in (f"{nonce}{digit}" for digit in range(10)):
            stream = Stream(seeds[roll["commitment"]], roll["number"], roll["nonce"])
            assert names(file, roll["number"]) or all(stream.roll(sides) == face for sides, face in roll["dice"])
        roll["nonce"] = nonce


@pytest.mark.parametrize("name", ["export", "reveal", "secret"])
def test_checksums_catch_an_edit_whatever_the_dice_and_with_no_seed(files, name):
    file = json.loads(files[name])
    for roll in file["rolls"]:
        for _ in changes(roll, ["nonce", "dice", "checksum"]):
            assert f"Roll {roll['number']}" in problems(file | {"journal": []})


def test_any_changed_digit_of_a_seed(file):
    for record in file["seeds"]:
        seed = record["seed"]
        for at, digit in enumerate(seed):
            record["seed"] = f"{seed[:at]}{int(digit, 16) ^ 1:x}{seed[at + 1 :]}"
            assert f"covers roll {record['first']} to roll {record['last']}" in problems(file)
        record["seed"] = seed


def test_any_changed_result_of_a_roll_or_a_quick_fight(file):
    rolls = [roll for roll in file["rolls"] if "result" in roll]
    assert {"typed", "quick"} <= {key for roll in rolls for key in roll}
    for roll in rolls:
        for _ in changes(roll, ["result"]):
            assert names(file, roll["number"])
        source = next(key for key in ("typed", "quick") if key in roll)
        others = [each for each in file["rolls"] if each is not roll]
        for gone in ("result", source):
            bare = {key: value for key, value in roll.items() if key != gone}
            assert names(file | {"rolls": [*others, bare]}, roll["number"])


def test_any_changed_result_in_the_journal(files):
    file = json.loads(files["export"])
    for entry in file["journal"]:
        name = f"Roll {entry['roll']} (step {entry['seq']})" if "roll" in entry else f"Step {entry['seq']}:"
        for key in changes(entry, [key for key in ("events", "ordered", "rolled_for", "pools") if key in entry]):
            assert name in problems(file), key


def test_any_change_to_how_the_game_stands(files):
    file = json.loads(files["export"])
    for key in changes(file, ["name", "turn", "units", "state"]):
        assert ("not what the journal leads to" in problems(file)) == (key not in WORDING), key


def test_any_roll_removed_or_given_twice(file):
    rolls = file["rolls"]
    for at, roll in enumerate(rolls):
        assert f"Roll {roll['number']} is missing" in problems(file | {"rolls": rolls[:at] + rolls[at + 1 :]})
        assert names(file | {"rolls": rolls[: at + 1] + rolls[at:]}, roll["number"])


def test_a_roll_removed_together_with_its_place_in_the_seeds_range(files):
    file = json.loads(files["export"])
    file["seeds"][0]["last"] -= 1
    del file["rolls"][4]
    assert problems(file) == "Roll 5 is missing."


def test_any_step_removed_before_the_last(files):
    """Without its last step, this is the true export of the moment before."""
    file = json.loads(files["export"])
    journal = file["journal"]
    for at in range(len(journal) - 1):
        assert problems(file | {"journal": journal[:at] + journal[at + 1 :]})


def test_an_undone_roll_passed_off_as_standing(files):
    file = json.loads(files["export"])
    assert file["rolls"][1].pop("undone")
    assert problems(file) == "Roll 2 is wrongly marked as standing."


def test_an_undone_roll_passed_off_as_standing_by_writing_its_step_as_text(files):
    file = json.loads(files["export"])
    (undone,) = [event for entry in file["journal"] for event in entry["events"] if event["type"] == "undone"]
    undone["seq"] = str(undone["seq"])
    del file["rolls"][1]["undone"]
    assert "does not follow from the rules" in problems(file)


def test_a_file_with_only_the_fixed_keys(files):
    file = json.loads(files["reveal"])
    rolls = [{key: roll[key] for key in ("number", "nonce", "commitment", "dice")} for roll in file["rolls"]]
    seeds = [{key: seed[key] for key in ("commitment", "seed")} for seed in file["seeds"]]
    assert not problems({"seeds": seeds, "rolls": rolls})
    assert problems({"seeds": seeds, "rolls": rolls[:2] + rolls[3:]}) == "Roll 3 is missing."


def test_the_command_exits_0_only_if_all_holds(files, umpire_verify):
    code, said = umpire_verify(files["export"], "--strict")
    assert (code, "Rolls: 8 checked, 0 unchecked." in said) == (0, True)
    code, said = umpire_verify(files["export"].replace(b'"typed": "4d6kh3"', b'"typed": "4d6"'))
    assert (code, "FAILED  Roll 5" in said) == (1, True)
    code, said = umpire_verify(files["export"][:500])
    assert (code, "game.json is damaged or cut short" in said) == (1, True)


def test_what_cannot_be_checked_is_counted_and_fails_only_strict(files, umpire_verify):
    code, said = umpire_verify(files["secret"])
    assert (code, "Rolls: 0 checked, 5 unchecked (their seed is not revealed yet)" in said) == (0, True), said
    assert umpire_verify(files["secret"], "--strict")[0] == 1
