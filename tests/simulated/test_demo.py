import io
import os
import random
import re
import subprocess
import sys
from collections import deque
from types import SimpleNamespace

import pytest
from PIL import Image
from rich.console import Console

from bot.simulated import demo
from bot.simulated.demo_channel import DemoChannel, Stopped
from bot.simulated.printing import terminal

COMMAND = [sys.executable, "-m", "bot", "demo"]


def seat(club, console):
    return DemoChannel(club.server, console, "demo", {"Ann": club.ann.member, "Bob": club.bob.member})


@pytest.mark.parametrize("seed", range(6))
async def test_every_example_is_fought_and_the_export_verifies(club, seed, monkeypatch, capsys):
    monkeypatch.setattr(
        "bot.service.channels.cache.secrets", SimpleNamespace(token_bytes=random.Random(seed).randbytes)
    )
    monkeypatch.setenv("COLUMNS", "88")
    await demo.play(club.server, terminal())
    printed = capsys.readouterr().out
    for system in ("combat-hq", "imperius", "legions"):
        assert re.search("roll 1 · [0-9a-f]{8}", printed.split(f"#{system}-example ")[1].split("─ #")[0])
    for step in ("The Germans assault again", "The Terminators counter-charge", "The Scouts finish it"):
        assert f"presses [ {step} ]" in printed
    assert printed.count("Something else…") == 1, "the panel is shown once"
    assert "Rolls: 1 checked, 0 unchecked." in printed
    assert "Out of order" not in printed
    assert not any(markup in printed for markup in ("**", "~~", "`", "\\", "<@", "<t:", "-#"))


async def test_a_step_whose_units_are_dead_is_set_up_afresh(club):
    table = seat(club, Console(file=(printed := io.StringIO())))
    club.dice.faces = deque([1] * 6 + [6] * 6)
    await table.start("combat-hq-example")
    club.dice.faces = None
    await table.follow_the_example()
    assert "presses [ Set up this step ]" in printed.getvalue()
    assert (await table.game()).lesson.next is None


async def test_a_refusal_is_printed_in_full_and_stops_the_demo(club):
    table = seat(club, Console(file=(printed := io.StringIO())))
    with pytest.raises(Stopped, match="refused when Ann types /done"):
        await table.slash("Ann", "done", brief=True)
    assert "/game start" in printed.getvalue()


def test_a_narrow_ascii_pipe_gets_every_symbol_as_a_lookalike_and_the_pictures_are_saved(tmp_path):
    environment = os.environ | {"COLUMNS": "40", "PYTHONIOENCODING": "ascii", "TMPDIR": str(tmp_path)}
    result = subprocess.run(COMMAND, env=environment, capture_output=True, timeout=300)
    assert (result.returncode, result.stderr) == (0, b"")
    printed = result.stdout.decode("ascii")
    assert max(map(len, printed.splitlines())) == 40
    assert "Turn 1 | step 1" in printed
    assert not [word for word in printed.split() if word.startswith("?")]
    (folder,) = tmp_path.iterdir()
    assert str(folder) in "".join(printed.split())
    *pictures, animation = map(Image.open, sorted(folder.iterdir()))
    assert len(pictures) > 3
    assert animation.n_frames > 3


def test_a_reader_that_stops_early_is_no_failure():
    with subprocess.Popen(COMMAND, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"simulated" in process.stdout.readline() + process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_lookalike_is_as_wide_as_its_symbol(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written := io.BytesIO(), encoding="ascii"))
    terminal().print("Élite… ●○ → 3–1 騎", end="")
    assert written.getvalue() == b"Elite. *o > 3-1 ?"
