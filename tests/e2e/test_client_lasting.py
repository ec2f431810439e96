"""Seats, rooms and games that outlast a closed terminal, a restart or a crash."""

import os
import signal
import subprocess

import pytest

from harness import CLIENT, PATIENCE
from proxy import TO_CLIENT
from puzzle import solving_path
from terminal import Terminal, terminal_fixture  # noqa: F401

NEARLY = "1 2 3/4 5 6/0 7 8"
BOB_KEY = "the-key-that-bob-has"


@pytest.fixture
def second_terminal():
    terminal = Terminal()
    yield terminal
    terminal.close()


def play(terminal, server, *flags):
    terminal.run(CLIENT, "127.0.0.1", server.port, *flags)


def steer(terminal, path):
    terminal.type(path.translate(str.maketrans("UDLR", "wsad")))


def race(terminal, server):
    """Ada is the host in the terminal, and makes three moves. Returns Bob and her other moves."""
    terminal.wait_for("g start now")
    bob = server.connect()
    bob.ask("hello", name="bob", key=BOB_KEY)
    bob.ask("join", room="den")
    terminal.type("/setup 3 seed pizza countdown_ms 0\rg")
    path = solving_path(bob.event("go"))
    terminal.wait_for("f forfeit")
    steer(terminal, path[:3])
    while not any(racer["moves"] == 3 for racer in bob.event("progress")["players"]):
        pass
    return bob, path[3:]


@pytest.mark.parametrize("ending", ["pane", signal.SIGHUP, signal.SIGTERM, signal.SIGINT])
def test_a_closed_terminal_keeps_its_seat(terminal, second_terminal, server, tmp_path, ending):
    script = f'echo $$ > {tmp_path}/pid; exec "$@"'
    flags = ["127.0.0.1", server.port, "--name", "ada", "--room", "den"]
    terminal.run("sh", "-c", script, "sh", CLIENT, *flags)
    bob, rest = race(terminal, server)
    if ending == "pane":
        terminal.reopen()
    else:
        os.kill(int((tmp_path / "pid").read_text()), ending)
    assert bob.event("room", host="bob")["players"][0]["status"] == "playing"

    play(second_terminal, server, "--room", "den", "--size", 5)
    second_terminal.wait_for(r"(?s)3 moves.*your seat back.*f forfeit")
    steer(second_terminal, rest)
    assert bob.event("solved", name="ada")["moves"] == 3 + len(rest)
    assert (bob.ask("forfeit")["host"], bob.ask("room")["rows"]) == ("ada", 3)
    second_terminal.wait_for(r"(?s)You win!.*You lead 1 to 0 against bob")


def test_a_script_that_is_given_a_dropped_seat_does_not_forfeit_it(terminal, server):
    play(terminal, server, "--name", "ada", "--room", "den")
    bob, _ = race(terminal, server)
    terminal.press("C-c")
    bob.event("room", host="bob")
    command = [CLIENT, "127.0.0.1", str(server.port), "--room", "den"]
    printed = subprocess.check_output(command, input="races\n", text=True, timeout=PATIENCE)
    assert "your seat back" in printed and "No races yet" in printed
    bob.event("room", host="bob")
    play(terminal, server, "--room", "den")
    terminal.wait_for(r"(?s)3 moves.*f forfeit")


