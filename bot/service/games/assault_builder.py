"""The Assault button: which units a player can pick, and what the rules say of the plan so far."""

from collections.abc import Iterator, Mapping

from bot.cards.base.card import Card, Form
from bot.cards.games import builder
from bot.cards.games.builder import Choices, Plan
from bot.errors import Refusal
from bot.game.actions import Assault, Ref
from bot.game.handlers import assaults
from bot.game.people import Actor
from bot.game.state import AnyGame, AnyUnit
from bot.game.system import AnySystem
from bot.service.channels.playing import Playing
from bot.service.core.context import Context
from bot.service.delivery.outlet import Showing
from bot.service.dice import odds
from bot.service.games import play
from bot.text import names


def candidates(
    system: AnySystem, game: AnyGame, actor: Actor | None, role: str, chosen: Assault, typed: str = ""
) -> Iterator[AnyUnit]:
    """The units that could take one role of an assault, given whichever of the others `chosen` names.

    With no actor, the assault is one to ask the odds of: any side's, and even one that is under way.
    """
    mine = {side for side in range(len(game.seats.sides)) if actor is None or game.seats.may_act(actor, side)}
    able = {side for side in mine if actor is None or not system.why_not_order(game, side)}
    main, target = (_named(game, ref) for ref in (chosen.attacker, chosen.target))
    for unit in names.containing(typed, game.living(), lambda unit: unit.name):
        if role == "target":
            fits = _allowed(system, game, main, unit) if main else mine != {unit.side}
        elif unit.side not in able or not (
            assaults.may_attack(system, game, unit) or (not actor and system.engaged(game, unit))
        ):
            fits = False
        elif role == "support" and main:
            fits = _allowed(system, game, main, target, unit) if target else unit.side == main.side and unit is not main
        else:
            fits = True
        if fits:
            yield unit


async def begin(context: Context, game_id: int) -> Card:
    playing = await context.playing(game_id)
    return _card(context, playing, Plan.read(playing.system, ""))


async def pick(context: Context, game_id: int, role: int, text: str, value: str) -> Card:
    playing, plan = await _open(context, game_id, text)
    if value.startswith(builder.MORE):
        return _card(context, playing, plan, (role, int(value.removeprefix(builder.MORE))))
    return _card(context, playing, plan.choosing(role, int(value)))


async def switch(context: Context, game_id: int, place: int, text: str) -> Card:
    playing, plan = await _open(context, game_id, text)
    return _card(context, playing, builder.switched(playing.system, plan, place))


async def ask_details(context: Context, game_id: int, text: str) -> Form:
    playing, plan = await _open(context, game_id, text)
    return builder.details_form(playing.system, game_id, plan)


async def detail(context: Context, game_id: int, text: str, answers: Mapping[str, str]) -> Card:
    playing, plan = await _open(context, game_id, text)
    for place, question in enumerate(playing.system.assault_options):
        if question.key in answers:
            plan = plan.answering(playing.system, place, answers[question.key].strip())
    return _card(context, playing, plan)


async def charge(context: Context, game_id: int, text: str) -> Showing:
    playing, plan = await _open(context, game_id, text)
    return await play.act(context, plan.assault(playing.system), game_id)


async def chances(context: Context, game_id: int, text: str) -> Card:
    playing, plan = await _open(context, game_id, text)
    return await odds.of_assault(context, plan.assault(playing.system))


async def _open(context: Context, game_id: int, text: str) -> tuple[Playing, Plan]:
    playing = await context.playing(game_id)
    return playing, Plan.read(playing.system, text)


def _card(context: Context, playing: Playing, plan: Plan, start: tuple[int, int] = (-1, 0)) -> Card:
    game_id, system, game = playing
    offered: list[list[AnyUnit]] = []
    for place, role in enumerate(builder.ROLES):
        wanted = role != "support" or plan.units[0]
        units = list(candidates(system, game, context.actor, role, plan.assault(system))) if wanted else []
        if all(unit.id != plan.units[place] for unit in units):
            # A choice that is no longer on offer is dropped, and an only choice is made.
            plan = plan.choosing(place, units[0].id if len(units) == 1 and role != "support" else 0)
        offered.append(units)
    if not offered[0]:
        raise Refusal(_why_none(system, game, context.actor))
    return builder.builder_card(system, game_id, game, plan, Choices(offered, *_ruling(playing, plan)), start)


def _named(game: AnyGame, ref: Ref) -> AnyUnit | None:
    try:
        return game.unit(ref) if ref else None
    except Refusal:
        return None


def _allowed(system: AnySystem, game: AnyGame, main: AnyUnit, target: AnyUnit, support: AnyUnit | None = None) -> bool:
    if main.side == target.side:
        return False
    try:
        system.require_odds(
            game, assaults.charge_of(system, game, Assault(main.id, target.id, support.id if support else None))
        )
    except Refusal:
        return False
    return True


def _ruling(playing: Playing, plan: Plan) -> tuple[tuple[str, ...], bool]:
    _, system, game = playing
    if not all(plan.units[:2]):
        return ("Choose the attacker and the target.",), False
    try:
        charge = assaults.charge_of(system, game, plan.assault(system))
        return assaults.require_legal(system, game, charge), True
    except Refusal as reason:
        return (str(reason),), False


def _why_none(system: AnySystem, game: AnyGame, actor: Actor) -> str:
    if not game.seats.takes_part(actor):
        return "You are watching this game, not playing in it. Take a side with /game join."
    mine = [unit for unit in game.living() if game.seats.may_act(actor, unit.side)]
    waits = [
        system.why_not_order(game, side) for side in sorted({unit.side for unit in mine}, key=lambda s: s != game.go)
    ]
    if waits and all(waits):
        return str(waits[0])
    ordered = [unit for unit in mine if not system.why_not_order(game, unit.side)]
    reasons = dict.fromkeys(assaults.why_not_attack(system, game, unit) or "" for unit in ordered[:3])
    return " ".join(["None of your units can assault now.", *reasons]) if mine else "You have no units. Use /unit add."
