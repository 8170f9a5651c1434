"""The grammar, over folded text. Spaces may stand between any two tokens."""

LETTER = r"[^\W\d_]"
_WORD_ENDS = rf"(?!['-]?{LETTER})"
DIE = rf"d(?:cm|mm|in|inch|inches|x|vs|k[hl]?|d[hl]|ro)?(?!'?{LETTER}|-{LETTER}{{2}})"
REROLL = r"re[- ]?roll(?:ing|s)?"
_ORDINAL = rf"\d++(?:st|nd|rd|th){_WORD_ENDS}"

# The + of "4+" makes a target only when there is nothing after it to add.
_OR_MORE = rf" *\+(?![ -]*(?!{_ORDINAL})(?:[\d(]|{DIE}))"
# Sides, or how many to keep: the next number, unless it is a target after a space.
_SIZE = rf"(?:\d+| +(?!{_ORDINAL})\d++(?!{_OR_MORE}))"
# In "+4 damage" the 4 is not a count of dice.
_COUNT = rf"(?:\d++(?: ++(?={DIE}|wh{_WORD_ENDS}))?)"
_NOTATION_WORD = rf"(?:vs|versus|then|{REROLL}|ro|wh|xd?|k[hl]?|d[hl]?|dcm|cm|mm|inch|inches){_WORD_ENDS}|in *$"
_DICE_IN_WORDS = rf"(?:(?:\d++ *|(?<=\))|(?<=\) ))dice|1 *die){_WORD_ENDS}"

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
DROP = "discard|drop|remov|ignor"
LOW = "lowe(?:st|r)|worst|smallest"
_END = f"(?:highe(?:st|r)|best|biggest|largest|{LOW}){_WORD_ENDS}"
_HOW_MANY = f"(?:{'|'.join(NUMBER_WORDS)}){_WORD_ENDS}"
KEEP_IN_WORDS = (
    rf"(?:pick|keep|tak|choos|us|{DROP})(?:e|p?ing)? +(?:the +)?(?:(?:\d+|{_HOW_MANY}) +)?{_END}"
    rf"(?:{_SIZE}| +{_HOW_MANY})?|(?:high|low)est(?: +(?:die|roll))?$"
)
ROUNDING = rf"round(?:ed|ing|s)?[ -]*(?:up|down){_WORD_ENDS}"


def _aside(words: str) -> str:
    """Words that may follow a comma, or stand in brackets."""
    return rf"(?:, *)?(?:{words})|\((?:{words})\)"


_RULE_IN_WORDS = _aside(f"{KEEP_IN_WORDS}|{ROUNDING}")
_LABEL_STARTS = rf"""(?!{_NOTATION_WORD})(?:{_ORDINAL}|[^-+*\/^()<>=≥≤!%"' \d\ufffd]|["'(](?={LETTER}))"""
# A ! that stands apart from the dice and before words is the comment mark of other dice bots.
_LABEL = rf"(?<= )(?:! *|(?!{_RULE_IN_WORDS}|{_DICE_IN_WORDS})){_LABEL_STARTS}(?:[^\d\ufffd]|\b{_ORDINAL})*+$"

# These are spliced in, not made rules: each rule that a plain term climbs through costs as much as a token.
_OPERAND = "(operand | CONSTANT)"
_PRODUCT = f"({_OPERAND} | product)"
_SUM = f"({_PRODUCT} | sum)"
_SIDE = f"({_SUM} | clauses)"

GRAMMAR = rf"""
start: REPEAT? ({_SIDE} | opposed | total | scatter) ROUNDING? LABEL?
opposed: {_SIDE} _VS {_SIDE}
total: {_SIDE} TOTAL target
scatter: _SCATTER

// An option straight after a die belongs to that die. After a constant or a target, it is a clause.
// There are three kinds of option, and a die takes one of each.
clauses: {_SUM} clause+
?clause: option
    | target
    | STEP target                         -> step
target: OR_MORE                           -> or_more
    | COMPARISON (NUMBER | OR_MORE)       -> comparison

sum: {_SUM} ADD {_PRODUCT}                -> arithmetic
product: {_PRODUCT} MULTIPLY {_OPERAND}   -> arithmetic
    | {_PRODUCT} MULTIPLY DECIMAL         -> by_decimal
    | DECIMAL MULTIPLY {_OPERAND}         -> decimal_times
?operand: DICE option~0..3                -> pool
    | "(" {_SIDE} ")" DICE option~0..3    -> rolled_pool
    | {_OPERAND} UNIT                     -> length
    | MINUS {_OPERAND}                    -> negative
    | "(" {_SIDE} ")"

option: EXPLODE                           -> explode
    | EXPLODE_ON                          -> explode_on
    | KEEP                                -> keep
    | KEEP_IN_WORDS                       -> keep_in_words
    | REROLL [UP_TO] FACE _PLURAL?        -> reroll_face
    | REROLL _ONES                        -> reroll_ones
    | REROLL _FAILS                       -> reroll_fails

LABEL.9: /{_LABEL}/
KEEP_IN_WORDS.6: /{_aside(KEEP_IN_WORDS + f"|keep{_SIZE}")}/
ROUNDING.6: /{_aside(ROUNDING)}/
REPEAT.5: /\d++ *x/
KEEP.5: /(?:k[hl]?|d[hl]){_SIZE}?/
DICE.4: /{_DICE_IN_WORDS}|{_COUNT}?(?:d(?![hl])(?: *%|{_SIZE})?|wh)/
FACE.4: /(?<! )\d+|\d++(?!{_OR_MORE})/
OR_MORE.3: /\d++{_OR_MORE}/
DECIMAL.2: /\d*+\.\d\d?+(?!\d)/
NUMBER: /\d+/
CONSTANT: /\d++/

EXPLODE: "!"
EXPLODE_ON: /i?e\d+/
TOTAL: /(?:, *)?(?:total|sum)/
REROLL: /(?:, *)?{REROLL}|ro/
UP_TO: /< *=|≤/
_PLURAL.2: /(?<=\d)'?s(?!ave)/
_ONES: "ones"
_FAILS: /fail(?:ures|ed|s)?|misses/

STEP.2: /(?:, *)?(?:(?:then *)?(?:to *)?(?:hit|wound|save)s?(?: *on)?|then)/
COMPARISON: /(?:cs *)?(?:[<>] *=|= *[<>]|[≥≤]|==?)|tl?(?= *\d)/

ADD: /[-+]/
MINUS: /-(?! *-)/
MULTIPLY: /[*x\/]/
UNIT: /"|''|cm|mm|in(?:ch(?:es)?)?/
_VS: /versus|vs\.?/
_SCATTER: "scatter"

%ignore " "
"""
