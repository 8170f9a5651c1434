"""Choosing a move from the offers, in any rule system, so that a game gets to its end."""

from bot.game.decisions import GO
from bot.game.offers.base import Choice
from bot.game.offers.listing import Prospects
from bot.game.people import Actor
from bot.rules import SYSTEMS

_ORDERS = ("group", "assault", "fire", "rally", "move", "disembark", "overwatch")
_NEVER = ("refuse", "call-off", "amend", "insist", "lengthen", "unseal")
_PASSES = ("done", "pass")


def next_move(game, chance):
    """A player and an action that the referee takes from them."""
    moves = []
    for side in game.contenders:
        player = game.seats.answering_for(side)[0]
        can = Prospects(SYSTEMS[game.system], game, Actor(player.id, player.name))
        moves += [(rank, can, offer) for offer in can.offers(side) if (rank := _rank(offer)) is not None]
    chance.shuffle(moves)
    for _, can, offer in sorted(moves, key=lambda move: move[0]):
        if (action := filled(can, offer, chance)) and can.accepts(action):
            return can.actor, action
    raise RuntimeError(f"no move is on offer: {game.decisions}")


def _rank(offer):
    """The lowest comes first, and None never."""
    if isinstance(offer, Choice):
        if offer.option.key in _NEVER:
            return None
        return 4 if offer.decision.kind == GO or offer.option.key in _PASSES else 1
    if offer.name in _ORDERS:
        return 2 if offer.side == offer.game.go else 3
    if offer.name == "end-game":
        return 0 if offer.is_suggested() else None
    if offer.name == "end-turn":
        return 3 if offer.is_suggested() else 5
    return None


def filled(can, offer, chance):
    """Picks what must be picked, and every unit or target that may be but a support. All else stays as usual."""
    answers = {}
    while True:
        found = can.fill(offer, answers)
        to_pick = (ask for ask in found.asks if ask.answer is None or (ask.kind == "unit" and ask.row))
        if (ask := next((ask for ask in to_pick if ask.key not in answers), None)) is None:
            return found.action
        choices = [choice for choice in ask.choices if choice]
        if ask.whereabouts:
            aims = zip(ask.choices, ask.whereabouts.suggestions, strict=True)
            choices = [choice for choice, place in aims if place.aim in ("objective", "enemy")]
        if not choices:
            return None
        answers[ask.key] = chance.choice(choices)
