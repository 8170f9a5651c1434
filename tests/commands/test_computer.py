"""Playing the computer through Discord's shape: its cards, its timer, its failures and what it can't know."""

import asyncio

import pytest

from bot.computer.advice import Advice
from bot.game.actions import Activate
from bot.game.people import COMPUTERS
from bot.game.standing_orders import sealed_for
from bot.service.games import computer_runs
from tests.support.post import DAY, UNITS, checked, finish, fixed_seeds, pinged

THINKER = "bot.service.games.computer_runs.in_a_worker"
GUNS = "stands 4 caf +1 save 5+ morale 4+ weapon Gun: range 12 dice 1 hit 4+"


async def begin(club, **options):
    """Ann is the umpire, and has the go for Red."""
    await club.ann.slash("game start", system="imperius-alternating", **options)
    for name, side, stats in UNITS:
        await club.ann.slash("unit add", name=name, side=side, stats=stats)
    await club.ann.slash("game join", side="Red")
    return await club.ann.slash("game computer", side="Blue")


async def here(club, channel=None):
    return await club.server.bot.umpire.channels.get((channel or club.channel).id, club.server.guild.id)


async def answered(club, doing):
    """The public cards that come of a person's step, theirs first."""
    before = len(club.public())
    await doing
    return club.public()[before:]


def its_steps(export):
    return [
        step for step in export["journal"] if step["actor"]["id"] in COMPUTERS or "Computer" in step["actor"]["name"]
    ]


@pytest.fixture
def thinker(monkeypatch):
    """Thinks in this process, where a test can get in its way. `before` is awaited first, and may give the advice."""

    async def think(work, *arguments):
        think.calls += 1
        return (think.before and await think.before()) or work(*arguments)

    think.calls, think.before = 0, None
    monkeypatch.setattr(THINKER, think)
    return think


async def test_its_turn_follows_the_players_card_says_why_and_pings_once(club):
    await begin(club)
    own, reply = await answered(club, club.ann.slash("activate", unit="Scouts"))
    assert (pinged(own), own.message.raw_mentions, pinged(reply)) == ([], [], ["Ann"])
    assert reply.embed.description.startswith("*") or "\n*" in reply.embed.description
    exported = await club.ann.slash("game export")
    *_, last_by_hand = [step for step in exported.json()["journal"] if step not in its_steps(exported.json())]
    assert {step["nonce"] for step in its_steps(exported.json())} == {last_by_hand["nonce"]}
    assert not checked((await finish(club.ann)).files["game.json"]).problems


async def test_help_starts_a_fight_on_either_side_at_either_level(club, thinker):
    chooser = await club.ann.press(await club.ann.slash("help"), "Play the computer")
    chooser = await club.ann.press(await club.ann.press(chooser, "Make it easy"), "Take the other side")
    first = await club.ann.pick(chooser, "Close combat only", "Combat HQ: the crossroads")
    assert "British is played by Computer (easy). German is played by Ann." in first
    assert its_steps(await club.ann.export())


async def test_it_carries_on_after_a_restart(club, thinker):
    async def cut_short():
        raise computer_runs.BrokenExecutor

    await begin(club)
    thinker.before = cut_short
    assert len(await answered(club, club.ann.slash("activate", unit="Scouts"))) == 1
    thinker.before = None
    await club.server.restart()
    assert pinged(club.public()[-1]) == ["Ann"]
    assert its_steps(await club.ann.export())


@pytest.mark.parametrize("fault", ["crash", "illegal"])
async def test_a_failure_is_logged_and_takes_the_default(club, thinker, caplog, fault):
    async def fail():
        if fault == "crash":
            raise ZeroDivisionError
        return Advice("activate", {}, Activate("Tactical"), "It is not ours.")

    await begin(club)
    thinker.before = fail
    _, reply = await answered(club, club.ann.slash("activate", unit="Scouts"))
    assert "took the default" in reply
    assert (pinged(reply), (await here(club)).game.go) == (["Ann"], 0)
    assert "the computer failed" in caplog.text


