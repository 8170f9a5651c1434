"""`umpire doctor`, against the stand-in."""

import pytest

from bot.commands.outlet import PERMISSIONS
from tests.standin.forks import FORK
from tests.standin.table import Table
from tests.standin.world import TOKEN

DOCTOR = (FORK, "doctor")


def installs(scopes=("applications.commands", "bot"), permissions=PERMISSIONS.value):
    given = {"oauth2_install_params": {"scopes": list(scopes), "permissions": str(permissions)}}
    return {"integration_types_config": {"0": given, "1": {}}}


WELL = installs() | {"interactions_endpoint_url": None, "privacy_policy_url": "https://example.org/privacy"}


async def doctor(table, application=WELL, **env):
    """Its exit code, and its lines by their first word."""
    table.world.application = application
    process, before = table.another_process(**env), len(table.requests)
    await process.start()
    code = await process.exit_code()
    assert TOKEN not in process.log
    assert {method for method, _, _ in table.requests[before:]} <= {"GET"}
    *lines, _ = process.log.splitlines()
    said = {"ok": "", "note": "", "PROBLEM": ""}
    for line in lines:
        said[line.split()[0]] += line
    assert code == bool(said["PROBLEM"]), process.log
    return said


@pytest.fixture
async def surgery(database):
    async with Table(DOCTOR, {"UMPIRE_DATABASE": str(database)}, start=False) as table:
        yield table
        assert table.gateway.logins == 0


async def test_a_sound_set_up_before_the_first_start(surgery, database):
    said = await doctor(surgery, UMPIRE_DATABSE="x")
    assert not said["PROBLEM"]
    assert "will be made" in said["ok"]
    assert f"client_id={surgery.world.bot.id}" in said["ok"]
    assert "UMPIRE_DATABSE" in said["note"]
    assert "no commands yet" in said["note"]
    assert not list(database.parent.iterdir())


async def test_beside_a_running_bot(table):
    table._cmd = DOCTOR
    said = await doctor(table, WELL | installs(permissions=8), UMPIRE_TEST_POSTGRES="")
    assert (said["note"], said["PROBLEM"]) == ("", "")
    assert "is ready" in said["ok"]
    assert f"has {len(table.world.commands)} commands" in said["ok"]


@pytest.mark.parametrize(
    ("application", "problems"),
    [
        (
            installs(["applications.commands"], 0) | {"interactions_endpoint_url": "https://example.org/hook"},
            ["add the scope bot", "Interactions Endpoint URL"],
        ),
        (
            installs(permissions=PERMISSIONS.value & ~(1 << 51 | 1 << 10)) | {"bot_require_code_grant": True},
            ["add View Channels and Pin Messages.", "Code Grant"],
        ),
        ({"integration_types_config": {"0": {}}}, ["turn on User Install"]),
        ({"integration_types_config": {"1": {}}}, ["turn on Guild Install"]),
    ],
)
async def test_what_the_application_lacks(surgery, application, problems):
    said = (await doctor(surgery, WELL | application))["PROBLEM"]
    assert [words for words in problems if words not in said] == []
    assert said.count("PROBLEM") == len(problems)


async def test_what_is_only_worth_knowing(surgery):
    surgery.world.servers.clear()
    said = await doctor(surgery, installs() | {"bot_public": False})
    assert not said["PROBLEM"]
    assert all(words in said["note"] for words in ("Public Bot", "Privacy Policy URL", "in no server"))


async def test_a_bad_setting_token_or_database(surgery, database):
    assert "UMPIRE_RATE_LIMIT" in (await doctor(surgery, UMPIRE_RATE_LIMIT="many"))["PROBLEM"]
    database.write_text("name,stands\n" * 100)
    said = (await doctor(surgery, DISCORD_TOKEN=""))["PROBLEM"]
    assert "not a SQLite file" in said
    assert "DISCORD_TOKEN is not set" in said
    surgery.fail(401, match="users/@me")
    said = (await doctor(surgery, UMPIRE_DATABASE=str(database / "under-a-file.db")))["PROBLEM"]
    assert "can't be written" in said
    assert "refused DISCORD_TOKEN" in said
    surgery.fail(403, match="gateway/bot")
    assert "can't be reached" in (await doctor(surgery))["PROBLEM"]


async def test_a_day_with_no_login_left(surgery):
    surgery.world.logins_left = 0
    assert "logins are used up" in (await doctor(surgery))["PROBLEM"]
