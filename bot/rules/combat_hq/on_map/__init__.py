"""Combat HQ on a map, where the bot moves the units and the table gives the facts."""
