"""From bytes to text. A list has too few accents to tell code pages apart, so the player's language picks one."""

import chardet

from bot.errors import Refusal

END_OF_FILE = "\x1a"
"""Ctrl-Z, with which some Windows programs end a text file."""
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_WESTERN = ("cp1252", "Western European")
# What a spreadsheet on Windows saves as plain "CSV", by Discord's name for the locale.
_CODE_PAGES = {
    **dict.fromkeys(("cs", "hr", "hu", "pl", "ro"), ("cp1250", "Central European")),
    **dict.fromkeys(("bg", "ru", "uk"), ("cp1251", "Cyrillic")),
    "el": ("cp1253", "Greek"),
    "tr": ("cp1254", "Turkish"),
    "lt": ("cp1257", "Baltic"),
    "vi": ("cp1258", "Vietnamese"),
    "th": ("cp874", "Thai"),
    "ja": ("cp932", "Japanese"),
    "ko": ("cp949", "Korean"),
    "zh-CN": ("gb18030", "Simplified Chinese"),
    "zh-TW": ("big5hkscs", "Traditional Chinese"),
}


def decode(name: str, data: bytes, locale: str) -> tuple[str, str] | None:
    """The text, and a warning if its encoding was a guess. None if the file is not text."""
    code_page, script = _CODE_PAGES.get(locale, _WESTERN)
    body = data.replace(END_OF_FILE.encode(), b" ").replace(b"\x1b[", b" [")  # or it takes a short list for binary
    encoding = chardet.detect(
        body[2:] if body[:2].isalpha() else body,  # or it takes "BMP-2: …" for a bitmap, by the first two letters
        max_bytes=len(data) + 1,
        include_encodings=(*_UNICODE, code_page),
        no_match_encoding=code_page,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        return None
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal(f"The text of {name} is neither Unicode nor {script} (Windows). Save it as CSV UTF-8.") from None
    if encoding in _UNICODE:
        return text, ""
    return (
        text,
        f"The file is not UTF-8, so I read it as {script} (Windows). If a name looks wrong, save it as CSV UTF-8.",
    )
