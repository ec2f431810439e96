"""Erasure and the operator's deeds, in a terminal and in line mode."""

import subprocess

import pytest

from admin import admin_fixture, start_fixture  # noqa: F401
from cluster import eventually
from harness import PATIENCE, Stream
from terminal import Terminal, terminal_fixture  # noqa: F401
from test_client_identity import command, key_file, key_of_lovelace, own_key, piped


@pytest.fixture
def server(start):
    return start()


def kept(server):
    return "".join(path.read_text() for path in key_file(server).parent.iterdir())


def test_erasing_asks_first_and_takes_the_key_out_of_both_files(terminal, server):
    key = key_of_lovelace(server)
    piped(server, "--name", "bob")
    bob = own_key(server)
    piped(server, lines=f"hello key {key}\nhello key {bob}\nhello key {key}\n")
    terminal.run(*command(server, "--room", "den"))
    terminal.wait_for("g start now")
    terminal.type("/erase\r")
    terminal.wait_for("y erase for good")
    terminal.type("y")
    terminal.wait_for(r"you are a\s+new player")
    terminal.wait_for("0 moves")
    terminal.type("/key\r")
    terminal.wait_for(rf"{bob}  bob")
    terminal.type("qq")
    assert terminal.exit_status() == 0
    assert key not in kept(server) and "lovelace" not in kept(server) and bob in kept(server)
    assert own_key(server) != bob and not server.connect().ask("whose", key=key)["known"]


def test_the_operator_announces_renames_and_bans(admin, terminal, server):
    terminal.run(*command(server, "--name", "rude"))
    terminal.wait_for("0 moves")
    admin("announce", "Cake at noon.")
    terminal.wait_for(r"\A \* From the operator: Cake at noon\.")
    admin("rename", "rude", "kitten")
    terminal.wait_for("changed your name to kitten")
    admin("ban", "kitten")
    terminal.wait_for("has banned")
    assert terminal.exit_status() == 1
    assert "kitten" in kept(server) and "rude" not in kept(server)


def test_line_mode_erases_only_when_told_to_confirm(server):
    assert "erase confirm" in piped(server, "--name", "lovelace", lines="erase\n")
    key = own_key(server)
    assert "has erased" in piped(server, lines="erase confirm\n")
    assert kept(server) == ""
    piped(server, "--name", "lovelace", lines="erase confirm\nname bob\n")
    assert "lovelace" not in kept(server)
    assert server.connect().ask("whose", key=own_key(server))["name"] == "bob"
    assert not server.connect().ask("whose", key=key)["known"]


def test_line_mode_learns_of_an_erasure_that_was_told_in_text(admin, server):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(command(server, "--name", "rude"), **pipes) as client:
        output = Stream(client.stdout.fileno())
        client.stdin.write(b"ping\n")
        output.until("(?i)pong")
        admin("erase", "rude")
        output.until("The operator has erased")
        client.stdin.close()
        assert client.wait(PATIENCE) == 0
    assert kept(server) == ""


@pytest.mark.parametrize("is_full_screen", [False, True])
def test_a_client_that_was_away_does_not_bring_the_name_back(start, terminal, is_full_screen):
    server = start()
    piped(server, "--name", "lovelace")
    key = own_key(server)
    elsewhere = server.connect()
    elsewhere.ask("hello", key=key)
    elsewhere.ask("erase", confirm=True)
    friend, flags = server.connect(), ["--name", "Newbie", "--room", "sat"]
    friend.ask("join", room="sat")
    if is_full_screen:
        terminal.run(*command(server, *flags))
        terminal.wait_for(r"you are a\s+new player")
        for _ in range(2):  # The first is under the erased key.
            friend.event("room", note="Newbie joined.")
        eventually(lambda: "Newbie" in kept(server))
    else:
        assert "erased" in piped(server, *flags, lines="say hi\n")
        assert friend.event("said")["name"] == "Newbie"
    assert key not in kept(server) and "lovelace" not in kept(server)
    assert not elsewhere.ask("whose", key=key)["known"]


@pytest.mark.parametrize("line", [b"ping\n", b'{"type":"ping"}\n'])
def test_line_mode_does_not_call_a_ban_a_lost_connection(admin, server, line):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command(server, "--name", "rude"), bufsize=0, **pipes) as client:
        output = Stream(client.stdout.fileno())
        client.stdin.write(line)
        output.until("pong")
        admin("ban", "rude")
        output.until("has banned")
        assert client.wait(PATIENCE) == 1
        assert b"lost" not in client.stderr.read()


def test_two_clients_on_one_key_file_share_the_key_after_an_erasure(terminal, server):
    piped(server, "--name", "lovelace")
    other = Terminal()
    try:
        for one in (terminal, other):
            one.run(*command(server))
            one.wait_for("0 moves")
        terminal.type("/erase\r")
        terminal.wait_for(r"no\s+longer\s+kept,\s+and\s+you\s+forfeit")
        terminal.type("y")
        for one in (terminal, other):
            one.wait_for(r"you are a\s+new player")
            one.wait_for("0 moves")
        for one in (terminal, other):
            one.type("/key\r")
            one.wait_for(own_key(server))
        assert kept(server).split() == [own_key(server)]
    finally:
        other.close()


def test_taking_up_an_erased_key_does_not_cost_your_own(terminal, server):
    erased = key_of_lovelace(server)
    elsewhere = server.connect()
    elsewhere.ask("hello", key=erased)
    elsewhere.ask("erase", confirm=True)
    piped(server, "--name", "bob")
    own = own_key(server)
    terminal.run(*command(server))
    terminal.wait_for("0 moves")
    terminal.type(f"/key {erased}\r")
    terminal.wait_for(r"\by \w")
    terminal.type("y")
    terminal.wait_for("play under that key")
    eventually(lambda: own_key(server) == erased)
    assert own in kept(server)
