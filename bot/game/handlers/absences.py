"""Players who do not answer: counting their silence, the warning, a claim on the game, and being away by agreement."""

from dataclasses import replace
from typing import ClassVar

from bot.errors import Refusal
from bot.game import absence
from bot.game.actions import Action, Expire
from bot.game.decisions import GO, REQUEST, STALE
from bot.game.events import Event
from bot.game.handlers import requests, stand_ins
from bot.game.handlers.setup import finish
from bot.game.people import COMPUTERS, Player, people_among
from bot.game.ruling import AnyRuling
from bot.game.state import AnyGame, Defeat, Ending, Silence, TimeOff
from bot.game.waits import waited_for
from bot.text.words import series

_LAST_DATE = 2**33


class CheckSilence(Action, tag="check-silence"):
    """A silence has lasted long enough for its warning, or to be an absence."""

    undoable: ClassVar[bool] = False
    since: ClassVar[int] = 2
    undelivered: tuple[int, ...] = ()
    """The steps whose warning never reached the channel."""


class StillHere(Action, tag="still-here"):
    undoable: ClassVar[bool] = False
    since: ClassVar[int] = 2


class Away(Action, tag="away"):
    undoable: ClassVar[bool] = False
    since: ClassVar[int] = 2
    until: float | None
    """None for a player who is back early."""


class ClaimGame(Action, tag="claim-game"):
    """Every absent side forfeits."""

    undoable: ClassVar[bool] = False
    since: ClassVar[int] = 2


class Warned(Event, tag="warned"):
    players: tuple[Player, ...]
    absent_at: float


class WarningLost(Event, tag="warning-lost"):
    players: tuple[Player, ...]


class CountBegun(Event, tag="count-begun"):
    """A claim on players whose silence was not being counted: under rules 1, or after a warning was lost."""

    players: tuple[Player, ...]
    absent_at: float


class FoundAbsent(Event, tag="found-absent"):
    players: tuple[Player, ...]


class Present(Event, tag="present"):
    player: Player
    was_away: bool = False


class WentAway(Event, tag="went-away"):
    holds_clocks: ClassVar[bool] = True
    player: Player
    until: float

    def passes_the_absent(self) -> bool:
        return True

    def passes_the_computer(self, side: int) -> bool:
        return True


class Forfeited(Event, tag="forfeited"):
    """In a game that the other sides play on."""

    sides: tuple[int, ...]
    playing: tuple[int, ...]


def is_sign_of_life(ruling: AnyRuling, action: Action) -> bool:
    """Whether a step shows that its actor is there. This alone ends a silence, or a game's pause."""
    actor = ruling.call.actor
    return not (isinstance(action, Expire | CheckSilence) or actor.by_plan or actor.id in COMPUTERS)


def count_silences(ruling: AnyRuling, action: Action) -> None:
    """After every action. A silence lasts while its player is waited for, and goes on once a deadline has passed."""
    game, now = ruling.game, ruling.call.at
    if game.rules < 2:
        return
    people, awaited = _people(game), _awaited(game)
    lost = {player.id for event in ruling.events if isinstance(event, WarningLost) for player in event.players}
    running = _after_hearing(game, ruling.call.actor.id) if is_sign_of_life(ruling, action) else game.silences
    late = [e.side for e in ruling.events if isinstance(e, stand_ins.StoodIn) and e.cause == "deadline"]
    missed = {player.id for side in late for player in game.seats.answering_for(side)}
    running = tuple(replace(each, missed=True) if each.player.id in missed else each for each in running)
    silences = {each.player.id: each for each in running if each.missed or each.absent or each.player.id in awaited}
    silences |= {u: Silence(people[u], now) for u in awaited if u in people and u not in silences and u not in lost}
    ruling.update(
        silences=tuple(_held(game, each) for user, each in silences.items() if user in people and len(people) > 1),
        away=tuple(each for each in game.away if each.until > now and each.player.id in people),
    )


def _people(game: AnyGame) -> dict[int, Player]:
    """Those whom the game could wait for."""
    answering = [player for side in game.contenders for player in game.seats.answering_for(side)]
    answering += [player for decision in game.decisions if decision.people for player in game.answering(decision)]
    return {player.id: player for player in people_among(answering)}


def _awaited(game: AnyGame) -> list[int]:
    """A side with a request open is itself waiting, though it may have the go. Nobody waits for the last army's go."""
    asking = {side for each in requests.proposals(game) for side in _sides_of(game, each.by.id)}
    owed = (decision for decision in game.decisions if decision.kind == REQUEST or decision.side not in asking)
    return [user for user, decision in waited_for(game, owed) if decision.kind != GO or len(game.in_action) > 1]


def _after_hearing(game: AnyGame, user: int) -> tuple[Silence, ...]:
    """A player speaks for their teammates, unless each must answer in person."""
    in_person = {each for decision in game.decisions for each in decision.people}
    team = {player.id for side in _sides_of(game, user) for player in game.seats.answering_for(side)}
    heard = {user, *(team - in_person)}
    others = tuple(each for each in game.silences if each.player.id not in heard)
    if absence.is_absent(game, user):  # The first one back to a deserted game can't claim it before a new warning.
        return tuple(replace(each, warned=None, absent=False) if each.absent else each for each in others)
    return others


