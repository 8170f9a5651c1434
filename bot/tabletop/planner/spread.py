"""What it costs one stand to get to any point near it."""

from bot.tabletop.libraries import numpy as np
from bot.tabletop.model import Disc
from bot.tabletop.moves import Site
from bot.tabletop.planner.arrays import Array, apart, held, within
from bot.tabletop.planner.chart import chart_of


class Spread:
    """The costs are of routes that exist. With few `hubs` to turn at, some are dearer than the cheapest."""

    def __init__(self, site: Site, disc: Disc, reach: int, effort: int) -> None:
        start, self.size = np.array([complex(*disc.centre)]), disc.size
        self.chart = chart = chart_of(site).near(start, reach + disc.size / 2)
        turns = np.concatenate([chart.turns(disc.size, ring=8), chart.along_slow_edges(max(1, reach) / 3)])
        turns = held(site.ground.layout.table, turns, disc.size)
        turns = turns[(abs(turns - start) < reach) & ~within(site.ground.closed(site.going), turns)]
        turns = turns[(apart(turns, chart.enemies) >= chart.radii + disc.size / 2).all(axis=1)]
        most, cell = (effort / (50 + len(chart.outlines.at) + 3 * len(chart.enemies))) ** 0.5, reach / 50
        while len(turns) > max(4, most):
            turns, cell = turns[np.unique((turns / cell).round(), return_index=True)[1]], cell * 1.2
        hubs = np.concatenate([start, turns])
        legs = chart.costs(hubs[:, None], hubs, disc.size)
        spent = legs[0]
        while ((better := (spent[:, None] + legs).min(axis=0)) < spent - 1).any():
            spent = better
        self.hubs, self.spent = hubs[spent <= reach], spent[spent <= reach]

    def costs(self, points: Array) -> Array:
        return (self.spent + self.chart.costs(self.hubs, points[:, None], self.size)).min(axis=1, initial=np.inf)
