"""A combat's one round of the turn, its Morale checks, and who stays engaged afterwards."""

from dataclasses import replace

from bot.game.actions import Fight
from bot.game.events import Move
from bot.game.handlers.movement import field_of
from bot.rules.detachments import moves
from bot.rules.detachments.charges import contact_of, offer_fight, take_fight
from bot.rules.detachments.combats import (
    ATTACKER,
    DEFENDER,
    Combat,
    Line,
    combatants,
    discard,
    foes_of,
    in_contact,
    line_name,
    store,
)
from bot.rules.detachments.contact import as_on_the_table
from bot.rules.detachments.corrected import as_corrected
from bot.rules.detachments.events import CombatOver
from bot.rules.detachments.stats import is_armed
from bot.rules.detachments.whole_battle import require_fight_open
from bot.rules.legions.events import CombatFought, Freed, MovedOff, StillEngaged, fights_won
from bot.rules.legions.fights import morale_dice, planned_fights, roll_fight
from bot.rules.legions.morale import holds
from bot.rules.legions.stats import BROKEN, Detachment, LegionsGame, LegionsRuling
from bot.tabletop.geometry import heading
from bot.tabletop.lengths import INCH


def fight(ruling: LegionsRuling, action: Fight) -> None:
    require_fight_open(ruling)
    fight_round(ruling, take_fight(ruling, action))


def fight_round(ruling: LegionsRuling, combat: Combat) -> None:
    game, combat = ruling.game, as_corrected(ruling, combat)
    ruling.show(*combat.units)
    planned = planned_fights(game, combat, ruling.plans)
    fights = tuple(fought for hands in planned if (fought := roll_fight(ruling, hands)))
    standing = [any(not ruling.game.units[unit].destroyed for unit in line.units) for line in combat.lines]
    lead = fights_won(fights, ATTACKER) - fights_won(fights, DEFENDER)
    winner = standing.index(True) if not all(standing) else None if not lead else ATTACKER if lead > 0 else DEFENDER
    names = (line_name(game, combat.lines[ATTACKER]), line_name(game, combat.lines[DEFENDER]))
    number, contact = combat.rounds + 1, contact_of(game, combat)
    ruling.emit(CombatFought(number, names, contact, fights, winner, not all(standing), len(planned) - len(fights)))

    if winner is not None:
        combat = combat.with_line(1 - winner, _check_morale(ruling, combat.lines[1 - winner]))
    if engaged := keep_engaged(ruling, replace(combat, rounds=number, winner=winner, turn=game.turn)):
        ruling.emit(StillEngaged(combatants(ruling.game, engaged)))


def leave(ruling: LegionsRuling, unit: Detachment, combat: Combat) -> None:
    if ruling.game.play.phase_open and is_due(ruling.game, combat):
        ruling.need_consent(MovedOff(unit.name), [line.side for line in combat.lines])
    ruling.show(*combat.units)
    ruling.emit(MovedOff(unit.name))
    keep_engaged(ruling, combat.without(unit.id))


def keep_engaged(ruling: LegionsRuling, combat: Combat) -> Combat | None:
    """Only detachments with a model in contact stay, and only while the other side has one too."""
    game, combat = ruling.game, as_on_the_table(ruling.game, combat)
    touching = {place.unit for line in combat.lines for place in in_contact(game, line)}
    kept = combat.without(*(unit for unit in combat.units if unit not in touching))
    if not all(line.units for line in kept.lines):
        discard(ruling, combat)
        ruling.emit(CombatOver(combatants(game, combat), "no-contact"))
        return None
    if freed := [game.units[u].name for u in combat.units if u not in touching and not game.units[u].destroyed]:
        ruling.emit(Freed(tuple(freed)))
    store(ruling, kept)
    if is_due(game, kept) and not any(d.subject == kept.id and d.units == kept.units for d in game.decisions):
        offer_fight(ruling, kept)
    return kept


def is_due(game: LegionsGame, combat: Combat) -> bool:
    return combat.turn != game.turn


def carry_over(ruling: LegionsRuling) -> None:
    """Into a new turn, without the charge bonus. A combat that an umpire has cut short is dropped [A]."""
    lasting = [_settled(combat) for combat in ruling.game.play.combats if combat.turn == ruling.game.turn - 1]
    for combat in ruling.game.play.combats:
        if combat.turn != ruling.game.turn - 1:
            moves.part(ruling, combat)
    ruling.update(play=replace(ruling.game.play, combats=tuple(lasting), phase_open=False, moved={}))
    for combat in lasting:
        ruling.show(*combat.units)
        offer_fight(ruling, combat)


def _settled(combat: Combat) -> Combat:
    for role, line in enumerate(combat.lines):
        fighters = tuple(replace(fighter, charged=False) for fighter in line.fighters if fighter.present)
        combat = combat.with_line(role, replace(line, fighters=fighters))
    return combat


def _check_morale(ruling: LegionsRuling, line: Line) -> Line:
    """The line without the detachments that fail and withdraw."""
    for unit in (ruling.game.units[unit_id] for unit_id in line.units):
        if not unit.destroyed and not holds(ruling, unit, morale_dice(bool(unit.has(BROKEN)))):
            _withdraw(ruling, unit)
            line = line.without(unit.id)
    return line


def _withdraw(ruling: LegionsRuling, unit: Detachment) -> None:
    """Of mixed models, the slowest Move [A]."""
    move = min((unit.stands[index].stats.move for index in unit.living), key=lambda m: -1 if m is None else m)
    if ruling.game.map:
        move = moves.move_of(field_of(ruling), unit) // INCH
    faces, kind = ruling.roll(f"flight/{unit.id}", unit.side, 1, 6), "flight-beyond-move" if move is None else "flight"
    ruling.emit(Move(unit.id, unit.name, kind, (move or 0) + faces[0], fixed=move or 0, dice=faces))
    if is_armed(unit):
        play = ruling.game.play
        ruling.update(play=replace(play, withdrew={**play.withdrew, unit.id: ruling.game.turn}))
    if ruling.game.map:
        head_home(ruling, unit, "flight", ((move or 0) + faces[0]) * INCH)


def head_home(ruling: LegionsRuling, unit: Detachment, kind: str, distance: int) -> None:
    moves.retreat(ruling, unit, kind, heading(field_of(ruling).home(unit.side)), distance, foes_of(ruling.game, unit))
