"""Volleys beside a real table."""

import re
from collections import Counter
from fractions import Fraction

import pytest

from bot.errors import Refusal
from bot.game import actions as a
from bot.game.offers.listing import Prospects, suggested
from bot.rules.detachments.volleys.actions import Shoot
from tests.support.match import ANN, BOB, Match
from tests.support.narration import told
from tests.support.random_player import RandomPlayer
from tests.support.volleys import GUN, TANK, aimed, armed, facing, fired, odds, shot

LAUNCHER = ["Launcher - frag: range 20 dice 2 hit 4+ light", "Launcher - krak: range 20 dice 1 hit 4+ ap -1"]


@pytest.mark.parametrize(
    ("weapon", "target", "options", "expected"),
    [
        ("ap -2", "save 3+", {}, (5, "armour", -2, None)),
        ("ap -1", "save 5+", {"cover": "heavy"}, (4, "cover", 0, None)),
        ("ap -2", f"save 2+ {TANK}", {"behind": True}, (5, "armour", -3, None)),
        ("ap -2 light at", f"save 2+ {TANK}", {"behind": True}, (3, "armour", -1, None)),
        ("ap -2 light at", "save 3+", {"behind": True}, (5, "armour", -2, None)),
        ("ap -2 anti-tank", "save 3+ type cavalry", {}, (3, "armour", 0, None)),
        ("ap -2 anti-tank", "save 3+ type walker", {}, (5, "armour", -2, None)),
        ("ap -3", "save 4+ invulnerable 6+", {}, (6, "invulnerable", 0, None)),
        ("ap -2 light", "save 4+ type walker armoured yes", {}, (4, "armour", 0, "failed")),
        ("shred", "save 4+", {}, (4, "armour", 0, "passed")),
        ("shred", "save 4+", {"cover": "medium"}, (5, "cover", 0, None)),
        ("shred", f"save 4+ {TANK}", {}, (4, "armour", 0, None)),
        ("armourbane", f"save 4+ {TANK}", {}, (4, "armour", 0, "passed")),
        ("ap -1 ignores cover", "save 6+", {"cover": "heavy"}, None),
    ],
)
def test_the_save_that_a_hit_gets(weapon, target, options, expected):
    save = aimed(facing(f"{GUN} {weapon}", target), **options).salvos[0].harms[0].save
    assert (save and (save.needs, save.kind, save.ap, save.rerolls)) == expected


@pytest.mark.parametrize(
    ("traits", "options", "needs"),
    [
        ("", {"cover": "light"}, 5),
        ("", {"cover": "heavy", "modifier": "−3"}, 6),
        ("", {"modifier": "+5"}, 2),
        ("Ignores Cover", {"cover": "heavy"}, 4),
        ("", {"overwatch": True}, 6),
        ("point defense", {"overwatch": True}, 4),
        ("barrage", {"unseen": True}, 5),
    ],
)
def test_the_number_to_hit(traits, options, needs):
    assert aimed(facing(f"{GUN} {traits}"), **options).salvos[0].pool.to_hit.needs == needs


def test_the_chances_of_a_kill():
    walker = odds(facing(f"{GUN} light", "save 4+ type walker armoured yes"))
    assert walker.results[0].value == Fraction(1, 2) * Fraction(1, 4)
    tank = facing(f"{GUN} ap -1 accurate", f"save 4+ {TANK}")
    assert [odds(tank, behind=behind).results[0].value for behind in (False, True)] == [Fraction(1, 2), Fraction(5, 8)]


def test_eight_check_morale_on_losing_four_and_rally_takes_fall_back_off():
    facing(GUN, "morale 3+", firers=4, stands=8).do(shot(), [4, 4, 4, 1])
    match = facing(GUN, "morale 3+", firers=4, stands=8)
    match.do(a.AddMarker("Blues", "broken"))
    assert "Blues lost 4 stands and failed Morale (3, which Broken makes 2" in told(match.do(shot(), [4, 4, 4, 4], [3]))
    assert (match.unit("Blues").living, match.unit("Blues").has("fall-back")) == ([0, 1, 2, 3], 1)
    assert "rally" in [offer.key for offer in suggested(match.system, match.game)]
    match.do(a.Rally("Blues"))
    assert not match.unit("Blues").has("fall-back")


