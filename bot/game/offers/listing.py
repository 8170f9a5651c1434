"""The one list of what can be done now."""

from collections.abc import Iterator
from functools import cached_property

from bot.game.actions import Action
from bot.game.decisions import REQUEST
from bot.game.handlers.sequels import awaited_import
from bot.game.offer import Answers, Filled, Offer
from bot.game.offers import armies, turn, weapons
from bot.game.offers.armies import Library
from bot.game.offers.base import Choice
from bot.game.offers.computers import ComputerOffer, ContinueOffer
from bot.game.offers.lessons import LessonOffer, lesson_offers
from bot.game.offers.maps import map_offers
from bot.game.offers.modifiers import AddModifierOffer, RemoveModifierOffer
from bot.game.offers.objectives import claim_offers, objective_offers
from bot.game.offers.second_rulings import CorrectOffer
from bot.game.offers.settings import BattleSettingsOffer, SettingsOffer
from bot.game.people import Actor
from bot.game.referee import Legality, legality
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.records import Frozen

_NOTHING = Library()
_BRANCHES = 8


def offers(system: AnySystem, game: AnyGame, side: int, library: Library = _NOTHING) -> list[Offer]:
    """Everything for one side, the most pressing first. Some may turn out to have nothing to give."""
    if game.ending or game.seats.sides[side].conceded:
        return []
    own = {offer.key: offer for offer in _next_steps(system, game, side, library)}
    about = (system, game, side)
    choices = [
        Choice(*about, decision, option)
        for decision in game.decisions
        for option in decision.options
        if side in decision.sides_for(option)
    ]
    ending = own.pop(turn.EndGameOffer.name)
    return [
        *(own.pop(key) for key, offer in list(own.items()) if isinstance(offer, LessonOffer)),
        *(own.pop(choice.key, choice) for choice in choices),
        *own.values(),
        *map_offers(*about),
        armies.LoadArmyOffer(*about, library),
        SettingsOffer(*about, library),
        BattleSettingsOffer(*about),
        CorrectOffer(*about),
        turn.UndoOffer(*about),
        armies.DamageOffer(*about),
        armies.AddMarkerOffer(*about),
        armies.RemoveMarkerOffer(*about),
        armies.RenameOffer(*about),
        armies.EditOffer(*about),
        weapons.AddWeaponOffer(*about),
        weapons.RemoveWeaponOffer(*about),
        armies.AttachOffer(*about, library),
        armies.RemoveOffer(*about),
        AddModifierOffer(*about),
        RemoveModifierOffer(*about),
        *objective_offers(*about),
        ending,
        turn.ConcedeOffer(*about),
        turn.LeaveOffer(*about),
    ]


def _next_steps(system: AnySystem, game: AnyGame, side: int, library: Library) -> list[Offer]:
    """The offers that can ever be suggested."""
    about = (system, game, side)
    shared = (turn.EndTurnOffer(*about), armies.AddUnitsOffer(*about, library), turn.EndGameOffer(*about))
    return [*lesson_offers(*about), *system.offers(game, side), *claim_offers(*about), *shared]


def suggested(system: AnySystem, game: AnyGame) -> list[Offer]:
    """The next steps that the channel's cards show, beside the open decisions. Each is there once, for any side."""
    if game.ending or awaited_import(game):
        return []
    found = {offer.key: offer for offer in _about_seats(system, game) if offer.is_suggested()}
    for side in sorted(game.contenders, key=lambda side: side != game.go):
        for offer in _next_steps(system, game, side, _NOTHING):
            for_a_person = not game.seats.sides[side].level or isinstance(offer, LessonOffer | turn.EndGameOffer)
            if offer.key not in found and for_a_person and offer.is_suggested():
                found[offer.key] = offer
    return list(found.values())


class Prospects(Frozen):
    """What one person can do in a game."""

    system: AnySystem
    game: AnyGame
    actor: Actor
    library: Library = _NOTHING

    @cached_property
    def sides(self) -> list[int]:
        """Those that the person acts for. One that the game is waiting for comes first."""
        game = self.game
        mine = [side for side, each in enumerate(game.seats.sides) if game.seats.may_act(self.actor, side)]
        awaited = {decision.side for decision in game.decisions if decision.waits}
        if not game.armies_are_in:
            awaited = {side for side in mine if not game.living(side)}
        playing = (side for side in mine if not game.seats.sides[side].conceded)
        return sorted(playing, key=lambda side: (side not in awaited, side != game.seats.side_of(self.actor.id)))

    def offers(self, side: int | None) -> list[Offer]:
        """Open or not. An onlooker has no side."""
        if waiting := awaited_import(self.game):
            about = (self.system, self.game, waiting.side)
            answers = [Choice(*about, waiting, option) for option in waiting.options]
            return [*answers, turn.EndGameOffer(*about), turn.LeaveOffer(*about)]
        own = [] if side is None else offers(self.system, self.game, side, self.library)
        return [*own, *self._taking_back(side), *_about_seats(self.system, self.game)]

    def open_offers(self, side: int | None) -> list[Offer]:
        return [offer for offer in self.offers(side) if self.is_open(offer)]

    def is_open(self, offer: Offer) -> bool:
        filled = self.fill(offer, {})
        if filled.action is None:
            last = filled.asks[-1]
            return bool(last.choices) or last.kind in ("text", "place")
        return any(ask.default is not None for ask in filled.asks) or self.accepts(filled.action)

    def fill(self, offer: Offer, answers: Answers) -> Filled:
        return offer.fill(answers, self.accepts)

    def legality(self, action: Action) -> Legality:
        return legality(self.system, self.game, self.actor, action)

    def accepts(self, action: Action) -> bool:
        return not self.legality(action).refused

    def choices(self, offer: Offer, key: str, answers: Answers) -> Iterator[str]:
        """What one question can be answered with. If an earlier one is still open, a few of its answers are tried."""
        filled = self.fill(offer, answers)
        if asked := next((ask for ask in filled.asks if ask.key == key), None):
            yield from filter(None, asked.choices)
        elif filled.action is None:
            for choice in filled.asks[-1].choices[:_BRANCHES]:
                yield from self.choices(offer, key, {**answers, filled.asks[-1].key: choice})

    def _taking_back(self, side: int | None) -> Iterator[Offer]:
        for decision in self.game.decisions:
            mine = decision.kind == REQUEST and decision.proposal and decision.proposal.by.id == self.actor.id
            if mine and decision.side != side and (refuse := decision.option("refuse")):
                yield Choice(self.system, self.game, decision.side, decision, refuse)


def _about_seats(system: AnySystem, game: AnyGame) -> list[Offer]:
    """They need no side of one's own."""
    if game.ending:
        return []
    joins = [turn.JoinOffer(system, game, side) for side in range(len(game.seats.sides))]
    return [*joins, ContinueOffer(system, game, game.go), ComputerOffer(system, game, game.go)]
