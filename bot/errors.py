"""The one error that players are meant to see."""


class Refusal(Exception):
    """Something a player asked for cannot be done. The message is plain text naming the cause and the way out."""
