"""Legions Imperialis close combat. docs/legions.md separates the rules from our assumptions, marked [A] here."""
