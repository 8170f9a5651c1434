"""The grammar, over folded text. Spaces may stand between any two tokens."""

LETTER = r"[^\W\d_]"
_WORD_ENDS = rf"(?!['-]?{LETTER})"
DIE = rf"d(?:cm|mm|in|inch|inches|x|vs|k[hl]?|d[hl]|ro)?(?!'?{LETTER}|-{LETTER}{{2}})"
REROLL = r"re[- ]?roll(?:ing|s)?"

# The + of "4+" makes a target only when there is nothing after it to add.
_OR_MORE = rf" *\+(?![ -]*(?:[\d(]|{DIE}))"
# Sides, or how many to keep: the next number, unless it is a target after a space.
_SIZE = rf"(?:\d+| +\d++(?!{_OR_MORE}))"
# In "+4 damage" the 4 is not a count of dice.
_COUNT = rf"(?:\d++(?: ++(?={DIE}|wh{_WORD_ENDS}))?)"
_NOTATION_WORD = rf"(?:vs|versus|then|{REROLL}|ro|wh|xd?|k[hl]?|d[hl]?|dcm|cm|mm|inch|inches){_WORD_ENDS}|in *$"
_LABEL_STARTS = rf"""(?!{_NOTATION_WORD})(?:[^-+*\/^()<>=≥≤!%"' \d\ufffd]|["'(](?={LETTER}))"""

# These are spliced in, not made rules: each rule that a plain term climbs through costs as much as a token.
_OPERAND = "(operand | CONSTANT)"
_PRODUCT = f"({_OPERAND} | product)"
_SUM = f"({_PRODUCT} | sum)"
_SIDE = f"({_SUM} | clauses)"

GRAMMAR = rf"""
start: REPEAT? ({_SIDE} | opposed | scatter) LABEL?
opposed: {_SIDE} _VS {_SIDE}
scatter: _SCATTER

// An option straight after a die belongs to that die. After a constant or a target, it is a clause.
clauses: {_SUM} clause+
?clause: option
     | [STEP] OR_MORE                     -> or_more
     | [STEP] COMPARISON NUMBER           -> comparison
     | [STEP] COMPARISON OR_MORE          -> comparison

sum: {_SUM} ADD {_PRODUCT}                -> arithmetic
product: {_PRODUCT} MULTIPLY {_OPERAND}   -> arithmetic
?operand: DICE option*                    -> pool
    | {_OPERAND} UNIT                     -> length
    | MINUS {_OPERAND}                    -> negative
    | "(" {_SIDE} ")"

option: EXPLODE                           -> explode
    | KEEP                                -> keep
    | REROLL [UP_TO] FACE _PLURAL?        -> reroll_face
    | REROLL _ONES                        -> reroll_ones
    | REROLL _FAILS                       -> reroll_fails

LABEL.9: /(?<= ){_LABEL_STARTS}[^\d\ufffd]*+$/
REPEAT.5: /\d++ *x/
KEEP.5: /(?:k[hl]?|d[hl]){_SIZE}?/
DICE.4: /{_COUNT}?(?:d(?![hl])(?: *%|{_SIZE})?|wh)/
FACE.4: /(?<! )\d+|\d++(?!{_OR_MORE})/
OR_MORE.3: /\d++{_OR_MORE}/
NUMBER: /\d+/
CONSTANT: /\d++/

EXPLODE: "!"
REROLL: /(?:, *)?{REROLL}|ro/
UP_TO: /< *=|≤/
_PLURAL.2: /(?<=\d)'?s(?!ave)/
_ONES: "ones"
_FAILS: /fail(?:ures|ed|s)?|misses/

STEP.2: /(?:, *)?(?:(?:then *)?(?:to *)?(?:hit|wound|save)s?(?: *on)?|then)/
COMPARISON: /(?:cs *)?(?:[<>] *=|= *[<>]|[≥≤])|t(?= *\d)/

ADD: /[-+]/
MINUS: /-(?! *-)/
MULTIPLY: /[*x\/]/
UNIT: /"|''|cm|mm|in(?:ch(?:es)?)?/
_VS: /versus|vs\.?/
_SCATTER: "scatter"

%ignore " "
"""
