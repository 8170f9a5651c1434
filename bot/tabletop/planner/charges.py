"""Bringing stands into contact, pairing them off, and forming up again afterwards."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.tabletop.contact import A, B, matching
from bot.tabletop.geometry import at_gap, bearing, direction, gap, groups, heading, middle, step, touch
from bot.tabletop.model import Disc, Point, Route
from bot.tabletop.moves import Site, travel
from bot.tabletop.places import Place
from bot.tabletop.planner.formations import lay_out
from bot.tabletop.planner.routes import route_to, route_to_contact

_WAYS = tuple(heading(degrees) for degrees in range(360))
_TURNS = sorted(range(-175, 180, 10), key=abs)
"""In degrees from the direct way: the other places that are tried round a target."""
_ROUNDING = 2
_RETRIES, _FEW = 3, 20
"""How often the first wave may be paired afresh, in a charge of no more stands than this."""
_EFFORT = 300
"""What one move may spend on routes round things, which are dear. Each takes one for every enemy stand about."""


class Mover(NamedTuple):
    unit: int
    disc: Disc
    site: Site
    """Its unit's, with any stands of that unit that stay put among the friends."""
    allowance: int


class _Effort:
    def __init__(self) -> None:
        self.left = _EFFORT

    def spend(self, site: Site) -> bool:
        """False once there is none left."""
        had, self.left = self.left, self.left - max(1, len(site.enemies))
        return had > 0


def engage(movers: Sequence[Mover], targets: Sequence[Disc], most: int | None = None) -> dict[int, Route]:
    """Routes into contact, by position in `movers`, for all that can get there or for `most` of them.

    Each target that can be reached gets one opponent before any gets two. Nobody touches any other enemy.
    """
    return _Melee(movers, targets).fill(len(movers) if most is None else most) if movers else {}


def follow(movers: Sequence[Mover], engaged: Mapping[int, Route]) -> dict[int, Route]:
    """For the rest: as far as each can go toward the stands of its unit that have their routes."""
    ends = {n: mover.disc.at(engaged[n][-1]) if n in engaged else mover.disc for n, mover in enumerate(movers)}
    leaders = {n: [ends[m] for m in engaged if movers[m].unit == mover.unit] for n, mover in enumerate(movers)}
    goals = {n: min(leaders[n], key=lambda disc: gap(disc, ends[n])) for n in ends if n not in engaged and leaders[n]}
    routes, effort = {}, _Effort()
    for n in sorted(goals, key=lambda n: gap(ends[n], goals[n])):
        _, disc, site, allowance = movers[n]
        routes[n] = _toward(site, disc, goals[n].centre, allowance, [end for m, end in ends.items() if m != n], effort)
        ends[n] = disc.at(routes[n][-1])
    return routes


def break_out(movers: Sequence[Mover], goal: Point) -> dict[int, Route]:
    """The nearest that can move goes as far toward the goal as it can, and the others follow it."""
    effort = _Effort()
    for n in sorted(range(len(movers)), key=lambda n: math.dist(movers[n].disc.centre, goal)):
        _, disc, site, allowance = movers[n]
        if len(route := _toward(site, disc, goal, allowance, [m.disc for m in movers if m.disc != disc], effort)) > 1:
            return {n: route} | follow(movers, {n: route})
    return {}


def lacking(movers: Sequence[Mover], targets: Sequence[Disc]) -> int | None:
    """How much further the nearest of them would have to go. None if they have no way there."""
    nearest = sorted(itertools.product(movers, targets), key=lambda pair: gap(pair[0].disc, pair[1]))[:4]
    routes = ((mover, route_to_contact(mover.site, mover.disc, target)) for mover, target in nearest)
    return min((mover.site.cost(route) - mover.allowance for mover, route in routes if route), default=None)


def pair_off(touching: Mapping[A, Sequence[B]]) -> list[tuple[A, B]]:
    """In the order fought: as many one to one as can be, and each other stand against the enemy that has fewest."""
    gangs = {pair: [pair] for pair in matching(touching).items()}
    of_first, of_second = ({pair[side]: gang for pair, gang in gangs.items()} for side in (0, 1))
    touched: dict[B, list[A]] = {}
    for first, seconds in touching.items():
        for second in seconds:
            touched.setdefault(second, []).append(first)
    for first in sorted((key for key in touching if key not in of_first), key=lambda key: len(touching[key])):
        second = min(touching[first], key=lambda key: len(of_second[key]))
        of_second[second].append((first, second))
    for second in sorted((key for key in touched if key not in of_second), key=lambda key: len(touched[key])):
        first = min(touched[second], key=lambda key: len(of_first[key]))
        of_first[first].append((first, second))
    return [duel for gang in gangs.values() for duel in gang]


