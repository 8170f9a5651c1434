"""Getting cards and boards to Discord, whatever fails on the way."""
