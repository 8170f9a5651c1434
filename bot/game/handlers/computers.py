"""The computer's seat, and how far it plays on while no person acts. `bot.computer` chooses what it does."""

from dataclasses import replace
from typing import ClassVar

from bot import limits
from bot.errors import Refusal
from bot.game.actions import Action, Ref
from bot.game.events import Event
from bot.game.handlers import seats
from bot.game.handlers.absences import is_sign_of_life
from bot.game.handlers.undo import Undone
from bot.game.people import LEVELS, Player, computer
from bot.game.ruling import AnyRuling
from bot.game.state import Allowance, AnyGame
from bot.text.words import quoted, series

OFF, USUAL_LEVEL = "off", "hard"


class SeatComputer(Action, tag="seat-computer"):
    undoable: ClassVar[bool] = False
    since: ClassVar[int] = 2
    side: Ref
    level: str = USUAL_LEVEL
    """Or `off`."""


class Continue(Action, tag="continue"):
    undoable: ClassVar[bool] = False
    since: ClassVar[int] = 2


class ComputerSeated(Event, tag="computer-seated"):
    side: int
    level: str
    replaced: tuple[Player, ...]

    def passes_the_absent(self) -> bool:
        return True

    def passes_the_computer(self, side: int) -> bool:
        return True


class ComputerLeft(Event, tag="computer-left"):
    side: int

    def passes_the_absent(self) -> bool:
        return True

    def passes_the_computer(self, side: int) -> bool:
        return True


class Continued(Event, tag="continued"):
    pass


def seat_computer(ruling: AnyRuling, action: SeatComputer) -> None:
    if not ruling.actor.manager:
        ruling.require_part()
    game = ruling.game
    number = game.side(action.side)
    side = game.seats.sides[number]
    if action.level not in (*LEVELS, OFF):
        raise Refusal(f"The level can't be {quoted(action.level)}. It takes {series((*LEVELS, OFF), 'or')}.")
    if side.conceded:
        raise Refusal(f"{side.name} {side.why_out}, and can take no more part in this game.")
    if action.level == (side.level or OFF):
        now = f"already plays {side.name} at that level" if side.level else f"does not play {side.name}"
        raise Refusal(f"The computer {now}. /board shows who plays.")
    event = ComputerLeft(number) if action.level == OFF else ComputerSeated(number, action.level, side.people)
    if not ruling.actor.manager:
        _ask(ruling, event, number)
    favours = side.level is not None or not (side.players or side.former)
    if favours and game.under_way and not game.seats.is_neutral_umpire(ruling.actor.id):
        ruling.update(seats=replace(game.seats, unranked=True))
    for player in side.players:
        seats.unseat(ruling, player.id)
    if action.level != OFF:
        seats.seat(ruling, computer(number, action.level), number)
    ruling.update(decisions=tuple(ruling.timed(d) if d.side == number and not d.people else d for d in game.decisions))
    ruling.emit(event)


def _ask(ruling: AnyRuling, event: Event, number: int) -> None:
    """A side's people agree to giving it up, as does an umpire who has fought with it.

    Once play has begun, the others have a say in another level, and in losing `confirm`.
    """
    game, side = ruling.game, ruling.game.seats.sides[number]
    if game.under_way and (side.level or game.settings.confirm):
        ruling.need_consent(event, game.contenders)
    elif side.people or (game.rolled and game.living(number)):
        ruling.need_consent(event, [number])


def carry_on(ruling: AnyRuling, action: Continue) -> None:
    if ruling.actor.id not in ruling.game.seats.ever_seated:
        ruling.require_seat()
    if not ruling.game.resting:
        raise Refusal("The computer is not waiting for that. /board shows whose go it is.")
    ruling.emit(Continued())


def keep_up(ruling: AnyRuling, before: AnyGame, action: Action) -> None:
    """After every action. `confirm` stays off, since the computer would refuse every shot that it was asked about."""
    game = ruling.game
    if game.seats.computers:
        settings = replace(game.settings, confirm=False) if game.settings.confirm else game.settings
        ruling.update(settings=settings, allowance=_allowance(ruling, before, action))
    elif game.allowance:
        ruling.update(allowance=None)


def _allowance(ruling: AnyRuling, before: AnyGame, action: Action) -> Allowance:
    """A person's step buys the rest of its turn and one whole turn more. With only onlookers, a press buys one.

    A turn that began and ended within one step does not count, since nobody could play in it.
    """
    game, old = ruling.game, before.allowance
    lost = max(0, game.turn - before.turn - 1)
    undone = any(isinstance(event, Undone) for event in ruling.events)
    if old and not undone and not is_sign_of_life(ruling, action):
        return replace(old, last_turn=old.last_turn + lost) if lost else old
    watching = set(game.contenders) <= set(game.seats.computers)
    one_turn = watching or (isinstance(action, Continue) and not (old and old.undone))
    plays_on = ruling.author is not None or isinstance(action, Continue | SeatComputer)
    return Allowance(
        game.turn if one_turn else min(before.turn, game.turn) + 1 + lost,
        game.seq + limits.UNATTENDED_STEPS,
        undone or bool(old and old.undone and not plays_on),
    )
