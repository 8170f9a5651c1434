"""The dice of a shot, and of the target's reaction to it. The shot and its odds both start from here."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.errors import Refusal
from bot.game.events import Modifier, Situation
from bot.game.handlers.assaults import require_enemies
from bot.game.state import SUPPRESSED
from bot.records import Frozen
from bot.rules.combat_hq import table
from bot.rules.combat_hq.actions import Fire
from bot.rules.combat_hq.engagement import APPROACH, APPROACHES, COVER, COVERS
from bot.rules.combat_hq.pools import Pool, modifiers, read_modifier
from bot.rules.combat_hq.state import SUSTAINED_FIRE, HqGame, paid_move
from bot.rules.combat_hq.stats import INCHES, HqUnit, stats_of
from bot.text import values
from bot.text.words import figure, quoted

BANDS = {"close": -1, "effective": 0, "long": +1}
"""What each range band does to the TN."""

_band = values.one_of({band: band for band in BANDS} | {f"{band} range": band for band in BANDS} | {"short": "close"})


class ShotSituation(Situation, tag="hq-shot"):
    firer: str
    target: str
    cover: str
    band: str
    inches: float | None
    approach: str
    paid_for: str
    """The move that the firer's group paid for, which may be longer than the one that it made."""
    gap: int | None = None
    """As a map measures it."""
    shelter: str = ""
    """On a map, the terrain that gives the cover."""


class Shot(Frozen):
    firer: HqUnit
    target: HqUnit
    fire: Pool
    reaction: Pool
    situation: ShotSituation
    view: table.View | None = None
    overruled: tuple[tuple[str, str, str], ...] = ()
    """Each option that says otherwise than the map, what the map says, and what the option says."""

    @property
    def lengthened(self) -> int:
        """1 after a double move, and 2 after a triple."""
        return APPROACHES.index(self.situation.approach)


def aim(game: HqGame, action: Fire) -> Shot:
    """Refuses a shot that these units can never take. What the firer has done this turn is `why_not_fire`."""
    firer, target = game.unit(action.attacker), game.unit(action.target)
    for unit in (firer, target):
        if unit.destroyed:
            raise Refusal(f"{unit.name} can take no part, being dispersed. /board shows who is left.")
    require_enemies(game, firer, target)
    weapon_for(firer, target, action)
    return _measured(game, firer, target, action) if game.map else _as_given(game, firer, target, action)


def _measured(game: HqGame, firer: HqUnit, target: HqUnit, action: Fire) -> Shot:
    """The map gives every fact that it knows, unless an option says otherwise."""
    view = table.view(game, firer, target, opportunity=action.opportunity)
    if view.band is None and action.range is None:
        raise Refusal(table.out_of_range(firer, target, view.line.gap))
    made = APPROACHES[0 if action.opportunity else game.play.moved.get(firer.id, 0)]
    flags = {
        "flank": view.flank,
        "uphill": view.line.uphill,
        "fell_short": firer.id in game.play.fell_short and not action.opportunity,
    }
    if SUSTAINED_FIRE.value(game) != "0":
        flags["sustained"] = _sustains(game, firer, target, action.range or view.band)
    filled = replace(
        action,
        range=action.range or view.band,
        cover=action.cover or view.cover,
        approach=action.approach or made,
        flank=action.flank or flags["flank"],
        uphill=action.uphill or flags["uphill"],
        fell_short=action.fell_short or flags["fell_short"],
        sustained=action.sustained or flags.get("sustained", False),
    )
    shot = _as_given(game, firer, target, filled)
    taken = shot.situation
    facts = [("range", view.band or "out of range", taken.band), ("cover", view.cover, taken.cover)]
    facts += [("approach", made, taken.approach)]
    facts += [(flag, "no", "yes") for flag, measured in flags.items() if getattr(action, flag) and not measured]
    shelter = view.shelter if taken.cover == view.cover else ""
    situation = replace(taken, inches=None, paid_for=taken.approach, gap=view.line.gap, shelter=shelter)
    return replace(shot, situation=situation, view=view, overruled=tuple(f for f in facts if f[1] != f[2]))


