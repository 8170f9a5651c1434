"""From bytes to text, for files that do not say how they are encoded."""

import codecs
import re
import unicodedata
from contextlib import suppress

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What spreadsheets save as plain "CSV", the commonest first.
_CODE_PAGES = {
    "cp1252": "Western European (Windows)",
    "mac_roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
}
_EAST_ASIAN = {"cp932": "Japanese", "gb18030": "Chinese (simplified)", "cp950": "Chinese (Big5)", "cp949": "Korean"}
_SAMPLE = 2**14
_PUNCTUATION = "\xa0‘’“”–—…°«»×·€£"


def decode(data: bytes) -> tuple[str, str]:
    """The text, and a warning if its encoding was a guess."""
    text, guess = _decoded(data)
    text = text.replace("\ufeff", "").rstrip("\0\x1a")
    if re.search("Ã[\xa0-\xbf]|â€|^ï»¿", text):  # UTF-8 that a spreadsheet took for Windows-1252 and saved again
        with suppress(UnicodeError):
            return text.encode("cp1252").decode(
                "utf-8-sig"
            ), "I mended garbled accents, such as Ã© for é. Check the names."
    return (
        text,
        guess and f"The file is not UTF-8, so I read it as {guess}. If a name looks wrong, save it as CSV UTF-8.",
    )


def _decoded(data: bytes) -> tuple[str, str]:
    if wide := _wide_encoding(data):
        return data.decode(wide, "replace"), ""
    data = data.removeprefix(codecs.BOM_UTF8)
    with suppress(UnicodeDecodeError):
        return data.decode(), ""
    encoding = _code_page(data)
    return data.decode(encoding, "replace"), (_CODE_PAGES | _EAST_ASIAN)[encoding]


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:200]
    for encoding, high_bytes in (("utf-16-le", head[1::2]), ("utf-16-be", head[::2])):
        if high_bytes.count(0) > len(head) / 4:
            return encoding
    return None


def _code_page(data: bytes) -> str:
    """A list has too few accents for statistics, so the first code page that spells likely words is taken."""
    start = max(0, len(data) - len(data.lstrip(bytes(range(128)))) - 20)
    sample = data[start : start + _SAMPLE]
    oddities = {encoding: _oddities(sample.decode(encoding, "replace")) for encoding in _CODE_PAGES}
    best = min(oddities, key=oddities.__getitem__)
    if oddities[best] and re.search(rb"[\x80-\xff].[\x80-\xff].[\x80-\xff]", sample):
        from charset_normalizer import from_bytes

        match = from_bytes(sample.rpartition(b"\n")[0] or sample, cp_isolation=list(_EAST_ASIAN)).best()
        if match and match.encoding in _EAST_ASIAN:
            return match.encoding
    return best


def _oddities(text: str) -> int:
    signs = sum(not (sign.isalpha() or sign in _PUNCTUATION) for sign in re.findall(r"[^\0-\x7f]", text))
    inside_words = len(re.findall(r"(?<=[^\W\d])[‘“”…°«»×·€£ªºµƒˆ](?=[^\W\d])", text))
    return signs + inside_words + sum(_is_odd(word) for word in re.findall(r"[^\W\d_]+", text) if not word.isascii())


def _is_odd(word: str) -> bool:
    scripts = {unicodedata.name(letter, "?").split()[0] for letter in word}
    accents_only = scripts == {"LATIN"} and re.search(r"[^a-zA-Z]{4}|^[^a-zA-Z]{2,}$", word)
    stray_capital = not word.isupper() and any(letter.isupper() and not letter.isascii() for letter in word[1:])
    return bool(len(scripts) > 1 or accents_only or stray_capital)