def test_the_order_of_dice_and_the_card():
    weapons = ["Plasma: range 9 dice 2 hit 4+ ap -1 accurate, shred, Gets Hot", f"Volkite: {GUN} deflagrate"]
    match = facing(weapons, 'save 3+ wounds 2 rules "Jink"', stands=3)
    outcome = match.do(shot(), [4, 1], [5], [4, 2], [1], [6], [1], [4], [3])
    assert [pool.purpose for pool in outcome.pools] == [
        *("hit/1.1", "hit-again/1.1", "shot-save/1.1.1", "shot-save-again/1.1.1", "shot-save/1.1.2"),
        *("hit/1.2", "shot-save/1.2.1", "hit/1.2.deflagrate", "shot-save/1.2.deflagrate.1"),
    ]
    assert outcome.rolled_for == (0, 0, 0, 1, 1, 1, 0, 1, 0, 1)
    assert sum(event.swing() for event in outcome.events) == 3
    assert told(outcome).splitlines() == [
        "Reds hit Blues",
        "Blues lost 1 stand and took 1 wound.",
        "Plasma ×1 · 2 dice at 4+, Accurate",
        "4 1, again 5 · 2 hits",
        "Save 4+ (3+, AP -1, passes re-rolled): 4→2 1 · #3 died",
        "Volkite ×1 · 1 die at 4+",
        "6 · 1 hit",
        "Save 3+: 1 · #2 took 1 wound",
        "Deflagrate · 1 die at 4+",
        "4 · 1 hit",
        "Save 3+: 3 · saved",
        "Not applied: Gets Hot and Jink.",
    ]


def test_a_wounded_model_is_hit_first_and_spare_hits_are_not_rolled():
    match = facing("range 9 dice 2 hit 4+ rapid fire, engine killer (1)", f"save 6+ wounds 3 {TANK}", stands=2)
    match.do(a.Damage("Blues", 1))
    wounded = next(index for index, stand in enumerate(match.unit("Blues").stands) if stand.damage)
    outcome = match.do(shot(), [6, 6], [1], [1], [1])
    assert [(hit.stand - 1, hit.wounds) for hit in outcome.events[0].hits] == [
        (wounded, 2),
        (1 - wounded, 2),
        (1 - wounded, 1),
    ]
    assert match.unit("Blues").destroyed


@pytest.mark.parametrize(
    ("target", "options", "expected"),
    [
        ("save 5+", {}, [("Launcher - frag", 4), ("Flamer", 2)]),
        (f"save 5+ {TANK}", {}, [("Launcher - krak", 2), ("Flamer", 2)]),
        ("", {"weapons": " KRAK  and flamers"}, [("Launcher - krak", 2), ("Flamer", 2)]),
        ("", {"weapons": "launcher–krak,"}, [("Launcher - krak", 2)]),
        ("", {"weapons": "Launcher", "models": 1}, [("Launcher - frag", 2)]),
        ("", {"range": "3”"}, [("Launcher - frag", 4), ("Flamer", 4)]),
        ("", {"range": "Half"}, [("Launcher - frag", 4), ("Flamer", 4)]),
        ("", {"range": "6,5"}, [("Launcher - frag", 4)]),
    ],
)
def test_the_weapons_that_fire(target, options, expected):
    match = facing([*LAUNCHER, "Flamer: range 6 dice 1 hit 4+ assault"], target, firers=2)
    assert fired(aimed(match, **options)) == expected


@pytest.mark.parametrize(
    ("weapons", "options", "words"),
    [
        (LAUNCHER, {"weapons": "frag, krak"}, "Only one mode"),
        (LAUNCHER, {"weapons": "sword"}, "Reds can fire Launcher - frag or Launcher - krak"),
        (LAUNCHER, {"weapons": "frag"}, "does nothing to armour"),
        (GUN, {"range": "13.3"}, '1.3" out of range'),
        ("range 6-18 dice 1 hit 4+", {"range": "2"}, 'needs at least 6"'),
        (GUN, {"range": "yonder"}, "can't read the range"),
        (GUN, {"modifier": "+1D"}, "can't read the modifier"),
        (GUN, {"models": 0}, "At least 1"),
        (GUN, {"unseen": True}, "out of sight"),
        (f"{GUN} barrage", {"overwatch": True}, "never fires on overwatch"),
        ("range 9 dice 40 hit 4+", {}, "400 dice at most, and that one has 440"),
    ],
)
def test_refusals(weapons, options, words):
    with pytest.raises(Refusal, match=re.escape(words)):
        aimed(facing(weapons, TANK, firers=11), **options)


