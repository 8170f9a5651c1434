"""Saved armies, and bringing units into a game."""
