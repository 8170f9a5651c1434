"""Imperius Dominatus, by Peter Ramos. docs/imperius.md separates the source from our assumptions, marked [A] here."""
