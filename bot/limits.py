"""How large things may be. Past one of these, a command is refused with the figure."""

UNITS = 300
STANDS = 2000
SIDES = 8
PLAYERS = 20
FORMER_PLAYERS = 100
STANDS_IN_UNIT = 100
WOUNDS = 20
DICE_IN_STAT = 40
DICE_IN_VOLLEY = 400
MODIFIER = 50
HOUSE_MODIFIERS = 15
NAME = 60
LABEL = 200
NOTE = 1000
MARKERS_ON_UNIT = 12
MARKER_COUNT = 99
OPEN_REQUESTS = 5
ROUNDS_BY_ORDERS = 10
PLANNED_ORDERS = 25
"""As many as one menu holds."""
STEPS_AT_ONCE = 200
"""Of plans or of the computer, on one card. Two full plans take less than half as many."""
UNATTENDED_STEPS = 1000
"""After so many with no person acting the computer rests, even if the turn is not over."""
TURNS = 99
OBJECTIVES = 12
VICTORY_POINTS = 100
REPLACEMENT_POINTS = 100_000
WEAPONS = 12
TRAITS = 12
BRIEFING = 1200
SCENARIOS, SCENARIOS_EACH = 100, 25
"""Saved in one server, and by one member of it."""
SCENARIO_BYTES = 512 * 1024
LEAGUE_PLAYERS = 64
REPORTS = 500
SHORTEST_WAIT, LONGEST_WAIT = 5, 365 * 86400
"""Seconds until a reminder or a deadline."""
