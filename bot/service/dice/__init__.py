"""Rolls with no game, odds, luck and revealing the seed."""
