"""A corrected fight or shot, in words."""

from bot.cards.base.markdown import bold, escape
from bot.cards.wording.accounts import GAP, Account, Scene, account, particulars, request
from bot.game.handlers.second_rulings import Change, Corrected, DiceKept
from bot.game.rulebook import Combatants
from bot.text.words import count, series

_FACTS = {
    "attacker_mod": "Attacker's modifier",
    "target_mod": "Target's modifier",
    "approach": "Move length",
    "flank": "At the flank or rear",
    "ambush": "From ambush",
    "uphill": "Target is uphill",
    "fell_short": "After an assault that fell short",
    "sustained": "Sustained fire",
    "unseen": "Out of sight",
}
_MOST_FACES = 20


def clash_name(kind: str, between: Combatants) -> str:
    if kind == "shot":
        return f"shot of {series(between.attackers)} at {series(between.defenders)}"
    return f"fight of {between}"


@request.register
def _ask_to_correct(event: Corrected, scene: Scene) -> str:
    return f"correct the {clash_name(event.kind, event.between)}"


@particulars.register
def _on_correcting(event: Corrected, scene: Scene) -> list[str]:
    dice = (
        "The dice stay as they fell. A pool that shrinks loses its last dice, and one that grows rolls only the extra."
    )
    return [*map(_change, event.changes), GAP, dice]


@account.register
def _corrected(event: Corrected, scene: Scene) -> Account:
    was = scene.before.last.what.removeprefix("Corrected: ") if scene.before.last else ""
    said = f", which said “{escape(was)}”" if was else ""
    lines = [f"{escape(scene.author)} corrected step {event.seq}{said}.", *map(_change, event.changes), GAP]
    if scene.game.last and scene.game.last.fought and len(scene.game.last.fought.clashes) > 1:
        lines.insert(1, f"In the {escape(clash_name(event.kind, event.between))}:")
    return Account(lines=lines)


@account.register
def _dice_kept(event: DiceKept, scene: Scene) -> Account:
    parts = [f"{count(event.kept, 'die', 'dice')} kept"]
    if event.unused:
        parts.append(f"{event.unused} set aside")
    faces = f" ({' '.join(map(str, event.new))})" if len(event.new) <= _MOST_FACES else ""
    parts.append(f"{len(event.new)} new{faces}" if event.new else "none new")
    return Account(small=[f"{', '.join(parts)}."])


def _change(change: Change) -> str:
    name = _FACTS.get(change.key) or change.key.capitalize()
    return f"{name}: {escape(change.before or 'none')} → {bold(change.after or 'none')}"
