"""Telling what a player sent. A file's first bytes decide, because phones and apps rename files freely."""

import re
from collections.abc import Sequence

from bot.errors import Refusal
from bot.game.actions import Recruit
from bot.game.system import AnySystem
from bot.rosters import (
    battlescribe,
    bounds,
    builder_text,
    decoding,
    delimited,
    lines,
    matching,
    spaced,
    tables,
    workbook,
)
from bot.rosters.roster import Roster, RosterBuilder
from bot.rosters.trees import Trees
from bot.rosters.zipped import Zipped
from bot.text.words import quoted

_FORMATS = "Send a CSV, TSV or xlsx file, or a BattleScribe or New Recruit list as .ros, .rosz or .json."
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an older Office file, or one with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a gzip file",
}
_XML = re.compile(r"\s*<(?:[?!]|(?:\w+:)?(?:roster|html|catalogue|gameSystem)\b)")
_WEB_PAGE = re.compile(r"\s*+(?:<[?!][^<>]*+>\s*+)*?<(?:!doctype )?(?:html|head|body|meta|div|table)\b", re.IGNORECASE)
_FENCE = re.compile(r"\s*```(?:\w*(?=[\r\n]))?")
_COLOUR_CODE = re.compile(r"[\x1b␛]\[[0-9;:]{0,40}[mK]")
_JSON = re.compile(r'\s*+(?://.*+\s*+)?(?:\{\s*["}]|\[\s*[\[\]{])')


def read_file(system: AnySystem, filename: str, data: bytes, locale: str = "", saved: Sequence[Recruit] = ()) -> Roster:
    """`locale` is the player's language on Discord, for text that is not Unicode. A list may name `saved` units."""
    name, builder = quoted(filename), RosterBuilder(system, saved)
    bounds.require_bytes(len(data), bounds.UPLOAD_BYTES, f"{name} is")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _read_zip(builder, name, Zipped(data), locale)
    return _read_plain(builder, name, data, locale)


def read_text(system: AnySystem, text: str, saved: Sequence[Recruit] = ()) -> Roster:
    """One unit a line as `Name: stats`, rows with their headings, or an army builder's text."""
    bounds.require_bytes(len(text), bounds.UPLOAD_BYTES, "That text is")
    return _read_written(RosterBuilder(system, saved), text)


def _read_zip(builder: RosterBuilder, name: str, archive: Zipped, locale: str) -> Roster:
    if workbook.INDEX in archive.names:
        return workbook.read(builder, archive)
    if len(archive.names) != 1:
        raise Refusal(f"{name} is neither an xlsx workbook nor a zip of one list. {_FORMATS}")
    (member,) = archive.names
    start = next(archive.chunks(member), b"").decode("utf-8-sig", "replace")
    if _XML.match(start) and not _WEB_PAGE.match(start):
        return battlescribe.read(builder, Trees().from_xml(archive.chunks(member)))
    bounds.require_bytes(archive.size, bounds.UPLOAD_BYTES, f"The list in {name} is")
    return _read_plain(builder, name, b"".join(archive.chunks(member)), locale)


def _read_plain(builder: RosterBuilder, name: str, data: bytes, locale: str) -> Roster:
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise Refusal(f"{name} is {kind}, which I can't read. {_FORMATS}")
    if (decoded := decoding.decode(name, data, locale)) is None:
        raise Refusal(f"{name} is not a kind of file that I can read. {_FORMATS}")
    text, warning = decoded
    if not text.strip():
        raise Refusal(f"{name} is empty. {_FORMATS}")
    if warning:
        builder.warn(warning)
    return _read_written(builder, text)


def _without_codes(builder: RosterBuilder, text: str) -> str:
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Refusal(
            f"Line {line} has a NUL character, so the text is damaged or is not plain text. "
            "Copy it again from a text editor, or save it as CSV UTF-8 and send that."
        )
    text, codes = _COLOUR_CODE.subn("", text)
    if codes:
        builder.warn("The list has a terminal's colour codes in it, which I left out.")
    return text


def _read_written(builder: RosterBuilder, text: str) -> Roster:
    text = _without_codes(builder, text).rstrip(f"{decoding.END_OF_FILE}\r\n")
    if fence := _FENCE.match(text):
        text = text[fence.end() :].rstrip().removesuffix("```")
    if _WEB_PAGE.match(text[: bounds.TEXT]):
        raise Refusal(
            "That is a web page, which I can't read. From BattleScribe or New Recruit, send the list itself: "
            "the .ros or .rosz file. From a spreadsheet, save it as xlsx or CSV."
        )
    if _XML.match(text):
        return battlescribe.read(builder, Trees().from_xml_text(text))
    if _JSON.match(text):
        return battlescribe.read(builder, Trees().from_json(text))
    written = delimited.split_lines(text)
    sheet = builder.system.sheet
    if separator := delimited.separator_of(sheet, written):
        return tables.read(builder, delimited.rows(written, separator))
    bounds.require(sum(map(len, written)), bounds.CELLS, "characters and no row of headings")
    if not any(lines.gives_every_stat(sheet, line) for line in written):
        if shared := builder_text.recognise(written):
            return matching.read(builder, shared)
        if rows := spaced.rows(sheet, written):
            return tables.read(builder, rows)
    return lines.read(builder, written)