async def test_with_nothing_to_do_it_does_not_think_again_until_the_next_step(club, thinker, monkeypatch):
    monkeypatch.setattr("bot.computer.thinking.has_business", lambda *_: True)
    monkeypatch.setattr("bot.computer.thinking.advise", lambda *_: None)
    await begin(club)
    await club.wait(2 * DAY)
    await club.bob.slash("roll", dice="2d6")
    assert thinker.calls == 1
    await club.ann.slash("activate", unit="Scouts")
    assert thinker.calls == 2


async def test_it_holds_no_lock_while_it_thinks_and_thinks_again_if_the_channel_changes(club, thinker):
    async def change_the_channel():
        thinker.before, umpire = None, club.server.bot.umpire
        async with asyncio.timeout(5), umpire.channels.lock(club.channel.id):
            transaction = computer_runs.Transaction(None, await here(club))
            transaction.update(last_roll=41)
            await umpire.channels.commit(transaction.here, transaction.change)

    await begin(club)
    thinker.before = change_the_channel
    assert len(await answered(club, club.ann.slash("activate", unit="Scouts"))) == 2
    assert (await here(club)).last_roll >= 41


async def test_it_agrees_to_an_undo_then_rests_until_continue(club, thinker):
    await begin(club)
    await club.ann.slash("activate", unit="Scouts")
    (agreed,) = await answered(club, club.ann.slash("undo"))
    assert "rests after an undo" in agreed
    await club.bob.press(agreed, "Continue", refused="watching")
    assert len(await answered(club, club.ann.press(agreed, "Continue"))) == 2
    await club.ann.press(agreed, "Continue", refused="not waiting")


async def test_by_post_sets_the_clocks_and_leaves_confirm_off(club, thinker):
    await begin(club)
    await club.ann.press(await club.ann.slash("game settings"), "By post")
    settings = (await here(club)).game.settings
    assert (settings.deadline, settings.confirm) == (2 * DAY, False)


async def test_it_refuses_other_requests(club, thinker):
    await begin(club)
    (refused,) = await answered(club, club.ann.slash("unit damage", unit="Assault", amount=1))
    assert refused.title == "Computer (hard) refused a request"
    assert ("It agrees only to an undo" in refused, "plays next" in refused) == (True, False)
    assert not (await here(club)).game.unit("Assault").damage


async def test_its_orders_are_sealed_first_and_no_secret_or_seed_changes_its_choices(club, thinker):
    choices = []
    for seed, order in enumerate((None, "charge", "first-fire")):
        channel = club.new_channel(f"table-{seed}")
        ann = club.ann.at(channel)
        with fixed_seeds(seed):
            await ann.slash("game start", system="legions")
        await ann.slash("game settings", whole_battle=True)
        for side in ("Red", "Blue"):
            await ann.slash("unit add", name=f"{side}s", side=side, stats=GUNS, copies=2)
        await ann.slash("game join", side="Red")
        for _ in range(2):
            ready = next(each for each in club.public(channel)[-1].buttons if each.startswith("Ready"))
            await ann.press(club.public(channel)[-1], ready)
        if order:
            await ann.slash("orders", order=order)
            await ann.slash("auto", overwatch="hold")
        await ann.slash("game computer", side="Blue")
        now = await here(club, channel)
        assert [d.side for d in now.game.decisions if d.waits] == [0]
        sealed = sealed_for([each for user, each in now.orders_in_force() if user in COMPUTERS], now.game, 1)
        assert len(sealed) == 2
        choices.append((sealed, [step["action"] for step in its_steps(await ann.export())]))
    assert choices[0] == choices[1] == choices[2]
    hint = await ann.press(await ann.slash("play"), "Hint")
    assert (hint.private, "Reds 1 · Charge" in hint, "Reds 2 · Charge" in hint) == (True, True, True)
    assert "Reds 1 · First Fire" in await ann.slash("orders")
    page = await ann.press(hint, "Give orders")
    assert (page.private, "Reds 1 · Charge" in page, "Reds 2 · Charge" in page) == (True, True, True)
    assert "The orders were revealed" in await ann.press(page, "Seal orders")


async def test_a_plan_answers_it_on_the_same_card_and_does_not_change_its_choice(club, thinker):
    firsts = []
    for number, planned in enumerate((False, True)):
        channel = club.new_channel(f"table-{number}")
        ann = club.ann.at(channel)
        await club.game("imperius-alternating", *UNITS, ("Guard", "Red", UNITS[1][2]), channel=channel)
        await ann.slash("activate", unit="Scouts")
        if planned:
            await ann.slash("activate", unit="Guard", later=True)
        await club.bob.at(channel).slash("game computer", side="Blue")
        firsts.append(its_steps(await ann.export())[0]["action"])
    assert firsts[0] == firsts[1]


