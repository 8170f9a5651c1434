"""What happens only on a map in Combat HQ, in words."""

from bot.cards.base.markdown import escape
from bot.cards.wording.accounts import Account, Effect, Scene, Weight, account, particulars
from bot.game.decisions import Decision
from bot.game.field import Field
from bot.game.handlers.movement import Intended, Shifted
from bot.rules.combat_hq import table
from bot.rules.combat_hq.events import BrokenUp, FellShort, FireHeld, Halted, ObjectiveTaken
from bot.rules.combat_hq.on_map import objective, overwatch
from bot.rules.combat_hq.state import HqGame
from bot.text.words import series


def overwatch_prompt(game: HqGame, decision: Decision) -> str:
    underway, gaps = game.play.underway, dict[int, int]()
    for chance in overwatch.at_the_move(game):
        gaps[chance.firer] = min(gap := overwatch.gap_of(game, chance), gaps.get(chance.firer, gap))
    what = "assault" if underway and underway.assault else "move"
    subject = f"the {what} of {series(game.names(decision.units))}"
    if not gaps:
        return f"no unit can still fire at {subject}. Press Hold fire to let it go on."
    firers = series((f"{game.units[unit].name} ({table.shown(gap)})" for unit, gap in gaps.items()), most=6)
    return f"{firers} can fire at {subject}, which waits for you."


def objective_lines(game: HqGame) -> list[str]:
    if not game.map:
        return []
    return [
        f"Objective: {each.name}, credited to {game.side_name(objective.holder(game.map, each))}"
        for each in game.map.objectives
    ]


@particulars.register
def _on_setting_out(event: Intended, scene: Scene) -> list[str]:
    (route,) = event.paths.values()
    if not (firers := scene.game.names(overwatch.could_fire(scene.game, event.unit, route))):
        return []
    return [escape(f"{event.name} could draw opportunity fire from {series(firers, most=4)}, which no odds count.")]


@account.register
def _halted(event: Halted, scene: Scene) -> Account:
    where = Field(scene.system, scene.game).where(event.at)
    return Account(lines=[Effect(event.name, escape(f"pulled up at {where}"))])


@account.register
def _fell_short(event: FellShort, scene: Scene) -> Account:
    """The account of the move says by how much."""
    fell = [each for each in scene.events if isinstance(each, FellShort)]
    first = next(each for each in scene.events if isinstance(each, Shifted))
    if event is fell[0] and first.name == event.name:
        return Account(f"{event.name} fell short of {event.target}", weight=Weight.FIGHT)
    return Account(lines=[f"{escape(event.name)} gave no support."] if event.by else [])


@account.register
def _broken_up(event: BrokenUp, scene: Scene) -> Account:
    return Account(f"The assault of {event.name} on {event.target} was broken up", weight=Weight.FIGHT)


@account.register
def _held(event: FireHeld, scene: Scene) -> Account:
    return Account(f"{scene.side(event.side)} held fire", weight=Weight.MINOR)


@account.register
def _taken(event: ObjectiveTaken, scene: Scene) -> Account:
    sides = zip((event.side, 1 - event.side), event.before, event.after, strict=True)
    morale = series(f"{escape(scene.side(side))} {was} → **{now}**" for side, was, now in sides if was != now)
    lines = [f"**{escape(scene.side(event.side))} took {escape(event.name)}.** Morale: {morale}."]
    return Account(lines=lines, sequel=True, upshot=lines)
