"""Umpire: a Discord bot that referees miniature wargames. Nothing in this package is a public Python interface."""
