"""The table, deployment and moves on a map, in words."""

from bot.cards.base.markdown import escape
from bot.cards.wording.accounts import Account, Effect, Scene, Weight, account, particulars, request
from bot.game.field import Field
from bot.game.handlers.deployment import BattleBegan, Deployed, LeftOff, Placed, SideReady
from bot.game.handlers.maps import BARE, RANDOM, BackgroundSet, MapMade, TerrainAdded, TerrainRemoved
from bot.game.handlers.movement import Intended, Overruled, Shifted, Sighted
from bot.rules.detachments.events import Charged
from bot.tabletop import grid, lengths, terrain
from bot.tabletop.geometry import middle
from bot.tabletop.lengths import CONTACT
from bot.tabletop.model import Piece
from bot.tabletop.places import POINTS
from bot.text.words import count, series

RETREATS = ("forced-back", "fall-back", "withdrawal", "flight", "flight-beyond-move", "parting")
_VERBS = {
    "charge": "charged",
    "advance": "advanced",
    "drive-on": "drove on",
    "consolidation": "consolidated",
    "reorganisation": "reorganised",
    "pile-in": "piled in",
}
_OBSTACLES = {"edge": "the table's edge", "closed": "closed ground", "friend": "a friend", "enemy": "the enemy"}


def compass_point(degrees: int) -> str:
    return POINTS[round(degrees / 45) % len(POINTS)]


def _field(scene: Scene) -> Field:
    return Field(scene.system, scene.game)


def _size(event: MapMade, scene: Scene) -> str:
    return " by ".join(lengths.stated(side, scene.system.table_rules.measure) for side in (event.width, event.height))


def _described(piece: Piece, scene: Scene) -> str:
    kind = "" if piece.kind in piece.name.lower() else f" ({piece.kind})"
    return f"{piece.name}{kind} at {grid.square_of(_field(scene).layout, terrain.heart(piece))}"


@request.register
def _ask_for_a_map(event: MapMade, scene: Scene) -> str:
    landscape = "random" if event.source.startswith(RANDOM) else "no" if event.source == BARE else event.source
    return f"lay a new table, {_size(event, scene)}, with {landscape} terrain"


@particulars.register
def _on_a_map(event: MapMade, scene: Scene) -> list[str]:
    return ["Every unit comes off the old table, and deploys again."] if event.replaces else []


@account.register
def _map_made(event: MapMade, scene: Scene) -> Account:
    edges = f"{scene.side(0)} will deploy along the north edge, and {scene.side(1)} along the south."
    small = (
        "`/map add` lays terrain." if event.source == BARE else f"The same terrain: `/map new terrain:{event.source}`"
    )
    return Account(f"A new table, {_size(event, scene)}", [escape(edges), *_on_a_map(event, scene)], small=[small])


@request.register
def _ask_to_add(event: TerrainAdded, scene: Scene) -> str:
    return f"lay {_described(event.piece, scene)}"


@account.register
def _added(event: TerrainAdded, scene: Scene) -> Account:
    return Account(f"New terrain: {_described(event.piece, scene)}", small=scene.entered_by)


@request.register
def _ask_to_remove(event: TerrainRemoved, scene: Scene) -> str:
    return f"take {event.piece.name} off the table"


@account.register
def _removed(event: TerrainRemoved, scene: Scene) -> Account:
    return Account(f"{event.piece.name} came off the table", small=scene.entered_by)


@account.register
def _background(event: BackgroundSet, scene: Scene) -> Account:
    if not event.given:
        return Account("The map's background came off", small=scene.entered_by)
    rule = "It is stretched to the table. Only the outlined terrain counts: `/map add` lays more."
    return Account("A new background for the map", [rule], small=scene.entered_by)


def _where(event: Placed, scene: Scene) -> str:
    faces = scene.system.symbol(scene.game.units[event.unit]) == "vehicle"
    return _field(scene).where(middle(event.stands.values())) + (
        f", facing {compass_point(event.facing)}" if faces else ""
    )


