"""Volleys in words."""

import itertools
from collections.abc import Iterable, Iterator

from bot.cards.base.markdown import bold, escape
from bot.cards.wording.accounts import Account, Effect, Scene, Weight, account, facts, particulars, request
from bot.game import house_modifiers
from bot.rules.detachments.volleys.events import Aimed, Burst, Hit, Pool, Save, VolleyDeclared, VolleyFired
from bot.rules.detachments.volleys.gunnery import Die, gunnery_of
from bot.rules.detachments.volleys.views import GRADES
from bot.tabletop.lengths import shown
from bot.text.words import count, series

_REASONS = {"own": "players' modifier", "unseen": "out of sight", "engaged": "target engaged"}
_HINDRANCES = {
    "harmless": "no use against armour",
    "overwatch": "never on overwatch",
    "far": "out of range",
    "near": "too near",
    "arc": "out of arc",
    "sight": "no sight",
    "hopeless": "no roll would hit",
}
_MOST_NAMED = 30


@facts.register
def _aimed(aimed: Aimed) -> list[str]:
    pools = [f"{pool.weapon} ×{pool.models}: {_terms(pool, pool.dice, aimed.low)}." for pool in aimed.pools]
    return [*pools, _ground(aimed) or "In range, and in the open.", *_left_out(aimed)]


@request.register
def _ask_to_fire(event: VolleyDeclared, scene: Scene) -> str:
    return f"fire {event.aimed.firer} at {event.aimed.target}"


@particulars.register
def _on_firing(event: VolleyDeclared, scene: Scene) -> list[str]:
    return [escape(fact) for fact in facts(event.aimed)]


@account.register
def _fired(event: VolleyFired, scene: Scene) -> Account:
    aimed, die = event.aimed, Die(gunnery_of(scene.system).die(scene.game).sides, event.aimed.low)
    dead = {hit.stand for hit in event.hits if hit.killed}
    wounds = sum(hit.wounds for hit in event.hits if hit.stand not in dead)
    lines = [Effect(aimed.target, f"lost {count(len(dead), 'stand')}")] if dead else []
    if wounds:
        lines.append(Effect(aimed.target, f"took {count(wounds, 'wound')}"))
    beyond = " in its range and sight" if scene.game.map else " that it could harm"
    last = event.bursts[-1] if event.destroyed else None
    dice = [line for burst in event.bursts for line in _burst(aimed, burst, die, "" if burst is last else beyond)]
    rolled, scored = sum(len(burst.faces) for burst in event.bursts), sum(burst.scored for burst in event.bursts)
    saved = sum(not hit.wounds for hit in event.hits)
    brief = [f"{count(rolled, 'die', 'dice')}: {count(scored, 'hit')}, {saved} saved."]
    used = {burst.pool for burst in event.bursts}
    spare = dict.fromkeys(pool.weapon for place, pool in enumerate(aimed.pools) if place not in used)
    left = f"Nothing was left{' in range and sight' if scene.game.map and not event.destroyed else ''}"
    small = [_ground(aimed), f"{left} for {series(spare)} to hit." if spare else "", *_left_out(aimed)]
    title = _title(event, bool(dead), bool(wounds))
    return Account(title, lines, dice, brief, [escape(line) for line in small if line], Weight.FIGHT)


def _title(event: VolleyFired, killed: bool, wounded: bool) -> str:
    firer, target, how = event.aimed.firer, event.aimed.target, " on overwatch" if event.aimed.overwatch else ""
    if event.destroyed:
        return f"{firer} shot {target} to pieces{how}"
    if killed or wounded:
        return f"{firer} hit {target}{how}"
    return f"{firer} fired at {target}{how}, to no effect"


def _ground(aimed: Aimed) -> str:
    parts = [] if aimed.gap is None else [f"at {shown(aimed.gap, aimed.measure)}"]
    if aimed.shelter:
        parts.append(f"{'behind' if aimed.cover == 'hedge' else 'in'} {aimed.shelter}")
    elif aimed.cover != "none":
        parts.append(f"in {GRADES[aimed.cover]} cover")
    elif parts:
        parts.append("in the open")
    return f"The target was {', '.join(parts)}." if parts else ""


