"""Adding and correcting units, in words."""

from bot.cards.base.markdown import bold, escape
from bot.cards.wording.accounts import Account, Scene, account, particulars, request
from bot.cards.wording.points import limit_lines
from bot.cards.wording.units import condition, stats_text, typed_weapon
from bot.game.handlers.corrections import Damaged, Rearmed, UnitChanged, UnitRemoved
from bot.game.handlers.markers import Marked
from bot.game.handlers.units import Mustered, UnitAdded
from bot.game.points import army
from bot.text.words import count, figure, series


@request.register
def _ask_to_add(event: UnitAdded, scene: Scene) -> str:
    return f"add {_added(event, scene)}"


@particulars.register
def _on_adding(event: UnitAdded, scene: Scene) -> list[str]:
    return [escape(stats_text(scene.system, event.stats))]


@account.register
def _unit_added(event: UnitAdded, scene: Scene) -> Account:
    lines = [*_on_adding(event, scene), *_against_the_limit(scene)]
    return Account(f"{scene.author} added {_added(event, scene)}", lines, small=_sources(scene))


@request.register
def _ask_to_muster(event: Mustered, scene: Scene) -> str:
    return f"add {_mustered(event, scene)}"


@particulars.register
def _on_mustering(event: Mustered, scene: Scene) -> list[str]:
    return [f"{bold(unit.name)} {escape(stats_text(scene.system, unit.stats))}" for unit in event.units]


@account.register
def _muster(event: Mustered, scene: Scene) -> Account:
    lines = _against_the_limit(scene) or ([f"{figure(event.points)} points in all."] if event.points else [])
    small = ["Profiles hold example stats. `/unit show` says which."] if _sources(scene) else []
    if event.renamed:
        small.append(f"Numbered, because the name was taken: {escape(series(event.renamed))}.")
    return Account(f"{scene.author} added {_mustered(event, scene)}", lines, small=small)


@request.register
def _ask_to_change(event: UnitChanged, scene: Scene) -> str:
    return f"{'rename' if event.was == event.now else 'change'} {_renaming(event)}"


@particulars.register
def _on_changing(event: UnitChanged, scene: Scene) -> list[str]:
    if event.was == event.now:
        return []
    was, now = ([scene.system.sheet.read(group).get("weapons") for group in each] for each in (event.was, event.now))
    return [
        f"**{when}** {escape(stats_text(scene.system, stats, weapons=was != now))}"
        for when, stats in (("Was", event.was), ("Now", event.now))
    ]


@account.register
def _changed(event: UnitChanged, scene: Scene) -> Account:
    verb = "renamed" if event.was == event.now else "changed"
    lines = [*_on_changing(event, scene), *_against_the_limit(scene)]
    return Account(f"{scene.author} {verb} {_renaming(event)}", lines)


@request.register
def _ask_to_rearm(event: Rearmed, scene: Scene) -> str:
    return _rearming(event, "give", "change", "take")


@particulars.register
def _on_rearming(event: Rearmed, scene: Scene) -> list[str]:
    return [
        f"**{when}** {escape(f'{name}: {typed_weapon(scene.system, name, stats)}')}"
        for when, weapons in (("Was", event.was), ("Now", event.now))
        for name, stats in weapons
    ]


@account.register
def _rearmed(event: Rearmed, scene: Scene) -> Account:
    return Account(f"{scene.author} {_rearming(event, 'gave', 'changed', 'took')}", _on_rearming(event, scene))


@request.register
def _ask_to_remove(event: UnitRemoved, scene: Scene) -> str:
    return f"remove {event.name} from the game"


@account.register
def _removed(event: UnitRemoved, scene: Scene) -> Account:
    was = f"**Was** {escape(stats_text(scene.system, event.was))}"
    return Account(f"{scene.author} removed {event.name}", [was, *_against_the_limit(scene)])


@request.register
def _ask_to_damage(event: Damaged, scene: Scene) -> str:
    return f"{'deal' if event.amount > 0 else 'restore'} {_amount(event, scene)} to {_whom(event)}"


@account.register
def _damaged(event: Damaged, scene: Scene) -> Account:
    verb, noun = ("took", "take") if event.amount > 0 else ("recovered", "restore")
    lines = [f"That was all there was to {noun}."] if event.short else []
    was = [f"Was {escape(condition(scene.system, scene.before, scene.before.unit(event.name)))}."]
    whom = _whom(event)
    title = f"{whom if event.stand is None else whom[0].upper() + whom[1:]} {verb} {_amount(event, scene)}"
    return Account(title, lines, small=[*was, *scene.entered_by])


@request.register
def _ask_to_mark(event: Marked, scene: Scene) -> str:
    return f"{'add' if event.after > event.before else 'remove'} {_markers(event, scene)}"


@account.register
def _marked(event: Marked, scene: Scene) -> Account:
    title = f"{scene.author} {'added' if event.after > event.before else 'removed'} {_markers(event, scene)}"
    return Account(title, small=[f"There were {event.before} before."] if event.before > 1 else [])


def _against_the_limit(scene: Scene) -> list[str]:
    """For each side whose army the step changed."""
    sides = range(len(scene.game.seats.sides))
    changed = (side for side in sides if army(scene.game, side) != army(scene.before, side))
    return [*map(bold, limit_lines(scene.game, changed))]


def _added(event: UnitAdded, scene: Scene) -> str:
    return f"{event.name if event.copies == 1 else f'{event.copies} × {event.name}'} to {scene.side(event.side)}"


def _mustered(event: Mustered, scene: Scene) -> str:
    what = event.units[0].name if len(event.units) == 1 else count(len(event.units), "unit")
    return f"{what} to {series(map(scene.side, event.sides))}"


def _renaming(event: UnitChanged) -> str:
    return event.name if event.old_name == event.name else f"{event.old_name} to {event.name}"


def _rearming(event: Rearmed, give: str, change: str, take: str) -> str:
    weapons = series(dict.fromkeys(name for name, _ in event.now or event.was), most=3)
    if not event.now:
        return f"{take} {weapons} off {_whom(event)}"
    return f"{change} {weapons} on {_whom(event)}" if event.was else f"{give} {weapons} to {_whom(event)}"


def _sources(scene: Scene) -> list[str]:
    new = (unit for key, unit in scene.game.units.items() if key not in scene.before.units)
    return [escape(note) for note in dict.fromkeys(unit.note for unit in new if unit.note)]


def _amount(event: Damaged, scene: Scene) -> str:
    return count(abs(event.amount), *scene.system.damage_word)


def _whom(event: Damaged | Rearmed) -> str:
    return event.name if event.stand is None else f"stand {event.stand} of {event.name}"


def _markers(event: Marked, scene: Scene) -> str:
    label, change = scene.system.marker_label(event.marker), event.after - event.before
    what = label if abs(change) == 1 else f"{abs(change)} × {label}"
    return f"{what} {'to' if change > 0 else 'from'} {event.name}"
