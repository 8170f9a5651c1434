"""Working a volley out, up to its dice. Nothing here looks at whose turn it is, or calls the planner."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from bot import limits
from bot.errors import Refusal
from bot.game.field import Field
from bot.game.handlers.assaults import require_enemies
from bot.game.rulebook import AnyRulebook
from bot.game.ruling import gone
from bot.game.state import AnyUnit
from bot.records import Frozen
from bot.rules.detachments.combats import Battle
from bot.rules.detachments.modifiers import SHOT, Own, read_own
from bot.rules.detachments.stats import FALL_BACK, FIRED, is_armed
from bot.rules.detachments.turns import rules_for
from bot.rules.detachments.volleys.actions import Shoot
from bot.rules.detachments.volleys.claims import HALF, Claims, read_claims, read_weapons, weapons_of
from bot.rules.detachments.volleys.events import Aimed
from bot.rules.detachments.volleys.gunnery import Die, Gunnery, gunnery_of
from bot.rules.detachments.volleys.hindrances import why_no_shot
from bot.rules.detachments.volleys.salvos import Battery, Salvo, Shot
from bot.rules.detachments.volleys.views import GRADES, TableView, View
from bot.rules.detachments.weapons import Weapon
from bot.tabletop.geometry import middle
from bot.tabletop.model import Placement, Point
from bot.tabletop.sight import Sight


class Volley(Frozen):
    action: Shoot
    firer: AnyUnit
    target: AnyUnit
    aimed: Aimed
    salvos: tuple[Salvo, ...]
    order: tuple[int, ...]
    """The target's stands that can be hit, in the order in which they would fall."""
    die: Die
    wounded_first: bool
    line: Sight | None = None
    """On a map, the shortest that is fired along."""
    overruled: tuple[tuple[str, str, str], ...] = ()
    """As `Overruled.facts`."""

    @property
    def dice(self) -> int:
        return sum(salvo.pool.dice for salvo in self.salvos)

    @property
    def gap(self) -> int | None:
        """None if there is no map and nobody has given a range."""
        return self.aimed.gap

    def victim(self, salvo: Salvo, damage: Sequence[int]) -> int | None:
        """The stand that takes its next hit, given the damage that each of the target's stands has."""
        living = [index for index in salvo.harms if damage[index] < self.target.stands[index].stats.wounds]
        wounded = (index for index in living if self.wounded_first and damage[index])
        return next(wounded, living[0]) if living else None

    def shakes(self, target: AnyUnit) -> bool:
        """Whether the target, as the volley leaves it, checks Morale."""
        return not target.destroyed and 2 * len(target.living) <= len(self.target.living)


def why_not_fire(system: AnyRulebook, game: Battle, unit: AnyUnit) -> str | None:
    """In any game, and at any target."""
    if unit.destroyed:
        return gone(system, unit)
    if not is_armed(unit):
        return f"{unit.name} can't fire, having no weapon. Add one with /unit weapon."
    if unit.has(FIRED):
        return f"{unit.name} already fired, and a detachment has one volley a turn."
    if unit.has(FALL_BACK):
        return f"{unit.name} may not fire while on Fall Back. Rallying removes that."
    if carrier := system.carrier_of(game, unit):
        return f"{unit.name} can't fire while riding in {carrier.name}. Disembark first."
    if game.map and unit.id not in game.map.placed:
        return f"{unit.name} must be put on the table first. Use /map place, or press Play."
    return gunnery_of(system).why_not_fire(game, unit)


def why_not_target(system: AnyRulebook, game: Battle, unit: AnyUnit) -> str | None:
    """In any game, and whoever fires."""
    if unit.destroyed:
        return gone(system, unit)
    if carrier := system.carrier_of(game, unit):
        return f"{unit.name} can't be shot at while riding in {carrier.name}. Fire at that instead."
    if game.map and unit.id not in game.map.placed:
        return f"{unit.name} can't be shot at, not being on the table. Choose another target."
    return gunnery_of(system).why_not_target(game, unit)


def aim(system: AnyRulebook, game: Battle, action: Shoot) -> Volley:
    if action.overwatch:
        game = rules_for(system, game).overwatched(game, game.unit(action.firer), game.unit(action.target))
    return aim_as_things_stand(system, game, action)


def aim_as_things_stand(system: AnyRulebook, game: Battle, action: Shoot) -> Volley:
    firer, target, gunnery = game.unit(action.firer), game.unit(action.target), gunnery_of(system)
    require_enemies(game, firer, target)
    if reason := why_not_fire(system, game, firer) or why_not_target(system, game, target):
        raise Refusal(reason)
    if action.models is not None and action.models < 1:
        raise Refusal("At least 1 model must fire. Leave the number out for all that can.")
    claims, modifier = read_claims(system, action), read_own(SHOT, action.modifier, game.settings.modifiers)
    weapons = read_weapons(firer, action.weapons) or _usual_weapons(gunnery, game, firer)

    def battery(said: Claims) -> Battery:
        return Battery(gunnery, game, _view(system, game, firer, target, said), weapons, action.overwatch, modifier)

    guns = battery(claims)
    if not (shots := list(guns.shots(action.models))):
        raise Refusal(why_no_shot(guns, system.table_rules.measure))
    if (dice := sum(shot.dice for shot in shots)) > limits.DICE_IN_VOLLEY:
        most = f"A volley can have {limits.DICE_IN_VOLLEY} dice at most, and that one has {dice:,}."
        raise Refusal(f"{most} Fire fewer weapons or models.")
    view, salvos, wounded_first = guns.view, guns.salvos(shots), gunnery.wounded_first_on_a_map or not game.map
    order = [index for index in view.order if any(index in salvo.harms for salvo in salvos)]
    order.sort(key=lambda index: not (wounded_first and target.stands[index].damage))
    line = view.line(shots[0].own, shots[0].theirs) if isinstance(view, TableView) else None
    overruled = _overruled(guns, battery(Claims()), action.models) if game.map and claims != Claims() else ()
    aimed = _aimed(system, guns, shots, salvos, all_models=action.models is None)
    return Volley(action, firer, target, aimed, salvos, tuple(order), guns.die, wounded_first, line, overruled)


