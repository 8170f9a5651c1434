"""Command Dice: setting each side's number, the turn's roll, Command Failure and who goes first."""

from dataclasses import replace

from bot.errors import Refusal
from bot.game.handlers import turns
from bot.game.handlers.units import side_to_join
from bot.rules.combat_hq.actions import SetUp
from bot.rules.combat_hq.events import CommandRoll, CommandSet, Hand, MoraleSet
from bot.rules.combat_hq.morale import morale_of, starting_morale
from bot.rules.combat_hq.pulses import begin_pulse, require_command_dice
from bot.rules.combat_hq.state import WILD, Command, HqRuling, Pulse, remember, set_command

MOST_DICE = 20
MOST_MORALE = 999
SIDES = (0, 1)


def set_up(ruling: HqRuling, action: SetUp) -> None:
    require_command_dice(ruling.game)
    side = side_to_join(ruling, action.side)
    if ruling.game.map and not ruling.game.map.begun and not ruling.game.play.pulse:
        raise Refusal("Command Dice are set once both sides have deployed. Press Ready when you have.")
    game, name, old = ruling.game, ruling.game.side_name(side), ruling.game.play.commands.get(side)
    new = _changed(old, action)
    if not game.play.pulse and not game.living(side):
        raise Refusal(f"There are no units yet for {name}, and Morale depends on them. Add them first, with /play.")
    dice = None if old and new.dice == old.dice else new.dice
    morale = None if old and new.morale == old.morale else new.morale
    if dice is None and morale is None:
        raise Refusal(f"That is set already for {name}. /board shows both sides' dice and Morale.")
    change = CommandSet(side, dice, morale, in_battle=bool(game.play.pulse))
    ruling.need_consent(change, None if game.play.pulse else [side])
    set_command(ruling, side, new)
    ruling.emit(change)
    if not game.play.pulse and len(ruling.game.play.commands) == len(SIDES):
        _begin_battle(ruling)


def roll_for_the_turn(ruling: HqRuling) -> None:
    for side, command in ruling.game.play.commands.items():
        staff = min(command.dice, command.staff + command.banked)
        set_command(ruling, side, Command(command.dice, command.morale, staff=staff))
    while (rolled := _roll(ruling)).first is None and not rolled.both_failed:
        pass
    if rolled.first is None:
        turns.end_turn(ruling)
        return
    for side in SIDES:
        faces = [face for face in rolled.hands[side].faces if face > 1] + [WILD] * rolled.wild_for(side)
        set_command(ruling, side, replace(ruling.game.play.commands[side], hand=tuple(sorted(faces, reverse=True))))
    begin_pulse(ruling, rolled.first)


def _changed(old: Command | None, action: SetUp) -> Command:
    dice = old.dice if old and action.dice is None else action.dice
    if dice is None or not 1 <= dice <= MOST_DICE:
        raise Refusal(f"Give the side's number of Command Dice, from 1 to {MOST_DICE}.")
    if action.morale is not None and not 0 <= action.morale <= MOST_MORALE:
        raise Refusal(f"Morale must be from 0 to {MOST_MORALE}. Leave it out to have it worked out.")
    new = replace(old or Command(dice), dice=dice)
    return new if action.morale is None else replace(new, morale=action.morale)


def _begin_battle(ruling: HqRuling) -> None:
    for side in SIDES:
        game, command = ruling.game, ruling.game.play.commands[side]
        units = None
        if command.morale is None:
            command = replace(command, morale=starting_morale(game, side))
            units = len(game.living(side))
        set_command(ruling, side, command)
        ruling.emit(MoraleSet(side, morale_of(ruling.game, side), units, command.dice))
    remember(ruling, pulse=Pulse(ruling.game.go))
    roll_for_the_turn(ruling)


def _roll(ruling: HqRuling) -> CommandRoll:
    game = ruling.game
    first, second = (
        Hand(game.side_name(side), ruling.roll(f"command/{side}", side, game.play.commands[side].dice, 6))
        for side in SIDES
    )
    rolled = CommandRoll(game.turn, (first, second), *_initiative(first, second))
    ruling.emit(rolled)
    return rolled


def _initiative(*hands: Hand) -> tuple[int | None, int | None]:
    """Who has the first pulse, and by which face: the side that did not fail, else most 6s, then 5s, 4s, 3s and 2s."""
    failed = [hand.failed for hand in hands]
    if any(failed):
        return (None if all(failed) else failed.index(False)), None
    for face in range(6, 1, -1):
        counts = [hand.faces.count(face) for hand in hands]
        if counts[0] != counts[1]:
            return counts.index(max(counts)), face
    return None, None
