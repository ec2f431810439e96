"""Reviews from a real server, with its solver and without."""

from records import solve


def test_a_review_proves_the_wasted_moves(start_server):
    player = start_server(solver=True).connect()
    solved = solve(player, detour=2, seed="review")
    review = player.ask("review", result=solved["result"])
    assert review["optimal"]
    assert review["par"] + 2 * len(review["wasted"]) == solved["moves"]
    assert [better["move"] for better in review["better"]] == review["wasted"]
    assert sum(split["moves"] for split in review["splits"]) == solved["moves"]
    assert sum(split["ms"] for split in review["splits"]) == solved["total_ms"]


def test_a_server_with_no_solver_still_gives_splits(start_server):
    player = start_server(solver=False).connect()
    solve(player, seed="review")
    review = player.ask("review")
    assert review["par"] is None and "wasted" not in review and review["note"]
    assert [split["label"] for split in review["splits"]] == ["row 1", "last two rows"]
