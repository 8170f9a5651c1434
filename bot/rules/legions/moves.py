"""Moving a detachment, leaving a combat, and piling into one."""

from bot.errors import Refusal
from bot.game.actions import MoveTo, Ref, Withdraw
from bot.game.handlers.movement import field_of
from bot.rules.detachments import moves
from bot.rules.detachments.combats import Combat, combat_of, foes_of
from bot.rules.detachments.contact import touches
from bot.rules.legions.pinning import pinned_by
from bot.rules.legions.rounds import head_home, keep_engaged, leave
from bot.rules.legions.stats import Detachment, LegionsGame, LegionsRuling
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
    if reason := why_not_stir(ruling.game, unit):
        raise Refusal(reason)
    field, combat = field_of(ruling), combat_of(ruling.game, unit)
    named = ruling.plans.take(int | None, lambda: field.places(action.to, unit)[-1].unit) if combat else None
    if combat and named in foes_of(ruling.game, unit):
        _pile_in(ruling, unit, combat, action)
        return
    if reason := why_not_move(ruling.game, unit):
        raise Refusal(reason)
    moves.march(ruling, unit, action)
    if combat:
        _require_clear(ruling, unit)
        leave(ruling, unit, combat)


def move_off(ruling: LegionsRuling, action: Withdraw) -> None:
    """On a map it is the detachment's move for the turn, straight toward its own edge [A]."""
    unit = _leaving(ruling, action.unit)
    combat = combat_of(ruling.game, unit)
    if combat is None:
        raise Refusal(f"There is no combat for {unit.name} to withdraw from.")
    if ruling.game.map:
        if reason := why_not_move(ruling.game, unit):
            raise Refusal(reason)
        head_home(ruling, unit, "withdrawal", moves.allowance_for(field_of(ruling), unit, MoveTo(unit.id, "")))
        _require_clear(ruling, unit)
        moves.spend_the_move(ruling, unit)
    leave(ruling, unit, combat)


def _pile_in(ruling: LegionsRuling, unit: Detachment, combat: Combat, action: MoveTo) -> None:
    field = field_of(ruling)
    if (reach := moves.allowance_for(field, unit, action)) > moves.move_of(field, unit):
        raise Refusal("Models pile in by their Move, and never twice that. Leave the approach out.")
    if not moves.close_in(ruling, "pile-in", {unit.id: reach}, foes_of(ruling.game, unit)):
        raise Refusal(f"No free model of {unit.name} can get into contact, with {field.stated(reach)} to move.")
    moves.spend_the_move(ruling, unit)
    keep_engaged(ruling, combat)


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
