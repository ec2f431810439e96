"""Names, kept rooms and races, through real stops and crashes, and across a cluster."""

import json
import shutil

from cluster import eventually, join, node_fixture, redis_fixture  # noqa: F401
from harness import ROOT
from records import database, finish
from transcript import differences

FIXTURES = ROOT / "tests" / "fixtures"


def arrive(server, name):
    player = server.connect()
    player.ask("hello", key=f"the-lasting-key-of-{name}", name=name)
    return player


def race(host, *finishers):
    host.ask("start")
    for player in finishers:
        finish(player, player.event("go"))
    return [player.event("head_to_head") for player in finishers]


def wins(room):
    return {entry["name"]: entry["wins"] for entry in room["players"] + room.get("absent", [])}


def kept_room_after_a_race(here, there):
    ada, bob = arrive(here, "ada"), arrive(there, "bob")
    for player in (ada, bob):
        join(player, "den")
    ada.ask("setup", keep=True, size=2, countdown_ms=0)
    assert [score["won"] for score in race(ada, bob, ada)] == [1, 0]
    return ada, bob


def test_a_kept_room_comes_through_a_restart_and_a_kill(start_server, tmp_path):
    server = start_server("--data-dir", tmp_path)
    ada, bob = kept_room_after_a_race(server, server)
    # If ada were seen to drop before bob, he would be the host at the stop.
    bob.close()
    ada.event("room", note="bob lost the connection.")
    server.stop()

    server = start_server("--data-dir", tmp_path)
    bob, ada = arrive(server, "bob"), arrive(server, "ada")
    room = bob.ask("join", room="den")
    assert (room["reclaimed"], room["host"], wins(room)) == (True, "ada", {"ada": 0, "bob": 1})
    assert bob.event("results")["standings"][0]["name"] == "bob"
    assert bob.event("head_to_head")["won"] == 1
    ada.ask("join", room="den")
    ada.event("head_to_head")
    assert [score["won"] for score in race(ada, bob, ada)] == [2, 0]
    ada.ask("races")
    server.kill()

    ada = arrive(start_server("--data-dir", tmp_path), "ada")
    assert wins(ada.ask("join", room="den")) == {"ada": 0, "bob": 2}
    assert len(ada.ask("races")["races"]) == 2


def test_a_ban_goes_by_the_real_address(server):
    host, pest = server.connect(), server.connect(source="127.0.0.2")
    for player in (host, pest):
        player.ask("join", room="r")
    host.ask("kick", player=pest.welcome["player"], ban=True)
    assert server.connect(source="127.0.0.2").ask("join", room="r")["code"] == "not_allowed"
    assert server.connect(source="127.0.0.3").ask("join", room="r")["type"] == "room"


def test_a_seat_and_a_ban_reach_across_nodes(node):
    one, two = node("one"), node("two")
    ada, bob = kept_room_after_a_race(one, two)
    ada.ask("start")
    tiles = bob.event("go")["tiles"]
    bob.close()
    eventually(lambda: not ada.ask("room")["players"][1]["connected"])
    bob = arrive(two, "bob")
    assert bob.ask("join", room="den")["reclaimed"]
    assert bob.event("state")["tiles"] == tiles
    ada.ask("kick", player=ada.ask("room")["players"][1]["player"], ban=True)
    assert two.connect().ask("join", room="den")["code"] == "not_allowed"


def test_a_stopped_nodes_room_opens_on_another(node):
    one, two = node("one"), node("two")
    ada, bob = arrive(one, "ada"), arrive(two, "bob")
    for player in (ada, bob):
        join(player, "ordinary")
    ada.ask("setup", size=2, countdown_ms=0)
    race(ada, bob, ada)
    ada.ask("bot")
    eventually(lambda: arrive(two, "bob").ask("rivals")["rivals"])
    one.players.clear()
    one.stop()
    room = join(arrive(two, "ada"), "ordinary")
    assert (room["reclaimed"], room["host"], room["rows"]) == (True, room["player"], 2)
    assert wins(room) == {"ada": 0, "bob": 1, "beginner-bot": 0}


def test_a_killed_nodes_kept_room_names_and_races_are_on_another(node):
    one, two = node("one"), node("two")
    ada, _ = kept_room_after_a_race(one, one)
    ada.ask("hello", name="Lovelace")
    ada.ask("races")
    visitor = two.connect()
    eventually(lambda: visitor.ask("whose", key="the-lasting-key-of-ada").get("name") == "Lovelace")
    one.kill()
    bob = arrive(two, "bob")
    room = join(bob, "den")
    assert (room["owner"], wins(room)) == ("Lovelace", {"bob": 1})
    assert len(bob.ask("races")["races"]) == 1
    assert bob.ask("rivals")["rivals"] == [{"name": "Lovelace", "won": 1, "lost": 0}]


def test_a_version_1_file_gets_its_names_from_its_solves(start_server, tmp_path):
    shutil.copy(FIXTURES / "records-1.db", tmp_path / "records.db")
    with database(tmp_path) as records:
        latest = "SELECT max(number) FROM results WHERE name = 'ada' AND start NOT NULL"
        records.execute(f"UPDATE results SET name = 'ada-2' WHERE number = ({latest})")
    player = start_server("--data-dir", tmp_path).connect()
    assert player.ask("whose", key="the-key-of-the-fixture")["name"] == "ada"


def test_a_version_2_file_opens_whole(start_server, tmp_path):
    shutil.copy(FIXTURES / "records-2.db", tmp_path / "records.db")
    player = start_server("--data-dir", tmp_path).connect()
    for line in (FIXTURES / "records-2.jsonl").read_text().splitlines():
        request, expected = json.loads(line)
        assert list(differences(expected, player.ask(request.pop("type"), **request), {})) == []
