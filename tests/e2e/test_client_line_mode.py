"""The client with pipes and files, and what it says when it cannot play."""

import json
import re
import socket
import subprocess
from subprocess import DEVNULL, PIPE

import pytest

from harness import CLIENT, PATIENCE, Stream

NEARLY = "1 2 3/4 5 6/0 7 8"


def run(*arguments, **options):
    if "input" not in options:
        options.setdefault("stdin", DEVNULL)
    command = [CLIENT, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)


@pytest.fixture
def unused_port():
    """Bound, so that nobody else takes it, but not listening."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        holder.settimeout(PATIENCE)
        yield holder


def address_of(holder):
    return "%s:%d" % holder.getsockname()


def test_it_deals_as_the_flags_say_with_no_input(server):
    result = run("127.0.0.1", server.port, "--size", "5x3", "--seed", "pizza", "--name", "ada")
    assert (result.returncode, result.stderr) == (0, "")
    assert "Hello, ada." in result.stdout
    assert "3 rows, 5 columns, seed pizza" in result.stdout
    assert "{" not in result.stdout


def test_text_is_answered_in_text_and_json_in_json(server):
    lines = '7\r\n{"type":"state","id":0}\n8'
    result = run(f"127.0.0.1:{server.port}", "--layout", NEARLY, input=lines)
    assert result.returncode == 0
    state = json.loads(re.search(r"^\{.*", result.stdout, re.MULTILINE)[0])
    assert (state["id"], state["moves"]) == (0, 1)
    assert "Solved in 2 moves" in result.stdout


def test_every_reply_to_a_long_file_is_printed(server, tmp_path):
    script = tmp_path / "script"
    script.write_text(f"ping{' ' * 2000}\n" * 5000)
    with script.open() as lines:
        result = run("127.0.0.1", server.port, stdin=lines)
    assert (result.returncode, result.stdout.count("pong\n")) == (0, 5000)


@pytest.mark.parametrize("ending, status", [("quit", 0), ("shutdown", 1)])
def test_it_ends_with_the_server_though_input_is_open(server, ending, status):
    command = [CLIENT, f"127.0.0.1:{server.port}"]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, bufsize=0) as client:
        Stream(client.stdout.fileno()).until("Put the tiles in order")
        if ending == "quit":
            client.stdin.write(b"quit\n")
        else:
            server.stop()
        assert client.wait(PATIENCE) == status


def test_in_a_room_only_the_host_s_flags_set_up_the_race(server):
    flags = ["127.0.0.1", server.port, "--size", 3, "--room"]
    result = run(*flags, "mine", input="setup countdown_ms 0\nstart\n")
    assert result.returncode == 0
    assert "GO! 3 rows, 3 columns" in result.stdout

    server.connect().ask("join", room="theirs")
    printed = run(*flags, "theirs").stdout
    assert "Room theirs: 4 rows, 4 columns" in printed
    assert "!" not in printed and "3 rows" not in printed


def test_a_bot_is_raced_at_once(server):
    command = [CLIENT, f"127.0.0.1:{server.port}", "--bot=500", "--size", "3"]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, bufsize=0) as client:
        output = Stream(client.stdout.fileno())
        output.until("GO! 3 rows, 3 columns")
        output.until(r"500-tps-bot \(bot\) finished 1st")
        client.stdin.close()
        assert client.wait(PATIENCE) == 0


@pytest.mark.parametrize("lines", ["quit", "EXIT\r\nping\n", '{"type":"quit"}\n', "7 8\n"])
def test_every_way_to_end_is_clean(server, lines):
    result = run("127.0.0.1", server.port, "--layout", NEARLY, input=lines)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.count("Put the tiles in order") == 1


def served(holder, data):
    """What the client prints for a server that sends `data`, and then nothing more."""
    holder.listen()
    command = [CLIENT, address_of(holder)]
    with subprocess.Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=PIPE) as client:
        with holder.accept()[0] as connection:
            connection.sendall(data)
            connection.shutdown(socket.SHUT_WR)
            output, errors = client.communicate(timeout=PATIENCE)
    assert client.returncode == 1
    return output, errors


def test_a_server_cannot_steer_the_terminal(unused_port):
    error = json.dumps({"type": "error", "code": "busy", "message": "a\033[2Jb"}).encode()
    output, errors = served(unused_port, error + b"\nc\033[2J\0\r\x9bd\r\nunfinished")
    assert output == b"! a?[2Jb\nc?[2J???d\n"
    assert b"has closed the connection" in errors


def test_an_endless_line_is_refused(unused_port):
    assert b"over 8 MiB" in served(unused_port, b"x" * (8 * 1024 * 1024 + 1))[1]


def test_with_no_server_it_says_how_to_start_one(unused_port):
    result = run(address_of(unused_port))
    assert result.returncode == 1
    assert f"slidepuzzled --port {unused_port.getsockname()[1]}" in result.stderr


@pytest.mark.parametrize(
    "flags, complaint",
    [(["--layout", "2 1/3 0"], "solv"), (["--size", "33"], "2 to 32"), (["--sead"], "--sead")],
)
def test_bad_flags_are_refused_before_connecting(unused_port, flags, complaint):
    result = run(address_of(unused_port), *flags)
    assert (result.returncode, result.stdout) == (2, "")
    assert complaint in result.stderr


def test_help_and_version():
    assert run("--help").stdout.startswith("Usage: slidepuzzle")
    assert re.fullmatch(r"slidepuzzle \d+\.\d+\.\d+\n", run("--version").stdout)
