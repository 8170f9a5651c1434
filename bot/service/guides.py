"""Finding the page of /help or /rules that a player means."""

from collections.abc import Mapping

from bot.cards.base.card import Card
from bot.cards.guides import HELP, help_card, rules_card, rules_chooser_card
from bot.game.system import AnySystem
from bot.rules import SYSTEMS
from bot.service.core.context import Context
from bot.service.delivery.outlet import Venue
from bot.text import names


async def help_on(context: Context, topic: str | None) -> Card:
    return help_card(_page(topic, HELP), games=context.venue is not Venue.OUTSIDE)


async def rules(context: Context, key: str | None, topic: str | None) -> Card:
    named = [
        system
        for system in SYSTEMS.values()
        if names.loose(topic or "") in map(names.loose, (system.key, system.title))
    ]
    systems, topic = (named, None) if named else (await _systems(context, key), topic)
    if topic is None and len(systems) > 1:
        return rules_chooser_card()
    pages = {
        _title(system, page.title, systems): (system, page) for system in systems for page in system.catalogue.topics
    }
    texts = {title: " ".join((*page.published, *page.assumed)) for title, (_, page) in pages.items()}
    return rules_card(*pages[_page(topic, texts)])


async def rules_topics(context: Context, key: str | None) -> list[str]:
    systems = await _systems(context, key)
    return [_title(system, page.title, systems) for system in systems for page in system.catalogue.topics]


async def _systems(context: Context, key: str | None) -> list[AnySystem]:
    game = (await context.here()).game
    key = key or (game.system if game else None)
    return [SYSTEMS[key]] if key else list(SYSTEMS.values())


def _title(system: AnySystem, title: str, among: list[AnySystem]) -> str:
    return title if len(among) == 1 else f"{system.title}: {title}"


def _page(typed: str | None, texts: Mapping[str, str]) -> str:
    """The title that is meant. Showing the wrong page does no harm, so any word of a title or a text will do."""
    wanted = names.loose(typed or "")
    by_title = sorted(names.containing(wanted, texts, str), key=lambda title: names.loose(title) != wanted)
    by_text = max(texts, key=lambda title: names.loose(texts[title]).count(wanted))
    if by_title or wanted in names.loose(texts[by_text]):
        return by_title[0] if by_title else by_text
    return names.find(typed or "", texts, str, "topic")
