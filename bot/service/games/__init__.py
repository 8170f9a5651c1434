"""A game from its start to its export."""
