"""The client's key, records, replays and ghosts."""

import json
import os
import subprocess
from pathlib import Path

from harness import CLIENT, PATIENCE
from puzzle import solving_path
from records import database, solve
from terminal import terminal_fixture  # noqa: F401

NEARLY = "1 2 3/4 5 6/0 7 8"


def play(terminal, server, *flags):
    terminal.run(CLIENT, "127.0.0.1", server.port, *flags)


def piped(server, *flags, lines=""):
    command = [CLIENT, "127.0.0.1", str(server.port), *flags]
    return subprocess.run(command, input=lines, capture_output=True, text=True, timeout=PATIENCE)


def key_file(server):
    return Path(os.environ["XDG_STATE_HOME"]) / "slidepuzzle/keys" / f"127.0.0.1_{server.port}"


def win(terminal, state):
    terminal.type(solving_path(state).translate(str.maketrans("UDLR", "wsad")))


def test_a_best_solve_outlives_a_kill_and_is_replayed_and_raced(terminal, start_server, tmp_path):
    server = start_server("--data-dir", tmp_path)
    play(terminal, server, "--size", 3, "--name", "ada")
    seed = terminal.wait_for(r"(?s)seed (\S+).*Slide the tiles")[1]
    win(terminal, server.connect().ask("new", size=3, seed=seed))
    moves, time = terminal.wait_for(
        r"(?s)Solved in (\d+) moves, (\S+ s).*new best by time and moves! Ranked"
    ).groups()
    assert key_file(server).stat().st_mode & 0o777 == 0o600
    server.kill()
    terminal.type("q")
    terminal.wait_for_shell()

    play(terminal, start_server("--data-dir", tmp_path, "--port", server.port), "--size", 3)
    terminal.wait_for(r"(?s)ada.*p records")
    terminal.type("pe")  # Keys from a test come faster than a person's.
    terminal.wait_for(rf"(?s)> +1st +ada you +{time} +{moves} moves")
    terminal.press("Left")
    terminal.wait_for(f"(?s)1 solve at.*> fastest +{time}.*latest +{time} +{moves} moves")
    terminal.press("Enter")
    terminal.wait_for(rf"(?s)move {moves} of {moves} +{time}.*Solved by ada")
    terminal.press("Left", "Up")
    terminal.wait_for(rf"(?s)move {int(moves) - 1} of .*Paused at 2x")
    terminal.type("g")
    terminal.wait_for("Get ready")
    terminal.wait_for("ada-ghost ghost +1st")
    terminal.wait_for(r"ada-ghost \(ghost\) finished 1st")
    terminal.type("fy")
    terminal.wait_for(r"(?s)ada-ghost \(ghost\) wins!.*the ghost's board")


def test_the_daily_is_named_and_followed_by_an_ordinary_board(terminal, server):
    daily = server.connect().ask("new", size=3, daily=True)
    play(terminal, server, "--size", 3, "--daily")
    terminal.start_contest()
    terminal.wait_for(f"daily puzzle of {daily['daily']}")
    win(terminal, daily)
    terminal.wait_for("who played this daily puzzle. Press p")
    terminal.type(" ")
    terminal.wait_for("columns, seed")
    terminal.type("y")
    terminal.wait_for("(?s)daily puzzle of.*This will not rank")


def test_flags_replay_and_race_a_result(terminal, server):
    result = solve(server.connect("bob"))["result"]
    play(terminal, server, "--replay", result)
    terminal.wait_for("Solved by bob")
    terminal.type("q")
    terminal.wait_for(" 0 moves")
    terminal.type("q")
    terminal.wait_for_shell()
    play(terminal, server, "--ghost", "nonsense")
    terminal.wait_for("is not a result")
    assert terminal.exit_status() == 1
    play(terminal, server, "--ghost", result)
    terminal.wait_for("Get ready: 3 rows")


def test_a_restart_keeps_the_board_and_the_room(terminal, start_server, tmp_path):
    server = start_server("--data-dir", tmp_path)
    state = server.connect().ask("new", size=3, seed="pizza")
    play(terminal, server, "--room", "den", "--size", 3, "--seed", "pizza")
    terminal.wait_for("g start now")
    terminal.type("/setup countdown_ms 0\rg")
    terminal.wait_for("f forfeit")
    server.stop()
    start_server("--data-dir", tmp_path, "--port", server.port)
    terminal.wait_for(r"(?s)room den, practice.*The server restarted.*race is void")
    win(terminal, state)
    terminal.wait_for("Not ranked: a restart")


def test_an_unsaved_solve_is_flagged_until_it_is_saved(terminal, start_server, tmp_path):
    play(terminal, start_server("--data-dir", tmp_path), "--layout", NEARLY)
    terminal.wait_for("0 moves")
    with database(tmp_path) as locker:
        locker.execute("BEGIN IMMEDIATE")
        terminal.type("aa")
        terminal.wait_for(r"(?s)Not saved yet.*Not ranked")
    terminal.wait_until(lambda screen: "Not saved" not in screen)


def test_export_prints_every_page_and_nothing_else(server):
    assert piped(server, "--export").returncode == 1
    piped(server, lines=f"new {NEARLY}\n7 8\n" * 120)
    export = piped(server, "--export")
    assert (export.returncode, export.stderr) == (0, "")
    records = [json.loads(line) for line in export.stdout.splitlines()]
    assert len(records) == len({record["result"] for record in records}) == 120


def test_an_unwritable_home_does_not_stop_play(server):
    Path(os.environ["XDG_STATE_HOME"]).write_text("a file, not a folder")
    played = piped(server, "--layout", NEARLY, lines="7 8\n")
    assert played.returncode == 0 and "Solved in 2 moves" in played.stdout
    assert "Your key is not kept" in played.stderr
