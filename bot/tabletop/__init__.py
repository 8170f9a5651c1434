"""The map: its geometry, which rules, and a planner, which only proposes. docs/map.md has the rules in words.

Every length is a whole number of micrometres. x runs east and y south, from the north-west corner.
"""
