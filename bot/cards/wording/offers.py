"""Offers and their questions in words. All are plain text."""

import re
from contextlib import suppress
from typing import NamedTuple

from bot.cards.wording.decisions import label
from bot.cards.wording.events.game import setting_name, setting_value
from bot.cards.wording.events.play import guidance
from bot.cards.wording.events.second_rulings import clash_name
from bot.errors import Refusal
from bot.game import house_modifiers
from bot.game.field import Field
from bot.game.handlers.setup import DRAW
from bot.game.offer import Ask, Offer
from bot.game.offers.base import Choice
from bot.game.offers.lessons import StepOffer
from bot.game.offers.objectives import HOLDER, ClaimOffer
from bot.game.offers.second_rulings import CorrectOffer
from bot.game.offers.turn import EndTurnOffer, JoinOffer
from bot.game.rulebook import Combatants
from bot.game.scoring import is_last_turn
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.rules.combat_hq.decisions import chains
from bot.rules.combat_hq.hands import chain_name
from bot.rules.detachments.volleys.offers import FireOffer
from bot.tabletop.grid import square_of
from bot.text.durations import write_duration
from bot.text.words import count


class Naming(NamedTuple):
    label: str
    about: str
    confirm: str = ""
    """The button that does it, unless that is the label."""


_OFFERS = {
    "assault": Naming("Assault", "Charge an enemy unit."),
    "group": Naming("Move and fire", "Up to four units move and fire on one order.", "Give the order"),
    "fire": Naming("Fire", "Shoot, with no move."),
    "opportunity-fire": Naming("Opportunity fire", "Shoot at an enemy as it acts. It costs no order.", "Fire"),
    "react": Naming("React", "Opportunity fire at an enemy that has just moved or fired. It costs no order.", "Fire"),
    "rally": Naming("Rally", "Take Suppressed or Fall Back off a unit or, in Combat HQ, its DP."),
    "activate": Naming("Activate", "Record a move or a shot that was made on the table."),
    "hold": Naming("Hold", "One detachment takes its turn and does nothing."),
    "moved": Naming("Moved", "A detachment has moved on the table, or stays, and does nothing more."),
    "overwatch": Naming("Overwatch", "Shoot at the enemy that has just moved, at -2. It uses up the order.", "Fire"),
    "withdraw": Naming("Leave a combat", "Move a detachment off, out of contact.", "Withdraw"),
    "move": Naming("Move", "Go somewhere on the map."),
    "reorganise": Naming("Reorganise", "After a win, move up to 5cm to a place that you choose."),
    "pile-in": Naming("Pile in", "Move the free models of an engaged detachment into contact."),
    "embark": Naming("Embark", "Put infantry aboard a transport."),
    "disembark": Naming("Disembark", "Set passengers down beside their transport."),
    "bank": Naming("Bank with Wild dice", "Turn a chain into Staff Orders for the next turn.", "Bank"),
    "pass": Naming("Pass with another die", "Choose the die that passing discards.", "Pass"),
    "command": Naming("Correct Command Dice", "Change a side's number of dice, or its Morale.", "Set"),
    "end-turn": Naming("End turn", "Clear this turn's markers and begin the next."),
    "correct": Naming("Correct the fight or shot", "Put a modifier, cover or range right. The dice stay.", "Correct"),
    "undo": Naming("Undo", "Take back the last step."),
    "end-game": Naming("End game", "Name the result, and get the report and the dice seed."),
    "concede": Naming("Concede", "Give up the game for your side."),
    "leave": Naming("Leave my seat", "Stop playing, and leave the side to others."),
    "computer": Naming("Computer player", "Give a side to the computer, or take it back.", "Set"),
    "continue": Naming("Continue", "Let the computer play on."),
    "add-units": Naming("Add units", "Pick a profile for each unit. The same one can be picked again.", "Add"),
    "load-army": Naming("Load an army", "Bring in a saved army, or an example.", "Load"),
    "settings": Naming("Settings", "House rules, reminders and deadlines.", "Save"),
    "battle-settings": Naming("Battle settings", "The course of a battle, a last turn and a points limit.", "Save"),
    "add-modifier": Naming("Add a house modifier", "Name one of your own, so that fights and shots offer it.", "Add"),
    "remove-modifier": Naming("Remove a house modifier", "Fights and shots no longer offer it.", "Remove"),
    "damage": Naming("Damage or restore", "Record damage from outside the bot.", "Record"),
    "add-marker": Naming("Add a marker", "One of the game's, or any label.", "Add"),
    "remove-marker": Naming("Remove a marker", "Take one off a unit.", "Remove"),
    "rename": Naming("Rename a unit", "Pick a name, or type one.", "Rename"),
    "edit": Naming("Change stats", "Type only the stats that change.", "Change"),
    "add-weapon": Naming("Give a weapon", "One that is in the game, one of our examples, or your own.", "Give"),
    "remove-weapon": Naming("Remove a weapon", "Take one off a unit.", "Remove"),
    "attach": Naming("Attach stands", "Add stands of another type to a detachment.", "Attach"),
    "remove": Naming("Remove a unit", "Take it out of the game.", "Remove"),
    "new-map": Naming("Make a map", "A table on which I measure, for a battle with no real one.", "Lay the table"),
    "place": Naming("Place a unit", "Put a unit on the table, or somewhere else in its zone.", "Place"),
    "add-terrain": Naming("Add terrain", "A block of squares, or a line from one square to another.", "Add"),
    "remove-terrain": Naming("Remove terrain", "Take a piece off the table.", "Remove"),
    "add-objective": Naming("Add an objective", "It gives its holder victory points as each turn ends.", "Add"),
    "remove-objective": Naming("Remove an objective", "Points already scored stay.", "Remove"),
    "claim": Naming("Claim objectives", "Say who holds each on your table. They score as the turn ends.", "Claim"),
    "award": Naming("Give victory points", "For anything but holding an objective, or to correct the score.", "Give"),
    "example-restage": Naming("Set up this step", "Fresh units, as the example has them at this step."),
    "example-skip": Naming("Skip it", "Go on to the example's next step."),
}
_QUESTIONS = {
    "attacker": "Attacker",
    "target": "Target",
    "support": "Support",
    "approach": "Move length",
    "attacker_mod": "Attacker's modifier",
    "target_mod": "Target's modifier",
    "another_attacker_mod": "Attacker's second modifier",
    "another_target_mod": "Target's second modifier",
    "another_to_hit": "Second modifier to hit",
    "clash": "Which",
    "modifier_name": "When it applies",
    "house_modifier": "House modifier",
    "attacker_stands": "Attackers in contact",
    "support_stands": "Support in contact",
    "target_stands": "Defenders in contact",
    "more_target_stands": "More enemy stands touched",
    "more_stands": "More of your stands in contact",
    "moves": "Unit moves",
    "fires_later": "Picks a target after moving",
    "flank": "At the flank or rear",
    "ambush": "From ambush",
    "uphill": "Target is uphill",
    "fell_short": "After an assault that fell short",
    "sustained": "Sustained fire",
    "to_hit": "Modifier to hit",
    "distance": "Within",
    "models": "Stands that can fire",
    "behind": "From behind",
    "unseen": "Out of sight",
    "wild": "Wild dice to add",
    "die": "Die to discard",
    "dice": "Command Dice",
    "force": "Cut open combats short",
    "winner": "Result",
    "weapon_name": "Name of the weapon",
    "weapon_stats": "Its stats",
    "landscape": "Terrain",
    "size": "Table",
    "from_column": "From column",
    "from_row": "From row",
    "to_column": "To column",
    "to_row": "To row",
    "scorer": "Side",
    "seat": "Side",
}
_LEFT_OUT = {"winner": "no winner", "stands": "as the profile has", "unit": "no more", "profile": "no more"}
_LEFT_OUT |= {"size": "the usual size", "facing": "as it goes", "at": "as it is", "to": "stays put"}
_LEFT_OUT |= {"weapons": "all", "distance": "range of every weapon"}
_LEFT_OUT |= {"column": "on the terrain of that name, or across the middle"}
_LEFT_OUT |= {"stand": "all of them"}
_COORDINATES = re.compile(r"[0-9.]+,[0-9.]+")
_AIMS = {"cover": "Into {}", "objective": "Toward {}", "enemy": "Toward {}", "firing": "To fire at {}", "back": "Back"}


