"""What was left of each side when a game ended."""

from bot import limits
from bot.cards.base.card import EMBED, FIELD, LABEL, TITLE, Button, Card, Form, Input, Section, clip
from bot.cards.base.ids import route
from bot.cards.base.layout import title, within
from bot.cards.base.markdown import bold, escape
from bot.cards.wording.systems import words_for
from bot.game.state import AnyGame, AnyUnit
from bot.game.system import AnySystem


def survivors_card(system: AnySystem, game_id: int, game: AnyGame) -> Card:
    sides = [side for side in range(len(game.seats.sides)) if game.living(side)]
    room = min(FIELD, (EMBED - 2 * TITLE) // max(1, len(sides)) - 2 * limits.NAME)
    lists = (within([_line(system, unit) for unit in game.living(side)], room, "… and {} more") for side in sides)
    return Card(
        title(f"Survivors: {game.name}"),
        "Save a side as an army, to load in any later game." if sides else "No unit survived.",
        tuple(Section(escape(game.side_name(side)), text) for side, text in zip(sides, lists, strict=True)),
        buttons=tuple(
            Button(clip(f"Save {game.side_name(side)}", LABEL), route("name-survivors", game_id, side))
            for side in sides
        ),
        private=True,
    )


def name_form(game_id: int, game: AnyGame, side: int) -> Form:
    name = Input("name", "What to call the army", clip(f"{game.side_name(side)} after {game.name}", limits.NAME))
    return Form("Save the survivors", route("save-survivors", game_id, side), (name,))


def _line(system: AnySystem, unit: AnyUnit) -> str:
    """With no markers, since a saved army has none."""
    return f"{bold(unit.name)} {escape(words_for(system.key).strength(unit))}"
