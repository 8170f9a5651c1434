"""Reading what rules 1 stored. Their events and states held the cards' sentences beside what was ruled."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.game.decisions import REQUEST, Decision
from bot.game.referee import consent_needed
from bot.game.state import AnyGame
from bot.game.system import AnySystem

Json = dict[str, Any]

_RULINGS = {
    *("move", "undone", "hq-assault", "hq-disrupted", "hq-shot", "hq-command-roll", "hq-morale"),
    *("imperius-round", "imperius-morale", "legions-round", "legions-morale"),
}
_REMARKS = {"note", "hq-suppressed"}
"""Events that were only words. What they told of shows in the state."""
_RULED = {
    *("type", "unit", "distance", "fixed", "dice", "optional", "seq", "rolled", "rounds", "attacker", "defender"),
    *("pool", "dice_from", "tn_changes", "amount", "faces", "points", "total", "cohesion", "fire", "reaction"),
    *("cohesion_left", "opportunity", "turn", "hands", "first", "face", "before", "after", "number", "duels"),
    *("blows", "stand", "modifiers", "loser", "save", "needs", "passed", "low", "wounds_left", "winner"),
    *("wiped_out", "unfought", "check", "fights", "extra_dice", "broken"),
}
"""The fields of those events that are not wording. Today's events keep these names and meanings."""


def same_rulings(stored: Iterable[Json], replayed: Iterable[Json]) -> bool:
    ruled = [_ruled(event) for event in stored if event.get("type") not in _REMARKS]
    return ruled == [_ruled(event) for event in replayed if event["type"] in _RULINGS]


def swing(event: Json) -> int:
    """As `Event.swing`. Nothing checks a remark, so no figure in one counts."""
    if event.get("type") in _REMARKS:
        return 0
    wounds = sum("wounds_left" in duel for duel in event.get("duels", ()))
    wounds += sum("loser" in fight for fight in event.get("fights", ()))
    return int(wounds + event.get("points", 0))


def read_state(system: AnySystem, stored: Json) -> AnyGame:
    """A state of any version. Raises ValueError for anything that is not one."""
    if "rules" in stored:
        return system.codec.validate_python(stored)
    try:
        bare = stored | {"decisions": [_decision(each) for each in stored["decisions"]]}
        bare["ending"] = stored["ending"] and _without(stored["ending"], "how")
    except (LookupError, TypeError, AttributeError):
        raise ValueError("not a game's state") from None
    game: AnyGame = system.codec.validate_python(bare)
    upgraded = (_with_terms(system, game, decision) for decision in game.decisions)
    return replace(game, decisions=tuple(filter(None, upgraded)))


def _decision(stored: Json) -> Json:
    options = [
        _without(option, "label") | {"form": [_without(each, "label", "hint", "value") for each in option["form"]]}
        for option in stored["options"]
    ]
    proposal = stored["proposal"] and _without(stored["proposal"], "what")
    return _without(stored, "prompt") | {"options": options, "proposal": proposal}


def _with_terms(system: AnySystem, game: AnyGame, decision: Decision) -> Decision | None:
    """A request that is still open would do just what it would have done when it was made."""
    if decision.kind != REQUEST or not (proposal := decision.proposal):
        return decision
    if not (need := consent_needed(system, game, proposal)):
        return None
    return replace(decision, proposal=replace(proposal, terms=need.terms))


def _without(stored: Json, *keys: str) -> Json:
    return {key: value for key, value in stored.items() if key not in keys}


def _ruled(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _ruled(each) for key, each in value.items() if key in _RULED}
    return [_ruled(each) for each in value] if isinstance(value, list) else value