def naming(system: AnySystem, game: AnyGame, offer: Offer) -> Naming:
    match offer:
        case Choice(decision=decision, option=option):
            text = label(game, decision, option)
            return Naming(text, "", {"amend": "Amend", "choose": "Consolidate", "dice": "Set"}.get(option.key, text))
        case FireOffer():
            return Naming("Fire", "Shoot the weapons of a detachment at one enemy.")
        case JoinOffer(side=side):
            return Naming(f"Join {game.side_name(side)}", "Take a seat on this side.")
        case EndTurnOffer() if is_last_turn(system, game):
            return Naming("End turn and game", "This is the last turn. More victory points wins.")
        case StepOffer() if game.lesson and game.lesson.next:
            step = guidance(system, game.lesson.next.key)
            return Naming(step.title, step.text, "Assault")
    return _OFFERS[offer.name]


def question(system: AnySystem, offer: Offer, ask: Ask) -> str:
    if offer.name in ("settings", "battle-settings"):
        return setting_name(system, ask.name)
    if isinstance(offer, ClaimOffer):
        return offer.game.objectives[int(ask.name.removeprefix(HOLDER))].name
    if ask.name == "target" and ask.row:
        return "Fires at"
    return _QUESTIONS.get(ask.name) or ask.name.capitalize()


