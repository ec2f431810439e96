"""Challenges, across a restart and across nodes."""

from cluster import eventually
from cluster import node_fixture, redis_fixture  # noqa: F401
from records import finish, solve


def keyed(server, name):
    player = server.connect()
    player.token = player.ask("hello", key=f"the-secret-key-of-{name}", name=name)["token"]
    return player


def table(player, code):
    return {entry["name"] for entry in player.ask("top", challenge=code).get("entries", [])}


def restarted(server, start_server, folder):
    server.players.clear()
    server.stop()
    return start_server("--data-dir", folder)


def test_a_challenge_its_open_try_and_its_news_outlast_restarts(start_server, tmp_path):
    server = start_server("--data-dir", tmp_path)
    ada = keyed(server, "ada")
    result = solve(ada)["result"]
    code = ada.ask("challenge", result=result)["challenge"]
    bob = keyed(server, "bob")
    dealt = bob.ask("new", challenge=code)

    server = restarted(server, start_server, tmp_path)
    token, bob = bob.token, server.connect()
    bob.ask("resume", token=token)
    state = bob.ask("state")
    assert (state["challenge"], state["seed"], state["tiles"]) == (code, None, dealt["tiles"])
    assert bob.ask("top", challenge=code)["hidden"]
    assert bob.ask("replay", result=result)["code"] == "not_allowed"
    finish(bob, state)
    assert bob.event("saved")["reason"] == "challenge"
    assert table(bob, code) == {"ada", "bob"}

    ada = keyed(restarted(server, start_server, tmp_path), "ada")
    (answer,) = ada.event("answered")["answers"]
    assert (answer["challenge"], answer["name"], answer["finished"]) == (code, "bob", True)


def test_a_challenge_is_answered_on_another_node_and_erased_on_both(node):
    one, two = node("one"), node("two")
    ada, bob = keyed(one, "ada"), keyed(two, "bob")
    dealt = ada.ask("new", layout="1 2 3/4 5 6/0 7 8")
    code = ada.ask("challenge", result=finish(ada, dealt)["result"])["challenge"]
    eventually(lambda: bob.ask("top", challenge=code).get("hidden"))
    state = bob.ask("new", challenge=code)
    assert state["tiles"] == dealt["tiles"]
    finish(bob, state)
    for player in (ada, bob):
        eventually(lambda: table(player, code) == {"ada", "bob"})
    assert keyed(one, "ada").event("answered")["answers"][0]["name"] == "bob"

    ada.ask("erase", confirm=True)
    for player in (bob, one.connect()):
        eventually(lambda: player.ask("top", challenge=code).get("code") == "not_found")
