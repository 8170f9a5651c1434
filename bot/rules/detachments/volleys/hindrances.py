"""Why a detachment has no shot at a target, and the way out."""

from typing import get_args

from bot.rules.detachments.volleys.events import Hindrance
from bot.rules.detachments.volleys.salvos import Battery
from bot.rules.detachments.volleys.views import TableView
from bot.tabletop.lengths import Measure, shown, stated


def why_no_shot(guns: Battery, measure: Measure) -> str:
    """By the weapon that comes nearest to having one."""
    view, found = guns.view, {weapon: guns.hindrance(weapon) for weapon in guns.weapons}
    weapon = max(found, key=lambda each: (get_args(Hindrance).index(found[each][0]), each.range))
    (cause, pair), firer, target = found[weapon], view.firer.name, view.target.name
    distance = (view.distance(*pair) or 0) if pair else 0
    match cause:
        case "harmless":
            return f"{weapon.name} is Light, and does nothing to armour such as {target}. Choose another target."
        case "overwatch":
            return f"{weapon.name} is a Barrage weapon, which never fires on overwatch. Keep it for a volley."
        case "far":
            short = f"{target} would be {shown(distance - weapon.range, measure)} out of range"
            return f"{short}: {weapon.name} reaches {stated(weapon.range, measure)}. Move closer, or choose another."
        case "near":
            least = f"{weapon.name} needs at least {stated(weapon.least, measure)}"
            return f"{target} would be too near, at {shown(distance, measure)}: {least}. Choose another target."
        case "arc":
            way = "rear" if guns.gunnery.traits(weapon).rear else "front"
            return f"{weapon.name} fires only to the {way}, and {firer} would have to turn. Choose another target."
        case "sight" if pair and isinstance(view, TableView) and not view.claims.unseen:
            blocker = view.field.in_the_way(view.line(*pair))
            return f"{firer} can't see {target}: {blocker} is in the way. Move, or choose another target."
        case "sight":
            return f"{weapon.name} can't fire at a target that is out of sight. Choose one that {firer} can see."
    return f"No roll of {weapon.name} could hit {target}, after the modifiers. Choose another target."
