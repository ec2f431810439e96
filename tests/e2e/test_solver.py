"""The solver's threads and cache, behind a real server."""

import shutil
import signal
import socket

import pytest

from harness import BUILD, PATIENCE, checked


@pytest.fixture
def server(start_server):
    return start_server(solver=True)


def test_following_hints_finishes_a_5x5(server):
    player = server.connect()
    state = player.ask("new", size=5, seed="hints")
    while not state["solved"]:
        assert state["moves"] < 300
        state = player.ask("move", tile=player.ask("hint")["tile"])
    assert player.event("solved")["assisted"]


def test_a_half_closed_script_gets_slow_replies_in_order(server):
    player = server.connect()
    player.send(b'{"type":"new","size":3}\n{"type":"solve"}\n{"type":"ping"}\n{"type":"hint"}')
    player.socket.shutdown(socket.SHUT_WR)
    kinds = [checked(line)["type"] for line in player.rest().splitlines()]
    assert kinds == ["state", "solution", "pong", "hint", "bye"]


def solve_4x4(server):
    player = server.connect()
    player.ask("new", seed="tables")
    solution = player.ask("solve")
    assert solution["optimal"]
    assert player.ask("move", path=solution["path"])["solved"]
    assert player.event("par")["moves"] == solution["moves"]


def test_4x4_is_optimal_from_cached_tables_and_damage_is_noticed(server, start_server, tmp_path):
    solve_4x4(server)
    second = start_server(solver=True)
    solve_4x4(second)
    assert "tables are loaded" in second.logged()

    shutil.copytree(BUILD / "cache", tmp_path, dirs_exist_ok=True)
    for cache in tmp_path.glob("slidepuzzle/*"):
        data = bytearray(cache.read_bytes())
        data[len(data) // 2] ^= 1
        cache.write_bytes(data)
    third = start_server(solver=True, env={"XDG_CACHE_HOME": str(tmp_path)})
    solve_4x4(third)
    assert "damaged" in third.logged()


def test_a_saturated_solver_says_busy_and_holds_up_neither_play_nor_a_stop(server):
    for _ in range(30):
        last = server.connect()
        last.ask("new", size=32)
        last.send({"type": "solve"})
    assert last.receive()["code"] == "busy"

    player = server.connect()
    player.ask("new", layout="1 2/0 3")
    assert player.ask("move", tile=player.ask("hint")["tile"])["solved"]
    server.process.send_signal(signal.SIGTERM)
    assert server.process.wait(PATIENCE) == 0


def test_no_solver_refuses_help_but_bots_still_race(start_server):
    player = start_server().connect()
    player.ask("new")
    assert {player.ask(kind)["code"] for kind in ("hint", "solve")} == {"not_allowed"}
    player.ask("join")
    player.ask("setup", size=3, countdown_ms=0)
    player.ask("bot", tps=500)
    player.ask("ready")
    assert player.event("solved")["bot"]
