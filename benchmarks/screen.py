"""A player who knows only what the cards and the Play panel show, and presses only what is on them."""

import random
from collections import Counter
from typing import Any

from tests.support.club import Person, Seen


class AtTheScreen:
    army: tuple[str, ...]
    """Profiles."""

    def __init__(self, person: Person, side: str, chance: random.Random) -> None:
        self._person, self._side, self._chance = person, side, chance
        self.typed, self.presses, self.orders = 0, 0, Counter[str]()

    def newest(self) -> Seen:
        history = self._person.channel.history()
        return Seen(self._person.club, next(each for each in reversed(history) if not each.flags.ephemeral))

    def is_awaited(self, card: Seen) -> bool:
        return f"{self._side} ({self._person.member.name}):" in card

    async def slash(self, command: str, **options: Any) -> None:
        self.typed += 1
        await self._person.slash(command, **options)

    async def join(self) -> None:
        await self._press(self.newest(), f"Join {self._side}")

    async def add_army(self) -> None:
        page = await self._press(self.newest(), "Add units")
        for profile in self.army:
            page = await self._pick(page, "Add a", profile)
        await self._press(page, "Add")

    async def _take(self, panel: Seen, label: str, order: str) -> str:
        """A choice that may show its cost or its odds first."""
        page = await self._press(panel, label)
        if "Back" in page.buttons:
            await self._press(page, page.buttons[0])
        self.orders[order] += 1
        return order

    async def _confirm(self, page: Seen, label: str, order: str) -> str:
        await self._press(page, label)
        self.orders[order] += 1
        return order

    async def _panel(self) -> Seen:
        return await self._press(self.newest(), "Play")

    async def _press(self, card: Seen, label: str) -> Seen:
        self.presses += 1
        return await self._person.press(card, label)

    async def _pick(self, card: Seen, menu: str, label: str) -> Seen:
        self.presses += 1
        (shown,) = [placeholder for placeholder in card.menus if _is_menu(placeholder, menu)]
        return await self._person.pick(card, shown, label)


def starting(card: Seen, words: str) -> list[str]:
    return [label for label in card.buttons if label.startswith(words)]


def items(card: Seen, menu: str) -> dict[str, str]:
    """The label and the description of each item."""
    menus = (each for placeholder, each in card.menus.items() if _is_menu(placeholder, menu))
    return {option.label: option.description or "" for each in menus for option in each.options}


def _is_menu(placeholder: str, words: str) -> bool:
    """Target is not Target's modifier."""
    return placeholder.startswith(words) and not placeholder.startswith(f"{words}'s")
