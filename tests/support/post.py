"""A game by post: its units, dice that settle a round, and who was pinged."""

import itertools
from types import SimpleNamespace
from unittest import mock

from bot.archive.reading import read_archive
from bot.archive.verify import verify

HOUR, DAY = 3600, 86400
UNITS = (
    ("Tactical", "Red", "stands 4 caf +2 save 7+ morale 4+"),
    ("Scouts", "Red", "stands 2 caf +0 save - morale 5+"),
    ("Assault", "Blue", "stands 4 caf +2 save 7+ morale 4+"),
)
TIE, RED_SAVES, RED_DIES, STEADY = [5, 5, 5, 5], [1, 1, 9, 9, 10], [1, 1, 9, 9, 1], [9]
RED_LOSES_ONE = [RED_SAVES, RED_SAVES, RED_SAVES, RED_DIES, STEADY]
"""A round that Tactical lose by one stand, passing their Morale check."""


async def begin(club, channel=None, **settings):
    await club.game("imperius-alternating", *UNITS, channel=channel)
    if settings:
        await club.uma.at(channel or club.channel).slash("game settings", **settings)


async def charge(player):
    """Leaves Red to stay or withdraw."""
    return await player.slash("assault", attacker="Tactical", target="Assault", faces=RED_LOSES_ONE)


async def finish(player, **options):
    return await player.press(await player.slash("game end", **options), "End game")


def pinged(card):
    """Those whom the message both mentions and may notify. It may notify nobody else."""
    stored = card.club.env.backend.messages[card.message.channel.id][card.message.id]
    allowed = stored.allowed_mentions
    assert (allowed.everyone, bool(allowed.roles)) == (False, False)
    assert sorted(allowed.users or ()) == sorted(card.message.raw_mentions)
    people = (card.club.uma, card.club.ann, card.club.bob, card.club.olly, card.club.max)
    return [person.member.name for user in card.message.raw_mentions for person in people if person.id == user]


def checked(data):
    return verify(read_archive("game.json", data))


def fixed_seeds(start=0):
    """While this is entered, channels get the same seeds on every run."""
    numbers = itertools.count(start)
    source = SimpleNamespace(token_bytes=lambda size: next(numbers).to_bytes(size, "big"))
    return mock.patch("bot.service.channels.cache.secrets", source)
