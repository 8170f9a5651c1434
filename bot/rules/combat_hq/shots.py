"""The dice of a shot, and of the target's reaction to it. The shot and its odds both start from here."""

import re

from bot.errors import Refusal
from bot.game.events import Modifier
from bot.game.handlers.assaults import require_enemies
from bot.game.state import SUPPRESSED
from bot.records import Frozen
from bot.rules.combat_hq.actions import Fire
from bot.rules.combat_hq.engagement import APPROACH, APPROACHES, COVER, COVERS, in_cover, own_modifiers
from bot.rules.combat_hq.pools import OWN, Pool, modifiers, read_modifier
from bot.rules.combat_hq.spending import paid_move
from bot.rules.combat_hq.state import SUSTAINED_FIRE, HqGame
from bot.rules.combat_hq.stats import INCHES, HqUnit, stats_of
from bot.text import values
from bot.text.words import count, figure, quoted

BANDS = {"close": -1, "effective": 0, "long": +1}
"""What each range band does to the TN."""

_band = values.one_of({band: band for band in BANDS} | {f"{band} range": band for band in BANDS} | {"short": "close"})


class Shot(Frozen):
    firer: HqUnit
    target: HqUnit
    fire: Pool
    reaction: Pool
    lengthened: int
    """1 after a double move, and 2 after a triple."""
    facts: tuple[str, ...]


def aim(game: HqGame, action: Fire) -> Shot:
    """Refuses a shot that these units can never take. What the firer has done this turn is `why_not_fire`."""
    firer, target = game.unit(action.attacker), game.unit(action.target)
    for unit in (firer, target):
        if unit.destroyed:
            raise Refusal(f"{unit.name} is dispersed. /board shows who is left.")
    require_enemies(game, firer, target)
    weapon, (band, distance) = _weapon(firer, target, action), _range(firer, action.range or "effective")
    paid = 0 if action.opportunity else paid_move(game, firer)
    cover, approach = str(COVER.read(action.cover or "none")), str(APPROACH.read(action.approach or APPROACHES[paid]))
    own, theirs = read_modifier(action.attacker_mod or ""), read_modifier(action.target_mod or "")
    lengthened, sustained = APPROACHES.index(approach), int(SUSTAINED_FIRE.value(game))
    dice = modifiers(
        ("ambush", +action.ambush),
        ("target uphill", -action.uphill),
        (f"{approach} move", -lengthened),
        ("assault fell short", -action.fell_short),
        ("sustained fire", sustained * action.sustained),
        (OWN, own.dice),
    )
    fire = Pool(
        (weapon, *dice), modifiers((f"{band} range", BANDS[band]), ("flank or rear", -action.flank), (OWN, own.tn))
    )
    if not fire.dice:
        raise Refusal(f"{firer.name} would have no dice to roll. Check its stats with /unit show, and the modifiers.")
    shelter = modifiers((f"{cover} cover", COVERS.index(cover)), (OWN, theirs.dice))
    reaction = Pool(
        (Modifier("Reaction", stats_of(target).reaction), *shelter),
        modifiers(("suppressed", target.has(SUPPRESSED)), (OWN, theirs.tn)),
    )
    facts = (
        f"{target.name}: {in_cover(cover)}, at {band} range{distance}.",
        *[f"{firer.name}: only a {approach} move, of the {APPROACHES[paid]} that was paid for."] * (lengthened < paid),
        *[_sustained(sustained)] * action.sustained,
        *own_modifiers(("Firer", own), ("Target", theirs)),
    )
    return Shot(firer, target, fire, reaction, lengthened, facts)


def targets(game: HqGame, firer: HqUnit) -> list[HqUnit]:
    """The enemies that this unit has a weapon for."""
    enemies = (unit for unit in game.living() if unit.side != firer.side)
    return [unit for unit in enemies if (stats_of(firer).at if stats_of(unit).armoured else stats_of(firer).fp)]


def _weapon(firer: HqUnit, target: HqUnit, action: Fire) -> Modifier:
    if not stats_of(target).armoured:
        return Modifier("FP", stats_of(firer).fp)
    if not stats_of(firer).at:
        raise Refusal(f"{firer.name} has no AT dice, so it can't fire at armour. Choose a soft target.")
    if action.sustained:
        raise Refusal("Sustained fire is machine-gun fire, for soft targets. Leave the sustained option out.")
    return Modifier("AT", stats_of(firer).at)


def _range(firer: HqUnit, typed: str) -> tuple[str, str]:
    """The band, and the distance as the card gives it."""
    text = values.normalise(typed)
    if not (found := re.fullmatch(rf"([0-9]{{1,4}}(?:[.,][0-9]{{1,2}})?){INCHES}", text)):
        try:
            return _band(text), ""
        except ValueError:
            raise Refusal(
                f"I can't read the range {quoted(typed)}. Give close, effective, long or inches, such as 12."
            ) from None
    inches, ranges = float(found[1].replace(",", ".")), stats_of(firer).range
    if ranges is None:
        raise Refusal(
            f"{firer.name} has no range stat to turn inches into a band. Give close, effective or long, "
            "or add a stat such as range 8/16/32 with /unit edit."
        )
    if inches > ranges.long:
        raise Refusal(f'{figure(inches)}" is out of range: {firer.name} reaches {ranges.long}". Pick a nearer target.')
    band = "close" if inches <= ranges.close else "effective" if inches <= ranges.effective else "long"
    return band, f' ({figure(inches)}")'


def _sustained(dice: int) -> str:
    adds = f"adds {count(dice, 'die', 'dice')}" if dice else "is 0 and adds nothing. /game settings changes it"
    return f"We have no figure for sustained fire. The house setting {SUSTAINED_FIRE.key} {adds}."
