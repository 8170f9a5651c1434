"""Planned orders in the games of detachments."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from bot.game.actions import Action
from bot.game.decisions import GO
from bot.game.foresight import Foresight, Part, marked
from bot.game.queued import Aim
from bot.game.state import ACTIVATED
from bot.rules.detachments.combats import Battle, Deed
from bot.rules.detachments.embarking import Disembark, Embark
from bot.rules.detachments.stats import FIRED
from bot.rules.detachments.volleys import aiming
from bot.rules.detachments.volleys.actions import Shoot
from bot.rules.detachments.whole_battle import ACTING


class DetachmentForesight(Foresight):
    go_kinds: ClassVar[tuple[str, ...]] = (GO, ACTING)

    def parts(self, game: Battle, action: Action) -> list[Part]:
        match action:
            case Shoot(overwatch=False):
                return [Part(game.unit(action.firer).id, "fire", game.unit(action.target).id)]
            case Embark():
                return [Part(game.unit(action.unit).id, "embark", game.unit(action.transport).id)]
            case Disembark():
                return [Part(game.unit(action.unit).id, "disembark")]
        return super().parts(game, action)

    def aims(self, game: Battle, action: Action) -> list[Aim]:
        """A volley's band is the weapons that reach, and which of them are near enough for twice the dice."""
        if not isinstance(action, Shoot):
            return super().aims(game, action)
        volley = aiming.aim(self.system, game, action)
        band = ", ".join(sorted({f"{pool.weapon}{' twice' if pool.doubled else ''}" for pool in volley.aimed.pools}))
        return [Aim(volley.firer.id, volley.target.id, band, volley.aimed.cover.removeprefix("none"))]

    def next_turn(self, game: Battle) -> Battle:
        return super().next_turn(game).changed(play=replace(game.play, phase_open=False, moved={}))

    def at_the_go(self, game: Battle, side: int, done: Sequence[Part], *, shooting: bool) -> Battle:
        moved: dict[int, Deed] = {
            part.unit: "double" if part.lengthened else part.deed
            for part in done
            if part.deed in ("move", "charge", "embark", "disembark")
        }
        game = game.changed(play=replace(game.play, moved={**game.play.moved, **moved}))
        game = marked(game, [part.unit for part in done if part.deed == "fire"], FIRED)
        return marked(game, [part.unit for part in done if part.deed != "fire"], ACTIVATED)
