"""Pending decisions in words, made from the game as it stands."""

import bot.cards.wording.events  # noqa: F401 (registers the requests)
from bot.cards.base.layout import when
from bot.cards.base.markdown import bold, escape, prose
from bot.cards.wording.accounts import Scene, request
from bot.cards.wording.systems import words_for
from bot.game.decisions import DECLARED, DEPLOYING, GO, IMPORT, OPENING, ORDERS, REQUEST, Decision, Option
from bot.game.handlers.declarations import combatants
from bot.game.handlers.requests import terms_of
from bot.game.handlers.setup import foregone
from bot.game.rulebook import Phase
from bot.game.state import AnyGame
from bot.rules import SYSTEMS
from bot.text.words import series

_LABELS = {
    (GO, "pass"): "Done",
    (ORDERS, "seal"): "Give orders",
    (ORDERS, "unseal"): "See orders",
    (OPENING, "open"): "First fight",
    (DECLARED, "insist"): "Keep mine",
    (DECLARED, "call-off"): "Call off",
}
_GO = {
    Phase.ALTERNATING: "your go. Assault, or activate a unit.",
    Phase.CHARGES: "your go. Declare your charges, then press Done.",
}
_GO_ON_A_MAP = {
    Phase.ALTERNATING: "your go. Move or assault with one unit.",
    Phase.CHARGES: "your go. Move and charge, then press Done.",
}


def prompt(game: AnyGame, decision: Decision) -> str:
    """Plain text that follows the name of the side and a colon."""
    if decision.kind == GO:
        return _go(game)
    if decision.kind == REQUEST and decision.proposal:
        return f"may {decision.proposal.by.name} {asked_for(game, decision)}?"
    if decision.kind == IMPORT:
        return f"do you agree to carry on from this file, with {game.seats.umpire.name} as umpire?"
    if decision.kind == DEPLOYING:
        if decision.option("deploy"):
            return "press Deploy, and then Ready."
        return "press Ready. To adjust a unit first, press Play."
    if decision.kind == OPENING:
        attacker, target = game.names(decision.units)
        return f"press First fight to send {attacker} against {target}."
    if decision.kind == DECLARED:
        between = combatants(game, decision)
        return (
            f"accept the amended assault of {between}?" if _amended(decision) else f"answer the assault of {between}."
        )
    return words_for(game.system).prompt(game, decision)


def _go(game: AnyGame) -> str:
    system = SYSTEMS[game.system]
    if foregone(system, game):
        return "only one side has units left. End game names the winner."
    phase, usual = system.phase(game), "your go. Play has all your orders, and Done passes the go."
    text = (_GO_ON_A_MAP if game.map else _GO).get(phase, usual)
    if phase is Phase.CHARGES and any(each.option("fight") and each.kind != DECLARED for each in game.decisions):
        return f"{text} Once all have charged, press Fight."
    return text


def asked_for(game: AnyGame, decision: Decision) -> str:
    assert decision.proposal
    return request(terms_of(decision.proposal), Scene(SYSTEMS[game.system], game, game))


def label(game: AnyGame, decision: Decision, option: Option) -> str:
    if decision.kind == DECLARED and option.key == "fight" and _amended(decision):
        return "Accept"
    usual = _LABELS.get((decision.kind, option.key))
    return usual or words_for(game.system).label(game, decision, option) or option.key.capitalize()


def decision_line(game: AnyGame, decision: Decision, said: str = "") -> str:
    """Markdown. `said` takes the place of the prompt."""
    sides = decision.sides_for(decision.options[0])
    whom = " or ".join(who(game, side, umpire=decision.kind == REQUEST) for side in sides)
    if decision.people:
        whom = bold(series(player.name for player in game.answering(decision)))
    line = f"{whom}: {prose(said or prompt(game, decision))}"
    if decision.left is not None:
        return f"{line} Its deadline waits for the open request."
    if decision.due and decision.kind == ORDERS:
        return f"{line} Without an answer {when(decision.due)}, they are sealed as they stand."
    if decision.due and (default := decision.option(decision.default or "")):
        return f"{line} Without an answer {when(decision.due)}, the default is {bold(label(game, decision, default))}."
    return line


def who(game: AnyGame, side: int, *, umpire: bool) -> str:
    """`umpire` names the umpire for a side that has no player."""
    seated = game.seats.answering_for(side) if umpire else game.seats.sides[side].players
    players = series((player.name for player in seated), most=3)
    return f"{bold(game.side_name(side))} ({escape(players)})" if players else bold(game.side_name(side))


def _amended(decision: Decision) -> bool:
    return decision.option("insist") is not None
