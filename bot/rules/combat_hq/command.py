"""Command Dice: setting each side's number, the turn's roll, Command Failure and who goes first."""

from dataclasses import replace

from bot.errors import Refusal
from bot.game.play import turns
from bot.game.play.units import side_to_join
from bot.game.words import count, series
from bot.rules.combat_hq.actions import SetUp
from bot.rules.combat_hq.events import CommandRoll, Hand
from bot.rules.combat_hq.morale import starting_morale
from bot.rules.combat_hq.pulses import begin_pulse, require_command_dice
from bot.rules.combat_hq.spending import not_begun
from bot.rules.combat_hq.state import WILD, Command, HqTable, Pulse, enemy_of, remember, set_command

MOST_DICE = 20
MOST_MORALE = 999
SIDES = (0, 1)


def set_up(table: HqTable, action: SetUp) -> None:
    require_command_dice(table.game)
    side = side_to_join(table, action.side)
    game, name, old = table.game, table.game.side_name(side), table.game.play.commands.get(side)
    new = _changed(old, action)
    if not game.play.pulse and not game.living(side):
        raise Refusal(f"{name} has no units yet, and its Morale depends on them. Add them first with /unit add.")
    changes = [count(new.dice, "Command Die", "Command Dice")] * (not old or new.dice != old.dice)
    changes += [f"Morale {new.morale}"] * (new.morale != (old.morale if old else None))
    if not changes:
        raise Refusal(f"That is how {name} is set already. /board shows both sides' dice and Morale.")
    table.need_consent(f"give {name} {series(changes)}", None if game.play.pulse else [side])
    set_command(table, side, new)
    table.note(f"{name} has {series(changes)}", f"Set by {table.actor.name}.")
    if game.play.pulse and old:
        table.say(f"Before: {count(old.dice, 'Command Die', 'Command Dice')} and Morale {old.morale}.")
        table.say("The new number is rolled from the next turn." * (new.dice != old.dice))
    elif len(table.game.play.commands) < len(SIDES):
        table.say(not_begun(table.game))
    else:
        _begin_battle(table)


def roll_for_the_turn(table: HqTable) -> None:
    for side, command in table.game.play.commands.items():
        staff = min(command.dice, command.staff + command.banked)
        set_command(table, side, Command(command.dice, command.morale, staff=staff))
    while (rolled := _roll(table)).first is None and not rolled.both_failed:
        pass
    if rolled.first is None:
        turns.end_turn(table)
        return
    for side in SIDES:
        own, theirs = rolled.hands[side], rolled.hands[enemy_of(side)]
        faces = [face for face in own.faces if face > 1] + [WILD] * (theirs.faces.count(1) * theirs.failed)
        set_command(table, side, replace(table.game.play.commands[side], hand=tuple(sorted(faces, reverse=True))))
    begin_pulse(table, rolled.first)


def _changed(old: Command | None, action: SetUp) -> Command:
    dice = old.dice if old and action.dice is None else action.dice
    if dice is None or not 1 <= dice <= MOST_DICE:
        raise Refusal(f"Give the side's number of Command Dice, from 1 to {MOST_DICE}.")
    if action.morale is not None and not 0 <= action.morale <= MOST_MORALE:
        raise Refusal(f"Morale must be from 0 to {MOST_MORALE}. Leave it out to have it worked out.")
    new = replace(old or Command(dice), dice=dice)
    return new if action.morale is None else replace(new, morale=action.morale)


def _begin_battle(table: HqTable) -> None:
    for side in SIDES:
        game, command = table.game, table.game.play.commands[side]
        working = "as the players set it"
        if command.morale is None:
            command = replace(command, morale=starting_morale(game, side))
            working = f"half of {count(len(game.living(side)), 'unit')}, rounded up, + {command.dice}"
        set_command(table, side, command)
        table.say(f"{game.side_name(side)} starts on Morale {command.morale} ({working}).")
    remember(table, pulse=Pulse(table.game.go))
    roll_for_the_turn(table)


def _roll(table: HqTable) -> CommandRoll:
    game = table.game
    first, second = (Hand(game.side_name(side), table.roll(side, game.play.commands[side].dice, 6)) for side in SIDES)
    rolled = CommandRoll(game.turn, (first, second), *_initiative(first, second))
    table.emit(rolled)
    return rolled


def _initiative(*hands: Hand) -> tuple[int | None, str]:
    """Who has the first pulse, and why: the side that did not fail, else most 6s, then 5s, 4s, 3s and 2s."""
    failed = [hand.failed for hand in hands]
    if any(failed):
        return (None, "") if all(failed) else (failed.index(False), "it did not fail")
    for face in range(6, 1, -1):
        counts = [hand.faces.count(face) for hand in hands]
        if counts[0] != counts[1]:
            return counts.index(max(counts)), f"more {face}s"
    return None, ""
