"""Marathons and relays, across a restart and across nodes."""

from cluster import eventually, join
from cluster import node_fixture, redis_fixture  # noqa: F401
from puzzle import solving_path
from records import listed


def finish_series(player, state):
    """Solves the stages that are left, each in one request. Returns the `solved` event."""
    player.events = [event for event in player.events if event["type"] != "solved"]
    while not state.get("solved"):
        state = player.ask("move", path=solving_path(state))
    return player.event("solved", player=player.ask("hello")["player"])


def test_a_marathon_goes_on_after_a_restart(start_server, tmp_path):
    server = start_server("--data-dir", tmp_path)
    ada = server.connect()
    token = ada.ask("hello", key="the-key-of-ada-herself", name="ada")["token"]
    deal = {"seed": "pizza", "marathon": 3}
    second = ada.ask("move", path=solving_path(ada.ask("new", size=3, **deal)))
    server.players.clear()
    server.stop()

    ada = start_server("--data-dir", tmp_path).connect()
    ada.ask("resume", token=token)
    state = ada.ask("state")
    assert (state["stage"], state["tiles"]) == (2, second["tiles"])
    solved = finish_series(ada, state)
    replay = ada.ask("replay", result=solved["result"])
    assert (replay["marathon"], len(replay["splits_ms"])) == (3, 3)
    assert [size.get("marathon") for size in ada.ask("stats")["sizes"]] == [3]


def test_a_relay_is_raced_across_nodes_and_ranks_on_both(node):
    one, two = node("one"), node("two")
    ada, bob = one.connect("ada"), two.connect("bob")
    for player in (ada, bob):
        join(player, "r")
    ada.ask("setup", size=3, relay=True, races=2, countdown_ms=0)
    ada.ask("start")
    results = {finish_series(player, player.event("go"))["result"] for player in (bob, ada)}
    assert bob.event("results")["relay"]
    lines = ada.ask("download")["text"].splitlines()
    assert lines[0].endswith(",marathon,relay") and lines[1].endswith(",,1")

    for server in (one, two):
        reader = server.connect()
        eventually(lambda: set(listed(reader, relay=True)) == results)
        assert listed(reader) == []
    bob.ask("leave")
    assert eventually(lambda: bob.ask("races")["races"])[0]["relay"]
