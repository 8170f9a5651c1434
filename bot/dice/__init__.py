"""Dice: the provable stream, and the notation of /roll."""