def _held(game: AnyGame, silence: Silence) -> Silence:
    back = max((absence.away_until(game, side) for side in _sides_of(game, silence.player.id)), default=0)
    return Silence(silence.player, back) if back > silence.since else silence


def _sides_of(game: AnyGame, user: int) -> list[int]:
    return [side for side in game.contenders if any(player.id == user for player in game.seats.answering_for(side))]


def check_silence(perform: stand_ins.Perform, ruling: AnyRuling, action: CheckSilence) -> None:
    game, now = ruling.game, ruling.call.at
    due = [each for each in game.silences if (time := absence.next_stage(each)) is not None and time <= now]
    if not due:
        raise Refusal(STALE)

    def advanced(silence: Silence) -> Silence:
        if silence.warned is None:
            return replace(silence, warned=now, warning=game.seq)
        return replace(silence, absent=True)

    lost = [each for each in due if each.warned is not None and each.warning in action.undelivered]
    due = [each for each in due if each not in lost]
    ruling.update(silences=tuple(advanced(each) if each in due else each for each in game.silences if each not in lost))
    if lost:
        ruling.emit(WarningLost(tuple(each.player for each in lost)))
    if warned := tuple(each.player for each in due if each.warned is None):
        ruling.emit(Warned(warned, now + absence.NOTICE))
    if gone := tuple(each.player for each in due if each.warned is not None):
        ruling.emit(FoundAbsent(gone))
        stand_ins.agree_for_the_absent(perform, ruling)


def still_here(ruling: AnyRuling, action: StillHere) -> None:
    seats, user = ruling.game.seats, ruling.actor.id
    if not absence.silence_of(ruling.game, user):
        if user in seats.ever_seated and seats.side_of(user) is None:
            freeing = " If the computer has it, /game computer with the level off frees it." if seats.computers else ""
            raise Refusal(f"You no longer have a seat in this game. /game join asks for it back.{freeing}")
        raise Refusal("This game is not waiting to hear from you. /board shows whom it waits for.")
    ruling.emit(Present(ruling.actor.player))


def away(ruling: AnyRuling, action: Away) -> None:
    ruling.require_part()
    game, player = ruling.game, ruling.actor.player
    if not _sides_of(game, player.id):
        raise Refusal("You play no side in this game, so you have no clock to hold.")
    others = tuple(each for each in game.away if each.player.id != player.id)
    if action.until is None:
        if others == game.away:
            raise Refusal("You are not marked as away. To say that you will be, give /game away a date.")
        ruling.update(away=others)
        ruling.emit(Present(player, was_away=True))
        return
    if not ruling.call.at < action.until < _LAST_DATE:
        raise Refusal("That date has passed. /game away takes a new one.")
    went = WentAway(player, action.until)
    asked = (requests.terms_of(each) for each in requests.proposals(game) if each.by.id == player.id)
    if any(isinstance(each, WentAway) and each != went for each in asked):
        raise Refusal("You have already asked to be away. Take that back in /play before you ask for another date.")
    ruling.need_consent(went)
    ruling.update(away=(*others, TimeOff(player, action.until)))
    ruling.emit(went)


def forfeiting(ruling: AnyRuling) -> list[int]:
    """The sides that the actor's claim would put out of the game. With none, it only starts a count."""
    ruling.require_part()
    game = ruling.game
    if absence.is_absent(game, ruling.actor.id):
        raise Refusal("You have been absent yourself. Press I'm here on /board, and I warn the others afresh.")
    if not absence.may_go_on(game, ruling.actor.id):
        raise Refusal("Your side has no unit left, so it can't claim the game. /game end closes it.")
    gone = absence.absent_sides(game)
    if not gone and not _uncounted(ruling):
        raise Refusal(
            "No side is absent. That takes 72 hours of silence from a player who is waited for, and a warning "
            "from me. /game away shows who is silent."
        )
    if not absence.present_sides(game):
        raise Refusal("No side is left that could claim the game. /game end closes it.")
    owing = {decision.side for _, decision in waited_for(game, game.decisions)}
    if gone and owing and not owing & set(gone) and set(gone) <= set(game.in_action):
        raise Refusal(f"The game now waits for {series(map(game.side_name, sorted(owing)))}. Play on, and then claim.")
    return gone


def _uncounted(ruling: AnyRuling) -> tuple[Player, ...]:
    game, awaited = ruling.game, _awaited(ruling.game)
    others = (player for user, player in _people(game).items() if user in awaited and user != ruling.actor.id)
    return tuple(player for player in others if not absence.silence_of(game, player.id))


def claim(ruling: AnyRuling, action: ClaimGame) -> None:
    gone, seats = forfeiting(ruling), ruling.game.seats
    if not gone:
        ruling.emit(CountBegun(_uncounted(ruling), ruling.call.at + absence.ABSENT_AFTER))
        return
    left = tuple(side for side in ruling.game.contenders if side not in gone)
    sides = tuple(
        replace(each, conceded=True, forfeited=True) if number in gone else each
        for number, each in enumerate(seats.sides)
    )
    ruling.update(seats=replace(seats, sides=sides))
    if len(left) == 1:
        finish(ruling, Ending(left[0], defeats=tuple(Defeat(side, "absent") for side in gone)))
    else:
        ruling.emit(Forfeited(tuple(gone), left))
