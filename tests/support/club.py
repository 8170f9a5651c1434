"""The real bot in a simulated server, played by slash command and button."""

import gzip
import json
from collections import deque

import discord

from bot.cards.base.markdown import plain
from bot.dice.stream import Stream


class Loaded:
    """The bot's dice: faces that a test has queued, and the real stream when it has queued none."""

    def __init__(self):
        self.faces = None

    def __call__(self, seed, number, nonce):
        stream = Stream(seed, number, nonce)
        if self.faces is not None:
            stream._face = lambda sides: self.faces.popleft()
        return stream


class Seen:
    """One message, as a player reads it."""

    def __init__(self, club, message, result=None):
        self.club, self.message, self.result = club, message, result
        self.embed = message.embeds[0] if message.embeds else discord.Embed()
        self.private = message.flags.ephemeral
        self.title, self.footer, self.content = plain(self.embed.title or ""), self.embed.footer.text, message.content
        fields = [f"{field.name}\n{field.value}" for field in self.embed.fields]
        self.markdown = "\n".join([self.embed.title or "", self.embed.description or "", *fields])
        self.text = plain(self.markdown)
        parts = [part for row in message.components for part in row.children]
        self.controls = parts
        self.buttons = [part.label for part in parts if isinstance(part, discord.Button)]
        self.menus = {part.placeholder: part for part in parts if isinstance(part, discord.SelectMenu)}
        self.files = {each.filename: club.env.backend.cdn.get(each.url) for each in message.attachments}
        self.refused = self.embed.colour == discord.Colour.brand_red()

    def json(self, name="game"):
        return json.loads(self.files.get(f"{name}.json") or gzip.decompress(self.files[f"{name}.json.gz"]))

    def menu(self, placeholder):
        """The one menu whose placeholder starts like this."""
        found = [menu for text, menu in self.menus.items() if text.startswith(placeholder)]
        assert len(found) == 1, self
        return found[0]

    def choices(self, placeholder):
        return [option.label for option in self.menu(placeholder).options]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return "\n".join(
            map(str, (self.content, self.text, self.footer, self.buttons, list(self.menus), list(self.files)))
        )


class Person:
    """Each verb fails if the bot refuses, unless it is told `refused=` some words of the refusal."""

    def __init__(self, club, member, channel):
        self.club, self.member, self.channel, self.id = club, member, channel, member.id

    def at(self, channel):
        return Person(self.club, self.member, channel)

    async def slash(self, command, /, *, faces=None, refused=None, **options):
        options = {key: value.member if isinstance(value, Person) else value for key, value in options.items()}
        return await self._do(self.member.slash(self.channel, command, **options), faces, refused)

    async def press(self, card, label, *, faces=None, refused=None):
        return await self._do(self.member.click(card.message, label=label), faces, refused)

    async def pick(self, card, placeholder, label, *, faces=None, refused=None):
        menu = card.menu(placeholder)
        assert label in card.choices(placeholder), card.choices(placeholder)
        (value,) = [option.value for option in menu.options if option.label == label]
        return await self._do(self.member.select(card.message, [value], custom_id=menu.custom_id), faces, refused)

    async def open(self, label):
        """The panel's page for one offer, whether its first page has that as a button or in its menu."""
        home = await self.slash("play")
        return await (self.press(home, label) if label in home.buttons else self.pick(home, "Something else", label))

    async def answer(self, page, question, label):
        """On the panel, where a question with no room for its menu is a button that opens it."""
        if button := next((each for each in page.buttons if each.startswith(question)), None):
            page = await self.press(page, button)
        return await self.pick(page, question, label)

    async def type(self, page, question, text):
        return await self.submit(await self.answer(page, question, "Type my own…"), answer=text)

    async def submit(self, form, *, faces=None, refused=None, **answers):
        return await self._do(self.member.submit_modal(form, answers), faces, refused)

    async def suggestions(self, command, option, typed="", **filled):
        return [
            choice["name"] for choice in await self.member.autocomplete(self.channel, command, option, typed, **filled)
        ]

    async def export(self):
        return (await self.slash("game export")).json()

    async def _do(self, interaction, faces, refused):
        """Returns the card, or the result itself if it opened a form."""
        dice = self.club.dice
        dice.faces = None if faces is None else deque(face for group in faces for face in group)
        result = await interaction
        unused, dice.faces = dice.faces, None
        if result.modal:
            return result
        seen = self.club.read(result)
        assert seen.refused == (refused is not None), seen
        assert refused is None or (seen.private and refused.casefold() in seen.text.casefold()), seen
        assert not unused, f"faces left over: {unused}\n{seen}"
        return seen


class Club:
    """Uma, Ann, Bob and Olly in one channel. Max manages the server."""

    def __init__(self, server, dice, database):
        self.server, self.env, self.dice, self.database = server, server.env, dice, database
        self.channel = self.new_channel("table")
        self.uma, self.ann, self.bob, self.olly = map(self.person, ("Uma", "Ann", "Bob", "Olly"))
        self.max = self.person("Max", manage_guild=True, manage_channels=True)

    def person(self, name, **permissions):
        return Person(self, self.server.member(name, **permissions), self.channel)

    def new_channel(self, name):
        return self.server.guild.create_text_channel(name)

    def read(self, result):
        """The card that answers an interaction. If a private one came with it, that is its `panel`."""
        first, *others = [Seen(self, each.message, result) for each in (result.response, *result.followups) if each]
        seen = next((each for each in others if first.private and not each.private), first)
        seen.panel = first if first.private else None
        return seen

    def public(self, channel=None):
        return [Seen(self, message) for message in (channel or self.channel).history() if not message.flags.ephemeral]

    async def game(self, system, *units, seated=True, channel=None, **options):
        """Uma is the neutral umpire, Ann plays Red and Bob plays Blue. `units` are (name, side, stats)."""
        uma, ann, bob = (person.at(channel or self.channel) for person in (self.uma, self.ann, self.bob))
        await uma.slash("game start", system=system, **options)
        for name, side, stats in units:
            await uma.slash("unit add", name=name, side=side, stats=stats)
        if seated:
            await ann.slash("game join", side="Red")
            await bob.slash("game join", side="Blue")

    async def wait(self, seconds):
        """The public messages that the bot posts while the clock advances."""
        before = len(self.public())
        await self.env.advance_time(seconds)
        return self.public()[before:]
