"""The game that a channel holds, or the refusal for a channel that holds none."""

from typing import NamedTuple

from bot.cards.base.ids import WAYS_IN
from bot.cards.base.notices import Redirect
from bot.dice.stream import Given
from bot.errors import Refusal
from bot.game.decisions import STALE
from bot.game.people import Actor
from bot.game.referee import begin
from bot.game.ruling import AnyRuling, Call
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.rules import SYSTEMS
from bot.service.channels.cache import ChannelState


class Playing(NamedTuple):
    id: int
    system: AnySystem
    game: AnyGame

    def ruling(self, actor: Actor) -> AnyRuling:
        """For asking what `actor` may do. It has no dice, and nothing done on it is kept."""
        return begin(self.system, self.game, Call(actor), Given())


def playing(here: ChannelState, game_id: int | None = None, *, or_over: bool = False) -> Playing:
    """The channel's game. A button passes the `game_id` that it was made for."""
    if game_id is not None and (game_id != here.game_id or not (or_over or here.in_play)):
        raise Refusal(STALE) if here.in_play else Redirect("That game is over. Begin another?", *WAYS_IN)
    if here.game is None or here.game_id is None or not (or_over or here.in_play):
        raise Redirect("There is no game in this channel. Begin one with /game start, or with a button.", *WAYS_IN)
    return Playing(here.game_id, SYSTEMS[here.game.system], here.game)
