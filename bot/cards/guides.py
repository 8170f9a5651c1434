"""/help and /rules."""

from bot.cards.base import ids
from bot.cards.base.card import Button, Card, Item, Menu
from bot.cards.base.layout import paragraphs, title
from bot.cards.base.markdown import prose
from bot.game.catalogue import Topic
from bot.game.system import AnySystem
from bot.rules import SYSTEMS

_WHAT_I_DO = "I referee close combats and whole battles, roll the dice in public and remember each channel's game."
_FIRST = "Getting started"
HELP = {
    _FIRST: f"""
{_WHAT_I_DO} Play beside a real table, or on my map.

**Try the example** is one press from a first fight.
**New game** begins one of your own.
**Play the computer** needs no opponent. `/game computer` gives it a side in any game.
**Play**, on any card, or `/play`, shows all that you can do now. Nothing needs typing.
**Board** shows how things stand.
Slash commands such as `/assault` and `/unit add` are the short cut.

With no game, `/roll` and `/quick` work anywhere. `/privacy` says what I keep about you.""",
    "Fights": """
`/assault` names the attacker and the target. The **Assault** button does the same with menus, and shows the odds.
`/odds assault` gives the chances first, privately.
`/fight` rolls an assault that was only declared.
`/stay` or `/withdraw` is the loser's choice.
`/consolidate` is the winner's move.
`/fire` is a shot or a volley, and `/odds fire` gives its chances.
`/correct` puts a modifier, cover or range right, and keeps the dice.
`/modifier add` names a modifier of your own.
`/hq` runs Command Dice, in Combat HQ.
`/activate` records a move or a shot made on the table.
`/rally` removes Suppressed, Fall Back or DP.
`/turn next` clears the turn's markers.
`/objective add` sets an objective that scores as each turn ends, and `/game settings turns:5` a last turn.
`/rules` explains each ruling.""",
    "Combat HQ turns": """
`/fire` is a unit's one shot of the turn, and `/odds fire` gives its chances. In the enemy's pulse, press \
**Opportunity fire** in `/play`, or **React** on a map.

`/game settings command_dice:True` runs whole turns:
1. Each side gives its number of Command Dice, by button or with `/hq setup`. I roll them every turn.
2. In your pulse, play a chain of matching dice, bank it or pass: by button, or with `/hq pulse`, `/hq bank` and \
`/hq pass`.
3. Each die is one order. **Move and fire** gives one to a group of up to four units, and rolls their moves. Typed, \
that is `/activate` or `/fire` for each unit. `/assault` and `/rally` cost an order a unit.
4. A pulse with nothing left ends by itself, and **Done** ends one early. When all the dice are spent, the turn ends.

A side on 0 Morale when a turn ends has lost. `/board` shows dice and Morale, and `/rules` says which rules are \
published and which are our assumptions.""",
    "The map": """
With a map I hold every position and measure, so a battle needs no table. **Make a map** is in `/play`, and some \
scenarios come with one.

1. `/map new` lays a table. `/map add` and `/map remove` change its terrain.
2. **Deploy** spreads your army over its zone, **Place a unit** adjusts it, and **Ready** begins.
3. **Move** in `/play` shows a unit's reach with numbered places. Pick one, nudge it with the arrows, and confirm.
4. `/assault` and `/fire` take range, cover and contact from the table.

`/move`, `/map place` and `/measure` take a place:
`F7` · `F7 NE` · `24,13.5` · `6 N` · `Black Wood` · `F7 then H9`
`/map show` draws the table, or what one unit can reach and see. `/map replay` shows the battle so far.""",
    "Units and armies": """
`/unit add` takes a profile, or stats such as
`kind infantry fp 6 at 2 move 3+1D` or
`stands 6 caf +2 save 7+ morale 4+`
`/unit attach` adds stands of another type, and `/unit weapon` a weapon.
`/unit embark` and `disembark` put infantry in a transport, and set it down.
`/unit damage`, `edit` and `remove` correct a unit, and `/unit show` gives it in full.
`/marker add` and `remove` take any short label.

`/army import` reads CSV, xlsx, BattleScribe and New Recruit files, or pasted text. With no game, it saves the list.
`/army save` and `load` keep an army for later games, and `/army export` gives a CSV to edit.""",
    "Playing by post": """
You get one ping when a choice passes to you.
`/waiting` lists all that waits for you, in every game.
`/log since_me:True` shows what you missed.
`/done` passes the go, with a note or a photo of the table.
`/plan`, or `later:True` on an order, queues it in secret for when the go reaches you.
`/auto` leaves secret standing orders, so that a whole combat can resolve while you sleep.
`/game settings` sets reminders, deadlines, and `confirm`, which lets a defender answer before dice are rolled.
`/undo` takes back the last step.
`/game away` asks to hold your clock until a date.
`/game replace` hands over a seat. After a warning and 72 hours of silence, you can do that unasked, or take the win \
with `/game claim`.
`/campaign start` gathers many games into one table, and `/campaign join` and `pair` make it a league.
**Next battle** fights on with the survivors, and `/campaign roster` shows yours.""",
    "Club nights": """
`/game start thread:True` gives each table a thread, and `/board` in the channel then shows every table's score and \
who is waited for.
`/scenario save` keeps a game's briefing, map, objectives, settings and forces for this server. **New game** and \
`/game start` offer it.
`/scenario list` shows them all.
`/scenario export` gives a text file to edit or share, and `/scenario import` takes one.""",
    "Who may act": """
Players act for their own side. Anyone may look, ask odds and `/roll`.
Whoever starts a game is its umpire, and also acts for sides that have no player. An umpire who has never held a seat \
may do anything for anyone.
What touches another side waits for its **Agree**: changing its units, taking one of its seats, undoing or \
correcting dice, ending the turn, naming a winner, or a setting once the battle has begun.
Members with Manage Channels may end a game, or replace a player or the umpire.""",
    "Dice": """
`/roll` reads, among much else:
`2d10+3` · `3+2D"` · `D66` · `4d6kh3` · `3d6!`
`10d6 4+` counts successes
`10d6 3+ reroll 1s`
`12d6 hit 3+ wound 4+ save 5+`
`2d10+3 vs 2d10+1` · `6x 2d10+3` · `scatter`
`/odds roll` gives the chances of any of these.

Every die comes from a secret seed whose fingerprint is on the card. `/dice reveal` publishes the seed, and anyone \
can then work the dice out again with `umpire verify`. `/dice luck` compares your faces with chance.""",
}


