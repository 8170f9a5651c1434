"""The cards of a game."""
