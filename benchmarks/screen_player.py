"""A player of Combat HQ who knows only what the cards and the Play panel show, and presses only what is on them."""

import random
import re
from collections import Counter
from typing import Any

from tests.support.club import Person, Seen

ARMY = (
    *["Regular infantry"] * 3,
    "Infantry with anti-tank weapons",
    "Machine gun platoon",
    "Anti-tank gun",
    *["Panzer IV"] * 2,
    "StuG III",
)
_GROUPS = (2, 3, 4, 4)
"""The sizes of group that it wants. It takes fewer if fewer are free."""
_FIRES, _ASSAULTS, _REACTS, _BANKS = 0.75, 0.3, 0.35, 0.2
"""How often a unit of a group fires, an order is an assault, an enemy group draws fire, and a chain is banked."""
_LENGTHS = ("one", "two", "three", "four", "five", "six", "seven", "eight")


class ScreenPlayer:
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
        for profile in ARMY:
            page = await self._pick(page, "Add a", profile)
        await self._press(page, "Add")

    async def turn_on_command_dice(self) -> None:
        page = await self._press(await self._panel(), "Settings")
        await self._press(await self._press(page, "Command Dice and Morale: off"), "Save")

    async def take_command_dice(self) -> None:
        await self._press(await self._panel(), "8 dice")

    async def move(self, card: Seen) -> str:
        """One order, whose name it returns."""
        if "End game" in card.buttons:
            await self._press(await self._press(card, "End game"), "End game")
            return "End game"
        panel = await self._panel()
        if "Done" not in panel.buttons:
            return await self._use_a_chain(panel)
        if advance := _starting(panel, "Consolidate"):
            return await self._take(panel, advance[0], "Consolidate")
        if "Rally" in panel.buttons and (await self._rally(panel, "Suppressed")):
            return "Rally"
        if "Assault" in panel.buttons and self._chance.random() < _ASSAULTS and await self._assault():
            return "Assault"
        if "Move and fire" in panel.buttons:
            return await self._order_group()
        if "Rally" in panel.buttons and await self._rally(await self._panel(), "DP"):
            return "Rally"
        return await self._take(await self._panel(), "Done", "Done")

    async def react(self) -> None:
        if "Play" not in self.newest().buttons or self._chance.random() >= _REACTS:
            return
        if "Opportunity fire" in (panel := await self._panel()).buttons:
            page = await self._press(panel, "Opportunity fire")
            if _items(page, "Add a unit"):
                page = await self._pick(page, "Add a unit", self._chance.choice(list(_items(page, "Add a unit"))))
            await self._confirm(await self._aim(page, "Fires at"), "Fire", "Opportunity fire")

    async def _use_a_chain(self, panel: Seen) -> str:
        """Plays the longest, or now and then banks one."""
        plays, banks = _starting(panel, "Play "), [each for each in _starting(panel, "Bank ") if "(+" in each]
        if banks and self._chance.random() < _BANKS:
            return await self._take(panel, banks[0], "Bank")
        if not plays:
            raise RuntimeError(f"no way on:\n{panel}")
        longest = max(plays, key=lambda label: _LENGTHS.index(word) if (word := label.split()[1]) in _LENGTHS else 0)
        after = await self._press(panel, longest)
        self.orders["Play a chain"] += 1
        return await self.move(self.newest()) if after.private else "Play a chain"

    async def _order_group(self) -> str:
        page, size = await self._press(await self._panel(), "Move and fire"), self._chance.choice(_GROUPS)
        for place in range(size):
            if free := list(_items(page, "Add a")):
                page = await self._pick(page, "Add a", self._chance.choice(free))
            elif place:
                break
            if self._chance.random() < _FIRES:
                page = await self._aim(page, "Fires at")
        return await self._confirm(page, "Give the order", "Move and fire")

    async def _assault(self) -> bool:
        page = await self._press(await self._panel(), "Assault")
        if attackers := list(_items(page, "Attacker")):
            page = await self._pick(page, "Attacker", self._chance.choice(attackers))
        if "Assault" not in (page := await self._aim(page, "Target")).buttons:
            return False
        await self._confirm(page, "Assault", "Assault")
        return True

    async def _rally(self, panel: Seen, trouble: str) -> bool:
        page = await self._press(panel, "Rally")
        if not (shaken := [name for name, state in _items(page, "Unit").items() if trouble in state]):
            return False
        await self._confirm(await self._pick(page, "Unit", shaken[0]), "Rally", "Rally")
        return True

    async def _aim(self, page: Seen, menu: str) -> Seen:
        """At the most disrupted of two enemies, as if only those were in sight."""
        enemies = {
            name: found[1] for name, state in _items(page, menu).items() if (found := re.search(r"(\d+)/", state))
        }
        if not enemies:
            return page
        in_sight = self._chance.sample(list(enemies), min(2, len(enemies)))
        return await self._pick(page, menu, max(in_sight, key=lambda name: int(enemies[name])))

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


def _starting(card: Seen, words: str) -> list[str]:
    return [label for label in card.buttons if label.startswith(words)]


def _items(card: Seen, menu: str) -> dict[str, str]:
    """The label and the description of each item."""
    menus = (each for placeholder, each in card.menus.items() if _is_menu(placeholder, menu))
    return {option.label: option.description or "" for each in menus for option in each.options}


def _is_menu(placeholder: str, words: str) -> bool:
    """Target is not Target's modifier."""
    return placeholder.startswith(words) and not placeholder.startswith(f"{words}'s")
