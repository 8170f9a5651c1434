"""A round of combat, the loser's choice, the winner's move, and how a combat ends."""

from dataclasses import replace
from functools import partial
from typing import Literal

from bot.errors import Refusal
from bot.game.actions import Consolidate, Stay, Withdraw
from bot.game.decisions import BEATEN, WINNING, Decision, Option, Question
from bot.game.events import Move
from bot.game.handlers import movement
from bot.game.rulebook import Phase
from bot.game.state import SUPPRESSED
from bot.rules.detachments import moves
from bot.rules.detachments.charges import contact_of
from bot.rules.detachments.combats import (
    ATTACKER,
    DEFENDER,
    Combat,
    Line,
    bring_in,
    combat_numbered,
    combat_of,
    combatants,
    discard,
    in_contact,
    line_name,
    out_of_contact,
    store,
)
from bot.rules.detachments.contact import as_on_the_table
from bot.rules.detachments.corrected import as_corrected
from bot.rules.detachments.events import CombatOver, StandsCut
from bot.rules.detachments.stats import FALL_BACK
from bot.rules.imperius.duels import best_morale, bouts, check, fight_duel
from bot.rules.imperius.events import MoraleChecked, RoundFought, Stayed, StoodFast, casualties
from bot.rules.imperius.stats import CLOSE_COMBAT, MARKERS, Detachment, ImperiusGame, ImperiusRuling
from bot.tabletop import geometry
from bot.tabletop.lengths import CM
from bot.tabletop.model import Route
from bot.tabletop.planner.charges import form_up

CONSOLIDATION_CM = 10
REORGANISATION_CM = 5


def fight_round(ruling: ImperiusRuling, combat: Combat) -> None:
    game, combat = ruling.game, as_corrected(ruling, combat)
    ruling.show(*combat.units)
    planned = bouts(game, combat, ruling.plans, markers_count=_alternating(ruling))
    duels = tuple(duel for bout in planned if (duel := fight_duel(ruling, bout)))
    after = Combat(combat.id, (_count_the_dead(ruling, combat.lines[0]), _count_the_dead(ruling, combat.lines[1])))
    standing = [bool(line.units) for line in after.lines]
    if all(standing):
        winner = ATTACKER if casualties(duels, DEFENDER) > casualties(duels, ATTACKER) else DEFENDER
    else:
        winner = standing.index(True)
    names = (line_name(game, combat.lines[ATTACKER]), line_name(game, combat.lines[DEFENDER]))
    number, contact = combat.rounds + 1, contact_of(game, combat)
    ruling.emit(RoundFought(number, names, contact, duels, winner, not all(standing), len(planned) - len(duels)))

    beaten = _check_morale(ruling, after.lines[1 - winner], after.lines[winner])
    combat = replace(after.with_line(1 - winner, beaten), rounds=number, winner=winner)
    if not beaten.units:
        _end(ruling, combat)
        return
    store(ruling, as_on_the_table(ruling.game, combat))
    options = (Option("stay", Stay()), Option("withdraw", Withdraw()))
    ruling.ask(Decision(BEATEN, beaten.side, options, "withdraw", beaten.units, combat.id))


def stay(ruling: ImperiusRuling, action: Stay) -> None:
    combat, winner = _take(ruling, "stay", action)
    won, beaten = combat.lines[winner], combat.lines[1 - winner]
    ruling.emit(Stayed(tuple(ruling.game.names(beaten.units))))
    ruling.ask(_consolidation(ruling.game, combat.id, won, beaten))


def _consolidation(game: ImperiusGame, combat_id: int, won: Line, beaten: Line) -> Decision:
    """Standing orders and deadlines never bring in more of the loser's stands: that is for a player to say."""
    more, theirs = out_of_contact(game, won), out_of_contact(game, beaten)
    if game.map or in_contact(game, beaten):
        options = [Option("consolidate", Consolidate())]
        if more:
            options.append(Option("hold", Consolidate(stands=0)))
    else:
        options = [Option("engage", Consolidate(target_stands=theirs)), Option("consolidate", Consolidate())]
    default = options[-1].key
    form = (Question("stands", "number"), Question("target_stands", "number"))
    if more > 1 if game.map else more or theirs:
        options.append(Option("choose", Consolidate(), form=form[:1] if game.map else form))
    return Decision(WINNING, won.side, tuple(options), default, won.units, combat_id)


