"""The client's key and name, and the files that keep them."""

import os
import subprocess
from pathlib import Path

from harness import CLIENT, PATIENCE
from records import solve
from terminal import terminal_fixture  # noqa: F401

MISTYPED = "a-key-that-nobody-has"


def command(server, *flags):
    return [CLIENT, "127.0.0.1", str(server.port), *flags]


def piped(server, *flags, lines=""):
    return subprocess.check_output(
        command(server, *flags), input=lines, text=True, timeout=PATIENCE
    )


def key_file(server, suffix=""):
    folder = Path(os.environ["XDG_STATE_HOME"]) / "slidepuzzle/keys"
    return folder / f"127.0.0.1_{server.port}{suffix}"


def own_key(server):
    return key_file(server).read_text().split()[0]


def key_of_lovelace(server):
    ada = server.connect()
    key = ada.ask("hello", name="lovelace")["key"]
    ada.event("saved", result=solve(ada)["result"])
    return key


def test_a_known_key_is_adopted_and_the_earlier_one_stays_within_reach(terminal, server):
    key = key_of_lovelace(server)
    printed = piped(server, "--name", "tom")
    first = own_key(server)
    assert first not in printed
    terminal.run(*command(server))
    terminal.wait_for(r"seed \S+ +tom")
    terminal.type(f"/key {key}\r")
    shown = terminal.wait_for(r"(?s) lovelace\n.*belongs to lovelace, and has 1 solve.*that key")
    assert key not in shown.string
    terminal.type("q")
    terminal.wait_for_shell()
    assert key_file(server).read_text().split()[:2] == [key, "lovelace"]

    terminal.run(*command(server))
    terminal.wait_for("0 moves")
    terminal.type("/key\r")
    terminal.wait_for(rf"(?s)^{key}$.*/#key={key}$.*^1 +{first} +tom")
    terminal.type("/key 1\r")
    terminal.wait_for(r"seed \S+ +tom")
    assert own_key(server) == first


def test_an_unknown_key_needs_a_yes(terminal, server):
    terminal.run(*command(server))
    terminal.wait_for("0 moves")
    first = own_key(server)
    terminal.type(f"/hello key {MISTYPED}\r")
    terminal.wait_for("never met that key")
    terminal.type(f"n/key {MISTYPED}x\r")
    terminal.wait_for("use it anyway")
    assert own_key(server) == first
    terminal.type("y")
    terminal.wait_for("under that key")
    assert own_key(server) == MISTYPED + "x"
    assert key_file(server, ".old").read_text().split() == [first]


def test_line_mode_checks_a_key_too(server):
    key = key_of_lovelace(server)
    piped(server)
    first = own_key(server)
    printed = piped(server, lines=f"hello key {MISTYPED}\r\nping")
    assert "Your key is unchanged" in printed and "pong" in printed
    assert own_key(server) == first
    assert "belongs to lovelace" in piped(server, lines=f"hello key {key}")
    assert key_file(server).read_text().split()[:2] == [key, "lovelace"]
    piped(server, lines=f"hello key {MISTYPED}\n" * 2)
    assert own_key(server) == MISTYPED
    assert key_file(server, ".old").read_text().split()[:3] == [first, key, "lovelace"]


def test_the_name_on_file_gives_way_to_one_chosen_elsewhere(server):
    piped(server, "--name", "tom")
    server.connect().ask("hello", key=own_key(server), name="thomas")
    assert "Hello, thomas." in piped(server)
    assert key_file(server).read_text().split()[1] == "thomas"


def test_a_server_with_no_name_for_the_key_gets_the_one_on_file(terminal, server):
    key_file(server).parent.mkdir(parents=True)
    key_file(server).write_text(f"{MISTYPED}\ntom\nsent\n")
    bystander = server.connect()
    terminal.run(*command(server, "--layout", "1 2/0 3"))
    terminal.wait_for("0 moves")
    terminal.type("3")
    assert bystander.event("solved")["name"] == "tom"


def test_the_name_in_a_file_of_the_first_release_is_sent_once(terminal, server):
    key = key_of_lovelace(server)
    key_file(server).parent.mkdir(parents=True)
    key_file(server).write_text(f"{key}\ntom\n")
    terminal.run(*command(server))
    terminal.wait_for(r"seed \S+ +tom")
    terminal.type("q")
    terminal.wait_for_shell()
    assert server.connect().ask("whose", key=key)["name"] == "tom"
    server.connect().ask("hello", key=key, name="thomas")
    assert "Hello, thomas." in piped(server)


def test_clients_that_start_at_once_lose_no_key(server):
    names = [f"player{number}" for number in range(6)]
    keys = [server.connect().ask("hello", name=name)["key"] for name in names]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    clients = [subprocess.Popen(command(server), text=True, **pipes) for _ in keys]
    for client, key in zip(clients, keys):
        client.stdin.write(f"hello key {key}\n")
        client.stdin.close()
    assert [client.wait(PATIENCE) for client in clients] == [0] * len(keys)
    kept = key_file(server).read_text() + key_file(server, ".old").read_text()
    assert set(keys) <= set(kept.split())
