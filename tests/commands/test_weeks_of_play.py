"""A whole game by post, with the bot restarted between any two moves."""

from tests.support.post import DAY, checked, finish, fixed_seeds, pinged

FEARLESS = "stands 8 caf +2 save - morale 1+"


async def test_players_who_only_answer_their_pings_finish_a_game(club):
    players = {"Ann": club.ann, "Bob": club.bob}
    with fixed_seeds():
        await club.game("imperius-alternating", ("Tactical", "Red", FEARLESS), ("Assault", "Blue", FEARLESS))
        await club.uma.slash("game settings", confirm=True, deadline="3 days")
        await club.bob.slash("auto", when_beaten="stay", when_winning="consolidate")
        await club.ann.slash("assault", attacker="Tactical", target="Assault")
        await club.server.restart(down_for=4 * DAY)
        await club.wait(1)
        fought, warning = club.public()[-2:]
        assert "no answer from Blue" in fought
        await club.bob.press(warning, "I'm here")

        for _ in range(20):
            if {"Done", "End game"} & set(club.public()[-1].buttons):
                break
            await club.server.restart(down_for=DAY + 1)
            await club.wait(1)
            reminder = club.public()[-1]
            assert reminder.title.startswith("Reminder")
            (name,) = pinged(reminder)
            assert "Nothing waits" not in await players[name].slash("waiting")
            await players[name].press(reminder, reminder.buttons[0])
        assert "The combat is over" in "".join(card.text for card in club.public())
        await club.server.restart(down_for=DAY)
        report = await finish(club.uma, winner="Draw")

    verdict = checked(report.files["game.json"])
    assert (verdict.problems, verdict.complete) == ([], True)
    assert verdict.rolls_checked > 1
    assert await club.wait(7 * DAY) == []
