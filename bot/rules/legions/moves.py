"""Moving a detachment, leaving a combat, and piling into one."""

from dataclasses import replace

from bot.errors import Refusal
from bot.game.actions import MoveTo, Ref, Withdraw
from bot.game.handlers.movement import Shifted, field_of
from bot.game.rulebook import AnyRulebook
from bot.rules.detachments import moves, turns
from bot.rules.detachments.combats import Combat, combat_of, foes_of
from bot.rules.detachments.contact import touches
from bot.rules.legions.pinning import pinned_by
from bot.rules.legions.rounds import head_home, keep_engaged, leave
from bot.rules.legions.stats import Detachment, LegionsGame, LegionsRuling
from bot.tabletop.lengths import INCH
from bot.text.words import series


def why_not_move(game: LegionsGame, unit: Detachment) -> str | None:
    """To a place of its choice."""
    if pinning := pinned_by(game, unit):
        pile_in = f"Its free models may pile in, with /move to:{pinning.name}."
        return f"{unit.name} can't move off, being pinned by {pinning.name}, of the same Scale or more. {pile_in}"
    return why_not_stir(game, unit)


def why_not_stir(game: LegionsGame, unit: Detachment) -> str | None:
    return moves.why_not_set_out(game, unit) or moves.why_held(game, unit)


def move(ruling: LegionsRuling, action: MoveTo) -> None:
    unit = ruling.own(action.unit)
    turns.require(ruling, unit, "move")
    if reason := why_not_stir(ruling.game, unit):
        raise Refusal(reason)
    field, combat = field_of(ruling), combat_of(ruling.game, unit)
    named = ruling.plans.take(int | None, lambda: field.places(action.to, unit)[-1].unit) if combat else None
    if combat and named in foes_of(ruling.game, unit):
        _pile_in(ruling, unit, combat, action)
        return
    if reason := why_not_move(ruling.game, unit):
        raise Refusal(reason)
    deed = moves.march(ruling, unit, action)
    if combat:
        _require_clear(ruling, unit)
        leave(ruling, unit, combat)
    turns.spend(ruling, [unit], deed)


def move_off(ruling: LegionsRuling, action: Withdraw) -> None:
    """On a map it is the detachment's move for the turn, straight toward its own edge [A]."""
    unit = _leaving(ruling, action.unit)
    combat = combat_of(ruling.game, unit)
    if combat is None:
        raise Refusal(f"There is no combat for {unit.name} to withdraw from.")
    turns.require(ruling, unit, "move")
    if not ruling.game.map and ruling.game.settings.whole_battle and (pinning := pinned_by(ruling.game, unit)):
        raise Refusal(f"{unit.name} can't move off, being pinned by {pinning.name}, of the same Scale or more.")
    if ruling.game.map:
        if reason := why_not_move(ruling.game, unit):
            raise Refusal(reason)
        head_home(
            ruling,
            unit,
            "withdrawal",
            moves.allowance_for(field_of(ruling), unit, MoveTo(unit.id, "", approach="single")),
        )
        _require_clear(ruling, unit)
    leave(ruling, unit, combat)
    if ruling.game.map or ruling.game.settings.whole_battle:
        turns.spend(ruling, [unit], "move")


def can_stir(system: AnyRulebook, game: LegionsGame, unit: Detachment) -> bool:
    """Whether it has any move to make: out of a transport, across the table, or into contact."""
    if system.carrier_of(game, unit):
        return True
    if game.map and not system.move_reach(game, unit).most:
        return False
    return not pinned_by(game, unit) or has_free_models(game, unit)


def has_free_models(game: LegionsGame, unit: Detachment) -> bool:
    foes = foes_of(game, unit)
    return bool(game.map and foes) and len(touches(game, [unit.id], foes)) < len(unit.living)


def with_run_up(ruling: LegionsRuling, combat: Combat) -> Combat:
    """In a whole battle, a charge earns its bonus only by going an inch."""
    moved = (event for event in ruling.events if isinstance(event, Shifted) and event.kind == "charge")
    short = {event.unit for event in moved if event.spent < INCH and ruling.game.settings.whole_battle}
    for role, line in enumerate(combat.lines):
        fighters = tuple(replace(f, charged=False) if f.unit in short else f for f in line.fighters)
        combat = combat.with_line(role, replace(line, fighters=fighters))
    return combat


def _pile_in(ruling: LegionsRuling, unit: Detachment, combat: Combat, action: MoveTo) -> None:
    field = field_of(ruling)
    reach = moves.allowance_for(field, unit, replace(action, approach=action.approach or "single"))
    if reach > moves.move_of(field, unit):
        raise Refusal("Models pile in by their Move, and never twice that. Leave the approach out.")
    if not moves.close_in(ruling, "pile-in", {unit.id: reach}, foes_of(ruling.game, unit)):
        raise Refusal(f"No free model of {unit.name} can get into contact, with {field.stated(reach)} to move.")
    moves.note_usual_move(ruling, unit)
    keep_engaged(ruling, combat)
    turns.spend(ruling, [unit], "move")


def _require_clear(ruling: LegionsRuling, unit: Detachment) -> None:
    if touches(ruling.game, [unit.id], foes_of(ruling.game, unit)):
        raise Refusal(f"Some of {unit.name} would still touch the enemy. Use /move, to a place that is further away.")


def _leaving(ruling: LegionsRuling, ref: Ref | None) -> Detachment:
    if ref is not None:
        return ruling.own(ref)
    ruling.require_part()
    game = ruling.game
    engaged = [unit for unit in game.living() if ruling.may_act(unit.side) and combat_of(game, unit)]
    if not engaged:
        raise Refusal("None of your detachments is in a combat, so there is nothing to withdraw from.")
    if len(engaged) > 1:
        raise Refusal(f"That could be {series((unit.name for unit in engaged), 'or')}. Name the one that moved off.")
    return engaged[0]
