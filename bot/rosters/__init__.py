"""From the army lists that players bring to units."""
