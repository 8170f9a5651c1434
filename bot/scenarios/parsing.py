"""From a file's bytes to its keys and values."""

import codecs
import re
import tomllib
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from bot import limits
from bot.errors import Refusal
from bot.scenarios.faults import Fault, Path, on_line
from bot.scenarios.shape import FORMAT, Document
from bot.text import names
from bot.text.words import quoted, series

_DOTS = 150
"""A dotted key takes tomllib the square of its length, in time and in memory."""
_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_KINDS = {
    "string": 'text in quotes, "like this"',
    "int": "a whole number, with no quotes",
    "bool": "true or false, with no quotes",
    "list": "a list: values in [square brackets], or tables that each have a heading in [[double brackets]]",
    "dict": "a table, under a heading in [single brackets]",
    "model": "a table, under a heading in [single brackets]",
}
_ELSEWHERE = "A game's export goes to /game import, and an army list to /army import."


def require_small(size: int) -> None:
    if size > limits.SCENARIO_BYTES:
        raise Refusal(f"A scenario's file can have {limits.SCENARIO_BYTES // 1024} KiB at most.")


def decode(data: bytes) -> str:
    """TOML is UTF-8. Notepad may put a mark before it, or save UTF-16."""
    require_small(len(data))
    if data.startswith((b"PK\3\4", b"\x1f\x8b", b"{", b"%PDF")):
        raise Refusal(f"That is not a scenario, which is a plain text file as /scenario export gives it. {_ELSEWHERE}")
    try:
        text = data.decode("utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise on_line(line, "This is not UTF-8 text. Save the file with the encoding UTF-8.") from None
    if "\0" in text:
        raise on_line(1, "This is not UTF-8 text. Save the file with the encoding UTF-8.")
    return re.sub(r"\r\r?\n|\r", "\n", text).removesuffix("\x1a")


def parse(text: str) -> Document:
    data = _toml(text)
    if not data:
        raise Refusal("That file is empty. /scenario export gives one to start from.")
    if isinstance(version := data.get("format"), int) and version > FORMAT:
        raise Fault(("format",), "This file is from a newer Umpire. Ask whoever hosts this bot to upgrade it.")
    try:
        return Document.model_validate(data)
    except ValidationError as error:
        raise fault_of(error) from None


def fault_of(error: ValidationError, within: Path = ()) -> Fault:
    """A misspelt key is also a missing one, and it is the misspelling that has a line."""
    first = min(error.errors(), key=lambda each: each["type"] == "missing")
    path, kind = (*within, *first["loc"]), first["type"]
    key = next(part for part in reversed(path) if isinstance(part, str))
    if kind == "extra_forbidden":
        return unknown_key(path, _keys_beside(path))
    if kind == "missing":
        return Fault(path, f"{'What begins here' if path[1:] else 'The file'} has no {key}. Add it.")
    if wanted := _KINDS.get(kind.partition("_")[0]):
        return Fault(path, f"{'Each item of ' if isinstance(path[-1], int) else ''}{quoted(key)} must be {wanted}.")
    return Fault(path, f"I can't read {quoted(key)}. {first['msg']}.")


def unknown_key(path: Path, known: list[str]) -> Fault:
    near = names.nearest(str(path[-1]), known, 75)
    hint = f"Did you mean {near[0]}?" if near else f"Here there can be {series(known, most=len(known))}."
    return Fault(path, f"I don't know the key {quoted(str(path[-1]))}. {hint}")


def _keys_beside(path: Path) -> list[str]:
    part: type[BaseModel] = Document
    for key in path[:-1]:
        if isinstance(key, str):
            part = get_args(part.model_fields[key].annotation)[0]
    return list(part.model_fields)


def _toml(text: str) -> dict[str, Any]:
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if line.count(".") > _DOTS:
            raise on_line(number, f"A line can have {_DOTS} full stops at most.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = _PLACE.fullmatch(str(error))
        assert found
        number = int(found[2] or _last_opened(lines))
        raise on_line(number, _syntax(lines[number - 1], found[1])) from None
    except (RecursionError, ValueError):
        raise Refusal("That file has brackets too deep, or a number too long, for a scenario.") from None


def _last_opened(lines: list[str]) -> int:
    """The line of the long text that is never closed, or else the last that says anything."""
    for quotes in ('"""', "'''"):
        if sum(line.count(quotes) for line in lines) % 2:
            return max(number for number, line in enumerate(lines, 1) if quotes in line)
    return max(number for number, line in enumerate(lines, 1) if line.strip(" \t"))


def _syntax(line: str, cause: str) -> str:
    hint = 'A line is like this: name = "Red". Text goes in quotes, and each key is given once.'
    if re.search(r"[=\[,]\s*[“”„‘’]", line):
        hint = 'Text goes in straight quotes, "like this", not in curly ones.'
    elif re.search(r"[^\S \t]|[\u200b\ufeff]", line):
        hint = "It has a no-break space or an invisible character. Type the line again."
    elif line.count('"') % 2 and re.search(r'\d"', line):
        hint = "Close the quotes. If one stands for inches, leave it out."
    return f"I can't read {quoted(line)}. {cause[:100]}. {hint}"
