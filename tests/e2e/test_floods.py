"""Requests that are each in order, sent in numbers that are not."""

import socket
from collections import Counter

from crowd import Bystander, both_doors, enter, flood, resident_kb, start_measurable
from records import database, solve

NEARLY = "1 2/0 3"
QUICK_SOLVE = [{"type": "new", "layout": NEARLY}, {"type": "move", "tile": 3}]


def outcomes(replies):
    return Counter(reply.get("code", reply["type"]) for reply in replies)


def events(player, kind):
    return [event for event in player.events if event["type"] == kind]


def long_solve():
    """Sixty thousand moves, on a board large enough for all of them to be kept."""
    return [
        {"type": "new", "tiles": [*range(1, 399), 0, 399]},
        {"type": "move", "path": "R18L18" * 1666 + "L", "brief": True},
    ]


@both_doors
def test_a_flood_of_rooms_leaves_none_behind(start_server, door):
    server = start_measurable(start_server)
    bystander, flooder = Bystander(server), enter(server, door)

    def make_rooms(numbers):
        requests = []
        for number in numbers:
            requests += [{"type": "join", "room": f"{number:064}"}, {"type": "start"}]
        assert outcomes(flood(flooder, requests, bystander)) == {"room": len(requests)}

    make_rooms(range(500))
    before = resident_kb(server)
    make_rooms(range(500, 5000))
    assert resident_kb(server) - before < 2000
    assert bystander.player.ask("join", room=f"{0:064}")["host"] == "bystander"


def test_one_who_hops_in_and_out_does_not_flood_the_room(server):
    host, hopper = server.connect("host"), server.connect()
    host.ask("join", room="r")
    flood(hopper, [{"type": "join", "room": "r"}, {"type": "leave"}] * 2500)
    assert [player["player"] for player in host.ask("room")["players"]] == ["host"]
    assert len(events(host, "room")) < 2500


@both_doors
def test_a_flood_of_chat_is_refused_and_others_are_still_heard(server, door):
    listener, flooder = server.connect("listener"), enter(server, door, "flooder")
    for player in (listener, flooder):
        player.ask("join", room="r")
    counts = outcomes(flood(flooder, [{"type": "say", "text": "x" * 300}] * 1000))
    assert set(counts) == {"ok", "rate_limited"}
    assert 10 <= counts["ok"] < 100

    assert listener.ask("say", text="quiet, please") == {"type": "ok"}
    assert flooder.event("said", player="listener")["text"] == "quiet, please"
    assert len([said for said in events(listener, "said") if said["player"] == "flooder"]) == (
        counts["ok"]
    )


@both_doors
def test_a_flood_of_solves_is_all_saved_and_the_lobby_hears_little_of_it(server, door):
    flooder, onlooker = enter(server, door), server.connect()
    assert outcomes(flood(flooder, QUICK_SOLVE * 2000, Bystander(server))) == {"state": 4000}
    assert flooder.ask("stats", size=2)["solves"] == 2000
    assert events(flooder, "unsaved") == []
    onlooker.ask("ping")
    assert 0 < len(events(onlooker, "solved")) < 1000


def test_a_flood_of_long_results_loses_nobody_elses_while_the_disk_waits(start_server, tmp_path):
    server = start_server("--data-dir", tmp_path)
    player, flooder = server.connect(), server.connect()
    with database(tmp_path) as other:
        other.execute("BEGIN IMMEDIATE")
        flood(flooder, long_solve() * 150)
        assert flooder.event("unsaved", lost=True)
        result = solve(player, easy=True)["result"]
        assert player.event("unsaved", result=result)["lost"] is False
    assert player.event("saved", result=result)


@both_doors
def test_a_flood_of_record_queries_is_answered_in_turn(server, door):
    flooder = enter(server, door)
    result = solve(flooder, easy=True)["result"]
    flooder.event("saved")
    kinds = ["top", "stats", "export", "replay"]
    requests = [{"type": kind} for kind in kinds[:-1]] + [{"type": "replay", "result": result}]
    replies = flood(flooder, requests * 250, Bystander(server))
    assert [reply["type"] for reply in replies] == kinds * 250


def test_queries_whose_askers_left_do_not_use_up_the_queue(server):
    bystander = Bystander(server)
    for _ in range(1100):
        asker = server.connect()
        asker.send(b'{"type":"top"}\n' * 3)
        asker.close()
    assert bystander.player.ask("stats", size=3)["solves"] == 1


def test_a_flood_of_hints_and_solutions_leaves_the_solver_to_others(start_server):
    server = start_server(solver=True)
    player = server.connect()
    for _ in range(5):
        flooder = server.connect()
        flooder.send(b'{"type":"new","size":7}\n{"type":"solve"}\n' * 1000)
        flooder.event("state")
    player.ask("new", layout=NEARLY)
    assert player.ask("hint")["tile"] == 3


def fill_a_room_with_bots(server):
    host = server.connect()
    replies = flood(host, [{"type": "join"}] + [{"type": "bot"}] * 12)
    assert outcomes(replies) == {"room": 11, "busy": 2}
    return host


def test_a_flood_of_bots_stops_at_the_limit_and_play_goes_on(server):
    bystander, latecomer = Bystander(server), server.connect()
    hosts = [fill_a_room_with_bots(server) for _ in range(100)]
    for host in hosts:
        flood(host, [{"type": "setup", "size": 3, "countdown_ms": 0}, {"type": "start"}])
    bystander.play()

    latecomer.ask("join")
    assert latecomer.ask("bot")["code"] == "busy"
    hosts[0].send({"type": "quit"})
    hosts[0].rest()
    assert latecomer.ask("bot")["players"][1]["bot"]


def test_rooms_that_nobody_attends_give_up_their_bots_when_none_is_left(server):
    attentive = fill_a_room_with_bots(server)
    for _ in range(99):
        host = fill_a_room_with_bots(server)
        flood(host, [{"type": "setup", "size": 3, "countdown_ms": 0}, {"type": "start"}])
        host.socket.shutdown(socket.SHUT_WR)
        host.rest()
    for _ in range(3):
        fill_a_room_with_bots(server)
    assert len(attentive.ask("room")["players"]) == 11
