"""Players who type nothing, and see only the channel's newest card and their own private one."""

import re

import discord

_QUITTING = ("End game", "Concede", "Leave my seat", "Start my own game")
_SETTLING = ("Agree", "Accept", "Fight", "Withdraw", "Consolidate", "6 dice", "Keep Staff Orders", "Pass")
_PASSING = ("Done", "Hold the rest", "No more", "Give orders", "Go first", "Ready")
_PATIENCE = 60
"""Presses in which a player who wants to must get where they are going."""


class Wanderers:
    def __init__(self, club, people, card, chance):
        self.club, self.people, self.chance = club, people, chance
        self.card, self.own = card, {}
        self.turn, self.trail = 1, []

    @property
    def over(self):
        return "Rematch" in self.card.buttons

    async def wander(self, presses):
        """At random, but favouring what a card stresses, and giving up only when the channel's card suggests it."""
        for _ in range(presses):
            if self.over:
                return
            person = self.chance.choice(self.people)
            own = self.own.get(person)
            card = own if own and own.controls and self.chance.random() < 0.7 else self.card
            controls = [each for each in card.controls if self._will_use(card, each)]
            if controls:
                (control,) = self.chance.choices(controls, [_appeal(each) for each in controls])
                await self._use(person, card, control, self._item(control))

    async def end_the_turn(self):
        """From wherever play stands: settle what is open, then end the turn."""
        turn = self.turn
        for _ in range(_PATIENCE):
            if self.over or self.turn > turn:
                return
            homes = [(person, await self._press(person, self.card, "Play")) for person in self.people]
            for wanted in (_SETTLING, ("End turn",), _PASSING, ("Act for",)):
                if await self._take_one(homes, wanted):
                    break
            else:
                raise AssertionError(f"No way on.\n{self}")
        raise AssertionError(f"The turn never ended.\n{self}")

    async def end_the_game(self):
        first, last = self.people[0], self.people[-1]
        if self.over:
            return
        page = await self._press(first, self.card, "Play")
        if "End game" in page.buttons:
            page = await self._press(first, page, "End game")
        else:
            page = await self._choose(first, page, "Something else", "End game")
        await self._press(first, await self._choose(first, page, "Result", "a draw"), "End game")
        for _ in range(_PATIENCE):
            if self.over:
                return
            homes = [(person, await self._press(person, self.card, "Play")) for person in (last, first)]
            assert await self._take_one(homes, ("Agree",)), self
        raise AssertionError(f"The game never ended.\n{self}")

    async def _take_one(self, homes, wanted):
        """Presses such a button on someone's panel, and confirms it if the panel asks."""
        found = [(who, home, label) for who, home in homes for label in home.buttons if label.startswith(wanted)]
        if not found:
            return False
        person, home, label = self.chance.choice(found)
        page = await self._press(person, home, label)
        if label.startswith("Act for"):
            return await self._take_one([(person, page)], (*_SETTLING, "End turn", "Done"))
        if confirm := next((each for each in page.controls if each.custom_id.startswith(("confirm:", "seal:"))), None):
            await self._use(person, page, confirm)
        return True

    def _will_use(self, card, control):
        label = getattr(control, "label", "")
        return not label.startswith(_QUITTING) or (label == "End game" and not card.private) or "End game" in card.title

    def _item(self, control):
        if isinstance(control, discord.SelectMenu):
            return self.chance.choice([each for each in control.options if each.label not in _QUITTING])
        return None

    async def _press(self, person, card, label):
        assert label in card.buttons, self
        return await self._use(person, card, next(c for c in card.controls if getattr(c, "label", "") == label))

    async def _choose(self, person, card, placeholder, label):
        menu = card.menu(placeholder)
        return await self._use(person, card, menu, next(each for each in menu.options if each.label == label))

    async def _use(self, person, card, control, item=None):
        self.trail.append(f"{person.member.name} on {card.title!r}: {(item or control).label}")
        if item:
            result = await person.member.select(card.message, [item.value], custom_id=control.custom_id)
        else:
            result = await person.member.click(card.message, custom_id=control.custom_id)
        if result.modal:
            return card
        assert result.response or result.followups, f"No answer.\n{self}"
        seen = self.club.read(result)
        if seen.panel:
            self.own[person] = seen.panel
        if not seen.private:
            self.card = seen
        elif "Log" in self.card.buttons:
            self.card = self.club.read(self.card.result)  # The pinned board is edited as play goes on.
        if found := re.match(r"Turn (\d+)(?: of \d+)? · step", seen.footer or ""):
            self.turn = int(found[1])
        assert "Something went wrong" not in seen, self
        assert seen.buttons or not seen.refused, f"A refusal with no way on.\n{self}"
        if not seen.private:
            for named in re.findall(r"[Pp]ress (Consolidate|Stay|Withdraw|First fight|Add units)", seen.text):
                assert any(label.startswith(named) for label in seen.buttons), f"No {named} to press.\n{self}"
        assert "Play" in self.card.buttons or self.over, self
        return seen

    def __repr__(self):
        return "\n\n".join(["\n".join(self.trail[-12:]), *map(repr, (self.card, *self.own.values()))])


def _appeal(control):
    if isinstance(control, discord.SelectMenu):
        return 6 if control.placeholder.endswith("…") and control.placeholder != "Something else…" else 2
    if control.custom_id.startswith("confirm:"):
        return 20
    return 1 if control.style is discord.ButtonStyle.secondary else 4
