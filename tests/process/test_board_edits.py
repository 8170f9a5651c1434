"""The pinned board follows the results, and never holds one up."""

from tests.support.seats import Seat


async def test_steps_taken_during_a_slow_edit_are_answered_and_make_one_more(table):
    ann = Seat(table)
    await ann.charge()
    board = await ann.slash("board")
    await table.until(lambda: board.pinned)

    def edits():
        return sum(method == "PATCH" and path.endswith(board.id) for method, path, _ in table.requests)

    table.delay(5, match=f"PATCH .*{board.id}")
    replies = [await ann.send("done") for _ in range(10)]
    assert [reply.ack_type for reply in replies] == [4] * 10
    assert edits() == 0
    await table.until(lambda: "step 14" in board.text)
    assert edits() == 2