async def test_a_hint_opens_the_order_filled_in_and_only_against_the_computer(club, thinker):
    await begin(club)
    home = await club.ann.slash("play")
    page, before = await club.ann.press(home, "Hint"), (await here(club)).game.seq
    assert (page.private, "Hint: the computer would do this. “" in page) == (True, True)
    confirm = next(each for each in page.controls if each.custom_id.startswith("confirm:"))
    await club.ann.press(page, confirm.label)
    assert (await here(club)).game.seq > before
    home = await club.ann.slash("play")
    await club.ann.slash("game computer", side="Blue", level="off")
    await club.ann.press(home, "Hint", refused="only for a game against the computer")
    assert "Hint" not in (await club.ann.slash("play")).buttons


async def test_a_campaign_marks_the_game_and_a_rematch_and_an_import_keep_the_computer(club, thinker):
    await club.ann.slash("campaign start", name="Winter")
    await begin(club, campaign="Winter")
    await club.ann.slash("activate", unit="Scouts")
    report = await club.ann.press(await club.ann.slash("game concede"), "Concede")
    table = await club.ann.slash("campaign standings")
    assert "1 lost (with the computer)" in table
    assert len(rows := table.files["standings.csv"].decode().splitlines()) == 2
    assert "with the computer" in rows[1]
    assert "Ann*" in next(each.description for each in table.message.attachments if each.filename.endswith("png"))
    await club.ann.press(report, "Rematch")
    assert len(await answered(club, club.ann.slash("activate", unit="Scouts"))) == 2
    await club.ann.slash("roll", dice="2d6")
    await club.ann.slash("dice luck")
    elsewhere = club.ann.at(club.new_channel("elsewhere"))
    await elsewhere.slash("game import", file=("game.json", report.files["game.json"]))
    assert (await here(club, elsewhere.channel)).game.seats.computers == [1]
    assert "Agree" not in club.public(elsewhere.channel)[-1].buttons


async def test_an_agreement_is_on_the_askers_card_and_its_reason_is_not_the_combats(club, thinker):
    await club.ann.slash("game start", system="imperius")
    for name, side, stats in UNITS:
        await club.ann.slash("unit add", name=name, side=side, stats=stats)
    await club.ann.slash("game join", side="Red")
    await club.ann.slash("game computer", side="Blue")
    charge = await club.ann.slash("assault", attacker="Tactical", target="Assault")
    fought = await club.ann.press(charge, "Fight")
    assert "roll 1" not in fought.embed.description
    assert "Agreed by Computer (hard). It always agrees to such a request." in fought
    assert (fought.text.count("always agrees"), "asks to" in fought, "Tactical" in fought.title) == (1, False, True)


async def test_it_is_known_beforehand_what_it_will_refuse(club, thinker):
    await begin(club)
    await club.ann.slash("game end", winner="Red", refused="the computer, which always refuses")
    page = await club.ann.answer(await club.ann.open("End game"), "Result", "a win for Red")
    assert "the computer, which always refuses" in page
    assert "The computer agrees to that at once" in await club.ann.open("End turn")
    await club.ann.slash("rally", unit="Assault", refused="The computer plays that side")


async def test_setting_up_against_it_asks_for_nothing_that_is_done_already(club, thinker):
    await club.ann.slash("game start", system="imperius")
    await club.ann.slash("game join", side="Red")
    added = await club.ann.slash("unit add", name="Tactical", side="Red", stats=UNITS[0][2])
    assert ("Nobody plays Blue yet" in added, "Join a side" in added) == (True, False)
    assert "Act for Blue" in (await club.ann.slash("play")).buttons
    seated, _ = await answered(club, club.ann.slash("game computer", side="Blue"))
    assert ("The computer picks the units for Blue" in seated, "Add units for" in seated) == (True, False)


