import tracemalloc
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.game import recruits
from tests.support.lists import LEGIONS, read, refusal, sample, sheet, workbook, zipped

MIB = 2**20
HEAD = "Name,Stands,CAF,Side,Count\n"
ENTITIES = '<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><roster name="&b;"/>'


def understated(content):
    """A zip whose directory says that its file is 1,000 bytes."""
    packed = zipped({"list.ros": content})
    size = packed.rindex(b"PK\x01\x02") + 24
    return packed[:size] + (1000).to_bytes(4, "little") + packed[size + 4 :]


REFUSED = {
    "a large file": (lambda: bytes(10 * MIB + 1), "more than 10 MiB"),
    "a zip bomb": (lambda: zipped({"list.ros": bytes(50 * MIB + 1)}), "unpacks to more than 50 MiB"),
    "an xlsx bomb": (lambda: workbook({"A": " " * 50 * MIB}), "unpacks to more than 50 MiB"),
    "a bomb that understates its size": (lambda: understated(bytes(60 * MIB)), "damaged"),
    "a bzip2 zip": (lambda: zipped({"list.ros": "x"}, zipfile.ZIP_BZIP2), "unusual compression"),
    "a zip in a zip": (lambda: zipped({"list.zip": zipped({"list.ros": "x"})}), "not a kind of file"),
    "many files": (lambda: zipped({str(number): "" for number in range(1001)}), "1,000 files"),
    "two lists": (lambda: zipped({"a.ros": "", "b.ros": ""}), "zip of one list"),
    "entities": (lambda: ENTITIES, "entities"),
    "entities in a workbook": (
        lambda: zipped({"xl/workbook.xml": "", "xl/_rels/workbook.xml.rels": ENTITIES}),
        "entities",
    ),
    "deep XML": (lambda: "<roster>" + "<a>" * 100_000, "64 levels deep"),
    "deep JSON": (lambda: "[" * 100_000, "64 levels deep"),
    "fairly deep JSON": (lambda: "[" * 70 + "]" * 70, "64 levels deep"),
    "wide JSON": (lambda: "[" + "[]," * MIB, "200,000 elements"),
    "one huge tag": (lambda: zipped({"list.ros": '<roster a="' + "a" * 40 * MIB}), "A tag in that file"),
    "a long namespace on many names": (
        lambda: f'<roster xmlns:a="{"x" * 100_000}"><b ' + " ".join(f'a:x{n}=""' for n in range(2000)) + "/></roster>",
        "not an army list",
    ),
    "many rows": (lambda: "x\n" * MIB, "5,000 rows"),
    "many cells": (lambda: HEAD + "," * MIB + "x", "250,000 cells"),
    "many units": (lambda: HEAD + "A,1,1,,200\n" * 2, "300 units"),
    "many stands": (lambda: HEAD + "A,100,1,,21", "2,000 stands"),
    "many sides": (lambda: HEAD + "".join(f"A,1,1,S{n}\n" for n in range(9)), "8 sides"),
    "an empty file": (lambda: "", "is empty"),
    "an old workbook": (lambda: b"\xd0\xcf\x11\xe0", "older Office file"),
    "a cut zip": (lambda: zipped({"list.ros": sample("legions.ros")})[:300], "cut short"),
    "cut XML": (lambda: sample("legions.ros")[:3000], "cut short"),
    "cut JSON": (lambda: sample("legions.json")[:3000], "cut short"),
}


@pytest.mark.parametrize(("make", "message"), REFUSED.values(), ids=REFUSED)
def test_refused_by_name_in_little_memory(make, message):
    content = make()
    read(sample("imperius.csv"))  # chardet loads its models once in a process, whatever the file
    tracemalloc.start()
    try:
        assert message in refusal(content)
        assert tracemalloc.get_traced_memory()[1] < 20 * MIB
    finally:
        tracemalloc.stop()


def test_a_list_at_the_limits_is_read_whole():
    assert len(read(HEAD + "A,7,1,,200\nB,6,1,,100").recruits) == 300


FILES = [sample(name) for name in ("imperius.csv", "legions.ros", "legions.json")]
FILES += [b"A: stands 6 caf 2\n+ stands 1 caf 3", workbook({"A": sheet(["Name", "Stands", "CAF"], ["A", 1, 1])})]
DEBRIS = st.binary(max_size=3) | st.sampled_from([b'"', b",", b"\n", b"0", b"-", b":", b"null", b"[]", b"99999"])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from(FILES), st.lists(st.tuples(st.integers(0, 7000), st.integers(0, 4), DEBRIS), max_size=3))
def test_a_damaged_file_gives_units_or_a_refusal(content, edits):
    for place, length, debris in edits:
        place %= len(content)
        content = content[:place] + debris + content[place + length :]
    try:
        roster = read(content, LEGIONS)
    except Refusal:
        return
    assert all(recruits.build(LEGIONS, recruit).stands for recruit in roster.recruits)
