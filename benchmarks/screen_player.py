"""A player of Combat HQ, by button."""

import re

from benchmarks.screen import AtTheScreen, items, starting
from tests.support.club import Seen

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


class ScreenPlayer(AtTheScreen):
    army = ARMY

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
        if advance := starting(panel, "Consolidate"):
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
            if items(page, "Add a unit"):
                page = await self._pick(page, "Add a unit", self._chance.choice(list(items(page, "Add a unit"))))
            await self._confirm(await self._aim(page, "Fires at"), "Fire", "Opportunity fire")

    async def _use_a_chain(self, panel: Seen) -> str:
        """Plays the longest, or now and then banks one."""
        plays, banks = starting(panel, "Play "), [each for each in starting(panel, "Bank ") if "(+" in each]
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
            if free := list(items(page, "Add a")):
                page = await self._pick(page, "Add a", self._chance.choice(free))
            elif place:
                break
            if self._chance.random() < _FIRES:
                page = await self._aim(page, "Fires at")
        return await self._confirm(page, "Give the order", "Move and fire")

    async def _assault(self) -> bool:
        page = await self._press(await self._panel(), "Assault")
        if attackers := list(items(page, "Attacker")):
            page = await self._pick(page, "Attacker", self._chance.choice(attackers))
        if "Assault" not in (page := await self._aim(page, "Target")).buttons:
            return False
        await self._confirm(page, "Assault", "Assault")
        return True

    async def _rally(self, panel: Seen, trouble: str) -> bool:
        page = await self._press(panel, "Rally")
        if not (shaken := [name for name, state in items(page, "Unit").items() if trouble in state]):
            return False
        await self._confirm(await self._pick(page, "Unit", shaken[0]), "Rally", "Rally")
        return True

    async def _aim(self, page: Seen, menu: str) -> Seen:
        """At the most disrupted of two enemies, as if only those were in sight."""
        enemies = {
            name: found[1] for name, state in items(page, menu).items() if (found := re.search(r"(\d+)/", state))
        }
        if not enemies:
            return page
        in_sight = self._chance.sample(list(enemies), min(2, len(enemies)))
        return await self._pick(page, menu, max(in_sight, key=lambda name: int(enemies[name])))
