import pytest

from bot.errors import Refusal
from bot.text.durations import OFF, read_duration, write_duration

SPELLINGS = {
    604800: "w wk wks week weeks",
    86400: "d day days",
    3600: "h hr hrs hour hours",
    60: "m min mins minute minutes",
    1: "s sec secs second seconds",
}


@pytest.mark.parametrize(("seconds", "units"), SPELLINGS.items())
def test_every_spelling_of_a_unit(seconds, units):
    assert {read_duration(f"10{gap}{unit}") for unit in units.split() for gap in ("", " ")} == {10 * seconds}


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        *(("90s", 90), ("10m", 600), ("48H", 172800), ("2 days", 172800), ("1.5h", 5400), ("1,5 h", 5400)),
        *(("1h30m", 5400), ("1 hour, and 30 minutes", 5400), ("30m 1h", 5400), ("1d 1d", 172800), ("4.6s", 5)),
        *(("off", OFF), ("Never", OFF), ("0", OFF), ("-", OFF)),
    ],
)
def test_lengths_of_time(typed, seconds):
    assert read_duration(typed) == seconds


@pytest.mark.parametrize(
    "typed",
    [
        *("4s", "400d", "999999999w", "soon", "", "-1h", "5 dogs", "1h soon"),
        *("10", "1:30", "1h30", "1,500s", "1.500h", "1.2.3h", "2 months", "1 mon", "9000ms", "1e3s"),
    ],
)
def test_an_unreadable_ambiguous_or_impossible_length_of_time_is_refused(typed):
    with pytest.raises(Refusal, match="or off"):
        read_duration(typed)


@pytest.mark.parametrize("seconds", [OFF, 5, 90, 3600, 86400, 172800, 604800, 365 * 86400])
def test_what_is_written_reads_back(seconds):
    assert read_duration(write_duration(seconds)) == seconds
