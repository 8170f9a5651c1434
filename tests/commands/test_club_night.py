"""/board in a channel whose threads hold games."""

import discord

from bot.cards.base.card import DESCRIPTION, size
from bot.cards.games.catching_up import Located
from bot.cards.games.tables import table_text, tables_card
from bot.commands.outlet import DiscordOutlet
from bot.game import actions as a
from tests.support import roles
from tests.support.club import Seen
from tests.support.databases import sql
from tests.support.match import Match

UNITS = ("Mob", "Red", "stands 5 caf 0"), ("Line", "Blue", "stands 4 caf 0")


async def thread(club, name, kind=discord.ChannelType.public_thread):
    await club.server.bot.get_channel(club.channel.id).create_thread(name=name, type=kind)
    return next(each for each in club.channel.threads if each.name == name)


async def test_every_table_with_its_score_and_who_is_waited_for(club, monkeypatch):
    monkeypatch.setattr(DiscordOutlet, "public_threads", lambda *_: [])  # As when they are archived.
    await club.uma.slash("game start", system="legions", name="One", thread=True)
    first, second = club.channel.threads[0], await thread(club, "Two")
    await club.uma.at(first).slash("objective score", side="Blue", points=4, reason="The bridge")
    await club.game("imperius-alternating", *UNITS, channel=second, name="Two")
    await club.uma.at(second).slash("game settings", deadline="48h")
    await club.ann.at(second).slash("done")
    await club.uma.at(club.new_channel("elsewhere")).slash("game start", system="legions", name="Far", thread=True)

    card = await club.olly.slash("board")
    assert (card.title, card.private, "Far" in card) == ("Tables · 2 in play", False, False)
    one, two = card.text.split("Two in")
    assert (first.mention in one, "Score: Red 0, Blue 4" in one) == (True, True)
    for words in ("Red (Ann) v Blue (Bob)", "Units left: Red 1 of 1, Blue 1 of 1", "Waiting for Bob,", "deadline"):
        assert words in two

    await club.uma.at(first).press(await club.uma.at(first).slash("game end", winner="Blue"), "End game")
    assert "Over: a win for Blue" in await club.olly.press(card, "Refresh")
    assert (await club.olly.at(first).slash("board")).title == "Tables · 1 in play, 1 over"
    await sql(club.database, "UPDATE step SET at = at - 8 * 86400")
    assert (await club.olly.slash("board")).title == "Tables · 1 in play"


async def test_a_private_thread_is_never_listed_and_an_older_game_is(club):
    secret = await thread(club, "Secret", discord.ChannelType.private_thread)
    await club.person("Mod", manage_threads=True).at(secret).slash("game start", system="imperius")
    await club.olly.slash("board", refused="no game")
    await club.uma.slash("game start", system="legions", name="Old", thread=True)
    await sql(club.database, "UPDATE game SET parent = NULL")
    card = await club.olly.slash("board")
    assert (card.title, "Old" in card) == ("Tables · 1 in play", True)


async def test_the_tables_follow_the_channels_own_board(club):
    await club.game("imperius", *UNITS, name="Here")
    assert not (await club.olly.slash("board")).result.followups
    await club.uma.slash("game start", system="legions", thread=True)
    board = await club.olly.slash("board")
    (tables,) = board.result.followups
    assert (board.title, Seen(club, tables.message).title) == ("Here · turn 1", "Tables · 1 in play")


def test_a_hall_of_tables_is_paged():
    games = [Match("legions", start=a.Start(f"{number:02}{'*' * 58}")).game for number in range(40)]
    texts = [table_text(Located(game, 2**62, 2**62, 2**62)) for game in games]
    last = int(tables_card(texts, [], 0).footer.split()[-1])
    bodies = [tables_card(texts, [], page).body for page in range(last)]
    assert max(map(size, bodies)) <= DESCRIPTION
    assert [sum(text in body for body in bodies) for text in texts] == [1] * 40


def test_with_command_dice_the_score_is_morale():
    game = roles.picking("combat-hq").game
    red, blue = (game.play.commands[side].morale for side in (0, 1))
    assert f"Morale: Red {red}, Blue {blue}" in table_text(Located(game, 1, 1, 1))
