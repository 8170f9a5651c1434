"""Combat HQ, by Jim Bambra. docs/combat-hq.md separates his published rules from our assumptions, marked [A] here."""
