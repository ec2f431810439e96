"""Marathons, relays and challenges in the client, over a slow link and across a restart."""

import pytest

from puzzle import solving_path
from terminal import terminal_fixture  # noqa: F401
from test_client_lasting import play, steer
from test_client_line_mode import run


@pytest.mark.parametrize("is_restart", [False, True])
def test_a_relay_on_a_slow_link_loses_no_move(terminal, start_server, proxy, tmp_path, is_restart):
    server = start_server("--data-dir", tmp_path)
    first = server.connect().ask("new", size=4, relay=True, easy=True, seed="baton")
    path = "".join(map(solving_path, [first, *first["upcoming"]]))
    proxy.target, proxy.latency = server.port, 0.15
    play(terminal, proxy, "--name", "ada", "--relay", "--easy", "--seed", "baton")
    terminal.start_contest()
    steer(terminal, path[:-1])
    terminal.wait_for(f"board 3 of 3 +{len(path) - 1} moves")
    proxy.cut(refuse=True)
    if is_restart:
        server.stop()
        start_server("--data-dir", tmp_path, "--port", server.port)
    steer(terminal, path[-1])
    proxy.admit()
    terminal.wait_for(rf"(?s)Solved in {len(path)} moves.*Splits")


def test_a_challenge_is_answered_after_a_restart(terminal, start_server, proxy, tmp_path):
    server = start_server("--data-dir", tmp_path)
    first = server.connect().ask("new", size=3, marathon=2, seed="pizza")
    paths = [solving_path(board) for board in (first, *first["upcoming"])]
    proxy.target = server.port
    play(terminal, server, "--name", "ada", "--size", 3, "--marathon", 2, "--seed", "pizza")
    terminal.start_contest()
    steer(terminal, "".join(paths))
    terminal.wait_for("c challenge")
    terminal.type("c")
    code = terminal.wait_for(rf"slidepuzzle 127.0.0.1 {server.port} --challenge (\S+)")[1]
    cyd = server.connect("cyd")
    cyd.ask("new", challenge=code)
    cyd.ask("forfeit")
    terminal.wait_for(f"(?s)cyd answered your challenge.*/top challenge {code}")
    terminal.type("qq")
    assert terminal.exit_status() == 0

    server.stop()
    start_server("--data-dir", tmp_path, "--port", server.port)

    # The proxy's address has a key of its own.
    play(terminal, proxy, "--name", "bob", "--challenge", f"http://box/c/{code}")
    terminal.wait_for(r"(?s)ada challenges you.*marathon of 2 boards, closes in 3 days")
    terminal.start_contest()
    steer(terminal, paths[0])
    terminal.wait_for(r"(?s)(?=.*ada-ghost).*board 2 of 2")
    steer(terminal, paths[1])
    terminal.wait_for(r"(?s)Challenge(?=.*(1st|2nd) +ada).*(1st|2nd) +bob")

    result = run("127.0.0.1", server.port, input="challenges\n")
    assert code in result.stdout


def test_a_restart_leaves_a_try_its_place(terminal, start_server, proxy, tmp_path):
    server = start_server("--data-dir", tmp_path)
    code = server.connect("ada").ask("challenge", size=3, shuffle=4)["challenge"]
    path = solving_path(server.connect("cyd").ask("new", challenge=code))
    proxy.target = server.port
    play(terminal, proxy, "--name", "bob", "--challenge", code)
    terminal.start_contest()
    steer(terminal, path[0])
    terminal.wait_for("1 move")
    server.stop()
    start_server("--data-dir", tmp_path, "--port", server.port)
    assert "unranked" not in terminal.wait_for("(?s).*The server restarted.*")[0]
    steer(terminal, path[1:])
    terminal.wait_for(r"(?s)Challenge.*1st +bob")
