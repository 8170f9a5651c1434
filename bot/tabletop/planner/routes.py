"""The cheapest route for one stand."""

from bot.tabletop.geometry import at_gap, direction, step
from bot.tabletop.model import Disc, Point, Route
from bot.tabletop.moves import Site


def route_to(site: Site, disc: Disc, goal: Point) -> Route | None:
    """One that `site` allows, within 5% of the cheapest. Its end may be on a friend or within the stand-off."""
    route = (disc.centre, goal)
    return route if site.allows(disc, route) else None


def route_to_contact(site: Site, disc: Disc, target: Disc) -> Route | None:
    """The cheapest that ends touching `target`, one of the site's enemies, on no base and touching no other."""
    near = step(target.centre, direction(target.centre, disc.centre), (disc.size + target.size) / 2)
    end = at_gap(near, disc.size, target, 0)
    return None if site.obstacle_at(disc.at(end), charging=True) else route_to(site, disc, end)
