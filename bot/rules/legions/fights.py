"""Fights and Morale: the numbers that both a combat and its odds are made from."""

from typing import NamedTuple

from bot.game.events import Modifier
from bot.game.plans import Plans
from bot.rules.detachments.blows import Blow, added, both_alive, purpose_of, with_caf
from bot.rules.detachments.combats import ATTACKER, DEFENDER, Combat, Place
from bot.rules.detachments.contact import Meeting, meetings
from bot.rules.legions.events import Exchange
from bot.rules.legions.stats import LegionsGame, LegionsRuling
from bot.tabletop.ground import ground_of

FIGHT_DICE = 2
MOST_DICE = 6
CHARGE_BONUS = 1
GARRISON = {"building": 2, "bunker": 3}


class Hand(NamedTuple):
    """What one model brings to one fight."""

    place: Place
    extra_dice: tuple[Modifier, ...]
    modifiers: tuple[Modifier, ...]

    @property
    def dice(self) -> int:
        return min(MOST_DICE, FIGHT_DICE + added(self.extra_dice))

    @property
    def capped(self) -> bool:
        return FIGHT_DICE + added(self.extra_dice) > MOST_DICE


def planned_fights(game: LegionsGame, combat: Combat, plans: Plans) -> list[tuple[Hand, Hand]]:
    return [
        (_hand(game, combat, ATTACKER, each.attacker, each), _hand(game, combat, DEFENDER, each.defender, each))
        for each in meetings(game, combat, plans)
    ]


def morale_dice(broken: bool) -> int:
    return 2 if broken else 1


def passes_morale(needs: int, faces: tuple[int, ...], broken: bool) -> bool:
    """The kept die is the natural one, before a Broken detachment's -1."""
    return min(faces) == 6 if is_natural(faces) else morale_score(faces, broken) >= needs


def is_natural(faces: tuple[int, ...]) -> bool:
    return min(faces) in (1, 6)


def morale_score(faces: tuple[int, ...], broken: bool) -> int:
    return min(faces) - 1 if broken else min(faces)


def roll_fight(ruling: LegionsRuling, hands: tuple[Hand, Hand]) -> Exchange | None:
    if not both_alive(ruling.game, (hands[ATTACKER].place, hands[DEFENDER].place)):
        return None
    units = [ruling.game.units[hand.place.unit] for hand in hands]
    attack, defence = (
        Blow(unit.name, own.place.stand + 1, _roll(ruling, unit.side, own, enemy), own.modifiers)
        for unit, own, enemy in zip(units, hands, hands[::-1], strict=True)
    )
    extra_dice = (hands[ATTACKER].extra_dice, hands[DEFENDER].extra_dice)
    capped = (hands[ATTACKER].capped, hands[DEFENDER].capped)
    if attack.total == defence.total:
        return Exchange((attack, defence), extra_dice, capped)
    loser = DEFENDER if attack.total > defence.total else ATTACKER
    index = hands[loser].place.stand
    wounded = units[loser].damaged(index, 1)
    ruling.put(wounded)
    model = wounded.stands[index]
    return Exchange((attack, defence), extra_dice, capped, loser, model.stats.wounds - model.damage)


def _roll(ruling: LegionsRuling, side: int, own: Hand, enemy: Hand) -> tuple[int, ...]:
    return ruling.roll(purpose_of("fight", own.place, enemy.place), side, own.dice, 6)


def _hand(game: LegionsGame, combat: Combat, role: int, place: Place, pairing: Meeting) -> Hand:
    """A model is in one combat and one round a turn, so its earlier fights this turn are those of this round."""
    line, stats = combat.lines[role], game.units[place.unit].stands[place.stand].stats
    extra = (("rend", stats.rend), ("outnumbering", pairing.earlier if role == pairing.ganging else 0))
    charged = any(fighter.charged for fighter in line.fighters if fighter.unit == place.unit and fighter.present)
    footing = ("charged", CHARGE_BONUS) if charged else ("garrison", _garrison(game, place))
    modifiers = with_caf(stats.caf, footing, *line.bonuses(place.unit))
    return Hand(place, tuple(Modifier(reason, dice) for reason, dice in extra if dice), modifiers)


def _garrison(game: LegionsGame, place: Place) -> int:
    """For a model in a building or a bunker, unless it charged this turn [A]."""
    if not game.map or not (disc := game.map.placed[place.unit].stands[place.stand]):
        return 0
    return max((GARRISON.get(piece.kind, 0) for piece in ground_of(game.map.layout).areas_at(disc.centre)), default=0)