def form_up(site: Site, discs: Sequence[Disc], facing: int, allowance: int, chain: int) -> tuple[Route, ...]:
    """Into two ranks where the unit stands, as nearly as `allowance` lets it. It never refuses."""
    places = lay_out(site, [disc.size for disc in discs], Place(middle(discs)), facing, "ranks", chain, None) or ()
    open_places, goals = dict(enumerate(places)), {}
    for n, m in sorted(
        itertools.product(range(len(discs)), open_places),
        key=lambda pair: math.dist(discs[pair[0]][:2], places[pair[1]]),
    ):
        if n not in goals and m in open_places and discs[n].size == discs[m].size:
            goals[n] = open_places.pop(m)
    ends, routes = list(discs), [(disc.centre,) for disc in discs]
    paths, effort = list[Route](routes), _Effort()
    for n in [*goals, *goals]:  # The second time, whoever was in the way has moved.
        path = _toward(site, discs[n], goals[n], allowance, ends[:n] + ends[n + 1 :], effort)
        if len(path) > 1:
            paths[n], ends[n] = path, discs[n].at(path[-1])
    return tuple(paths if groups(ends, chain) <= groups(discs, chain) else routes)


def _toward(site: Site, disc: Disc, goal: Point, allowance: int, fellows: Iterable[Disc], effort: _Effort) -> Route:
    route: Route | None = (disc.centre, goal)
    if not site.allows(disc, (disc.centre, goal)):
        route = route_to(site, disc, goal) if effort.spend(site) else None
    if not route or goal == disc.centre:
        return (disc.centre,)
    among = site.beside(*fellows).near([disc], allowance)
    path = travel(among, disc, route, allowance).path
    return path if site.allows(disc, path) and not among.obstacle_at(disc.at(path[-1])) else (disc.centre,)


