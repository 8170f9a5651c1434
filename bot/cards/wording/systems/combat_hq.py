"""Combat HQ's assaults, shots and rallies in words."""

from dataclasses import replace

from bot.cards.base.markdown import bold, escape, prose
from bot.cards.wording.accounts import GAP, Account, Effect, Scene, Weight, account, facts, particulars, request
from bot.cards.wording.systems.pools import throw_lines
from bot.game.events import Move
from bot.game.handlers.movement import Shifted
from bot.rules.combat_hq import table
from bot.rules.combat_hq.engagement import AssaultSituation
from bot.rules.combat_hq.events import (
    CloseAssault,
    Disrupted,
    GroupOrdered,
    Rallied,
    Round,
    ShotFired,
    ShotsDeclared,
    ShotSpared,
    Suppressed,
)
from bot.rules.combat_hq.pools import NamedPool
from bot.rules.combat_hq.shots import ShotSituation
from bot.text.words import count, figure, series

_DISPERSAL = 100
"""For a title, it counts for more than any number of DP."""


@facts.register
def _assault_facts(situation: AssaultSituation) -> list[str]:
    how = [] if situation.approach == "single" else [f"after a {situation.approach} move"]
    if situation.overrun is not None:
        how.append("overrunning" if situation.overrun else "not overrunning")
    lines = [f"{situation.target} {_in_cover(situation)}."]
    if how:
        lines.append(f"{situation.attacker} {', '.join(how)}.")
    for who, modifier in ((situation.attacker, situation.attacker_mod), (situation.target, situation.target_mod)):
        if str(modifier):
            named = f" ({modifier.typed})" if modifier.named else ""
            lines.append(f"Players' modifier of {modifier}{named} for {who}.")
    return lines


@facts.register
def _shot_facts(situation: ShotSituation) -> list[str]:
    inches = "" if situation.inches is None else f' ({figure(situation.inches)}")'
    if situation.gap is not None:
        inches = f" ({table.shown(situation.gap)})"
    return [f"{situation.target} {_in_cover(situation)}, at {situation.band} range{inches}."]


@account.register
def _assault(event: CloseAssault, scene: Scene) -> Account:
    last, ties = event.rounds[-1], len(event.rounds) - 1
    attacker, defender = last.attacker.name, last.defender.name
    if not last.margin:
        title = f"{attacker} and {defender} fought to a standstill"
    elif last.margin > 0:
        title = f"{attacker} beat {defender} by {last.margin}"
    else:
        title = f"{defender} held off {attacker} by {-last.margin}"
    lines: list[Effect | str] = [] if last.margin else ["Neither side has a die left, so the fight is over."]
    rounds = [_round(number, each, bool(ties)) for number, each in enumerate(event.rounds, 1)]
    return Account(
        title,
        lines,
        dice=[line for each in rounds for line in each],
        brief=[f"After {count(ties, 'tied round')}:", *rounds[-1]] if ties else None,
        small=[escape(f"{event.situation.target} {_in_cover(event.situation)}."), *_held_back(event.situation)],
        weight=Weight.FIGHT,
    )


@account.register
def _disrupted(event: Disrupted, scene: Scene) -> Account:
    """A shot's DP are in its own account."""
    if event.cause == "shot":
        return Account()
    share = " (half, as the support)" if event.cause == "support" else ""
    effects = [Effect(event.name, f"took **{event.points} DP**{share}")]
    if event.total >= event.cohesion:
        effects.append(Effect(event.name, "**Dispersed**"))
    return Account(lines=effects)


@account.register
def _suppressed(event: Suppressed, scene: Scene) -> Account:
    why = {"lost": "", "won-with-fewer-sixes": " for winning with fewer 6s", "shot": " for rolling fewer 6s"}
    return Account(lines=[Effect(event.name, f"became **Suppressed**{why[event.cause]}")])


@account.register
def _shot(event: ShotFired, scene: Scene) -> Account:
    firer, target = event.situation.firer, event.situation.target
    if event.disperses:
        outcome = f"dispersed {target} with {event.points} DP"
    elif event.points:
        outcome = f"hit {target} for {event.points} DP"
    elif event.uncancelled:
        outcome = f"shook {target}, with no DP"
    else:
        outcome = f"hit {target} to no effect" if event.reaction else f"missed {target}"
    shots, taken = _shots(scene, event.opportunity), _unmodified(event)
    alike = len(shots) > 1 and not scene.game.map and all(_unmodified(shot) == taken for shot in shots)
    small = [f"Every shot: {taken.lower()}"] if alike and taken else []
    dice = throw_lines(event.fire, "hit", "hits", "" if alike else taken)
    if event.reaction:
        dice += throw_lines(event.reaction)
    title = f"{firer} {outcome}"
    aside: list[Effect | str] = [Effect(firer, escape(outcome))]
    if scene.game.map:  # A line of its own, so that moves, shots and their effects are told in order.
        aside = [escape(f"{firer} reacted and {outcome}." if event.opportunity else f"{title}.")]
    if len(shots) > 1 and event is shots[0] and not any(isinstance(each, GroupOrdered) for each in scene.events):
        return _weighed(Account(_volley(shots), aside, dice, small=small, aside=[] if scene.game.map else None), shots)
    return _weighed(Account(title, dice=dice, small=small, aside=aside), [event])


