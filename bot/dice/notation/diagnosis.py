"""Names the likely cause when the grammar stops, from the folded text on each side of the place."""

import re

from bot.dice.notation.errors import NotationError
from bot.dice.notation.grammar import DIE, LETTER, REROLL, ROUNDING
from bot.dice.notation.keyboard import UNREADABLE

_TARGET = r"\d+ *\+(?! *\d+(?! *\+))"
_SPOKEN_TARGET = r"(?:\d+ *\+ *(?:$|[^\d ])|\d+'?s\b|[<>=≥≤] *\d)"
_ONE_STEP = "Write the target as a number and a +, straight after the dice. A label comes last."
_WHOLE_NUMBERS = "Use whole numbers, without commas. Only to multiply or divide can a number have one or two decimals."
_STEPS = ("Join the targets with “then”, or name each: hit, wound, save.", "12d6 hit 3+ wound 4+ save 5+")

# The first row that matches is the answer. A pattern sees the text with a line break at the place.
_CAUSES = (
    (r"^ *\n$", "There are no dice to roll.", "2d6+3"),
    (rf"\n\D*{UNREADABLE}", "That holds a character that is neither dice notation nor part of a word.", "2d6+3"),
    (rf"\n\d+ *\+ *{_TARGET}|\d *\+ *\n[,;/] *{_TARGET}", *_STEPS),
    (rf"\d *\n[,:;] *{_TARGET}", "Leave out the punctuation. A target needs only a space before it.", "10d6 4+"),
    (r"(?:total|sum) *\n", "Write the number that the total needs as 7+ or <=7.", "2d6 total 7+"),
    (r"\n(?:total|sum)\b", "“total” goes once, after one whole roll.", "2d6+1 total 7+"),
    (rf"{ROUNDING}\)? *\n|\n{ROUNDING}", "“round up” goes last, and covers every division.", "d6/2+1 round up"),
    (r"\n→", "What follows the arrow is not how this roll is read. Leave it out.", "2d6+3"),
    (r"\n *rr *[<>=]*\d", "Write rr as reroll or ro. A die is re-rolled once at most.", "10d6 4+ reroll 1s"),
    (
        rf"\d.* \n(?:morale|leadership|ld|test|check)\b\D*{_SPOKEN_TARGET}",
        "To test a total, write “total” before the target. A label comes last.",
        "2d6 total 7+ morale",
    ),
    (
        rf"\d *\+.* \n(?:wound|sav)ing\D*{_SPOKEN_TARGET}",
        "Write each step as hit, wound or save, then a number and a +.",
        _STEPS[1],
    ),
    (rf"\d\D* \n(?:(?!{REROLL}){LETTER}[^\d+-]*{_SPOKEN_TARGET}|\d+'?s\b)", _ONE_STEP, "10d6 3+ bolters"),
    (r"\d\n[.,]\d|\.\d+ *\n|\n\d*\.\d", _WHOLE_NUMBERS, "2d6*1.5"),
    (r"\S *\n[.,:;?](?: |$)", "Leave out the punctuation. A label needs only a space before it.", "1d20+4 spot"),
    (r"d\d+ *\+ *\n$", "Nothing follows the +. Add a number, or put a space before a target: 5D 4+.", "2d6+3"),
    (
        rf"(?:{REROLL}|\dro| ro) *\n|\n *r+(?: *[<>=]*\d|$)",
        "Say what to re-roll: a face, or fails.",
        "10d6 3+ reroll 1s",
    ),
    (r"(?:vs\.?|versus) *\n", "“vs” needs a roll on each side.", "2d10+3 vs 2d10+1"),
    (r"(?:then|hit|wound|save)s?(?: *on)? *\n", "Each step needs a target number.", "12d6 hit 3+ wound 4+ save 5+"),
    (r"[<>=≥≤] *\n|\n(?:cs *)?[<>=]", "Write a target as 4+, >=4, <=2 or =6.", "10d6 4+"),
    (r"(?:[=≥≤t] *\d+|[\w!%] +\d+ *\+) *\n[-+*x/]", "A modifier goes before the target.", "10d6+1 4+"),
    (r"(?:[-+*/(]|[\d ]x) *\n", "A number or dice must come next.", "2d6+3"),
    (r"\n\d+ *\+ *[-\d(d]", "A target is written last, with no number, die or bracket after its +.", "2d6+1 4+"),
    (r"scatter *\n|\nscatter", "Scatter is rolled on its own.", "scatter"),
    (r"\n(?:vs|versus)", "“vs” goes once, between two whole rolls.", "2d10+3 vs 2d10+1"),
    (r"\d\nd\d", "Dice are dropped with dl (lowest) or dh (highest), and added with +.", "4d6dl1"),
    (rf"\S *\n(?:[\d(]|{DIE})", "Something is missing before this: a sign, or the + of a target.", "10d6+1 4+"),
    (r"\n\)", "That bracket was never opened.", "(2d6+1)*2"),
    (r"\([^)]*\n\D*$|\(.*\n$", "A bracket is still open.", "(2d6+1)*2"),
    (r" \n(?:keep|drop)\b.*\d", "Say which to keep or drop: highest or lowest.", "4d6 drop lowest"),
    (
        rf"\d.* \n{LETTER}.*\d",
        "A label comes last and has no digits, except as in 1st. The label option takes any text.",
        "1d20+4 spot",
    ),
    (rf"\d\S*\n{LETTER}", "That isn't dice notation. A label needs a space before it.", "1d20+4 spot"),
    (r"^ *\n", "A roll starts with dice or a number.", "2d6+3"),
)


def diagnose(text: str, at: int) -> NotationError:
    at = _start_of_word(text, at)
    marked = f"{text[:at]}\n{text[at:]}"
    for pattern, reason, example in _CAUSES:
        if re.search(pattern, marked):
            return NotationError(reason, example, at)
    return NotationError("That isn't dice notation.", "2d6+3", at)


def _start_of_word(text: str, at: int) -> int:
    """The lexer takes the d of "damage" for a die and stops after it. The player is shown the whole word."""
    if text[at : at + 1].isalpha():
        while at and text[at - 1].isalpha():
            at -= 1
    return at