@request.register
def _ask_to_place(event: Placed, scene: Scene) -> str:
    return f"put {event.name} at {_where(event, scene)}" if event.unit in scene.game.units else f"place {event.name}"


@account.register
def _placed(event: Placed, scene: Scene) -> Account:
    was = [f"It had been at {escape(_field(scene).where(event.was))}."] if event.was else []
    return Account(f"{event.name} placed at {_where(event, scene)}", small=[*was, *scene.entered_by])


@request.register
def _ask_to_deploy(event: Deployed, scene: Scene) -> str:
    return f"bring {series(event.names, most=4)} on in the zone of {scene.side(event.side)}"


@account.register
def _deployed(event: Deployed, scene: Scene) -> Account:
    left = [f"The zone had no room for {escape(series(event.no_room, most=6))}."] if event.no_room else []
    return Account(f"{scene.side(event.side)} deployed {count(len(event.names), 'unit')}", left, weight=Weight.MINOR)


@account.register
def _ready(event: SideReady, scene: Scene) -> Account:
    return Account(f"{scene.side(event.side)} finished deploying")


@account.register
def _began(event: BattleBegan, scene: Scene) -> Account:
    return Account(lines=["**The battle has begun.**"], sequel=True)


@account.register
def _left_off(event: LeftOff, scene: Scene) -> Account:
    return Account(lines=[f"There was no room left for {escape(event.name)}, so use `/map place`."])


@account.register
def _shifted(event: Shifted, scene: Scene) -> Account:
    """A retreat's cause and its dice are told by the rules that gave it."""
    field = _field(scene)
    where = field.where(middle(path[-1] for path in event.paths.values()))
    if event.kind == "parting":
        return Account(lines=[Effect(event.name, escape(f"stepped back out of contact, at {where}"))])
    if event.kind in RETREATS:
        early = (
            f", stopped {field.shown(event.short)} early by {_OBSTACLES[event.stop]}"
            if event.stop and event.short
            else ""
        )
        if early and event.stop and len(event.paths) > 1 and event.spent + event.short > event.due + CONTACT:
            early = f", with some stands held up by {_OBSTACLES[event.stop]}"
        return Account(lines=[Effect(event.name, escape(f"ended at {where}{early}"))])
    if not event.spent:
        return Account(f"{event.name} stayed at {where}", _shortfall(event, field), weight=Weight.MINOR)
    went = f"{_VERBS.get(event.kind, 'moved')} {field.shown(event.spent)} to {where}"
    charging = any(isinstance(each, Charged) for each in scene.events)
    weight = Weight.MINOR if charging else Weight.USUAL
    aside = [Effect(event.name, escape(went))]
    return Account(f"{event.name} {went}", _shortfall(event, field), weight=weight, aside=aside, prelude=charging)


def _shortfall(event: Shifted, field: Field) -> list[Effect | str]:
    if not event.stop or not event.short:
        return []
    why = (
        f"as it could go only {field.stated(event.due)}"
        if event.stop == "distance" or (event.kind == "charge" and event.spent + event.short > event.due)
        else f"because of {_OBSTACLES[event.stop]}"
    )
    return [Effect(event.name, f"stopped {field.shown(event.short)} short, {why}")]


@account.register
def _only_drawn(event: Sighted | Intended, scene: Scene) -> Account:
    """The account of the shot or the move says it all."""
    return Account()


@request.register
def _ask_to_overrule(event: Overruled, scene: Scene) -> str:
    return f"overrule the table for {event.subject} against {event.target}"


@particulars.register
def _on_overruling(event: Overruled, scene: Scene) -> list[str]:
    return [
        escape(f"{option.replace('_', ' ').capitalize()}: {typed}, where the table says {measured}.")
        for option, measured, typed in event.facts
    ]


@account.register
def _overruled(event: Overruled, scene: Scene) -> Account:
    return Account(small=_on_overruling(event, scene))