def answer(system: AnySystem, game: AnyGame, offer: Offer, ask: Ask, value: str) -> str:
    if not value:
        return "nobody" if ask.name == "target" else _LEFT_OUT.get(ask.name, "none")
    if ask.whereabouts and value in ask.choices:
        number = ask.choices.index(value)
        (at, aim, name), field = ask.whereabouts.suggestions[number], Field(system, game)
        why = _AIMS[aim].format(name) if ask.whereabouts.reach else name
        return " · ".join(filter(None, (str(number + 1), why, square_of(field.layout, at))))
    if ask.whereabouts and _COORDINATES.fullmatch(value):
        field = Field(system, game)
        with suppress(Refusal):
            return f"{square_of(field.layout, field.places(value, game.units[ask.whereabouts.unit])[-1].at)} ({value})"
    if ask.name == "facing" and value.isdecimal():
        return f"{value}°"
    if isinstance(offer, CorrectOffer) and ask.name == "clash":
        clash = offer.clashes[value]
        return clash_name(clash.kind, Combatants(clash.attackers, clash.defenders))
    if ask.kind == "unit":
        return game.units[int(value)].name
    if (isinstance(offer, ClaimOffer) or ask.name in ("scorer", "seat")) and value.isdecimal():
        return game.side_name(int(value))
    if ask.name.endswith(("_mod", "to_hit", "house_modifier")) and value in game.settings.modifiers:
        return house_modifiers.label(value, game.settings.modifiers)
    match ask.name:
        case "remind" | "deadline":
            return write_duration(int(value))
        case "turns" | "points_limit":
            return setting_value(ask.name, int(value))
        case "winner":
            return "a draw" if value == DRAW else f"a win for {game.side_name(int(value))}"
        case "chain" | "die":
            return chain_name(*chains(game.play.commands[game.play.pulse.side])[value])
        case "amount":
            verb = "take off" if offer.name == "rally" else "deal" if int(value) > 0 else "restore"
            return f"{verb} {count(abs(int(value)), *system.damage_word)}"
    return value
