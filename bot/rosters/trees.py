"""XML and JSON as one kind of tree, without namespaces, and never larger or deeper than the limits."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any
from xml.etree.ElementTree import Element, SubElement
from xml.parsers import expat

from bot.errors import Refusal
from bot.rosters import bounds
from bot.rosters.zipped import CHUNK

_AGAIN = "Export it again and send the new file."


class Trees:
    """The trees of one file, which share the limits."""

    def __init__(self) -> None:
        self._open: list[Element] = []
        self._elements = self._attributes = self._characters = self._unparsed = 0

    def from_xml(self, chunks: Iterable[bytes | str]) -> Element:
        self._open = [Element("")]
        # Namespaces are not expanded: a long one on many tags takes gigabytes before any handler is called.
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = _refuse_doctype
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._data
        try:
            for chunk in chunks:
                bounds.require_bytes(self._unparsed, bounds.TAG_BYTES, "A tag in that file is")
                self._unparsed += len(chunk)
                parser.Parse(chunk)
            parser.Parse(b"", True)
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise Refusal(f"That file's XML is damaged or cut short ({str(error)[:80]}). {_AGAIN}") from None
        return self._open[0][0]

    def from_xml_text(self, text: str) -> Element:
        text = text.lstrip()
        return self.from_xml(text[start : start + CHUNK] for start in range(0, len(text), CHUNK))

    def from_json(self, text: str) -> Element:
        """In the shape of BattleScribe's XML: a list's items are elements, and plain values are attributes."""
        bounds.require(text.count("{") + text.count("["), bounds.ELEMENTS, "elements")
        bounds.require(text.count(","), bounds.ATTRIBUTES, "values")
        try:
            value = json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False)
        except RecursionError:
            raise _too_deep() from None
        except json.JSONDecodeError as error:
            where = f"line {error.lineno}, column {error.colno}"
            raise Refusal(f"That file's JSON is damaged or cut short at {where}. {_AGAIN}") from None
        self._open = [Element("")]
        self._add_json("roster", value.get("roster", value) if isinstance(value, dict) else value)
        return self._open[0][0]

    def _start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._unparsed = 0
        self._elements += 1
        self._attributes += len(attributes)
        bounds.require(self._elements, bounds.ELEMENTS, "elements")
        bounds.require(self._attributes, bounds.ATTRIBUTES, "values")
        if len(self._open) > bounds.DEPTH:
            raise _too_deep()
        self._keep(len(tag) + sum(map(len, attributes)) + sum(map(len, attributes.values())))
        kept = {key.rpartition(":")[2]: value[: bounds.TEXT] for key, value in attributes.items()}
        self._open.append(SubElement(self._open[-1], tag.rpartition(":")[2], kept))

    def _data(self, text: str) -> None:
        self._unparsed = 0
        element = self._open[-1]
        if len(element) == 0 and len(so_far := element.text or "") < bounds.TEXT:
            element.text = (so_far + text)[: bounds.TEXT]
            self._keep(len(element.text) - len(so_far))

    def _keep(self, characters: int) -> None:
        self._characters += characters
        bounds.require(self._characters, bounds.CHARACTERS, "characters of data")

    def _end(self, tag: str) -> None:
        self._open.pop()

    def _add_json(self, tag: str, value: dict[str, Any] | list[Any]) -> None:
        pairs = value.items() if isinstance(value, dict) else [("item", item) for item in value]
        plain = {key: re.sub("[\ud800-\udfff]", "", item) for key, item in pairs if isinstance(item, str)}
        self._start(tag, plain)
        self._data(plain.get("$text", ""))
        for key, item in pairs:
            if isinstance(item, dict | list):
                self._add_json(key, item)
        self._end(tag)


def _refuse_doctype(*_: object) -> None:
    """Entities can only be declared in a DOCTYPE, so none is ever expanded or fetched."""
    raise Refusal(
        "That file is a web page, or XML with a DOCTYPE or entities, which no army list has. "
        "Export the list as .ros, .rosz or .json."
    )


def _too_deep() -> Refusal:
    return Refusal(f"That file is nested more than {bounds.DEPTH} levels deep, which no army list is. {_AGAIN}")
