"""Planned orders in Combat HQ. Under Command Dice a plan plays the longest chain, and ends a pulse that can't pay."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from bot.game.actions import Action, Done
from bot.game.decisions import GO
from bot.game.foresight import Foresight, Part, Trial, marked
from bot.game.queued import Aim
from bot.game.state import ACTIVATED, SUPPRESSED
from bot.rules.combat_hq import shots
from bot.rules.combat_hq.actions import Fire, GroupOrder, PlayChain, Volley
from bot.rules.combat_hq.decisions import chains
from bot.rules.combat_hq.pulses import PULSE
from bot.rules.combat_hq.state import FIRED, HqGame, Play, Pulse, uses_command_dice

_PLENTY = Pulse(0, chain=2, orders=99)
"""Nobody knows which dice a planned order will have."""


class HqForesight(Foresight):
    go_kinds: ClassVar[tuple[str, ...]] = (GO, PULSE)

    def parts(self, game: HqGame, action: Action) -> list[Part]:
        moves = super().parts(game, action)
        if isinstance(action, GroupOrder):
            movers = (member for member in action.members if member.moves or not member.shot)
            moves = [Part(game.unit(each.unit).id, "move", None, action.to, action.approach) for each in movers]
        fired = (Part(game.unit(shot.attacker).id, "fire", game.unit(shot.target).id) for shot in _shots(action))
        return [*moves, *fired]

    def aims(self, game: HqGame, action: Action) -> list[Aim]:
        """A shot that follows a move in one order is aimed from where that ends, which the dice decide."""
        found, movers = super().aims(game, action), {p.unit for p in self.parts(game, action) if p.deed == "move"}
        for shot in (shots.aim(game, each) for each in _shots(action) if game.unit(each.attacker).id not in movers):
            cover = shot.situation.cover if shot.situation.shelter else ""
            found.append(Aim(shot.firer.id, shot.target.id, shot.situation.band, cover))
        return found

    def why_not_plan(self, game: HqGame, turn: int) -> str | None:
        waits = uses_command_dice(game) and game.play.pulse is None
        return "Orders can be planned once both sides have their Command Dice." if waits else None

    def carries_over(self, game: HqGame) -> bool:
        return uses_command_dice(game)

    def next_turn(self, game: HqGame) -> HqGame:
        pulse = game.play.pulse and Pulse(game.play.pulse.side)
        return super().next_turn(game).changed(play=Play(commands=game.play.commands, pulse=pulse))

    def at_the_go(self, game: HqGame, side: int, done: Sequence[Part], *, shooting: bool) -> HqGame:
        play, moved = game.play, {part.unit: part.lengthened for part in done if part.deed == "move"}
        fired, assaulted = ([part.unit for part in done if part.deed == deed] for deed in ("fire", "charge"))
        if pulse := play.pulse:
            own = pulse if pulse.side == side else Pulse(side)
            pulse = replace(_PLENTY, side=side, moves={**own.moves, **moved}, fired=(*own.fired, *fired))
        on_the_map = {"moved": {**play.moved, **moved}, "shot": (*play.shot, *fired)} if game.map else {}
        play = replace(play, pulse=pulse, assaulted=(*play.assaulted, *assaulted), underway=None, **on_the_map)  # type: ignore[arg-type]
        game = marked(game.changed(play=play), [part.unit for part in done if part.deed != "rally"], ACTIVATED)
        return marked(marked(game, fired, FIRED), [part.unit for part in done if part.deed == "rally"], SUPPRESSED, 0)

    def prelude(self, game: HqGame, action: Action, trial: Trial) -> Action | None:
        pulse = game.play.pulse
        if pulse is None or trial(game, action):
            return None
        if pulse.chain is not None:
            return Done()
        plays = map(PlayChain, dict.fromkeys([*chains(game.play.commands[pulse.side]), "wild"]))
        return next((play for play in plays if (played := trial(game, play)) and trial(played, action)), None)


def _shots(action: Action) -> list[Fire]:
    """Opportunity fire is an answer, and no order."""
    found: Sequence[Fire] = [action] if isinstance(action, Fire) else ()
    if isinstance(action, Volley):
        found = action.shots
    if isinstance(action, GroupOrder):
        found = [member.shot for member in action.members if member.shot]
    return [shot for shot in found if not shot.opportunity]
