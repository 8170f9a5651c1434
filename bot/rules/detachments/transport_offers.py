"""Offers to embark and to disembark, for a side that has a transport."""

from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar

from bot.game.actions import Action
from bot.game.offer import Interview, Offer
from bot.game.offers.base import SideOffer
from bot.game.rulebook import AnyRulebook
from bot.game.state import AnyUnit
from bot.rules.detachments import rides
from bot.rules.detachments.combats import Battle
from bot.rules.detachments.embarking import Disembark, Embark, why_not_carry, why_not_disembark, why_not_embark


def transport_offers(system: AnyRulebook, game: Battle, side: int) -> list[Offer]:
    if not any(map(rides.is_transport, game.living(side))):
        return []
    return [EmbarkOffer(system, game, side), DisembarkOffer(system, game, side)]


class EmbarkOffer(SideOffer):
    name: ClassVar[str] = "embark"

    def is_main(self) -> bool:
        return any(any(self._open_to(unit)) for unit in self.own)

    def why_closed(self) -> str:
        return "Nobody can embark now. It takes infantry that can still move, and a transport in reach with room."

    def build(self, ask: Interview) -> Action:
        def reached_by(unit: AnyUnit) -> Iterator[AnyUnit]:
            return (carrier for carrier in self._open_to(unit) if ask.accepts(Embark(unit.id, carrier.id)))

        unit = ask.unit("unit", (unit for unit in self.own if any(reached_by(unit))))
        return Embark(unit.id, ask.unit("transport", reached_by(unit)).id)

    @cached_property
    def _places(self) -> list[tuple[AnyUnit, int]]:
        carriers = filter(rides.is_transport, self.own)
        return [(carrier, rides.places_left(carrier, self.game.play.rides).total()) for carrier in carriers]

    def _open_to(self, unit: AnyUnit) -> Iterator[AnyUnit]:
        if not why_not_embark(self.system, self.game, unit):
            roomy = (carrier for carrier, left in self._places if left >= len(unit.living))
            yield from (carrier for carrier in roomy if not why_not_carry(self.system, self.game, carrier, unit))


class DisembarkOffer(SideOffer):
    name: ClassVar[str] = "disembark"

    def is_suggested(self) -> bool:
        """A whole battle waits for passengers too."""
        return self.game.begun and self.is_main()

    def is_main(self) -> bool:
        return any(not why_not_disembark(self.system, self.game, unit) for unit in self.own)

    def why_closed(self) -> str:
        aboard = [unit for unit in self.own if rides.ride_of(self.game, unit)]
        reasons = dict.fromkeys(why_not_disembark(self.system, self.game, unit) for unit in aboard[:3])
        usual = "There is no room to get out." if aboard else "Nobody is aboard a transport."
        return " ".join(filter(None, reasons)) or usual

    def build(self, ask: Interview) -> Action:
        aboard = (unit for unit in self.own if rides.ride_of(self.game, unit))
        return Disembark(ask.unit("unit", (unit for unit in aboard if ask.accepts(Disembark(unit.id)))).id)