def help_card(topic: str, *, games: bool) -> Card:
    """`games` is whether one can be played here."""
    body = _WHAT_I_DO if topic == _FIRST and not games else HELP[topic].strip()
    menu = Menu("More help…", ids.route("help"), tuple(Item(each, each) for each in HELP))
    footer = "An unofficial aid, and no substitute for the rulebooks."
    return Card(f"Umpire · {topic}", body, footer=footer, menus=(menu,), buttons=ids.WAYS_IN, private=True)


def rules_card(system: AnySystem, topic: Topic) -> Card:
    lines: list[str] = []
    for heading, rules in (("From the published rules", topic.published), ("Our assumptions", topic.assumed)):
        if rules:
            lines += ["", f"**{heading}**", *(f"- {prose(' '.join(rule.split()))}" for rule in rules)]
    items = tuple(Item(each.title, each.title) for each in system.catalogue.topics)
    return Card(
        title(f"{system.title} · {topic.title}"),
        paragraphs(lines),
        footer=f"{system.catalogue.credit} This is an unofficial summary in our own words.",
        menus=(Menu("More rules…", ids.route("rules", system.key), items),),
        private=True,
    )


def rules_chooser_card() -> Card:
    buttons = tuple(Button(system.title, ids.route("rules", system.key), "primary") for system in SYSTEMS.values())
    body = "Each page keeps the published rules apart from our assumptions."
    return Card("Whose rules?", body, buttons=buttons, private=True)
