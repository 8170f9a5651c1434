import re
from pathlib import Path

from bot.dice.notation import parse

GUIDE = Path(__file__).parents[3] / "docs" / "roll.md"


def test_every_example_in_the_guides_table_can_be_rolled():
    table = GUIDE.read_text(encoding="utf-8").split("## Notation")[1].split("##")[0]
    examples = [text for cell in re.findall(r"^\| (`.*?) \|", table, re.M) for text in re.findall("`(.*?)`", cell)]
    assert len(examples) > 30
    assert [parse(text).label for text in examples if parse(text).label] == ["perception", "charge", "1st Platoon"]
