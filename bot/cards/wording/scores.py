"""The score and the objectives as they stand, in plain text."""

from collections.abc import Sequence

from bot.cards.wording.systems import words_for
from bot.game import scoring
from bot.game.rulebook import AnyRulebook
from bot.game.scoring import Control
from bot.game.state import AnyGame, ScoredObjective
from bot.tabletop.grid import square_of
from bot.text.words import count, series


def turn_text(system: AnyRulebook, game: AnyGame) -> str:
    last = system.last_turn(game)
    return f"Turn {game.turn} of {last}" if last else f"Turn {game.turn}"


def score_text(game: AnyGame, totals: Sequence[int] = ()) -> str:
    """`Red 14, Blue 7`, as it stands or with these totals."""
    totals = totals or [game.score(side) for side in range(len(game.seats.sides))]
    shown = (side for side, total in enumerate(totals) if total or side in game.contenders or _conceded(game, side))
    return ", ".join(f"{game.side_name(side)} {totals[side]}" for side in shown)


def standing(system: AnyRulebook, game: AnyGame) -> list[str]:
    """One line, or none for a game with no score and no last turn."""
    parts = [turn_text(system, game)] if system.last_turn(game) else []
    if game.scoring:
        parts.append(f"Score: {score_text(game)}")
    return [" · ".join(parts)] if parts else []


def ladder_text(ladder: Sequence[int]) -> str:
    held = series(map(str, range(1, len(ladder) + 1)), "or", len(ladder))
    return f"{series(map(str, ladder), 'or', len(ladder))} points a turn for holding {held}"


def held_text(game: AnyGame, state: Control | ScoredObjective) -> str:
    if state.contested:
        return "contested"
    return f"held by {'nobody' if state.holder is None else game.side_name(state.holder)}"


def objective_lines(system: AnyRulebook, game: AnyGame) -> list[str]:
    """A line for each, with any change that the end of the turn would bring."""
    ladder, lines = game.scoring.ladder if game.scoring else (), []
    for each, now in zip(game.objectives, scoring.control(system, game), strict=True):
        parts = [f"★ {each.name}"]
        if game.map and each.at:
            parts.append(square_of(game.map.layout, each.at))
        if not ladder:
            parts.append(f"{count(each.points, 'point')} a turn")
        parts.append(held_text(game, each))
        if not game.ending and held_text(game, now) != held_text(game, each):
            parts.append(f"{held_text(game, now)} if the turn ended now")
        lines.append(" · ".join(parts))
    return [*lines, f"Objectives score {ladder_text(ladder)}."] if lines and ladder else lines


def final_lines(system: AnyRulebook, game: AnyGame) -> list[str]:
    """For a game that is over."""
    score = [f"Final score: {score_text(game)}"] if game.scoring else []
    return [*score, *objective_lines(system, game), *words_for(system.key).objectives(game)]


def _conceded(game: AnyGame, side: int) -> bool:
    return game.seats.sides[side].conceded
