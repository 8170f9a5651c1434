"""A client may send a suggestion's name in place of its value, so every option must accept both."""

from discord import AppCommandOptionType, app_commands

from bot.commands.suggestions import suggesting
from bot.text.words import quoted

TYPED = ("", "2d6", "2d6 vs", "10d6 3+ reroll 1s then 4+ " + "bolters " * 4, "d6+" * 32 + "100")
HQ = [(name, side, "infantry fp 6") for name, side in (("Rifles", "Red"), ("Bren", "Red"), ("Jäger", "Blue"))]


def autocompletes(club):
    commands = (c for c in club.server.bot.tree.walk_commands() if isinstance(c, app_commands.Command))
    return [(command, option) for command in commands for option in command.parameters if option.autocomplete]


async def suggested(person, command, option, typed, filled):
    return await person.member.autocomplete(person.channel, command.qualified_name, option.name, typed, **filled)


async def others_filled(person, command, option):
    filled = {}
    for other in command.parameters:
        if other is not option and (other.required or other.name == "rule"):
            offered = await suggested(person, command, other, "", filled) if other.autocomplete else []
            values = [each["value"] for each in offered] + [each.value for each in other.choices]
            if other.type is AppCommandOptionType.user:
                values = [person.club.bob.member]
            filled[other.name] = values[0] if values else 1 if other.type is AppCommandOptionType.integer else "Any"
    return filled


async def answer(person, command, options):
    result = await person.member.slash(person.channel, command.qualified_name, **options)
    return None if result.modal else person.club.read(result)


def names_are_values(command, option):
    """`suggesting` makes each choice from one text."""
    return command._params[option.name].autocomplete.__code__ is suggesting(None).__code__


async def test_a_name_means_what_its_value_does(club):
    await club.game("combat-hq", *HQ)
    others = [each for each in autocompletes(club) if not names_are_values(*each)]
    assert {command.qualified_name for command, _ in others} >= {"roll", "odds roll"}
    for command, option in others:
        filled = await others_filled(club.uma, command, option)
        choices = [each for typed in TYPED for each in (await suggested(club.uma, command, option, typed, filled))[:1]]
        assert choices, f"nothing here makes /{command.qualified_name} suggest a {option.name}"
        for choice in choices:
            club.dice.faces = Twos()
            cards = [await answer(club.uma, command, filled | {option.name: choice[key]}) for key in ("name", "value")]
            assert cards[0].text == cards[1].text, choice


class Twos:
    def popleft(self):
        return 2


async def test_no_option_fails_to_know_its_own_suggestion(club):
    """The rules may still refuse the action. A refusal of the text itself quotes it."""
    await club.uma.slash("campaign start", name="Winter war")
    await club.game("combat-hq", *HQ)
    await club.uma.slash("army save", name="Guards", side="Red")
    await club.uma.slash("modifier add", name="in a wood", effect="+1 TN")
    assert quoted("Nobody") in await club.uma.slash("unit show", unit="Nobody", refused="no unit")
    tries = []
    for command, option in sorted(autocompletes(club), key=lambda each: each[0].name in ("remove", "delete", "end")):
        filled = await others_filled(club.uma, command, option)
        for choice in (await suggested(club.uma, command, option, "", filled))[-1:]:
            tries.append((command, filled | {option.name: choice["name"]}, choice["name"]))
    assert len(tries) > len(autocompletes(club)) * 2 / 3
    for command, options, name in tries:
        card = await answer(club.uma, command, options)
        assert not (card and card.refused and quoted(name) in card), (command.qualified_name, options, card)


async def test_an_edited_name_is_not_rolled_as_what_it_once_said(club):
    (name, *_) = await club.ann.suggestions("roll", "dice", "2d6")
    assert await club.ann.suggestions("roll", "dice", name) == await club.ann.suggestions("roll", "dice", "2d6")
    await club.ann.slash("roll", dice=name.replace("2D6", "3D6"), refused="")
