"""Leagues: who has entered, who plays whom, what counts, and the table."""
