"""A small upload can't be made to fill the bot's memory."""

import gzip
import json

import pytest

from bot.archive.reading import UNPACKED_BYTES, read_archive
from bot.errors import Refusal


def packed(head, row, times, tail):
    return gzip.compress(head + row * times + tail, 1)


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ((b"", b" ", UNPACKED_BYTES + 1, b""), "more than 50 MiB"),
        ((b'{"seeds": [], "rolls": [', b"[],", 3_000_000, b"[]]}"), "values, which is the limit"),
        ((b'{"seeds": [], "rolls": [', b"{},", 100_000, b"{}]}"), "damaged at rolls.0.number"),
        ((b'{"seeds": [], "rolls": [{"dice": [', b"0,", 100_000, b"0]}]}"), "damaged at 100,00. places"),
        ((b'{"seeds": [], "rolls": [], "state": {"decisions": [', b"{},", 200_000, b"{}]}}"), "larger than any game"),
        ((b'{"seeds": [], "rolls": [], "state": ', b"[", 100_000, b""), "no longer valid JSON"),
        ((b'{"seeds": [], "rolls": [], "state": ' + b"[" * 500, b"]", 500, b"}"), "64 levels deep"),
    ],
)
def test_an_outsize_file_is_refused_with_its_cause(parts, cause):
    with pytest.raises(Refusal, match=f"big.json.gz .*{cause}"):
        read_archive("big.json.gz", packed(*parts))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('{"seeds": [], "rolls": [], "state": {"name": "Régiment"}}'.encode("cp1252"), "not Unicode text.*ANSI"),
        ('{"seeds": [], "rolls": [], "state": {"name": "Ré'.encode()[:-1], "cut short"),
        (rb'{"seeds": [], "rolls": [], "state": {"\ud800": 1}}', "not valid Unicode"),
    ],
)
def test_broken_text_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_archive("game.json", data)


def test_units_keep_their_order_when_a_tool_has_sorted_the_keys():
    units = {str(number): {} for number in range(1, 13)}
    data = json.dumps({"seeds": [], "rolls": [], "state": {"units": units}}, sort_keys=True).encode()
    assert list(read_archive("game.json", data).state["units"]) == list(units)


def test_a_long_game_is_read(files):
    file = json.loads(files["export"])
    file["journal"] *= 400
    assert len(read_archive("game.json", json.dumps(file).encode()).journal) == len(file["journal"])
