"""What is kept about a person, and what deleting it does. docs/privacy-policy.md says the same at more length."""

from bot.cards.base.card import Button, Card
from bot.cards.base.ids import route
from bot.cards.base.notices import notice, question
from bot.text.words import count

_STAYS = (
    "Names and notes typed into a shared game stay, and so does its photo. So do messages and files already in "
    "Discord, and the host's backups until they expire. A scenario that you saved stays with its server, as nobody's, "
    "unless you use /scenario delete first."
)


def privacy_card(armies: int, games: int) -> Card:
    return notice(
        "What I keep about you",
        "Your Discord id and display name, with each step that you take in a game and each roll that you make.",
        "What you give me in commands: names, notes, dice, photos of the table, saved armies, scenarios, "
        "standing orders and plans.",
        "The leagues that you join, with your fixtures and the results that are reported for you.",
        "Your roster in each campaign, which anyone in its server can see.",
        f"You have {count(armies, 'saved army', 'saved armies')} and {count(games, 'game')} in progress.",
        "It stays in this bot's database until you delete it, or a server's manager deletes the server's data. "
        "Anyone in a game's channel can see that game and export it.",
        "I can't read your messages.",
        buttons=(Button("Delete my data", route("privacy"), "danger"),),
    )


def deletion_question(games: int, now: float) -> Card:
    lines = [
        "In every server and DM, this deletes your saved armies, campaign rosters, standing orders, plans and "
        "previews, and the rolls in DMs where only you have rolled.",
        "In shared games, rolls and campaigns you become an anonymous player, so that the others can still check "
        "their dice. You leave your leagues, and forfeit the fixtures that you have not played.",
    ]
    if games:
        lines.append(
            f"You leave {count(games, 'game')} in progress. Where you are the umpire, a player takes over. A game "
            "with nobody else in it ends."
        )
    button = Button("Delete for good", route("erase", int(now)), "danger")
    return question("Delete your data?", "\n".join([*lines, _STAYS, "It can't be undone."]), button)


def deleting_card() -> Card:
    return notice("Your data is being deleted", "You need do nothing more. /privacy shows this until it is done.")


def deleted_card() -> Card:
    return notice("Your data is deleted", _STAYS, "If you roll or play again, I start a new record.")
