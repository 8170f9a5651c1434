"""Getting to a first fight by buttons alone."""

from dataclasses import replace

from bot.cards.armies.library import list_input
from bot.cards.base.card import CHOICE, FIELD, ROW, ROWS, Button, Card, Form, Input, Item, Menu, Section, clip
from bot.cards.base.ids import PLAY_THE_COMPUTER, route
from bot.cards.base.layout import paragraphs, within
from bot.cards.base.markdown import bold, escape, prose, small_print
from bot.cards.base.notices import notice
from bot.game.catalogue import Scenario
from bot.game.state import AnyGame, Settings
from bot.game.system import AnySystem
from bot.rules import SCENARIOS, SYSTEMS
from bot.text.words import series

PACES_EXPLAINED = (
    "**Tonight**: a reminder after 10 minutes, and no deadline.\n"
    "**By post**: a daily reminder, 2 days to answer, and the defender confirms."
)


def chooser_card(draft: int) -> Card:
    """`draft` holds whatever else was typed with /game start."""
    systems = (Button(system.title, route("start", draft, 0, system.key), "primary") for system in SYSTEMS.values())
    card = notice(
        "Which game?",
        "Pick the rules for a game with your own units. Or try an example: it comes with units, ready to roll.",
        buttons=(*systems, Button("Try the example", route("examples", draft), "success"), PLAY_THE_COMPUTER),
    )
    return replace(card, menus=(_scenario_menu(draft),))


def examples_card(draft: int) -> Card:
    examples = [scenario for scenario in SCENARIOS if scenario.key.endswith("example")]
    buttons = tuple(Button(each.name, route("start", draft, 0, each.key), "success") for each in examples)
    buttons += (Button("A whole battle, on a map", route("start", draft, 0, "combat-hq-take-and-hold")),)
    card = notice(
        "Try an example",
        "Each starts a game in this channel. The examples are one press from the dice.",
        buttons=buttons,
    )
    return replace(card, menus=(_scenario_menu(draft),))


def pace_buttons(game_id: int) -> tuple[Button, ...]:
    return Button("Tonight", route("pace", game_id, "tonight")), Button("By post", route("pace", game_id, "by-post"))


def with_paces(card: Card, game_id: int, game: AnyGame) -> Card:
    """For a game's first card. An example or the computer is played at once. A rematch or an import has its pace."""
    usual = Settings()
    paced = (game.settings.remind, game.settings.deadline) != (usual.remind, usual.deadline)
    if game.lesson or game.imported or game.seats.computers or paced:
        return card
    paces = Section("Pace", PACES_EXPLAINED)
    return replace(
        card, sections=(*card.sections, paces), buttons=(*card.buttons, *pace_buttons(game_id))[: ROWS * ROW]
    )


def opened(card: Card, story: str, system: AnySystem, game: AnyGame, commitment: str, counting: str) -> Card:
    """A game's first card. `story` is its body without the list of units."""
    armies = [
        f"{bold(side.name)} {escape(series(names))}"
        for number, side in enumerate(game.seats.sides)
        if (names := [unit.name for unit in game.living(number)])
    ]
    facts = [f"{system.title}, with {escape(game.seats.umpire.name)} as umpire."]
    if [len(side.players) for side in game.seats.sides] == [1, 1]:
        facts += (escape(f"{side.name} is played by {side.players[0].name}.") for side in game.seats.sides)
    if counting:
        facts.append(prose(counting))
    if any(unit.note for unit in game.units.values()):
        facts.append("Profiles hold example stats, and `/unit show` says which.")
    facts.append("The dice come from a secret seed, which `/dice reveal` shows. This is its commitment:")
    listed = within(armies, FIELD, "… and {} more: see `/board`")
    return replace(card, body=paragraphs([story, "", listed, "", small_print(" ".join(facts)), f"`{commitment}`"]))


def army_form(system: AnySystem, game_id: int, side: int | None, typed: str = "") -> Form:
    return Form("Your units", route("typed-army", game_id, "" if side is None else side), (list_input(system, typed),))


def quick_chooser_card() -> Card:
    buttons = tuple(Button(system.title, route("quick", system.key), "primary") for system in SYSTEMS.values())
    return notice(
        "Quick fight", "One fight, with no game. Which rules? /quick does the same in one step.", buttons=buttons
    )


def quick_form(system: AnySystem) -> Form:
    first, second, *_ = system.catalogue.profiles
    hint = clip(f"A profile, or stats: {system.sheet.example}", CHOICE)
    inputs = (Input("attacker", "Attacker", first.name, hint, 300), Input("target", "Target", second.name, hint, 300))
    return Form("Quick fight", route("quick-fight", system.key), inputs)


def _scenario_menu(draft: int) -> Menu:
    return Menu("All scenarios…", route("start", draft, 0), tuple(map(_scenario_item, SCENARIOS)))


def _scenario_item(scenario: Scenario) -> Item:
    return Item(scenario.name, scenario.key, clip(scenario.intro, CHOICE))