def lines_of(game: ImperiusGame, decision: Decision) -> tuple[Line, Line]:
    """The winner's and the loser's, in a combat that waits between two rounds."""
    combat = combat_numbered(game, decision.subject)
    assert combat.winner is not None
    return combat.lines[combat.winner], combat.lines[1 - combat.winner]


def tactical_withdrawal(ruling: ImperiusRuling, action: Withdraw) -> None:
    combat, winner = _take(ruling, "withdraw", action)
    beaten = combat.lines[1 - winner]
    for unit in beaten.units:
        ruling.mark(unit, SUPPRESSED)
        _fall_back(ruling, ruling.game.units[unit], "withdrawal", combat.lines[winner])
    _end(ruling, combat)


def consolidate(ruling: ImperiusRuling, action: Consolidate) -> None:
    if min(action.stands or 0, action.target_stands or 0) < 0:
        raise Refusal("A number of stands can't be negative. Use 0 to bring in none.")
    decision = ruling.take("consolidate", action.unit, lambda unit: _why_not(ruling.game, unit, "consolidate"))
    if not decision.waits:
        _reorganise(ruling, ruling.game.units[decision.units[0]], action)
        return
    if ruling.game.map and (action.to is not None or action.target_stands is not None):
        raise Refusal("On a map this move goes into contact with the loser, and I find the places. Give only stands.")
    combat = press_on(ruling, combat_numbered(ruling.game, decision.subject), action.stands, action.target_stands or 0)
    if all(in_contact(ruling.game, line) for line in combat.lines):
        fight_round(ruling, combat)
    else:
        _end(ruling, combat, "no-contact")


def press_on(ruling: ImperiusRuling, combat: Combat, stands: int | None, target_stands: int) -> Combat:
    """The winner's move between two rounds."""
    assert combat.winner is not None
    game, won, beaten = ruling.game, combat.lines[combat.winner], combat.lines[1 - combat.winner]
    if game.map:
        reach = dict.fromkeys(won.units, CONSOLIDATION_CM * CM)
        arrived = moves.close_in(ruling, "consolidation", reach, beaten.units, stands)
        if not arrived:
            ruling.emit(StoodFast(line_name(game, won), by_choice=stands == 0 or not out_of_contact(game, won)))
        elif stands and stands > arrived:
            ruling.emit(StandsCut(line_name(game, won), stands, arrived))
        return as_on_the_table(ruling.game, combat)
    for line, asked in ((won, stands), (beaten, target_stands)):
        if asked and asked > (free := out_of_contact(game, line)):
            ruling.emit(StandsCut(line_name(game, line), asked, free))
    for unit in won.units:
        ruling.emit(Move(unit, game.units[unit].name, "consolidation", CONSOLIDATION_CM))
    won, beaten = bring_in(game, won, stands), bring_in(game, beaten, target_stands)
    return combat.with_line(combat.winner, won).with_line(1 - combat.winner, beaten)


def _fall_back(ruling: ImperiusRuling, unit: Detachment, kind: str, winner: Line) -> None:
    """On a map, a retreat of twice Move [A]."""
    ruling.emit(Move(unit.id, unit.name, kind))
    if ruling.game.map:
        field = movement.field_of(ruling)
        way = moves.away_from(field, unit, winner.units)
        moves.retreat(ruling, unit, kind, way, 2 * moves.move_of(field, unit), winner.units)


def _count_the_dead(ruling: ImperiusRuling, line: Line) -> Line:
    fighters = tuple(replace(f, rounds=f.rounds + f.present) for f in line.fighters)
    return replace(line, fighters=fighters).without(*(u for u in line.units if ruling.game.units[u].destroyed))


def passes_morale(ruling: ImperiusRuling, unit: Detachment) -> bool:
    needs = best_morale(ruling.game, [unit.stands[i].stats.morale for i in unit.living])
    morale = check(ruling, f"morale/{unit.id}", unit, needs)
    ruling.emit(MoraleChecked(unit.name, morale))
    return not morale or morale.passed


