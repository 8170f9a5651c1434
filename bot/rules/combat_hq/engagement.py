"""Who may assault whom, and the dice that each side brings. The fight and its odds both start from here."""

from bot.errors import Refusal
from bot.game.decisions import Question
from bot.game.events import Modifier
from bot.game.state import ACTIVATED, SUPPRESSED
from bot.game.system import Charge
from bot.records import Frozen
from bot.rules.combat_hq.pools import OWN, OwnModifier, Pool, modifiers, read_modifier
from bot.rules.combat_hq.state import HqGame
from bot.rules.combat_hq.stats import HqUnit, Stats, stats_of

COVERS = ("none", "light", "medium", "heavy")
APPROACHES = ("single", "double", "triple")
COVER = Question("cover", "Cover", "choice", COVERS, hint="none, light, medium or heavy")
APPROACH = Question("approach", "Approach", "choice", APPROACHES, hint="single, double or triple")
OPTIONS = (
    COVER,
    APPROACH,
    Question("overrun", "Overrun", "flag", hint="yes or no"),
    Question("attacker_mod", "Attacker's modifier", "text", hint="+1 TN, -1D"),
    Question("target_mod", "Defender's modifier", "text", hint="+1 TN, -1D"),
)
_UNWIELDY = {
    "close-support": "close support",
    "tank-destroyer": "tank destroyer",
    "heavy-weapon": "heavy weapon",
    "gun": "gun",
}


class Engagement(Frozen):
    main: HqUnit
    support: HqUnit | None
    target: HqUnit
    cover: str
    approach: str
    overrun: bool
    attacker_mod: OwnModifier
    target_mod: OwnModifier

    def attacker_pool(self, *, charging: bool, suppressed: bool) -> Pool:
        main, target = stats_of(self.main), stats_of(self.target)
        sheltered = main.armoured and target.kind == "infantry" and self.cover == "medium"
        dice = modifiers(
            self._support_dice(),
            (f"{self.approach} move", -APPROACHES.index(self.approach)),
            (OWN, self.attacker_mod.dice),
        )
        tn = (
            *modifiers(("charging", -charging), ("overrun", -self.overrun), ("AFV against medium cover", +sheltered)),
            *_own_tn(main, target, suppressed, self.attacker_mod),
        )
        return Pool((_weapon(main, target), *dice), tn)

    def defender_pool(self, *, suppressed: bool) -> Pool:
        """The defender's enemy is the main unit [A]."""
        target, main = stats_of(self.target), stats_of(self.main)
        dice = (_weapon(target, main), *modifiers((OWN, self.target_mod.dice)))
        return Pool(dice, _own_tn(target, main, suppressed, self.target_mod))

    def facts(self) -> tuple[str, ...]:
        main = stats_of(self.main)
        facts = [f"{self.target.name}: {in_cover(self.cover)}."]
        if self.cover != "none" and not main.armoured:
            facts.append("We have no figure for cover against infantry. If you use one, give it as attacker_mod.")
        overrun = "overrunning" if self.overrun else "not overrunning" * _can_overrun(main, self.target, self.cover)
        facts.append(f"{self.main.name}: {', '.join(filter(None, (f'{self.approach} move', overrun)))}.")
        return (*facts, *own_modifiers(("Attacker", self.attacker_mod), ("Defender", self.target_mod)))

    def _support_dice(self) -> tuple[str, int]:
        if self.support is None:
            return "support", 0
        support = stats_of(self.support)
        stat, dice = ("AT", support.at) if stats_of(self.target).armoured else ("FP", support.fp)
        return f"support (half of {stat} {dice})", half(dice)


def engagement(charge: Charge[Stats]) -> Engagement:
    """Refuses an assault that these units can never make. What they have done this turn is `why_not_attack`."""
    main, target = stats_of(charge.attacker), stats_of(charge.target)
    cover = str(charge.options.get("cover", "none"))
    for unit in charge.attackers:
        if cover == "heavy" and stats_of(unit).armoured:
            raise Refusal(f"{unit.name} can't assault into heavy cover: AFVs may not. Send infantry instead.")
    if charge.support and target.armoured and not stats_of(charge.support).at:
        raise Refusal(f"{charge.support.name} has no AT dice, so it can't support against armour. Leave it out.")
    eligible = _can_overrun(main, charge.target, cover)
    if charge.options.get("overrun") and not eligible:
        raise Refusal("Only an AFV against a soft unit with no cover can overrun. Leave the overrun option out.")
    fight = Engagement(
        charge.attacker,
        charge.support,
        charge.target,
        cover,
        approach=str(charge.options.get("approach", "single")),
        overrun=bool(charge.options.get("overrun", eligible)),
        attacker_mod=read_modifier(str(charge.options.get("attacker_mod", ""))),
        target_mod=read_modifier(str(charge.options.get("target_mod", ""))),
    )
    attack = fight.attacker_pool(charging=True, suppressed=False)
    if not attack.dice and not fight.defender_pool(suppressed=bool(charge.target.has(SUPPRESSED))).dice:
        raise Refusal("Neither side would have a die to roll. Check the stats with /unit show, and the modifiers.")
    return fight


def why_not_attack(game: HqGame, unit: HqUnit) -> str | None:
    if stats_of(unit).kind in ("heavy-weapon", "gun"):
        return f"{unit.name} is a {_UNWIELDY[stats_of(unit).kind]}, and heavy weapons and guns do not assault."
    if unit.has(SUPPRESSED):
        return f"{unit.name} is suppressed and can't assault. /rally removes that."
    if unit.id in game.play.overran:
        return f"{unit.name} has overrun this turn and can't assault again until /turn next."
    if unit.has(ACTIVATED) and unit.id not in game.play.advanced:
        may_advance = any(unit.id in decision.units and decision.option("consolidate") for decision in game.decisions)
        way_out = "It can assault again after /consolidate." if may_advance else "/turn next clears that."
        return f"{unit.name} is already activated this turn. {way_out}"
    return None


def in_cover(cover: str) -> str:
    return "in the open" if cover == "none" else f"in {cover} cover"


def own_modifiers(*whose: tuple[str, OwnModifier]) -> list[str]:
    return [f"{who}'s own modifier: {modifier}." for who, modifier in whose if str(modifier)]


def half(number: int) -> int:
    """Rounded up."""
    return (number + 1) // 2


def _can_overrun(main: Stats, target: HqUnit, cover: str) -> bool:
    return main.armoured and not stats_of(target).armoured and cover == "none"


def _weapon(unit: Stats, enemy: Stats) -> Modifier:
    return Modifier("AT", unit.at) if enemy.armoured and unit.at else Modifier("FP", unit.fp)


def _own_tn(unit: Stats, enemy: Stats, suppressed: bool, own: OwnModifier) -> tuple[Modifier, ...]:
    return modifiers(
        ("suppressed", +suppressed),
        (_UNWIELDY.get(unit.kind, ""), 2 * (unit.kind in _UNWIELDY)),
        ("FP against armour", 2 * (enemy.armoured and not unit.at)),
        (OWN, own.tn),
    )