def test_a_second_terminal_may_watch_or_take_the_seat(terminal, second_terminal, server):
    play(terminal, server, "--name", "ada", "--room", "den")
    bob, rest = race(terminal, server)
    play(second_terminal, server, "--room", "den")
    second_terminal.wait_for(r"(?s)Take over that seat.*w watch")
    second_terminal.type("w")
    second_terminal.wait_for("Watching")
    second_terminal.type("/leave\r")
    second_terminal.wait_for("m race friends")
    second_terminal.type("/join den\r")
    second_terminal.wait_for("Take over that seat")
    second_terminal.type("y")
    second_terminal.wait_for(r"(?s)3 moves.*f forfeit")
    assert terminal.exit_status() == 1
    steer(second_terminal, rest)
    assert bob.event("solved", name="ada")["place"] == 1


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_a_kept_room_comes_back_with_its_tally_and_races(terminal, start_server, tmp_path, ending):
    server = start_server("--data-dir", tmp_path)
    play(terminal, server, "--name", "ada", "--room", "den")
    terminal.wait_for("g start now")
    terminal.type("/setup keep\r")
    bob, _ = race(terminal, server)
    terminal.type("fy")
    terminal.wait_for("You gave up")
    bob.ask("move", path=solving_path(bob.ask("state")))
    terminal.wait_for("You trail 0 to 1 against bob")
    bob.ask("leave")
    terminal.type("/setup 2 5 locked\r")
    terminal.wait_for("locked")
    # The store works in order, so this answer shows that the room is on disk.
    assert bob.ask("races")["races"]

    getattr(server, ending)()
    terminal.wait_for("Offline")
    server = start_server("--data-dir", tmp_path, "--port", server.port)
    terminal.wait_for(r"(?s)kept for ada, locked.*bob .*1 win.*(restarted|joined afresh)")
    assert "stopping" not in terminal.screen()
    terminal.type("/races\r")
    terminal.wait_for(r"(?s)Past races.*> +1st +bob.*ada you +forfeit")
    terminal.press("Enter")
    terminal.wait_for("Solved by bob")
    terminal.type("q")
    terminal.wait_for("Past races")
    terminal.type("/rivals\r")
    terminal.wait_for(r"bob +0 to 1")
    terminal.type("/top daily members\r")
    terminal.wait_for(r"in this room \(2 rows, 5 columns")
    visitor = server.connect()
    visitor.ask("hello", key=BOB_KEY)
    room = visitor.ask("join", room="den")
    assert (room["host"], room["rows"], room["cols"]) == ("ada", 2, 5)


@pytest.mark.parametrize("is_solved", [True, False])
def test_a_board_outlasts_a_won_race_that_a_restart_ends(
    terminal, start_server, proxy, tmp_path, is_solved
):
    server = start_server("--data-dir", tmp_path)
    proxy.target = server.port
    play(terminal, proxy, "--name", "ada", "--room", "den")
    bob, rest = race(terminal, server)
    proxy.cut(refuse=True)
    bob.ask("move", path=solving_path(bob.ask("state")))
    server.stop()
    terminal.wait_for("Offline")
    steer(terminal, rest if is_solved else rest[:-1])
    terminal.wait_for(f"{len(rest) + 2 + is_solved} moves")
    start_server("--data-dir", tmp_path, "--port", server.port)
    proxy.admit()
    if is_solved:
        terminal.wait_for(rf"(?s)bob wins.*Your solve in {len(rest) + 3} moves.*Not\s+ranked")
    else:
        terminal.wait_for(r"(?s)practice.*Your board goes on")
        steer(terminal, rest[-1])
        terminal.wait_for(rf"(?s)Solved in {len(rest) + 3} moves.*Not ranked")


def test_a_daily_puzzle_goes_on_after_a_crash(terminal, start_server, tmp_path):
    server = start_server("--data-dir", tmp_path)
    path = solving_path(server.connect().ask("new", size=3, daily=True))
    play(terminal, server, "--size", 3, "--daily")
    terminal.start_contest()
    steer(terminal, path[:2])
    server.kill()
    steer(terminal, path[2:5])
    terminal.type("uy")
    terminal.wait_for(r"(?s)4 moves.*Offline")
    start_server("--data-dir", tmp_path, "--port", server.port)
    terminal.wait_for(r"(?s)daily puzzle of.*4 moves.*It goes on, unranked")
    steer(terminal, path[4:])
    terminal.wait_for(rf"(?s)Solved in {len(path)} moves.*Not ranked")


def test_a_board_finished_with_no_server_is_stored(terminal, start_server, tmp_path):
    server = start_server("--data-dir", tmp_path)
    play(terminal, server, "--layout", NEARLY, "--name", "ada")
    terminal.wait_for("0 moves")
    server.kill()
    terminal.type("aa")
    start_server("--data-dir", tmp_path, "--port", server.port)
    terminal.wait_for(r"(?s)Solved in 2 moves.*sent again.*v replay")
    terminal.type("v")
    terminal.wait_for("Solved by ada")


def test_a_win_whose_reply_was_lost_shows_its_standing(terminal, server, proxy):
    bystander = server.connect()
    play(terminal, proxy, "--layout", NEARLY)
    terminal.wait_for("0 moves")
    proxy.swallow(TO_CLIENT)
    terminal.type("aa")
    bystander.event("solved")
    proxy.cut()
    terminal.wait_for(r"(?s)Solved in 2 moves.*Not ranked.*v replay")