def _check_morale(ruling: ImperiusRuling, line: Line, winner: Line) -> Line:
    """The line without the detachments that fall back."""
    for unit in (ruling.game.units[unit_id] for unit_id in line.units):
        if not passes_morale(ruling, unit):
            ruling.mark(unit.id, FALL_BACK)
            _fall_back(ruling, unit, "fall-back", winner)
            line = line.without(unit.id)
    return line


def _end(ruling: ImperiusRuling, combat: Combat, cause: Literal["decided", "no-contact"] = "decided") -> None:
    assert combat.winner is not None
    discard(ruling, combat)
    ruling.show(*combat.units)
    if _alternating(ruling):
        for fighter in (fighter for line in combat.lines for fighter in line.fighters):
            if (unit := ruling.game.units.get(fighter.unit)) and not unit.destroyed:
                earned = fighter.rounds if MARKERS.value(ruling.game) == "round" else 1
                ruling.mark(unit.id, CLOSE_COMBAT, unit.has(CLOSE_COMBAT) + earned)
    ruling.emit(CombatOver(combatants(ruling.game, combat), cause, marked=_alternating(ruling)))
    for winner in (ruling.game.units[unit_id] for unit_id in combat.lines[combat.winner].units):
        ruling.ask(Decision(WINNING, winner.side, (Option("consolidate", Consolidate()),), units=(winner.id,)))


def _alternating(ruling: ImperiusRuling) -> bool:
    return ruling.system.phase(ruling.game) is Phase.ALTERNATING


def _reorganise(ruling: ImperiusRuling, unit: Detachment, action: Consolidate) -> None:
    if action.stands or action.target_stands:
        raise Refusal(f"The combat is over, so {unit.name} may only reorganise, engaging nobody. Leave the stands out.")
    ruling.show(unit.id)
    if not ruling.game.map:
        ruling.emit(Move(unit.id, unit.name, "reorganisation", REORGANISATION_CM, optional=True))
    elif action.to is None:
        _form_up(ruling, unit)
    elif reason := moves.why_held(ruling.game, unit):
        raise Refusal(reason)
    else:
        movement.march(ruling, unit, "reorganisation", action.to, REORGANISATION_CM * CM, None, None)


def _form_up(ruling: ImperiusRuling, unit: Detachment) -> None:
    """With no place named, it closes ranks where it stands [A]."""
    field, reach = movement.field_of(ruling), REORGANISATION_CM * CM
    stands, chain = field.stands(unit), field.rules.chain or 0
    propose = partial(form_up, field.site(unit), list(stands.values()), field.facing(unit), reach, chain)
    paths = dict(zip(stands, ruling.plans.take(tuple[Route, ...], propose), strict=True))
    cost = movement.require_paths(field, unit, paths, reach)
    ends = [stands[index].at(path[-1]) for index, path in paths.items()]
    if geometry.groups(ends, chain) > geometry.groups(list(stands.values()), chain):
        raise Refusal(movement.ILLEGAL)
    movement.shift(ruling, movement.Shifted(unit.id, unit.name, "reorganisation", paths, cost, reach))


def _take(ruling: ImperiusRuling, key: str, action: Stay | Withdraw) -> tuple[Combat, int]:
    decision = ruling.take(key, action.unit, lambda unit: _why_not(ruling.game, unit, key))
    combat = combat_numbered(ruling.game, decision.subject)
    assert combat.winner is not None
    ruling.show(*combat.units)
    return combat, combat.winner


def _why_not(game: ImperiusGame, unit: Detachment | None, verb: str) -> str:
    who = f"{unit.name} can't" if unit else "Nobody can"
    combats = [combat_of(game, unit)] if unit else list(game.play.combats)
    for decision in game.decisions:
        if any(combat and combat.id == decision.subject for combat in combats):
            stage = {BEATEN: "the loser has not chosen yet", WINNING: "the loser has already stayed"}
            now = stage.get(decision.kind, "the first round has not been rolled")
            if decision.kind == BEATEN and verb != "consolidate":
                now = "that is the loser's choice"
            return f"{who} {verb} now: {now}. It waits for {game.side_name(decision.side)}."
    role = "won a combat moves, once" if verb == "consolidate" else "just lost a round and passed Morale chooses"
    return f"{who} {verb} now. Only a detachment that has {role}."
