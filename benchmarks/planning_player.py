"""A player of Imperius Dominatus by post, who plans all that they can whenever the game waits for them."""

from benchmarks.imperius_player import ImperiusPlayer
from benchmarks.screen import starting
from tests.support.club import Seen

_ORDERS = ("Rally", "Assault", "Fire", "Move", "Moved")


class PlanningPlayer(ImperiusPlayer):
    async def get_ready(self) -> None:
        page = await self._open("Standing orders")
        page = await self._pick(page, "When beaten", self._chance.choice(("Stay", "Withdraw")))
        await self._pick(page, "When winning", "Consolidate")
        await super().get_ready()

    async def move(self, card: Seen) -> None:
        panel = await self._panel()
        if "Hold the rest" not in panel.buttons:
            await super().move(card)
            if "Play" not in self.newest().buttons:
                return
            panel = await self._panel()
        plan = await self._plan_it_all(await self._press(panel, starting(panel, "Plan")[0]))
        if "Carry out" in plan.buttons:
            await self._press(plan, "Carry out")

    async def _plan_it_all(self, plan: Seen) -> Seen:
        """The plan's card turns to the next turn by itself, once this one has no room for an order."""
        if "Accept changes" in plan.buttons:
            plan = await self._press(plan, "Accept changes")
        while any(label in plan.buttons for label in _ORDERS):
            plan = await self._activate(plan)
        return plan
