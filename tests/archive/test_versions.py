"""A file earns no trust by claiming other rules: `umpire verify` fails it, and /game import refuses it."""

import json
from pathlib import Path

import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.game.people import Actor
from bot.game.versions import RULES
from tests.archive.edits import changes
from tests.support.post import checked
from tests.support.served import Served, service

RELEASED = Path(__file__).parents[1] / "released" / "format-1"
UNKNOWN = ["0.0", "1", "1.0", "1.2", "2.0", " 2", str(RULES + 1), ""]
WORDING = {
    *("title", "lines", "facts", "reason", "restriction", "measure", "what", "by"),
    *("name", "names", "target", "sides", "kind"),
}
"""The keys under which rules 1 stored a card's words in an event."""


def released(name):
    return json.loads((RELEASED / f"{name}.json").read_bytes())


def relabel(records, rules):
    for record in records:
        record["rules"] = rules


@pytest.fixture
def old():
    return released("imperius-example")


@pytest.fixture
def new(files):
    return json.loads(files["export"])


@pytest.fixture
def rejects(umpire_verify, tmp_path):
    async def check(file, cause):
        data = json.dumps(file).encode()
        code, said = umpire_verify(data)
        assert (code, cause in said, "Everything" in said) == (1, True, False), said
        async with service(tmp_path / "umpire.db") as umpire:
            with pytest.raises(Refusal, match="damaged or has been edited"):
                await Served(umpire, 1).import_game(data)
            assert await Served(umpire, 1).game() is None

    return check


@pytest.mark.parametrize("rules", UNKNOWN)
async def test_unknown_rules_throughout(old, new, rejects, rules):
    for file in (old, new):
        relabel(file["journal"], rules)
        await rejects(file, f"Results: {sum('result' in roll for roll in file['rolls'])} checked")
        assert (
            checked(json.dumps(file).encode()).problems[0].startswith("Step 1 claims rules that this Umpire does not")
        )


async def test_unknown_rules_in_any_one_step(new, rejects):
    for entry in new["journal"]:
        entry["rules"] = "0.0"
        await rejects(new, "claims rules that this Umpire does not have")
        assert checked(json.dumps(new).encode()).results_unchecked == len(new["journal"]) - entry["seq"] + 1
        entry["rules"] = str(RULES)


@pytest.mark.parametrize(
    ("source", "rules"), [("typed", "notation 0"), ("typed", "2"), ("quick", "0.0"), ("quick", "notation 1")]
)
async def test_unknown_rules_in_a_roll_or_a_quick_fight(new, rejects, source, rules):
    roll = next(roll for roll in new["rolls"] if source in roll)
    roll["rules"] = rules
    await rejects(new, f"Roll {roll['number']} claims rules that this Umpire does not have")


async def test_a_quick_fight_is_still_checked_under_the_older_rules(new, rejects):
    roll = next(roll for roll in new["rolls"] if "quick" in roll)
    roll |= {"rules": "1.1", "result": "Attacker beat Defender by 9"}
    await rejects(new, f"Roll {roll['number']}: its result does not follow")


async def test_a_new_file_that_claims_to_be_old(new, rejects):
    relabel(new["journal"], "1.1")
    await rejects(new, "Step 1: its result does not follow")


def test_an_action_that_the_claimed_rules_lack():
    """Under rules 2 the same order is allowed, and only its missing events give it away."""
    file = released("combat-hq-example")
    last = file["journal"][-1]
    group = {"type": "hq-group", "members": [{"unit": "Réserve", "moves": False}]}
    for rules, cause in (("1.1", "the rules do not allow"), ("2", "its result does not follow")):
        step = last | {"seq": last["seq"] + 1, "actor": file["journal"][-2]["actor"], "action": group, "events": []}
        verdict = checked(json.dumps(file | {"journal": [*file["journal"], step | {"rules": rules}]}).encode())
        assert verdict.problems[0].startswith(f"Step {step['seq']}: {cause}")


@pytest.mark.parametrize("first", [0, -1])
async def test_an_old_file_that_claims_to_be_new(old, rejects, first):
    relabel(old["journal"][first:], "2")
    await rejects(old, f"Step {old['journal'][first]['seq']}: ")


async def test_going_back_to_older_rules(new, rejects):
    new["journal"][-1] |= {"rules": "1.1", "events": []}
    await rejects(new, "claims older rules than the step before it")


@pytest.mark.parametrize("rules", ["1.1", "2", "0.0"])
async def test_an_old_file_with_caf_50_in_its_state(old, rejects, rules):
    for stand in old["state"]["units"]["1"]["stands"]:
        stand["stats"]["caf"] = 50
    relabel(old["journal"], rules)
    await rejects(old, "not what the journal leads to" if rules == "1.1" else "Step 1")


async def test_an_old_file_with_caf_50_from_its_start(old, rejects):
    old["journal"][0]["action"]["recruits"][0]["groups"] = ["stands 6 caf +50 save 7+ morale 4+ move 10cm"]
    for stand in old["state"]["units"]["1"]["stands"]:
        stand["stats"]["caf"] = 50
    await rejects(old, "Roll 1 (step 2)")


async def test_pools_that_are_missing_or_that_old_rules_never_kept(old, new, rejects):
    rolled = next(entry for entry in new["journal"] if "pools" in entry)
    old["journal"][1]["pools"] = rolled.pop("pools")
    await rejects(new, f"(step {rolled['seq']}): its result does not follow")
    await rejects(old, "(step 2): its result does not follow")


@pytest.mark.parametrize("name", ["combat-hq-battle", "imperius-example", "legions-example"])
def test_every_change_to_an_old_event_is_found_unless_it_is_wording(name):
    file = released(name)
    events = [event for entry in file["journal"] for event in entry["events"]]
    found = set()
    for event in (event for event in events if event["type"] not in ("note", "hq-suppressed")):
        for key in changes(event, skip=WORDING):
            assert checked(json.dumps(file).encode()).problems, (event["type"], key)
            found.add(key)
    assert len(found) > 10


async def test_an_import_words_its_log_and_report_afresh(old, tmp_path):
    """Nor does a figure that is planted in a note count towards the report's turning points."""
    async with service(tmp_path / "umpire.db") as umpire:
        honest, forged, shown = Served(umpire, 1), Served(umpire, 2), []
        await honest.import_game(json.dumps(old).encode())
        old["state"]["last"]["what"] = "Forged"
        old["state"]["units"]["1"]["note"] = "Forged"
        for entry in old["journal"]:
            entry["summary"] = "Forged"
            rulings = [event for event in entry["events"] if event["type"] != "note"]
            entry["events"] = [*rulings, {"type": "note", "title": "Forged", "lines": ["Forged"], "points": 99}]
        await forged.import_game(json.dumps(old).encode())
        assert await forged.log() == await honest.log()
        assert "Tactical beat Assault" in await forged.log()
        assert "Forged" not in repr(await forged.game())
        for table in (honest, forged):
            ann = Actor(int(old["journal"][0]["actor"]["id"]), "ann")
            await table.agree_to_the_import()
            card = await table.act(ann, a.Concede())
            (report,) = [file.data.decode() for file in card.files if file.name.endswith(".md")]
            shown.append(report)
    for report in shown:
        assert "Tactical beat Assault, 2–0 (2 wounds dealt)" in report
        assert "Forged" not in report
