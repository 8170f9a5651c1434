"""The picture that goes with a page of the panel."""

from bot.cards.panel.questions import Page
from bot.game.offers.base import Choice
from bot.pictures.subjects import DRAWN, Proposal
from bot.service.delivery.outlet import Picture

_FIGHTS = ("assault", "fire", "opportunity-fire", "overwatch", "group")


def picture_for(page: Page) -> Picture | None:
    """Of the place that it asks for, what its action would do on the table, or the units that would fight."""
    game, asks = page.can.game, page.filled.asks
    if not game.map:
        return None
    events = tuple(event for event in page.legality.events if isinstance(event, DRAWN)) if page.legality else ()
    on_show = [ask for ask in asks if ask.row in (0, page.row)]
    asked = next((ask.whereabouts for ask in reversed(on_show) if ask.whereabouts), None)
    picked = (int(ask.answer) for ask in on_show if ask.kind == "unit" and ask.answer)
    deciding = page.offer.decision.units if isinstance(page.offer, Choice) else ()
    targets = (int(each) for ask in on_show if ask.name == "target" and ask.answer is None for each in ask.choices)
    units = tuple(unit for unit in (*picked, *targets, *deciding) if unit in game.map.placed)
    if asked or events or (units and (deciding or page.offer.name in _FIGHTS)):
        return Picture(page.game_id, Proposal(game, events, units, asked))
    return None