async def test_hints_in_combat_hq_say_what_the_order_does(club, thinker):
    await club.ann.slash("game start", system="combat-hq")
    for name, side in (("Vickers", "Red"), ("Grenadiers", "Blue")):
        await club.ann.slash("unit add", name=name, side=side, stats="infantry fp 3")
    await club.ann.slash("game join", side="Red")
    await club.ann.slash("game computer", side="Blue")
    await club.ann.slash("marker add", unit="Vickers", marker="suppressed")
    assert "This will take Suppressed off Vickers." in await club.ann.press(await club.ann.slash("play"), "Hint")
    await club.ann.slash("game settings", command_dice=True)
    assert "More Command Dice give more orders" in await club.ann.press(await club.ann.slash("play"), "Hint")


async def test_its_card_has_a_hint_for_the_player_who_is_waited_for(club, thinker):
    await begin(club)
    own, reply = await answered(club, club.ann.slash("activate", unit="Scouts"))
    assert ("Hint" in own.buttons, "Hint" in reply.buttons) == (False, True)
    assert (await club.ann.press(reply, "Hint")).private
    await club.bob.press(reply, "Hint", refused="watching")


async def wipe_it_out(club, **options):
    """Its one unit charges and dies, in its own go."""
    await club.ann.slash("game start", system="combat-hq", **options)
    await club.ann.slash("unit add", name="Guards", side="Red", stats="infantry fp 40 cohesion 20")
    await club.ann.slash("unit add", name="Cooks", side="Blue", stats="infantry fp 1 cohesion 1")
    await club.ann.slash("game join", side="Red")
    await club.ann.slash("game computer", side="Blue", level="easy")
    return (await answered(club, club.ann.slash("done")))[-1]


async def test_once_it_is_wiped_out_the_ping_and_the_hint_say_to_end_the_game(club, thinker):
    reply = await wipe_it_out(club)
    assert (pinged(reply), "End game names the winner" in reply.content) == (["Ann"], True)
    hint = await club.ann.press(await club.ann.slash("play"), "Hint")
    assert "a win for Red" in (await club.ann.press(hint, "End game")).title


async def test_wiped_out_in_a_campaign_it_brings_a_new_army_to_the_next_battle(club, thinker):
    await club.ann.slash("campaign start", name="Winter")
    await wipe_it_out(club, campaign="Winter")
    await club.ann.press(await club.ann.press(await club.ann.slash("game end"), "End game"), "Next battle")
    assert len((await here(club)).game.living(1)) == 1


async def test_a_game_that_ends_in_its_turn_opens_with_why_and_then_tells_each_step(club, thinker):
    await club.ann.slash("game start", system="imperius-alternating")
    for name, side in (("Line", "Red"), ("First", "Blue"), ("Second", "Blue")):
        await club.ann.slash("unit add", name=name, side=side, stats="stands 1 caf +0")
    await club.ann.slash("game settings", whole_battle=True, turns=1)
    await club.ann.slash("marker add", unit="First", marker="suppressed")
    await club.ann.slash("game join", side="Red")
    await club.ann.slash("game computer", side="Blue")
    await club.ann.open("Ready")
    report = (await answered(club, club.ann.slash("activate", unit="Line")))[-1]
    assert report.title.startswith("Game over")
    assert report.embed.description.startswith("Turn 1 was the last.")
    assert ("Game over" in report.embed.description, "First" in report.embed.description) == (False, True)


async def test_it_takes_over_from_the_absent_who_are_told_so_when_they_return(club, thinker):
    await club.game("imperius-alternating", *UNITS)
    await club.ann.slash("activate", unit="Scouts")
    for _ in range(4):
        await club.wait(DAY)
    absent = next(card for card in club.public() if card.title.startswith("Absent"))
    assert "let the computer take over" in absent
    await club.ann.press(absent, "Computer takes over")
    await club.bob.press(absent, "I'm here", refused="no longer have a seat")


async def test_with_no_game_its_command_offers_a_battle_against_it(club):
    assert "Play the computer" in (await club.ann.slash("game computer", side="Blue", refused="no game")).buttons


async def test_with_a_charge_declared_the_go_points_to_fight(club, thinker):
    await club.game("imperius", *UNITS)
    assert "press Fight" not in await club.ann.slash("board")
    await club.ann.slash("assault", attacker="Tactical", target="Assault")
    assert "Once all have charged, press Fight." in (await club.ann.slash("done")).content
