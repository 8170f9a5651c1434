"""Players' words read as they typed them, and ping nobody."""

import pytest

from bot.cards.base.card import clip
from bot.cards.base.markdown import BREAK, escape, remark, without_markup
from tests.support.post import pinged

EMOJI = "<:big_tank:123456789012345678>"
LINK = "https://example.org/maps/a_b_(c)?d=1&e=~f"


async def test_mentions_emoji_and_links_in_notes_and_labels(club):
    await club.game("imperius", ("Mob", "Red", "stands 1 caf 0"), ("Line", "Blue", "stands 3 caf 0"))
    for typed in (f"<@{club.olly.id}> <#{club.channel.id}> {EMOJI}", LINK):
        shown = f"<{LINK}>" if typed == LINK else typed
        roll = await club.ann.slash("roll", dice="2d6", label=typed)
        done = await club.uma.slash("done", note=typed)
        assert f"**{shown}**" in roll.embed.description
        assert f"“{shown}”" in done.embed.description
        assert (await club.ann.slash("log")).embed.description.count(shown) == 2
        assert pinged(roll) == []
        assert "Olly" not in pinged(done)
    marked = await club.ann.slash("marker add", unit="Mob", marker=f"{EMOJI} dug in")
    assert f"{EMOJI} dug in" in marked.embed.description
    assert ":big_tank: dug in" in marked.embed.title.replace(BREAK, "")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("see https://a.b/c_d.", "see <https://a.b/c_d>."),
        ("(https://a.b/c), then", "(<https://a.b/c>), then"),
        ("<https://a.b>", "<https://a.b>"),
        ("[free dice](https://a.b)", r"\[free dice\](<https://a.b>)"),
        ("https://a.b/**x**", r"<https://a.b/>\*\*x\*\*"),
        ("<@&12> by <t:1700000000:R>", "<@&12> by <t:1700000000:R>"),
        ("\\<@12>", "\\\\<@12>"),
        ("@everyone", f"@{BREAK}everyone"),
    ],
)
def test_a_remark_keeps_no_style_and_hides_no_address(typed, shown):
    assert remark(typed) == shown


def test_a_link_that_does_not_fit_is_left_out_whole():
    assert clip(remark(f"map: {LINK}"), 30) == "map: …"


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        *((same, same) for same in ("1. Kompanie [A]", "-Orks_2_b", "#3 > 2d6*2", "A|B ~C", "a\\b")),
        ("*Elite*", "∗Elite*"),
        ("_Ann_ `x`", "ˍAnn_ ˋx`"),
        ("~~a||", f"~{BREAK}~a|{BREAK}|"),
    ],
)
def test_a_title_needs_no_backslash_and_opens_no_style(name, shown):
    assert without_markup(escape(name)) == shown


async def test_no_backslash_where_discord_may_read_no_markdown(club):
    name, enemy = "1. Zug_A [x] *", f"-B|C {EMOJI}"
    ann = club.person("_Ann*")
    cards = [await ann.slash("game start", system="combat-hq", name=name, sides="A_1*, #B|")]
    for unit, side in ((name, "A_1*"), (enemy, "#B|")):
        cards.append(await ann.slash("unit add", name=unit, side=side, stats="infantry fp 6"))
    fight = {"attacker": name, "target": enemy}
    cards += [await ann.slash(command) for command in ("board", "log", "play", "game export")]
    cards += [await ann.open(offer) for offer in ("Assault", "Add a marker")]
    cards += [await ann.slash(command, **fight) for command in ("odds assault", "odds fire", "assault")]
    cards += [await ann.slash(command, dice="2d6*2") for command in ("roll", "odds roll")]
    cards.append(await ann.slash("dice luck", player=ann))
    cards.append(await ann.slash("quick", system="imperius", attacker="Scouts", target="Scouts"))
    cards.append(await ann.press(await ann.slash("game end", winner="A_1*"), "End game"))
    texts = await ann.suggestions("unit show", "unit")
    for card in cards:
        options = [option for menu in card.menus.values() for option in menu.options]
        shown = [card.embed.title, card.footer, *card.buttons, *card.menus, *(each.name for each in card.embed.fields)]
        shown += [text for option in options for text in (option.label, option.description)]
        assert not any(EMOJI in text for text in filter(None, shown))
        texts += filter(None, shown)
    assert [text for text in texts if "\\" in text] == []
    assert cards[3].embed.title == f"{name} · turn 1"
