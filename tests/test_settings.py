"""Settings as hosts type them."""

import os

import pytest

from bot.settings import Misconfigured, load_settings, unknown_settings


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("UMPIRE_", "DISCORD_"))]:
        monkeypatch.delenv(name)

    def load(text, encoding="utf-8"):
        (tmp_path / ".env").write_bytes(text.encode(encoding))
        return load_settings()

    return load


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("log_format", "JSON", "json"),
        ("log_format", ' "Text" ', "text"),
        ("log_level", "warn", "WARNING"),
        ("log_level", "“debug”", "DEBUG"),
        ("rate_limit", "Off", 0),
        ("rate_limit", "1,000", 1000),
        ("database", "'games.db' ", "games.db"),
        ("shards", "0, 2", (0, 2)),
        ("shards", "[0,1,1]", (0, 1)),
        ("shards", "0 - 2", (0, 1, 2)),
        ("shards", "ALL", None),
        ("shard_count", "auto", None),
    ],
)
def test_the_same_in_the_file_and_in_the_environment(env_file, monkeypatch, name, typed, meant):
    count = "UMPIRE_SHARD_COUNT=4\n"
    assert getattr(env_file(f"{count}umpire_{name} = {typed}\n"), name) == meant
    monkeypatch.setenv(f"UMPIRE_{name.upper()}", typed)
    assert getattr(env_file(f"{count}UMPIRE_{name.upper()}=3"), name) == meant


@pytest.mark.parametrize("quote", ["", '"', "'"])
@pytest.mark.parametrize("path", [r"C:\bots\new\tables\umpire.db", r"\\nas\a b\umpire.db", "D:\\very\\"])
def test_a_windows_path_keeps_its_backslashes(env_file, path, quote):
    for end in ("\r\n", ' # "mine"\r\n', ""):
        assert env_file(f"UMPIRE_DATABASE={quote}{path}{quote}{end}").database == path


def test_backslashes_that_the_host_has_doubled_are_single(env_file):
    assert env_file(r'UMPIRE_DATABASE="\\\\nas\\bots\\umpire.db"').database == r"\\nas\bots\umpire.db"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pasted_token_in_a_file_from_any_editor(env_file, encoding):
    assert env_file('export DISCORD_TOKEN="bot abc.def "\r\n', encoding).usable_token() == "abc.def"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('UMPIRE_DATABASE="games.db', "with UMPIRE_DATABASE can't be read"),
        ("UMPIRE_DATABASE: games.db", "with UMPIRE_DATABASE can't be read"),
        ('UMPIRE_DATABASE="C:\tables"', "UMPIRE_DATABASE is not valid: it holds a tab"),
        ("UMPIRE_LOG_FORMAT=xml", "UMPIRE_LOG_FORMAT is not valid"),
        ("UMPIRE_RATE_LIMIT=1,5", "UMPIRE_RATE_LIMIT is not valid"),
        ("UMPIRE_SHARDS=3-1", "such as 0,1 or 0-3"),
        ("UMPIRE_SHARDS=0", "UMPIRE_SHARD_COUNT"),
    ],
)
def test_what_is_unclear_is_refused_by_name(env_file, line, words):
    with pytest.raises(Misconfigured, match=words):
        env_file(line)


def test_other_programs_lines_are_passed_over_and_a_misspelt_name_is_noticed(env_file):
    assert env_file("not a setting\nUMPIRE_DATABSE=games.db\nUMPIRE_DATABASE=\nOTHER=1").database == "umpire.db"
    assert unknown_settings() == ["UMPIRE_DATABSE"]
