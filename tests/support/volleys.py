"""Two detachments, of which Reds shoot at Blues."""

from bot.dice.stream import Given
from bot.rules.detachments.volleys.actions import Shoot
from bot.rules.detachments.volleys.aiming import aim
from bot.rules.detachments.volleys.odds import odds_of_volley
from tests.support.match import Match

GUN = "range 12 dice 1 hit 4+"
TANK = "type vehicle"


def armed(*weapons, stands=1):
    """A weapon with no name is called Gun."""
    return f"stands {stands} caf +0 " + " ".join(
        f"weapon {each if ':' in each else f'Gun: {each}'}" for each in weapons
    )


def facing(weapons, target="", *, firers=1, stands=1, system="legions"):
    weapons = [weapons] if isinstance(weapons, str) else weapons
    return Match(system, ("Reds", 0, armed(*weapons, stands=firers)), ("Blues", 1, f"stands {stands} caf +0 {target}"))


def shot(**options):
    return Shoot("Reds", "Blues", **options)


def aimed(match, **options):
    return aim(match.system, match.game, shot(**options))


def odds(match, **options):
    return odds_of_volley(match.system, match.game, shot(**options), Given())


def fired(volley):
    return [(salvo.pool.weapon, salvo.pool.dice) for salvo in volley.salvos]