def test_one_volley_a_turn():
    match = facing(GUN)
    match.do(shot(), [1])
    assert "already fired" in match.legality(shot()).refusal
    assert "no weapon" in match.legality(Shoot("Blues", "Reds")).refusal
    match.do(a.NextTurn())
    assert match.legality(shot()).allowed


def test_combats_pin_the_smaller_and_one_that_fled_holds_its_fire():
    foot, tank = armed(GUN, stands=2).replace("caf", "morale 4+ caf"), armed(GUN).replace("caf", f"{TANK} caf")
    match = Match("legions", ("Reds", 0, foot), ("Blues", 1, tank), ("Guns", 0, armed(GUN)), ("Far", 1, armed(GUN)))
    match.do(a.Assault("Blues", "Reds", options={"target_stands": 1}))
    assert "pinned by Blues" in match.legality(Shoot("Reds", "Far")).refusal
    assert "pinned by Blues" in match.legality(Shoot("Far", "Reds")).refusal
    assert "5+ (4+, target engaged -1)" in told(match.do(Shoot("Guns", "Blues"), [4]))
    match.do(a.Fight(), [6, 6, 1, 1], [1], [1])
    assert "withdrew" in match.legality(shot()).refusal
    match.do(a.NextTurn())
    assert match.legality(shot()).allowed


def test_confirm_puts_a_volley_to_its_target():
    match = facing(GUN).seat()
    match.do(a.Configure(confirm=True))
    assert "Gun ×1: 1 die at 4+" in told(match.do(shot(), by=ANN))
    match.press("agree", [4], by=BOB)
    assert match.unit("Blues").destroyed


@pytest.mark.parametrize("system", ["imperius", "imperius-alternating"])
def test_imperius_is_a_house_procedure_and_says_so_once(system):
    match = facing("range 50 dice 2 hit 6+ ap -2 accurate", "save 5+ morale 4+", stands=2, system=system)
    card = told(match.do(shot(cover="heavy"), [6, 7], [6], [3]))
    for words in ("7+ (6+, cover -1)", "Save 7+ (5+, AP -2)", "Not applied: accurate", "house procedure", "Fall Back"):
        assert words in card
    assert match.unit("Blues").has("fall-back")
    assert bool(match.unit("Reds").has("activated")) == (system == "imperius-alternating")
    match.do(a.NextTurn())
    match.do(a.Configure(house={"passes": "low", "cover": "2"}))
    card = told(match.do(shot(cover="light"), [5, 4], [3]))
    assert "4 or under (6 or under, cover -2)" in card
    assert "Save 3 or under (5 or under, AP -2): 3 · saved" in card
    assert "house procedure" not in card


def test_imperius_never_shoots_into_a_combat():
    match = Match("imperius", ("Reds", 0, armed(GUN)), ("Blues", 1, armed(GUN)), ("Others", 0, "stands 1 caf +0"))
    match.do(a.Assault("Others", "Blues"))
    assert "while in a combat" in match.legality(shot()).refusal
    assert "while in a combat" in match.legality(Shoot("Blues", "Reds")).refusal


def test_a_game_with_no_weapons_meets_none_of_this():
    def on_show(match):
        offers = Prospects(match.system, match.game, ANN).offers(0)
        rules = match.system.house_rules_in(match.game)
        return "fire" in [offer.key for offer in offers], "cover" in [rule.key for rule in rules]

    assert on_show(Match("imperius", ("Reds", 0, "stands 1 caf +0"))) == (False, False)
    assert on_show(facing(GUN, system="imperius")) == (True, True)


class Gunner(RandomPlayer):
    def profile(self):
        traits = ", ".join(self.random.sample(("light", "assault", "deflagrate", "accurate", "barrage", "shred"), 2))
        stats = armed(f"range 6-30 dice 1 hit 4+ ap -1 {traits}", *LAUNCHER, stands=self.random.randint(1, 4))
        own = f"save 4+ morale 5+ wounds 2 type {self.pick(('infantry', 'vehicle'))} caf"
        return a.Recruit("Gunners", (stats.replace("caf", own),))


@pytest.mark.parametrize(
    ("system", "confirm"), [("legions", True), ("imperius", False), ("imperius-alternating", False)]
)
def test_random_play_takes_the_offer(system, confirm):
    seen = Counter()
    for seed in range(10):
        if seed >= 2 and seen["offer:fire"] and seen["volley-fired"]:
            break
        player = Gunner(system, seed, confirm=confirm)
        for _ in range(100):
            if not player.game.ending:
                player.step()
        player.finish_turn()
        seen += player.seen
    assert {"offer:fire", "volley-fired"} <= set(seen)