def targets_of(system: AnyRulebook, game: Battle, unit: AnyUnit) -> Iterator[AnyUnit]:
    """Found one at a time."""
    if not why_not_fire(system, game, unit):
        weapons = weapons_of(unit)
        yield from (e for e in game.living() if e.side != unit.side and _bears(system, game, unit, e, weapons, False))


def could_harm(system: AnyRulebook, game: Battle, unit: AnyUnit, enemy: AnyUnit, *, overwatch: bool) -> bool:
    return not why_not_fire(system, game, unit) and _bears(system, game, unit, enemy, weapons_of(unit), overwatch)


def _bears(
    system: AnyRulebook, game: Battle, unit: AnyUnit, enemy: AnyUnit, weapons: Sequence[Weapon], overwatch: bool
) -> bool:
    if _far_apart(game, unit, enemy, max(weapon.range for weapon in weapons)) or why_not_target(system, game, enemy):
        return False
    return can_fire(system, game, unit, enemy, weapons, overwatch)


def has_target(system: AnyRulebook, game: Battle, unit: AnyUnit) -> bool:
    return any(targets_of(system, game, unit))


def can_fire(
    system: AnyRulebook, game: Battle, unit: AnyUnit, enemy: AnyUnit, weapons: Sequence[Weapon], overwatch: bool = False
) -> bool:
    """Whether any of these weapons bears on it."""
    view = _view(system, game, unit, enemy, Claims())
    return any(Battery(gunnery_of(system), game, view, weapons, overwatch, Own()).shots())


def longest_range(gunnery: Gunnery, firer: AnyUnit, target: AnyUnit) -> int | None:
    """Of the weapons that could harm it."""
    harmful = (w for w in weapons_of(firer) if any(gunnery.wounds(w, target.stands[i].stats) for i in target.living))
    return max((weapon.range for weapon in harmful), default=None)


def _view(system: AnyRulebook, game: Battle, firer: AnyUnit, target: AnyUnit, claims: Claims) -> View:
    return TableView(Field(system, game), firer, target, claims) if game.map else View(firer, target, claims)


def _usual_weapons(gunnery: Gunnery, game: Battle, firer: AnyUnit) -> list[Weapon]:
    """With no map the target is taken to be in front, unless no weapon points that way [A]."""
    weapons = weapons_of(firer)
    forward = [weapon for weapon in weapons if gunnery.traits(weapon).front or not gunnery.traits(weapon).rear]
    return weapons if game.map else forward or weapons


def _aimed(
    system: AnyRulebook, guns: Battery, shots: Sequence[Shot], salvos: Sequence[Salvo], *, all_models: bool
) -> Aimed:
    view, gunnery, fired = guns.view, guns.gunnery, dict.fromkeys(shot.weapon for shot in shots)
    able = {shot.weapon.family for shot in (shots if all_models else guns.shots())}
    idle = {weapon.name: guns.hindrance(weapon)[0] for weapon in guns.weapons if weapon.family not in able}
    unapplied = [trait for weapon in fired for trait in gunnery.traits(weapon).unapplied]
    unapplied += [*gunnery.special_rules(view.firer), *gunnery.special_rules(view.target)]
    return Aimed(
        view.firer.name,
        view.target.name,
        tuple(salvo.pool for salvo in salvos),
        system.table_rules.measure,
        view.gap,
        *view.cover,
        guns.die.low,
        guns.overwatch,
        tuple(idle.items()),
        tuple(dict.fromkeys(unapplied)),
    )


def _overruled(said: Battery, table: Battery, models: int | None) -> tuple[tuple[str, str, str], ...]:
    """Nothing, if the volley is the same either way."""
    view, claims, measured = said.view, said.view.claims, list(table.shots(models))
    assert isinstance(view, TableView)
    if said.salvos(list(said.shots(models))) == table.salvos(measured):
        return ()
    facts = []
    if claims.half or view.gap != table.view.gap:
        facts.append(
            ("range", view.field.shown(table.view.gap or 0), HALF if claims.half else view.field.shown(view.gap))
        )
    if view.cover != table.view.cover:
        facts.append(("cover", GRADES[table.view.cover[0]], GRADES[view.cover[0]]))
    if claims.behind and not (measured and all(shot.terms.behind for shot in measured)):
        facts.append(("from_behind", "no", "yes"))
    if claims.unseen:
        facts.append(("out_of_sight", "no", "yes"))
    return tuple(facts)


def _far_apart(game: Battle, unit: AnyUnit, enemy: AnyUnit, reach: int) -> bool:
    """A quick test, which spares most pairs of units the measuring of every stand."""
    if not game.map or enemy.id not in game.map.placed:
        return False
    (here, spread), (there, other) = _extent(game.map.placed[unit.id]), _extent(game.map.placed[enemy.id])
    return math.dist(here, there) - spread - other > reach


@lru_cache(maxsize=1024)
def _extent(placement: Placement) -> tuple[Point, float]:
    discs = [disc for disc in placement.stands if disc]
    centre = middle(discs)
    return centre, max(math.dist(centre, disc.centre) + disc.size for disc in discs)
