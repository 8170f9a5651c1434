"""The script and the check value of docs/dice.md."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.dice.stream import commitment

PAGE = (Path(__file__).parents[2] / "docs" / "dice.md").read_text("utf-8")


@pytest.fixture
def script(tmp_path):
    (source,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)

    def run(file):
        (path := tmp_path / "dice.json").write_text(json.dumps(file))
        command = [sys.executable, "-I", "-S", "-c", source, path]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()

    return run


@pytest.mark.parametrize("name", ["export", "reveal"])
def test_the_script_gives_the_bots_dice(script, files, name):
    file = json.loads(files[name])
    faces = {roll["number"]: " ".join(str(face) for _, face in roll["dice"]) for roll in file["rolls"]}
    assert script(file) == [f"roll {number} ok {shown}" for number, shown in faces.items()]
    file["rolls"][0]["dice"][0][1] ^= 3
    assert script(file)[0].startswith("roll 1 WRONG")


def test_the_script_passes_nothing_without_its_seed(script, files):
    assert ["UNCHECKED" in line for line in script(json.loads(files["secret"]))] == [True] * 5


@pytest.mark.parametrize("sides", [6, 10])
def test_the_check_value(script, sides):
    faces, seed = re.search(rf"first ten D{sides} are\s`([\d ]+)`", PAGE)[1], bytes(range(32))
    dice = [[sides, int(face)] for face in faces.split()]
    roll = {"number": 1, "nonce": "42", "commitment": commitment(seed), "dice": dice}
    assert script({"seeds": [{"seed": seed.hex()}], "rolls": [roll]}) == [f"roll 1 ok {faces}"]
