"""Who may assault whom, and the dice that each side brings. The fight and its odds both start from here."""

from bot.errors import Refusal
from bot.game.decisions import Question
from bot.game.events import Modifier, Situation
from bot.game.rulebook import Charge
from bot.game.state import ACTIVATED, SUPPRESSED
from bot.records import Frozen, Record
from bot.rules.combat_hq.pools import OwnModifier, Pool, modifiers, read_modifier
from bot.rules.combat_hq.state import HqGame
from bot.rules.combat_hq.stats import HqUnit, Stats, stats_of

COVERS = ("none", "light", "medium", "heavy")
APPROACHES = ("single", "double", "triple")
COVER = Question("cover", "choice", COVERS)
APPROACH = Question("approach", "choice", APPROACHES)
OPTIONS = (
    COVER,
    APPROACH,
    Question("overrun", "flag"),
    Question("attacker_mod", "text"),
    Question("target_mod", "text"),
)
_UNWIELDY = ("close-support", "tank-destroyer", "heavy-weapon", "gun")


class AssaultOptions(Record):
    cover: str | None = None
    approach: str | None = None
    overrun: bool | None = None
    attacker_mod: str | None = None
    target_mod: str | None = None


HqCharge = Charge[Stats, AssaultOptions]


class AssaultSituation(Situation, tag="hq-assault"):
    attacker: str
    target: str
    cover: str
    approach: str
    overrun: bool | None
    """None for a unit that could not."""
    attacker_mod: OwnModifier
    target_mod: OwnModifier
    shelter: str = ""
    """On a map, the terrain that gives the cover."""


class Engagement(Frozen):
    main: HqUnit
    support: HqUnit | None
    target: HqUnit
    situation: AssaultSituation

    def attacker_pool(self, *, charging: bool, suppressed: bool) -> Pool:
        main, target, situation = stats_of(self.main), stats_of(self.target), self.situation
        sheltered = main.armoured and target.kind == "infantry" and situation.cover == "medium"
        dice = modifiers(
            self._support_dice(),
            (situation.approach, -APPROACHES.index(situation.approach)),
            *situation.attacker_mod.dice_parts,
        )
        tn = modifiers(
            ("charging", -1 if charging else 0),
            ("overrun", -1 if situation.overrun else 0),
            ("afv-against-cover", 1 if sheltered else 0),
        )
        return Pool((_weapon(main, target), *dice), (*tn, *_own_tn(main, target, suppressed, situation.attacker_mod)))

    def defender_pool(self, *, suppressed: bool) -> Pool:
        """The defender's enemy is the main unit [A]."""
        target, main, own = stats_of(self.target), stats_of(self.main), self.situation.target_mod
        return Pool((_weapon(target, main), *modifiers(*own.dice_parts)), _own_tn(target, main, suppressed, own))

    def _support_dice(self) -> tuple[str, int]:
        if self.support is None:
            return "support", 0
        support = stats_of(self.support)
        if stats_of(self.target).armoured:
            return "support-at", half(support.at)
        return "support-fp", half(support.fp)


def engagement(charge: HqCharge) -> Engagement:
    """Refuses an assault that these units can never make. What they have done this turn is `why_not_attack`."""
    target, options = stats_of(charge.target), charge.options
    cover = options.cover or "none"
    for unit in charge.attackers:
        if cover == "heavy" and stats_of(unit).armoured:
            raise Refusal(f"{unit.name} can't assault into heavy cover: AFVs may not. Send infantry instead.")
    if charge.support and target.armoured and not stats_of(charge.support).at:
        raise Refusal(f"{charge.support.name} can't support against armour without AT dice. Leave it out.")
    eligible = can_overrun(charge.attacker, charge.target, cover)
    if options.overrun and not eligible:
        raise Refusal("Only an AFV against a soft unit with no cover can overrun. Leave the overrun option out.")
    situation = AssaultSituation(
        charge.attacker.name,
        charge.target.name,
        cover,
        approach=options.approach or "single",
        overrun=options.overrun is not False if eligible else None,
        attacker_mod=read_modifier(options.attacker_mod, charge.house),
        target_mod=read_modifier(options.target_mod, charge.house),
    )
    fight = Engagement(charge.attacker, charge.support, charge.target, situation)
    attack = fight.attacker_pool(charging=True, suppressed=False)
    if not attack.dice and not fight.defender_pool(suppressed=bool(charge.target.has(SUPPRESSED))).dice:
        raise Refusal("Neither side would have a die to roll. Check the stats with /unit show, and the modifiers.")
    return fight


def why_not_attack(game: HqGame, unit: HqUnit) -> str | None:
    if stats_of(unit).kind in ("heavy-weapon", "gun"):
        return f"{unit.name} can't assault: heavy weapons and guns do not."
    if unit.has(SUPPRESSED):
        return f"{unit.name} can't assault while suppressed. Rally removes that."
    if unit.id in game.play.overran:
        return f"{unit.name} can't assault again: a unit that has overrun this turn must wait for the next."
    if unit.has(ACTIVATED) and unit.id not in game.play.advanced:
        may_advance = any(unit.id in decision.units and decision.option("consolidate") for decision in game.decisions)
        way_out = "Consolidate first, to assault again." if may_advance else "Ending the turn clears that."
        return f"{unit.name} already activated this turn. {way_out}"
    return None


def half(number: int) -> int:
    """Rounded up."""
    return (number + 1) // 2


def can_overrun(attacker: HqUnit, target: HqUnit, cover: str) -> bool:
    return stats_of(attacker).armoured and not stats_of(target).armoured and cover == "none"


def _weapon(unit: Stats, enemy: Stats) -> Modifier:
    return Modifier("at", unit.at) if enemy.armoured and unit.at else Modifier("fp", unit.fp)


def _own_tn(unit: Stats, enemy: Stats, suppressed: bool, own: OwnModifier) -> tuple[Modifier, ...]:
    return modifiers(
        ("suppressed", 1 if suppressed else 0),
        (unit.kind, 2 if unit.kind in _UNWIELDY else 0),
        ("fp-against-armour", 2 if enemy.armoured and not unit.at else 0),
        *own.tn_parts,
    )