def _left_out(aimed: Aimed) -> Iterator[str]:
    if aimed.idle:
        yield f"Not fired: {series(f'{name} ({_HINDRANCES[why]})' for name, why in aimed.idle)}."
    if aimed.unapplied:
        yield f"Not applied: {series(aimed.unapplied, most=_MOST_NAMED)}."


def _terms(pool: Pool, dice: int, low: bool, *, first: bool = True) -> str:
    to_hit, parts = pool.to_hit, list[str]()
    working = [f"{_why(each.reason)} {each.amount:+}" for each in to_hit.modifiers]
    why = f" ({', '.join([_needing(to_hit.base, low), *working])})" if working and first else ""
    if first and pool.doubled:
        parts.append("doubled by Assault" if pool.doubled == pool.models else f"{pool.doubled} doubled by Assault")
    if to_hit.rapid:
        parts.append("a 6 hits twice")
    if first and to_hit.rerolls:
        parts.append("Accurate")
    if first and pool.behind:
        parts.append("from behind")
    return ", ".join([f"{count(dice, 'die', 'dice')} at {_needing(to_hit.needs, low)}{why}", *parts])


def _why(reason: str) -> str:
    return house_modifiers.name_in(reason) or _REASONS.get(reason, reason)


def _burst(aimed: Aimed, burst: Burst, die: Die, beyond: str) -> Iterator[str]:
    """`beyond` says why hits were lost though the target had stands left."""
    pool = aimed.pools[burst.pool]
    name = "Deflagrate" if burst.deflagrating else f"{bold(pool.weapon)} ×{pool.models}"
    yield f"{name} · {escape(_terms(pool, len(burst.faces), aimed.low, first=not burst.deflagrating))}"
    again = f", again {_faces(burst.rerolls, pool.to_hit.needs, die)}" if burst.rerolls else ""
    wasted = burst.scored - len(burst.hits)
    lost = f", {wasted} of them with no stand left{beyond}" if wasted else ""
    scored = count(burst.scored, "hit") if burst.scored else "no hits"
    yield f"{_faces(burst.faces, pool.to_hit.needs, die)}{again} · {scored}{lost}"
    for save, run in itertools.groupby(burst.hits, lambda hit: hit.save):
        hits = list(run)
        rolls = f": {' '.join(_faces(hit.faces, save.needs, die, '→') for hit in hits)}" if save else ""
        yield f"{_save(save, aimed.low)}{rolls} · {_fate(hits)}"


def _faces(faces: Iterable[int], needs: int, die: Die, between: str = " ") -> str:
    return between.join(f"**{face}**" if die.passes(face, needs) else str(face) for face in faces)


def _save(save: Save | None, low: bool) -> str:
    if save is None:
        return "No save"
    why = [f"{_needing(save.needs + (-save.ap if low else save.ap), low)}, AP {save.ap}"] if save.ap else []
    if save.rerolls:
        why.append(f"{'failures' if save.rerolls == 'failed' else 'passes'} re-rolled")
    name = {"armour": "Save", "cover": "Cover save", "invulnerable": "Invulnerable save"}[save.kind]
    return f"{name} {_needing(save.needs, low)}" + (f" ({', '.join(why)})" if why else "")


def _fate(hits: list[Hit]) -> str:
    dead = [hit.stand for hit in hits if hit.killed]
    parts = [f"{series(f'#{stand}' for stand in dead)} died"] if dead else []
    for stand, run in itertools.groupby((hit for hit in hits if hit.stand not in dead), lambda hit: hit.stand):
        if wounds := sum(hit.wounds for hit in run):
            parts.append(f"#{stand} took {count(wounds, 'wound')}")
    return ", ".join(parts) or "saved"


def _needing(needs: int, low: bool) -> str:
    return f"{needs} or under" if low else f"{needs}+"
