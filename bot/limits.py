"""How large things may be. Past one of these, a command is refused with the figure."""

UNITS = 300
STANDS = 2000
SIDES = 8
PLAYERS = 20
FORMER_PLAYERS = 100
STANDS_IN_UNIT = 100
WOUNDS = 20
DICE_IN_STAT = 40
MODIFIER = 50
NAME = 60
LABEL = 200
NOTE = 1000
MARKERS_ON_UNIT = 12
MARKER_COUNT = 99
OPEN_REQUESTS = 5
ROUNDS_BY_ORDERS = 10
TURNS = 99
WEAPONS = 12
TRAITS = 12
SHORTEST_WAIT, LONGEST_WAIT = 5, 365 * 86400
"""Seconds until a reminder or a deadline."""
