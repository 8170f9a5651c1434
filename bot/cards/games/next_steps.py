"""What a public card says of whose move it is, and its buttons for the next step."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.base import ids
from bot.cards.base.card import LABEL, ROW, ROWS, Button, Section, Style, clip
from bot.cards.base.layout import section
from bot.cards.base.markdown import escape, prose
from bot.cards.games.absences import absence_buttons
from bot.cards.games.choices import by_urgency, decision_buttons, passes_the_go
from bot.cards.wording.decisions import decision_line
from bot.cards.wording.events.play import guidance
from bot.cards.wording.offers import naming
from bot.game.decisions import GO, OPENING, REQUEST, WINNING, Decision
from bot.game.handlers.lessons import Restaged
from bot.game.handlers.requests import proposals
from bot.game.offer import Offer
from bot.game.offers import listing
from bot.game.offers.lessons import LessonOffer, Prospect, StepOffer, prospect
from bot.game.offers.turn import JoinOffer
from bot.game.rulebook import Phase
from bot.game.state import AnyGame
from bot.game.system import AnySystem
from bot.text.words import series

_MORE = "… and {} more. Press **Play** for yours."


class NextSteps:
    def __init__(
        self, system: AnySystem, game_id: int, game: AnyGame, decisions: Sequence[Decision], most: int = 12
    ) -> None:
        """`decisions` are those of the game's that belong on the card. Beside the go, it shows `most` of them."""
        self._system, self._id, self._game = system, game_id, game
        self._offers = {offer.key: offer for offer in listing.suggested(system, game)}
        if any(isinstance(proposal.terms, Restaged) for proposal in proposals(game)):
            self._offers.pop("example-restage", None)
        self._decided = "end-game" in self._offers
        if self._decided:
            self._offers = {
                key: o for key, o in self._offers.items() if key == "end-game" or isinstance(o, LessonOffer)
            }
            kinds = (REQUEST, WINNING) if game.lesson and game.lesson.next else (REQUEST,)
            decisions = [decision for decision in decisions if decision.kind in kinds]
        theirs = [d for d in decisions if not d.people and set(d.sides_for(d.options[0])) <= set(game.seats.computers)]
        playing = (d.side for d in theirs if d.waits and d.kind != REQUEST)
        self._thinking = [] if "continue" in self._offers else [*dict.fromkeys(playing)]
        wanted = by_urgency(d for d in decisions if d not in theirs and (d.kind != GO or game.armies_are_in))
        self._decisions = [d for place, d in enumerate(wanted) if place < most or passes_the_go(d)]
        self._left_out = len(wanted) - len(self._decisions)

    def sections(self, name: str = "Next", *, fresh: int = 0) -> tuple[Section, ...]:
        """The title of the card says what a request made at step `fresh` is for."""
        if self._game.ending:
            return ()
        return (*self.lesson(), *section(name, self.lines(fresh), _MORE))

    def lines(self, fresh: int = 0) -> list[str]:
        game, lines = self._game, []
        for decision in self._decisions:
            if decision.kind == REQUEST and decision.seq == fresh:
                lines.append(decision_line(game, decision, "do you agree?"))
            elif decision.kind == GO and self._all_done():
                fought = self._system.phase(game) is Phase.COMBAT
                why = "Every combat is fought" if fought else "No unit is left to act"
                lines.append(decision_line(game, decision, f"your go. {why}, so the turn can end."))
            elif decision.kind != OPENING or not game.lesson:
                lines.append(decision_line(game, decision))
        if game.armies_are_in and self._thinking:
            lines.append(f"The computer plays next, for {escape(series(map(game.side_name, self._thinking)))}.")
        if self._left_out:
            lines.append(_MORE.format(self._left_out))
        if "continue" in self._offers:
            why = "after an undo" if game.allowance and game.allowance.undone else "after a turn with nobody acting"
            lines.append(f"The computer rests {why}. **Continue** lets it play on.")
        if self._decided:
            gone = series((game.side_name(side) for side in game.contenders if game.wiped_out(side)), "or")
            lines.append(f"No unit of {escape(gone)} is left. **End game** names the winner.")
        return lines + self._setting_up()

    def buttons(self, *last: Button) -> tuple[Button, ...]:
        if self._game.ending:
            return last
        guided = [self._button(offer) for offer in self._offers.values() if isinstance(offer, LessonOffer)]
        others = [self._button(offer) for offer in self._offers.values() if not isinstance(offer, LessonOffer)]
        lesson = self._game.lesson
        if lesson and (lesson.next is None or "example-skip" in self._offers or self._decided):
            others.append(Button("Start my own game", ids.route("own-game", self._id)))
        others += absence_buttons(self._id, self._game)
        others.sort(key=lambda button: button.style != "primary")
        choices = [decision for decision in self._decisions if not passes_the_go(decision)]
        passing = decision_buttons(self._id, self._game, [d for d in self._decisions if passes_the_go(d)], ROW)
        always = (ids.play_button(self._id), *self._hint(), *last)
        general = list({button.id: button for button in (*others, *passing, *always)}.values())
        room = ROWS * ROW - len(guided) - len(general)
        buttons = (*guided, *decision_buttons(self._id, self._game, choices, room), *general)
        if any(button.style == "primary" for button in buttons):
            # One button stands out, and it is the next step.
            return tuple(replace(each, style="secondary") if each.style == "success" else each for each in buttons)
        return buttons

    def _hint(self) -> list[Button]:
        """For a player who is waited for, and faces only the computer."""
        awaited = {decision.side for decision in self._decisions if decision.waits and self._game.armies_are_in}
        return [ids.hint_button(self._id, side) for side in awaited if self._game.faces_the_computer(side)]

    def _all_done(self) -> bool:
        moves = any(decision.kind == WINNING for decision in self._decisions)
        return "end-turn" in self._offers and not moves and not self._offers.keys() & {"assault", "example-step"}

    def _button(self, offer: Offer) -> Button:
        game, label = self._game, clip(naming(self._system, self._game, offer).label, LABEL)
        if isinstance(offer, JoinOffer):
            return Button(label, ids.route("join", self._id, offer.side))
        if isinstance(offer, LessonOffer) and game.lesson:
            style: Style = "secondary" if offer.name == "example-skip" else "primary"
            if isinstance(offer, StepOffer) and not game.lesson.done:
                label = "First fight"  # The step's text calls it that, even if another fight has come before it.
            return Button(label, ids.route("example", self._id, game.lesson.done, offer.key), style)
        if offer.name == "continue":
            return Button(label, ids.route("continue", self._id), "primary")
        if offer.name == "end-turn":
            return Button(label, ids.route("turn", self._id, game.turn), "primary" if self._all_done() else "secondary")
        urgent = offer.name == "end-game" or (offer.name == "add-units" and not game.armies_are_in)
        return Button(label, ids.offer(self._id, offer.key), "primary" if urgent else "secondary")

    def lesson(self) -> tuple[Section, ...]:
        if not (lesson := self._game.lesson):
            return ()
        if not (step := lesson.next):
            return (Section("The example is over", "Play on with these units, or start a game of your own."),)
        words = guidance(self._system, step.key)
        text = {
            Prospect.OPEN: words.text,
            Prospect.LATER: "The open choice comes first.",
            Prospect.GONE: "This fight went another way, so that step can't happen. Set it up afresh, or skip it.",
        }[prospect(self._system, self._game, step)]
        return (Section(f"Step {lesson.done + 1} of {len(lesson.steps)} · {words.title}", prose(text) or "…"),)

    def _setting_up(self) -> list[str]:
        game = self._game
        if game.armies_are_in:
            return []
        lacking = [side for number, side in enumerate(game.seats.sides) if not game.living(number)]
        wanting = [side for side in lacking if not (side.level and side.musters)]
        names = escape(series(side.name for side in wanting or lacking))
        if not wanting:
            return [f"The computer picks the units for {names}."]
        if any(side.players for side in wanting):
            return [f"Press **Add units** for {names}."]
        if any(side.players for side in game.seats.sides):
            return [f"Nobody plays {names} yet. Someone can join and press **Add units**, or use `/game computer`."]
        return [f"Join a side, then press **Add units** for {names}."]
