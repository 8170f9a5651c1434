"""Events and state as cards: plain data, always inside Discord's limits."""
