"""Leagues: joining, pairing, opening a fixture, and reporting a game played elsewhere."""
