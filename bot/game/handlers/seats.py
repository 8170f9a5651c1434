"""Taking, leaving and handing over seats."""

from dataclasses import replace

from bot import limits
from bot.errors import Refusal
from bot.game import absence
from bot.game.actions import HandOver, Join, Leave
from bot.game.events import Event
from bot.game.people import COMPUTERS, Player
from bot.game.ruling import AnyRuling


class Joined(Event, tag="joined"):
    player: Player
    side: int
    former: int | None
    was_neutral: bool

    def outline(self) -> object:
        return self.side


class Left(Event, tag="left"):
    player: Player
    side: int


class HandedOver(Event, tag="handed-over"):
    old: Player
    new: Player
    side: int | None
    """None for the umpire's role."""

    def passes_the_absent(self) -> bool:
        return True

    def outline(self) -> object:
        return self.old.name, self.new.name, self.side


def join(ruling: AnyRuling, action: Join) -> None:
    seats, actor = ruling.game.seats, ruling.actor
    side, former = ruling.game.side(action.side), seats.side_of(actor.id)
    name = ruling.game.side_name(side)
    if former == side:
        raise Refusal(f"You already play for {name}. /board shows the game.")
    if seats.sides[side].level:
        raise Refusal(f"The computer plays {name}. /game computer with the level off frees that seat.")
    if len(seats.sides[side].players) >= limits.PLAYERS:
        raise Refusal(f"There are {limits.PLAYERS} players on {name}, which is the most that a side can have.")
    joined = Joined(actor.player, side, former, seats.is_neutral_umpire(actor.id))
    if side in absence.absent_sides(ruling.game) and former is None and not ruling.may_act(side):
        _need_those_present(ruling, joined)
    elif seats.sides[side].players or _umpire_plays(ruling, side):
        ruling.need_consent(joined, [side])
    unseat(ruling, actor.id)
    seat(ruling, actor.player, side)
    ruling.emit(joined)


def _need_those_present(ruling: AnyRuling, terms: Event) -> None:
    """Whoever offers to play in an absentee's place is accepted by the other sides."""
    if not (present := absence.present_sides(ruling.game)):
        raise Refusal("No side is left to accept you. A member with Manage Channels can seat you.")
    ruling.need_consent(terms, present)


def _umpire_plays(ruling: AnyRuling, side: int) -> bool:
    """An empty seat is free to a newcomer until the first dice. After that, its army is the umpire's to give."""
    newcomer = ruling.actor.id not in ruling.game.seats.ever_seated and not ruling.game.rolled
    return not newcomer and any(unit.side == side for unit in ruling.game.units.values())


def leave(ruling: AnyRuling, action: Leave) -> None:
    side = ruling.game.seats.side_of(ruling.actor.id)
    if side is None:
        raise Refusal("You have no seat in this game. /game join takes one.")
    unseat(ruling, ruling.actor.id)
    ruling.emit(Left(ruling.actor.player, side))


def hand_over(ruling: AnyRuling, action: HandOver) -> None:
    """Pass on a player's seat or, from someone without a seat, the umpire's role."""
    seats, old, new = ruling.game.seats, action.player, action.by
    absent = absence.may_replace(ruling.game, ruling.actor.id, old.id)
    volunteer = absent and ruling.actor.id == new.id and not seats.takes_part(ruling.actor)
    if not (ruling.actor.manager or volunteer):
        ruling.require_part()
    if old.id in COMPUTERS or new.id in COMPUTERS:
        raise Refusal("/game computer gives a seat to the computer, or takes it back.")
    if old.id == new.id:
        raise Refusal("Those are the same person. Name who leaves as player, and who takes over as by.")
    side = seats.side_of(old.id)
    if side is not None and seats.side_of(new.id) is None:
        if seats.is_neutral_umpire(new.id) and not (ruling.actor.manager or ruling.actor.id == new.id):
            raise Refusal(f"A seat would end the neutrality of {new.name}, the umpire, so that is for them to do.")
        if volunteer and not ruling.actor.manager:
            _need_those_present(ruling, HandedOver(old, new, side))
        elif not (ruling.actor.manager or absent):
            ruling.need_consent(HandedOver(old, new, side), [side])
        unseat(ruling, old.id)
        seat(ruling, new, side)
        ruling.emit(HandedOver(old, new, side))
    elif old.id == seats.umpire.id:
        # A neutral umpire may do anything, so no player appoints one alone.
        if not ruling.actor.manager:
            if volunteer or not absent:
                _require_a_say(ruling)
            ruling.need_consent(HandedOver(old, new, None))
        ruling.update(seats=replace(seats, umpire=new))
        ruling.emit(HandedOver(old, new, None))
    elif side is None:
        raise Refusal(f"{old.name} has no seat in this game and is not its umpire. /board shows who plays.")
    else:
        raise Refusal(f"{new.name} already has a seat in this game. They can give it up with /game leave.")


def _require_a_say(ruling: AnyRuling) -> None:
    """With no other side to ask, anyone could join a table that its umpire runs alone, and take it over."""
    seats = ruling.game.seats
    opposed = any(side.players and not ruling.may_act(number) for number, side in enumerate(seats.sides))
    if not opposed and ruling.actor.id != seats.umpire.id:
        raise Refusal(f"Only {seats.umpire.name}, or a member with Manage Channels, can hand over the umpire's role.")


def seat(ruling: AnyRuling, player: Player, side: int) -> None:
    seats = ruling.game.seats
    game, taken = ruling.game, seats.sides[side]
    if player.id in COMPUTERS:
        taken = replace(taken, musters=not game.under_way and (taken.musters or not game.living(side)))
    elif taken.musters:
        taken = replace(taken, musters=False)
    sides = (*seats.sides[:side], replace(taken, players=(*taken.players, player)), *seats.sides[side + 1 :])
    ruling.update(seats=replace(seats, sides=sides, ever_seated=tuple(sorted({*seats.ever_seated, player.id}))))


def unseat(ruling: AnyRuling, user: int) -> None:
    seats, sides = ruling.game.seats, []
    for side in seats.sides:
        leaving = [player for player in side.people if player.id == user]
        if leaving and ruling.game.rolled and ruling.game.rules >= 2 and all(p.id != user for p in side.former):
            side = replace(side, former=(*side.former, *leaving)[: limits.FORMER_PLAYERS])
        sides.append(replace(side, players=tuple(player for player in side.players if player.id != user)))
    ruling.update(seats=replace(seats, sides=tuple(sides)))