def _weighed(told: Account, shots: list[ShotFired]) -> Account:
    """A shot outweighs the move that went with it, unless it is a reaction that came to nothing."""
    matters = any(shot.uncancelled or not shot.opportunity for shot in shots)
    harm = sum(shot.points + _DISPERSAL * shot.disperses for shot in shots)
    return replace(told, weight=Weight.SHOT if matters else Weight.USUAL, harm=harm)


@request.register
def _ask_to_fire(event: ShotsDeclared, scene: Scene) -> str:
    targets = series(dict.fromkeys(shot.situation.target for shot in event.shots))
    return f"fire {series(shot.situation.firer for shot in event.shots)} at {targets}"


@particulars.register
def _on_firing(event: ShotsDeclared, scene: Scene) -> list[str]:
    lines = []
    for shot in event.shots:
        pools = (NamedPool(shot.situation.firer, shot.fire), NamedPool(shot.situation.target, shot.reaction))
        said = [fact for each in (shot.situation, *pools) for fact in facts(each)]
        lines += [GAP, *map(escape, [*said, "It is opportunity fire."] if shot.opportunity else said)]
    return [*lines, GAP, "Refuse only if the table shows otherwise."]


@account.register
def _spared(event: ShotSpared, scene: Scene) -> Account:
    if event.refusal:
        cause = event.refusal.rpartition(". ")[0] or event.refusal.removesuffix(".")  # Less its way out.
        return Account(lines=[prose(f"{event.name} kept a shot. {cause}.")])
    return Account(lines=[Effect(event.name, f"kept a shot, with {escape(event.target)} gone")])


@account.register
def _group(event: GroupOrdered, scene: Scene) -> Account:
    if shots := _shots(scene, opportunity=False):
        return _weighed(Account(_volley(shots), aside=[]), shots)
    moved = "moved" if event.approach == "single" else f"made a {event.approach} move"
    if movers := {each.name for each in scene.events if isinstance(each, Shifted) and each.kind == "move"}:
        return Account(f"{series(name for name in event.names if name in movers)} {moved}")
    return Account(f"{series(event.names)} {moved if any(isinstance(e, Move) for e in scene.events) else 'stood fast'}")


@request.register
def _ask_to_rally(event: Rallied, scene: Scene) -> str:
    return f"rally {event.points} DP off {event.name}" if event.points else f"take Suppressed off {event.name}"


@account.register
def _rallied(event: Rallied, scene: Scene) -> Account:
    what = f"rallied off {event.points} DP" if event.points else "shook off Suppressed"
    return Account(f"{event.name} {what}", small=scene.entered_by)


def _shots(scene: Scene, opportunity: bool) -> list[ShotFired]:
    """Those of one side. On a map, both may fire in one step."""
    shots = (event for event in scene.events if isinstance(event, ShotFired))
    return [shot for shot in shots if not scene.game.map or shot.opportunity == opportunity]


def _volley(shots: list[ShotFired]) -> str:
    """What they all came to."""
    if kills := [shot for shot in shots if shot.disperses]:
        return f"{_firers(kills)} dispersed {_targets(kills)}"
    if hits := [shot for shot in shots if shot.points]:
        return f"{_firers(hits)} hit {_targets(hits)} for {sum(shot.points for shot in hits)} DP"
    if shocks := [shot for shot in shots if shot.uncancelled]:
        return f"{_firers(shocks)} shook {_targets(shocks)}"
    return f"{_firers(shots)} fired to no effect"


def _firers(shots: list[ShotFired]) -> str:
    return series(shot.situation.firer for shot in shots)


def _targets(shots: list[ShotFired]) -> str:
    return series(dict.fromkeys(shot.situation.target for shot in shots))


def _round(number: int, this: Round, numbered: bool) -> list[str]:
    lines = [GAP, f"**Round {number}**"] if numbered else []
    lines += [*throw_lines(this.attacker), *throw_lines(this.defender)]
    if this.suppressed_by_tie is not None:
        fewer = (this.attacker, this.defender)[this.suppressed_by_tie]
        lines.append(f"A tie. {bold(fewer.name)} became Suppressed for rolling fewer 6s.")
    elif not this.margin:
        lines.append("A tie, with level 6s.")
    return lines


def _unmodified(shot: ShotFired) -> str:
    """What the shot took as true, less what the working of its dice has said already."""
    situation, parts = shot.situation, ["opportunity fire"] if shot.opportunity else []
    if situation.gap is not None:
        measured = f"{table.shown(situation.gap)}, {situation.band} range · {_in_cover(situation)}"
        return escape(f"Opportunity fire · {measured}" if shot.opportunity else measured)
    if situation.band == "effective":
        parts.append("effective range")
    if situation.inches is not None:
        parts.append(f'{figure(situation.inches)}" away')
    if situation.cover == "none" or not shot.reaction:
        parts.append(f"target {_in_cover(situation)}")
    if situation.approach != situation.paid_for:
        parts.append(f"only a {situation.approach} move")
    return f"{', '.join(parts).capitalize()}." if parts else ""


def _held_back(situation: AssaultSituation) -> list[str]:
    return [f"{escape(situation.attacker)} chose not to overrun."] if situation.overrun is False else []


def _in_cover(situation: AssaultSituation | ShotSituation) -> str:
    if situation.shelter:
        return f"{situation.shelter}: {situation.cover} cover"
    return "in the open" if situation.cover == "none" else f"in {situation.cover} cover"
