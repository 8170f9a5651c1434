"""Exports, reveals and imports, of any size."""
