"""Public rooms across the nodes of a cluster."""

from cluster import eventually, join, names
from cluster import node_fixture, redis_fixture  # noqa: F401


def test_strangers_on_different_nodes_find_each_other_until_a_node_dies(node):
    one, two = node("one"), node("two")
    ada, bob = one.connect("ada"), two.connect("bob")
    readers = eve, _ = one.connect("eve"), two.connect()
    for reader in readers:
        eventually(lambda: reader.ask("rooms")["online"] == 4)

    # Neither node knows of a room yet.
    for player in (ada, bob):
        player.send({"type": "join", "any": True, "size": 3})
    code = ada.event("room")["room"]
    assert bob.event("room")["room"] == code
    for player in (ada, bob):
        again = player.ask("join", any=True, size=3)
        assert (again["room"], sorted(names(again))) == (code, ["ada", "bob"])

    # Each node has a room of its own, so one of these goes against the order of the nodes' ids.
    for host, stranger, size in ((one.connect("cyd"), bob, 5), (two.connect("dan"), ada, 6)):
        join(host, f"size {size}")
        host.ask("setup", size=size, public=True)
        room = {"room": f"size {size}", "rows": size, "cols": size, "phase": "waiting", "racers": 1}
        for reader in readers:
            eventually(lambda: room in reader.ask("rooms")["rooms"])
        assert stranger.ask("join", any=True, size=size)["room"] == room["room"]

    eventually(lambda: eve.ask("rooms")["online"] == 6)
    two.kill()
    eventually(lambda: [room["room"] for room in eve.ask("rooms")["rooms"]] == ["size 5"])
    assert eve.ask("join", any=True, size=6)["host"] == "eve"
