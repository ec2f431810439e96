"""The full-screen client in a match, as a scoreboard, and looking for someone to race."""

import csv
import json
import subprocess

from harness import CLIENT, PATIENCE
from puzzle import solving_path
from terminal import terminal_fixture  # noqa: F401
from test_matches import play_match


def client(server, *flags):
    command = [CLIENT, f"127.0.0.1:{server.port}", *flags]
    return subprocess.run(command, input="", capture_output=True, text=True, timeout=PATIENCE)


def steer(terminal, path):
    terminal.wait_for("f forfeit")
    terminal.type(path.translate(str.maketrans("UDLR", "wsad")))


def test_a_match_by_moves_against_a_stranger(terminal, server):
    terminal.run(CLIENT, "127.0.0.1", server.port, "--name", "ada", "--anyone", "--size", 2)
    terminal.wait_for(r"ada host +0 wins.* ready")
    terminal.type("/setup races 2 score moves countdown_ms 0 shuffle 3\r")
    terminal.wait_for("a match of 2 races, fewest moves win")
    bob = server.connect("bob")
    bob.ask("join", any=True, size=2)
    terminal.type("g")

    # Ada is first to finish, but takes a step back on the way. The shuffle leaves room for it.
    path = solving_path(bob.event("go"))
    steer(terminal, path[0] + path[0].translate(str.maketrans("UDLR", "DURL")) + path)
    screen = terminal.wait_for(r"(?s).*race 1 of 2.*Solved in.*")[0]
    assert "1st" not in screen
    bob.ask("move", path=path)
    terminal.wait_for(r"(?s)bob wins race 1!.*ada host +1 point +0 wins +2nd in.*is race 2 of 2")

    terminal.type("/start\r")
    steer(terminal, solving_path(bob.event("go")))
    bob.ask("forfeit")
    terminal.wait_for(r"(?s)You win the match!.*ada host +3 points.*bob +2 points.*forfeit")
    terminal.type("/download\r")
    terminal.wait_for(f"--download {bob.event('match', over=True)['match']}")


def test_a_scoreboard_leaves_its_owner_s_dropped_seat_alone(terminal, server, tmp_path):
    key = "the-key-that-ada-has"
    keys = tmp_path / "XDG_STATE_HOME/slidepuzzle/keys"
    keys.mkdir(parents=True)
    (keys / f"127.0.0.1_{server.port}").write_text(f"{key}\nada\nsent\n")
    ada, bob = server.connect(), server.connect("bob")
    ada.ask("hello", name="ada", key=key)
    ada.ask("join", room="den")
    bob.ask("join", room="den")
    ada.ask("setup", size=3, first_to=1, countdown_ms=0)
    ada.ask("start")
    path = solving_path(ada.event("go"))
    ada.ask("move", path=path[:3])
    ada.close()
    while all(player["connected"] for player in bob.event("room")["players"]):
        pass

    terminal.run(CLIENT, "127.0.0.1", server.port, "--room", "den", "--watch")
    terminal.wait_for(r"(?s)race 1, first to 1.*ada .*offline.*2 still racing")
    ada = server.connect()
    ada.ask("hello", key=key)
    room = ada.ask("join", room="den")
    assert (room["reclaimed"], room["host"]) == (True, "ada")
    ada.ask("move", path=path[3:])
    bob.ask("forfeit")
    terminal.wait_for(r"(?s)ada wins the match!.*1st +ada host +1 win +2 points")


def test_a_download_has_every_page(server):
    _, table = play_match(server, [f"p{number}" for number in range(8)], 52)
    rows = csv.DictReader(client(server, "--download", table["match"]).stdout.splitlines())
    races = sorted([*range(1, 53)] * 8)
    assert [int(row["race"]) for row in rows] == races
    lines = client(server, "--download", table["match"], "--format", "jsonl").stdout.splitlines()
    assert [json.loads(line)["race"] for line in lines] == races
    refused = client(server, "--download", "nothing")
    assert (refused.returncode, refused.stdout) == (1, "")
