import csv
import io

import pytest

from tests.support.lists import HQ, IMPERIUS, LEGIONS, column, names, read, refusal, sample

CLEAN = sample("imperius.csv").decode()
ROWS = list(csv.reader(CLEAN.splitlines()))
HEAD = "Name,Stands,CAF"


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def test_the_combat_hq_samples_are_one_army():
    clean, excel = read(sample("combat-hq.csv"), HQ), read(sample("combat-hq-excel.csv"), HQ)
    assert names(clean) == ["1st Rifle Platoon", "Vickers Platoon", "Régiment d'Artois", "Sherman"]
    assert column(clean, "points", HQ) == [30, 25, 20, 60]
    assert column(clean, "at", HQ) == [2, 0, 0, 7]
    assert (clean.skipped, clean.warnings, clean.converted) == ((), (), None)
    assert excel.recruits == clean.recruits
    assert [skipped.what for skipped in excel.skipped] == ["Row 1 “Commonwealth army list”", "Row 9 “Total 135”"]


def test_the_imperius_sample():
    roster = read(CLEAN)
    assert [column(roster, key) for key in ("stands", "caf", "morale")] == [[6, 6, 3], [2, 3, -1], [4, 4, None]]


ORDINARY = {
    "semicolons and decimal commas": saved(ROWS, delimiter=";").replace("250", "250,00"),
    "tabs": saved(ROWS, delimiter="\t"),
    "a sep line": "sep=;\n" + saved(ROWS, delimiter=";"),
    "all quoted": saved(ROWS, quoting=csv.QUOTE_ALL),
    "each line in one cell": saved([[line] for line in CLEAN.splitlines()]),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "spaces": CLEAN.replace(",", " , "),
    "Markdown": "\n".join(f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 6, *ROWS[1:]]),
    "a margin": saved([[], [""] * 7, *(["", *row] for row in ROWS)]),
    "columns reversed": saved(row[::-1] for row in ROWS),
    "a title with commas": "My army, 650 points, by me\n" + CLEAN,
    "other headings": saved(
        [["DETACHMENT", "No. of models", "caf:", "Armour Save", "Morale (D10)", "Pts."], *ROWS[1:]]
    ),
    "row numbers": saved([str(number or "No."), *row] for number, row in enumerate(ROWS)),
    "notes of two lines": saved([*row, "a, b\nc" if number else "Notes"] for number, row in enumerate(ROWS)),
    "headings repeated": saved([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "a second table": saved([*ROWS[:2], [], *(row[::-1] for row in [ROWS[0], *ROWS[2:]])]),
    "every column summed": CLEAN + "TOTAL,15,4,19,8,650\n",
    "a total with no name": CLEAN + ",15,,,,650\n",
    "a total beside its figure": CLEAN + ",,,,Total:,650\n",
    "subtotals and sections": saved([ROWS[0], ["Infantry"], *ROWS[1:3], ["Infantry total", 12], ROWS[3]]),
    "a comma after each row": saved([ROWS[0], *([*row, ""] for row in ROWS[1:])]),
    "cells kept as text": CLEAN.replace("+2", "'+2").replace("-1", '"=""-1"""'),
    "a hundred thousand empty rows": CLEAN + ",,,,,\r\n" * 100_000,
}


@pytest.mark.parametrize("text", ORDINARY.values(), ids=ORDINARY)
def test_an_ordinary_file_gives_the_same_army_as_a_clean_one(text):
    roster = read(text)
    assert (roster.recruits, roster.warnings) == (read(CLEAN).recruits, ())


@pytest.mark.parametrize("locale", ["en-GB", "ru", "ja"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_is_read_in_any_locale_with_no_warning(encoding, locale):
    roster = read(f"{HEAD}\nRégiment d’Artois,6,2\n".encode(encoding), locale=locale)
    assert (names(roster), roster.warnings) == (["Régiment d’Artois"], ())


@pytest.mark.parametrize(
    ("name", "encoding", "locale"),
    [
        ("Régiment d’Artois", "cp1252", "en-GB"),
        ("Jäger Große Brücke", "cp1252", "de"),
        ("Élite de Besançon – 2º", "cp1252", "fr"),
        ("Compañía Ñu", "cp1252", "es-ES"),
        ("Unità Città", "cp1252", "it"),
        ("Pułk Ułanów Śląskich", "cp1250", "pl"),
        ("Гвардейская рота", "cp1251", "ru"),
        ("Ιερός Λόχος", "cp1253", "el"),
        ("Ağır Bölüğü", "cp1254", "tr"),
        ("Šaulių būrys", "cp1257", "lt"),
        ("Đoàn Ba", "cp1258", "vi"),
        ("กองพันทหารราบ", "cp874", "th"),
        ("第一戦車中隊のみなさん", "cp932", "ja"),
        ("제1전차중대", "cp949", "ko"),
        ("第一坦克连", "cp936", "zh-CN"),
        ("第一戰車連", "cp950", "zh-TW"),
    ],
)
def test_the_windows_code_page_of_the_players_language_is_read_with_a_warning(name, encoding, locale):
    roster = read(f"{HEAD}\n{name},6,2\n".encode(encoding), locale=locale)
    assert names(roster) == [name]
    assert "not UTF-8" in roster.warnings[0]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_far_down_the_file_is_read(encoding):
    text = f"{HEAD},Notes\n" + "".join(f"U{n},1,2,{'x' * 1500}\n" for n in range(250)) + "Régiment,6,2,"
    assert names(read(text.encode(encoding)))[-1] == "Régiment"


@pytest.mark.parametrize("name", ["BMP-2 Kompanie Süd", "MZ Troop", "ID3"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_text_that_starts_as_a_binary_format_does_is_read(name, encoding):
    assert names(read(f"{name}: stands 3 caf 2".encode(encoding))) == [name]


def test_another_code_page_gets_a_warning_or_a_refusal_that_names_the_cause():
    assert "read it as Western European" in read(f"{HEAD}\nRégiment,6,2".encode("mac_roman")).warnings[0]
    assert "neither Unicode nor Western European" in refusal(f"{HEAD}\nBrücke,6,2".encode("cp850"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"Title\n\n{HEAD}\nA,six,2", "Row 4, column B (Stands): Stands can't be “six”. It takes a whole number"),
        (f"{HEAD}\nA,6,", "Row 2, column C (CAF): CAF has no value"),
        (f"{HEAD}\n,6,2", "Row 2, column A (Name): That name is empty"),
        (f"{HEAD}\n{'n' * 61},6,2", "Row 2, column A (Name): A name can have 60 characters"),
        (f"{HEAD}\n#NAME?,6,2", "Row 2, column A (Name): The spreadsheet holds #NAME? here"),
        (f"{HEAD},Pts\nA,6,2,1.250", "column D (Pts): Points can't be “1.250”. It takes a number without a thousands"),
        (f"{HEAD},Pts\nA,6,2,12,5", "Row 2: It has more cells than there are headings"),
        (f"{HEAD},Pts,Notes\nA,6,2,12,5,", "Row 2: It has more cells than there are headings"),
        (f"{HEAD},Pts,Count\nA,6,2,12,5,\nB,6,2,12,", "Row 2: It has more cells than there are headings"),
        (f"{HEAD},CAF\nA,6,2,3", "column C (CAF) and column D (CAF) mean the same"),
        ("Name,Count,CAF\nA,6,2", "Row 1 has no Stands heading"),
        (f'{HEAD},Notes\nA,6,2,"new\nB,6,2,\n', "Row 2 opens a quote mark"),
        (f'{HEAD},Notes,Save\nA,6,2,"new,4+', "Row 2 opens a quote mark"),
        (f'{HEAD},Notes,Move\nA,6,2,"new,5\nB,6,2,,5"\n', "Row 2 opens a quote mark"),
        (f"{HEAD},Part of\nA,6,2,B", "Row 2, column D (Part of): No row above is called “B”"),
        (f"{HEAD},Part of\nA,60,2,\n,60,3,A", "A would have 120 stands"),
        (f"{HEAD},W,Damage taken\nA,3,2,2,1", "column E (Damage taken): It takes 3 numbers"),
        (f"{HEAD},Damage taken\nA,1,2,2", "from 0 to 1"),
        ("A,6,2\nB,6,2", "A table needs a row of headings, with at least Name and CAF"),
        (HEAD, "no units"),
    ],
)
def test_a_wrong_or_ambiguous_file_is_refused_with_the_place(text, message):
    assert message in refusal(text)


@pytest.mark.parametrize("date", ["4/8/2016", "2016-04-08", "08-Apr-16", "04.08.2016"])
def test_a_range_that_became_a_date_is_named(date):
    message = refusal(f"Name,Kind,FP,Range\nA,gun,3,{date}", HQ)
    assert message.startswith("Row 2, column D (Range)")
    assert "made a date of it" in message


def test_several_faults_are_told_at_once():
    assert len(refusal(f"{HEAD}\nA,x,2\nB,6,y").splitlines()) == 2
    assert refusal(HEAD + "\nA,x,2" * 50).splitlines()[5:] == ["There are more faults after these."]


def test_sides_and_counts():
    roster = read(f"{HEAD},Side,Qty,Points\nA,6,2,Red,x2,10\nA 2,6,2,Blue,,10\nB,6,2,,0,10")
    assert [(each.name, each.side) for each in roster.recruits] == [("A", "Red"), ("A 3", "Red"), ("A 2", "Blue")]
    assert column(roster, "points") == [10, 10, 10]
    assert [skipped.why for skipped in roster.skipped] == ["Its count is 0."]
    assert "cost of each unit" in roster.warnings[0]


def test_damage_that_destroys_a_unit_is_pointed_out():
    assert "would arrive destroyed" in read("Name,Kind,FP,DP\nA,gun,3,3", HQ).warnings[0]


def test_one_side_in_two_spellings():
    assert {each.side for each in read(f"{HEAD},Side\nA,6,2,Red\nB,6,2,RED").recruits} == {"Red"}


def test_the_points_of_a_whole_row_are_shared_without_loss():
    assert column(read(f"{HEAD},Count,Total points\nA,6,2,3,100"), "points") == [33.33, 33.34, 33.33]


def test_a_total_that_does_not_add_up_is_pointed_out():
    assert read(CLEAN + "Total,,,,,700").warnings == ("The list gives a total of 700 points, but these come to 650.",)


def test_a_unit_whose_name_starts_with_total_is_a_unit():
    assert names(read(f"{HEAD}\nTotal Carnage,6,2")) == ["Total Carnage"]


def test_columns_that_are_not_read_are_listed():
    roster = read(f"{HEAD},Moral,Points (per stand),Unit,Empty\nA,6,2,4+,10,B,")
    assert (names(roster), column(roster, "points"), column(roster, "morale")) == (["A"], [None], [None])
    assert [skipped.what[:8] for skipped in roster.skipped] == ["Column D", "Column E", "Column F"]
    assert "If it is Morale, rename it" in roster.skipped[0].why


def test_a_heading_gives_the_unit_of_length():
    assert column(read(f"{HEAD},Move (inches)\nA,6,2,5"), "move") == ['5"']
    assert "whole inches" in refusal(f"{HEAD},Move (cm)\nA,6,2,10", LEGIONS)


@pytest.mark.parametrize("heading", ["Ld", "LD.", "Leadership"])
def test_a_leadership_column_is_morale(heading):
    assert column(read(f"{HEAD},{heading}\nOrks,6,+1,5+"), "morale") == [5]


def test_a_type_or_a_base_that_means_something_else_costs_only_a_warning():
    rows = "Name,Type,Stands,CAF,Base,Base cost,Transport\n,Core,,,,,\nA,Troops,6,2,round,90,Rhino\n"
    roster = read(rows + "B,Super-heavy Vehicle (3),1,5,60mm,80,10", IMPERIUS)
    first, second = (IMPERIUS.sheet.read(recruit.groups[0]) for recruit in roster.recruits)
    assert [first[key] for key in ("type", "base", "transport")] == [None] * 3
    assert [second[key] for key in ("type", "base", "transport")] == ["super-heavy", 60, 10]
    assert any("Troops" in warning for warning in roster.warnings)
