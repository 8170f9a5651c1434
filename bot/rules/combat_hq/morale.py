"""The Morale track, and who has won."""

from dataclasses import replace

from bot.game.state import Defeat, Ending
from bot.rules.combat_hq.engagement import half
from bot.rules.combat_hq.events import MoraleLost
from bot.rules.combat_hq.state import HqGame, HqRuling, enemy_of, set_command
from bot.rules.combat_hq.stats import HqUnit


def starting_morale(game: HqGame, side: int) -> int:
    return half(len(game.living(side))) + game.play.commands[side].dice


def morale_of(game: HqGame, side: int) -> int:
    return game.play.commands[side].morale or 0


def count_losses(ruling: HqRuling, *units: HqUnit) -> None:
    """Each of these that is now Dispersed costs its side D3. What it can't pay is added to the enemy's Morale."""
    for unit in units:
        if ruling.game.play.pulse is None or not ruling.game.units[unit.id].destroyed:
            continue
        sides = (unit.side, enemy_of(unit.side))
        (lost,) = ruling.roll(f"morale/{unit.id}", unit.side, 1, 3)
        own, theirs = before = (morale_of(ruling.game, sides[0]), morale_of(ruling.game, sides[1]))
        after = (max(0, own - lost), theirs + max(0, lost - own))
        for side, morale in zip(sides, after, strict=True):
            set_command(ruling, side, replace(ruling.game.play.commands[side], morale=morale))
        names = (ruling.game.side_name(sides[0]), ruling.game.side_name(sides[1]))
        ruling.emit(MoraleLost(unit.name, lost, names, before, after))


def result(game: HqGame) -> Ending | None:
    """A side on zero when a turn ends has lost. So has one with no unit left, and both at once is a draw [A]."""
    if game.play.pulse is None:
        return None
    defeats = tuple(defeat for side in sorted(game.play.commands) if (defeat := _defeat(game, side)))
    if len(defeats) == 1:
        return Ending(enemy_of(defeats[0].side), defeats=defeats)
    return Ending(draw=True, defeats=defeats) if defeats else None


def _defeat(game: HqGame, side: int) -> Defeat | None:
    if not morale_of(game, side):
        return Defeat(side, "morale")
    return None if game.living(side) else Defeat(side, "wiped-out")
