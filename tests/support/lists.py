"""Army lists to read: the samples, and files made on the spot."""

import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import pytest

from bot.errors import Refusal
from bot.rosters import read_file
from bot.rules import SYSTEMS

HQ, IMPERIUS, LEGIONS = SYSTEMS["combat-hq"], SYSTEMS["imperius"], SYSTEMS["legions"]
SAMPLES = Path(__file__).parents[1] / "rosters" / "samples"
LEGIONS_GAME = "Horus Heresy: Legions Imperialis"


def sample(name):
    return (SAMPLES / name).read_bytes()


def read(content, system=IMPERIUS, locale="en-GB"):
    return read_file(system, "army", content.encode() if isinstance(content, str) else content, locale)


def refusal(content, system=IMPERIUS):
    with pytest.raises(Refusal) as refused:
        read(content, system)
    return str(refused.value)


def names(roster):
    return [recruit.name for recruit in roster.recruits]


def column(roster, key, system=IMPERIUS):
    """One stat of every run of like stands."""
    return [system.sheet.read(group).get(key) for recruit in roster.recruits for group in recruit.groups]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def sheet(*rows, after=""):
    """A cell is a number, a text, or its own XML."""

    def cell(value):
        if not isinstance(value, str):
            return f"<c><v>{value}</v></c>"
        return value if value.startswith("<c") else f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'

    return f"<sheetData>{''.join('<row>' + ''.join(map(cell, row)) + '</row>' for row in rows)}</sheetData>{after}"


def workbook(sheets, *, strings="", styles="", hidden=()):
    parts = {f"worksheets/{number}": ("worksheet", body) for number, body in enumerate(sheets.values())}
    parts |= {"sharedStrings": ("sharedStrings", strings), "styles": ("styles", styles)}
    links = (f'<Relationship Id="{name}" Type="x/{kind}" Target="{name}.xml"/>' for name, (kind, _) in parts.items())
    listed = (
        f'<sheet name="{name}" state="{"hidden" if name in hidden else "visible"}" r:id="worksheets/{number}"/>'
        for number, name in enumerate(sheets)
    )
    return zipped(
        {f"xl/{name}.xml": f"<{kind}>{body}</{kind}>" for name, (kind, body) in parts.items()}
        | {"xl/_rels/workbook.xml.rels": f"<Relationships>{''.join(links)}</Relationships>"}
        | {"xl/workbook.xml": f'<workbook xmlns:r="r"><sheets>{"".join(listed)}</sheets></workbook>'}
    )


def profile(name="Model", **stats):
    listed = "".join(f'<characteristic name="{key}">{escape(value)}</characteristic>' for key, value in stats.items())
    return f'<profile name="{name}"><characteristics>{listed}</characteristics></profile>'


def selection(name, *inner, kind="unit", number=1, profiles="", costs=None):
    priced = "".join(f'<cost name="{cost}" value="{value}"/>' for cost, value in (costs or {}).items())
    return (
        f'<selection name={quoteattr(name)} type="{kind}" number="{number}"><profiles>{profiles}</profiles>'
        f"<selections>{''.join(inner)}</selections><costs>{priced}</costs></selection>"
    )


def model(name, number=1, *inner, kind="model", **stats):
    return selection(name, *inner, kind=kind, number=number, profiles=profile(name, **{"CAF": "+1", **stats}))


def battlescribe(*selections, game=LEGIONS_GAME):
    force = f"<force><selections>{''.join(selections)}</selections></force>"
    return f'<roster gameSystemName="{game}"><forces>{force}</forces></roster>'
