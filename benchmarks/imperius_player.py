"""A player of a whole battle of Imperius Dominatus, by button."""

import random

from benchmarks.screen import AtTheScreen, items, starting
from tests.support.club import Person, Seen

_CHARGES, _STAYS = 0.25, 0.5
"""How often it charges when it can, and fights on when it is beaten."""


class ImperiusPlayer(AtTheScreen):
    army = (
        *["Tactical with bolters"] * 3,
        "Assault with pistols",
        "Heavy weapons",
        "Terminators with bolters",
        "Land Raiders with lascannon",
        "Walker with cannon",
    )

    def __init__(self, person: Person, side: str, chance: random.Random) -> None:
        super().__init__(person, side, chance)
        self.activations = self.choices = 0

    def is_awaited(self, card: Seen) -> bool:
        """An offer to reorganise waits for nobody."""
        own = f"{self._side} ({self._person.member.name}):"
        return any(line.startswith(own) and "may reorganise" not in line for line in card.text.splitlines())

    async def ask_for_a_whole_battle(self, turns: int) -> None:
        page = await self._press(await self._open("Battle settings"), "Whole battle: no")
        await self._press(await self._pick(page, "Last turn", str(turns)), "Save")

    async def make_a_map(self) -> None:
        page = await self._press(await self._open("Make a map"), "Table: the usual size")
        await self._press(await self._pick(page, "Table", "120x90cm"), "Lay the table")

    async def get_ready(self) -> None:
        await self._press(await self._panel(), "Ready")

    async def move(self, card: Seen) -> None:
        panel = await self._panel()
        if "Stay" in panel.buttons:
            await self._choose(panel, "Stay" if self._chance.random() < _STAYS else "Withdraw")
        elif "Hold the rest" in panel.buttons:
            self.activations += 1
            await self._activate(panel)
        elif "Done" in panel.buttons:
            await self._order(panel, "Fire", "Unit", "Target")
        else:
            await self._choose(panel, (starting(panel, "Engage") or starting(panel, "Consolidate"))[0])

    async def _choose(self, panel: Seen, label: str) -> None:
        self.choices += 1
        await self._take(panel, label, label)

    async def _activate(self, panel: Seen) -> Seen:
        if "Rally" in panel.buttons:
            return await self._order(panel, "Rally", "Unit")
        if "Assault" in panel.buttons and self._chance.random() < _CHARGES:
            return await self._order(panel, "Assault", "Attacker", "Target")
        if "Fire" in panel.buttons:
            return await self._order(panel, "Fire", "Unit", "Target")
        if "Move" in panel.buttons:
            return await self._order(panel, "Move", "Unit", "To")
        return await self._order(panel, "Moved", "Unit")

    async def _order(self, panel: Seen, label: str, *questions: str) -> Seen:
        page = await self._press(panel, label)
        for question in questions:
            if choices := [
                each for each in items(page, question) if not each.startswith("Type") and "Back" not in each
            ]:
                page = await self._pick(page, question, self._chance.choice(choices))
        return await self._press(page, "Add to plan" if "Add to plan" in page.buttons else label)

    async def _open(self, label: str) -> Seen:
        panel = await self._panel()
        return await (self._press(panel, label) if label in panel.buttons else self._pick(panel, "Something", label))
