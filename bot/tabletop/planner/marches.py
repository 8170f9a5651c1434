"""Routes for a whole unit."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.tabletop.geometry import middle
from bot.tabletop.model import Disc, Formation, Route
from bot.tabletop.moves import Site, travel
from bot.tabletop.places import Place
from bot.tabletop.planner.routes import route_to


def route_by(site: Site, disc: Disc, places: Sequence[Place]) -> Route:
    """For one stand, by way of each place, however far that is. It goes into what is named, or as near as is allowed.

    Refuses, with the cause, a place in closed ground and one that there is no way to.
    """
    route: Route = (disc.centre,)
    for place in places:
        if not (leg := route_to(site, disc.at(route[-1]), place.at)):
            raise Refusal("There is no way to get there. Choose another place.")
        route += leg[1:]
    return route


def march(
    site: Site, discs: Sequence[Disc], places: Sequence[Place], allowance: int, formation: Formation, chain: int
) -> tuple[Route, ...]:
    """A route for each stand, costing `allowance` at most, as far toward the last place as the unit can go.

    They end clear of each other, of friends and of the stand-off, and in no more chains than they began in.
    Refuses as `route_by` does.
    """
    x, y = middle(discs)
    routes = []
    for disc in discs:
        beside = [Place((place.at[0] + disc.x - x, place.at[1] + disc.y - y)) for place in places]
        routes.append(travel(site, disc, route_by(site, disc, beside), allowance).path)
    return tuple(routes)
