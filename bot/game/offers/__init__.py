"""The offers that rule systems share, and the list of all that a player can do now."""
