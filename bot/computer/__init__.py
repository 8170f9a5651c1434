"""The computer as a player. It is given a game and nothing else, so it knows only what the channel does."""
