import pytest

from tests.support.lists import HQ, column, names, read, refusal, sample, sheet, workbook

HEAD = ["Name", "Stands", "CAF", "Points"]
STYLES = (
    '<numFmts><numFmt numFmtId="164" formatCode="dd/mm/yy"/>'
    '<numFmt numFmtId="165" formatCode="0 &quot;pts&quot;;[Red]0"/>'
    "</numFmts><cellXfs>" + "".join(f'<xf numFmtId="{number}"/>' for number in (0, 14, 164, 165)) + "</cellXfs>"
)


def with_points(cell):
    return workbook({"Army": sheet(HEAD, ["A", 6, 2, cell])}, styles=STYLES)


def test_a_workbook_saved_by_libreoffice_is_the_same_army_as_the_csv():
    assert read(sample("combat-hq.xlsx"), HQ).recruits == read(sample("combat-hq.csv"), HQ).recruits


@pytest.mark.parametrize(
    ("cell", "points"),
    [
        (12.499999999999998, 12.5),
        (1250, 1250),
        (1.251, 1.25),
        ("<c><f>5*6</f><v>30</v></c>", 30),
        ('<c s="3"><v>30</v></c>', 30),
    ],
)
def test_numbers(cell, points):
    assert column(read(with_points(cell)), "points") == [points]


@pytest.mark.parametrize(
    ("cell", "holds"),
    [
        ('<c s="1"><v>42468</v></c>', "a date"),
        ('<c s="2"><v>42468</v></c>', "a date"),
        ('<c t="e"><v>#REF!</v></c>', "#REF!"),
        ("<c><f>5*6</f><v/></c>", "a formula with no result"),
    ],
)
def test_a_cell_that_lost_its_value_is_neither_a_number_nor_empty(cell, holds):
    assert f"Row 2, column D (Points): The spreadsheet holds {holds} here" in refusal(with_points(cell))


def test_a_fraction_is_not_rounded_to_a_whole_stat():
    assert "CAF can't be" in refusal(workbook({"Army": sheet(HEAD, ["A", 6, 2.004])}))


def test_shared_text_in_several_styles():
    strings = '<si><r><t xml:space="preserve">Old </t></r><r><t>Guard_x000D_</t></r><rPh><t>no</t></rPh></si>'
    assert names(read(workbook({"Army": sheet(HEAD, ['<c t="s"><v>0</v></c>', 6, 2])}, strings=strings))) == [
        "Old Guard"
    ]


def test_the_first_visible_sheet_with_units_is_read_and_the_others_are_named():
    sheets = {"Cover": sheet(["Hello"]), "Template": sheet(HEAD), "Empty": sheet()}
    sheets |= {name: sheet(HEAD, [name, 6, 2]) for name in ("Old", "Red", "Blue")}
    roster = read(workbook(sheets, hidden=["Old"]))
    assert names(roster) == ["Red"]
    assert [skipped.what for skipped in roster.skipped] == ["Sheet “Cover”", "Sheet “Template”", "Sheet “Blue”"]


def test_merged_cells_share_a_side_and_make_a_mixed_detachment():
    merges = (
        "<mergeCells>" + "".join(f'<mergeCell ref="{ref}"/>' for ref in ("A2:A3", "D2:D3", "E2:E4")) + "</mergeCells>"
    )
    rows = [[*HEAD, "Side"], ["A", 6, 2, 100, "Red"], ["", 2, 4], ["B", 3, 1, 50]]
    roster = read(workbook({"Army": sheet(*rows, after=merges)}))
    assert [(recruit.name, recruit.side) for recruit in roster.recruits] == [("A", "Red"), ("B", "Red")]
    assert (column(roster, "stands"), column(roster, "points")) == ([6, 2, 3], [100, None, 50])


def test_a_declared_range_costs_nothing_and_a_far_cell_is_refused():
    body = '<dimension ref="A1:XFD1048576"/>' + sheet(HEAD, ["A", 6, 2])
    assert names(read(workbook({"Army": body}))) == ["A"]
    far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    assert "5,000 rows" in refusal(workbook({"Army": body.replace("</sheetData>", far)}))


@pytest.mark.parametrize("cell", ['<c t="s"><v>7</v></c>', "<c><v>x</v></c>", '<c r="?"><v>1</v></c>'])
def test_a_damaged_workbook(cell):
    assert "damaged" in refusal(with_points(cell))