def _sustains(game: HqGame, firer: HqUnit, target: HqUnit, distance: str | None) -> bool:
    """Machine guns that have stayed put, at a soft target in close range [A]."""
    set_up = stats_of(firer).kind == "heavy-weapon" and firer.id not in game.play.moved
    return set_up and not stats_of(target).armoured and _range(firer, distance or "long")[0] == "close"


def _as_given(game: HqGame, firer: HqUnit, target: HqUnit, action: Fire) -> Shot:
    weapon, (band, inches) = weapon_for(firer, target, action), _range(firer, action.range or "effective")
    paid = 0 if action.opportunity else paid_move(game, firer)
    cover, approach = str(COVER.read(action.cover or "none")), str(APPROACH.read(action.approach or APPROACHES[paid]))
    own, theirs = (read_modifier(typed, game.settings.modifiers) for typed in (action.attacker_mod, action.target_mod))
    lengthened, sustained = APPROACHES.index(approach), int(SUSTAINED_FIRE.value(game))
    dice = modifiers(
        ("ambush", 1 if action.ambush else 0),
        ("uphill", -1 if action.uphill else 0),
        (approach, -lengthened),
        ("fell-short", -1 if action.fell_short else 0),
        ("sustained", sustained if action.sustained else 0),
        *own.dice_parts,
    )
    tn = modifiers((band, BANDS[band]), ("flank", -1 if action.flank else 0), *own.tn_parts)
    fire = Pool((weapon, *dice), tn)
    if not fire.dice:
        raise Refusal(f"{firer.name} would have no dice to roll. Check the stats with /unit show, and the modifiers.")
    shelter = modifiers((cover, COVERS.index(cover)), *theirs.dice_parts)
    reaction = Pool(
        (Modifier("reaction", stats_of(target).reaction), *shelter),
        modifiers(("suppressed", target.has(SUPPRESSED)), *theirs.tn_parts),
    )
    paid_for = APPROACHES[max(paid, lengthened)]
    situation = ShotSituation(firer.name, target.name, cover, band, inches, approach, paid_for)
    return Shot(firer, target, fire, reaction, situation)


def targets(game: HqGame, firer: HqUnit) -> list[HqUnit]:
    """The enemies that this unit has a weapon for and, on a map, has in sight and range."""
    return list(_targets(game, firer))


def has_a_target(game: HqGame, firer: HqUnit) -> bool:
    return any(_targets(game, firer))


def why_no_shot(game: HqGame, action: Fire) -> str | None:
    try:
        aim(game, action)
    except Refusal as reason:
        return str(reason)
    return None


def _targets(game: HqGame, firer: HqUnit) -> Iterator[HqUnit]:
    armed_for = (unit for unit in game.living() if unit.side != firer.side and table.is_armed_for(firer, unit))
    return table.borne_on(game, firer, armed_for) if game.map else armed_for


def weapon_for(firer: HqUnit, target: HqUnit, action: Fire) -> Modifier:
    if not stats_of(target).armoured:
        return Modifier("fp", stats_of(firer).fp)
    if not stats_of(firer).at:
        raise Refusal(f"{firer.name} can't fire at armour with no AT dice. Choose a soft target.")
    if action.sustained:
        raise Refusal("Sustained fire is machine-gun fire, for soft targets. Leave the sustained option out.")
    return Modifier("at", stats_of(firer).at)


def _range(firer: HqUnit, typed: str) -> tuple[str, float | None]:
    """The band, and the inches if they were given."""
    text = values.normalise(typed)
    if not (found := re.fullmatch(rf"([0-9]{{1,4}}(?:[.,][0-9]{{1,2}})?){INCHES}", text)):
        try:
            return _band(text), None
        except ValueError:
            raise Refusal(
                f"I can't read the range {quoted(typed)}. Give close, effective, long or inches, such as 12."
            ) from None
    inches, ranges = float(found[1].replace(",", ".")), stats_of(firer).range
    if ranges is None:
        raise Refusal(
            f"There is no range stat for {firer.name} to turn inches into a band. Give close, effective or long, "
            "or add a stat such as range 8/16/32 with /unit edit."
        )
    if inches > ranges.long:
        raise Refusal(
            f'{figure(inches)}" is out of range: {firer.name} can reach {ranges.long}". Pick a nearer target.'
        )
    band = "close" if inches <= ranges.close else "effective" if inches <= ranges.effective else "long"
    return band, inches