class _Melee:
    """Movers and targets go by their positions."""

    def __init__(self, movers: Sequence[Mover], targets: Sequence[Disc]) -> None:
        self.movers, self.targets = movers, targets
        self.ends = [mover.disc for mover in movers]
        self.placed: dict[int, Route] = {}
        engaged = movers[0].site.near(targets, 0).friends if targets else ()
        self.opponents = [sum(touch(target, friend) for friend in engaged) for target in targets]
        self._routes: dict[tuple[int, int], Route | None] = {}
        self._surroundings: dict[tuple[int, int, int], Site] = {}
        self._places: dict[tuple[int, int, int], dict[int | None, Disc | None]] = {}
        """Round each target, by bearing. None is a place that something which stays put is in the way of."""
        self._degrees = 1 if len(movers) <= _FEW else 10
        self._crowds: dict[int, list[int]] = {}
        self._widest = max(disc.size for disc in self.ends)
        self._effort = _Effort()
        self._misses: dict[tuple[int, int], list[tuple[Point, float]]] = {}
        """By unit and target: where a route was too dear from, and what it cost."""

    def fill(self, most: int) -> dict[int, Route]:
        gaps = [sorted((gap(mover.disc, disc), t) for t, disc in enumerate(self.targets)) for mover in self.movers]
        near = {m: [t for far, t in gaps[m] if far <= mover.allowance] for m, mover in enumerate(self.movers)}
        near = {m: near[m] for m in sorted(near, key=lambda m: gaps[m][:1]) if near[m]}
        level = 0
        while len(self.placed) < most and level <= max(self.opponents, default=0):
            choices = {m: [t for t in near[m] if self.opponents[t] <= level] for m in self._waiting(near)}
            if not self._send_in(choices, most, 0 if self.placed or len(near) > _FEW else _RETRIES):
                level += 1
        return self.placed

    def _send_in(self, choices: dict[int, list[int]], most: int, retries: int) -> bool:
        """One to a target. If one finds its place taken by another, they are paired afresh. False if none can go."""
        pairs = matching(choices, self._route)
        before = dict(self.placed), list(self.ends), list(self.opponents), dict(self._routes), dict(self._misses)
        for m, t in list(pairs.items())[: most - len(self.placed)]:
            self._crowds.clear()
            if route := self._route(m, t):
                self.placed[m], self.ends[m] = route, self.movers[m].disc.at(route[-1])
                self.opponents[t] += 1
            elif retries:
                self.placed, self.ends, self.opponents, self._routes, self._misses = before
                self._crowds.clear()
                return self._send_in(choices | {m: [each for each in choices[m] if each != t]}, most, retries - 1)
        self._crowds.clear()
        return bool(pairs)

    def _waiting(self, order: Iterable[int]) -> list[int]:
        """A unit with nobody in contact goes first, so that a support is not crowded out."""
        waiting, engaged = [m for m in order if m not in self.placed], {self.movers[m].unit for m in self.placed}
        first = {self.movers[m].unit: m for m in reversed(waiting) if self.movers[m].unit not in engaged}
        return sorted(waiting, key=lambda m: m not in first.values())

    def _route(self, m: int, t: int) -> Route | None:
        known = self._routes.get((m, t))
        if (m, t) not in self._routes or (known and not self._is_free(m, self.movers[m].disc.at(known[-1]))):
            self._routes[m, t] = self._straight(m, t) or self._detour(m, t)
        return self._routes[m, t]

    def _straight(self, m: int, t: int) -> Route | None:
        _, disc, site, allowance = self.movers[m]
        for end in itertools.islice(self._free_places(m, t, facing=True), 8):
            route = (disc.centre, end.centre)
            if site.allows(disc, route) and site.cost(route) <= allowance + _ROUNDING:
                return route
        return None

    def _detour(self, m: int, t: int) -> Route | None:
        unit, disc, site, allowance = self.movers[m]
        misses = self._misses.get((unit, t), [])
        hopeless = any(cost - 2 * math.dist(start, disc.centre) > allowance for start, cost in misses)
        if hopeless or self._effort.left <= 0 or not any(self._free_places(m, t, facing=False)):
            return None
        site = site.near([disc], allowance)
        self._effort.spend(site)
        route = route_to_contact(site.beside(*self.ends[:m], *self.ends[m + 1 :]), disc, self.targets[t])
        if not route or site.cost(route) > allowance + _ROUNDING:
            self._misses[unit, t] = [*misses, (disc.centre, site.cost(route) if route else math.inf)]
            return None
        return route if self._is_free(m, end := disc.at(route[-1])) and self._fits(site, end, t) else None

    def _free_places(self, m: int, t: int, *, facing: bool) -> Iterator[Disc]:
        """Within reach as the crow flies, the nearest first. `facing` keeps to the mover's side of the target."""
        unit, disc, site, allowance = self.movers[m]
        target, reach = self.targets[t], allowance + _ROUNDING
        between = (disc.size + target.size) / 2
        if facing:
            reach = min(reach, math.ceil(math.sqrt(abs(math.dist(disc.centre, target.centre) ** 2 - between**2))))
        if (key := (unit, disc.size, t)) not in self._surroundings:
            self._surroundings[key] = site.near([target], disc.size)
        if t not in self._crowds:
            self._crowds[t] = [n for n, end in enumerate(self.ends) if gap(end, target) < self._widest]
        crowd = [self.ends[n] for n in self._crowds[t] if n != m]
        towards = bearing(target.centre, disc.centre) // self._degrees * self._degrees
        known = self._places.setdefault(key, {})
        for degrees in (None, *((towards + turn) % 360 for turn in _TURNS)):
            way = direction(target.centre, disc.centre) if degrees is None else _WAYS[degrees]
            if math.dist(disc.centre, near := step(target.centre, way, between)) > reach:
                return
            if degrees is None or degrees not in known:
                end = disc.at(at_gap(near, disc.size, target, 0))
                known[degrees] = end if self._fits(self._surroundings[key], end, t) else None
            if (place := known[degrees]) and all(gap(place, other) >= 0 for other in crowd):
                yield place

    def _fits(self, site: Site, end: Disc, t: int) -> bool:
        """Closed ground is left to the route's own check."""
        return (
            site.ground.layout.table.holds(end)
            and not any(touch(end, enemy) for enemy in site.enemies if enemy != self.targets[t])
            and all(gap(end, friend) >= 0 for friend in site.friends)
        )

    def _is_free(self, m: int, end: Disc) -> bool:
        return all(gap(end, other) >= 0 for n, other in enumerate(self.ends) if n != m)
