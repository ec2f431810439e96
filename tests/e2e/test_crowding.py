"""One player's misbehaviour stays that player's problem."""

import os
import re
import resource
import socket
import struct
from pathlib import Path

from harness import checked


def resident_kb(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1])


def start_measurable(start_server):
    """ASan otherwise holds on to freed memory."""
    options = os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=0"
    return start_server(env={"ASAN_OPTIONS": options})


def test_a_flooder_who_never_reads_is_held_back(start_server):
    server = start_measurable(start_server)
    flooder, player = server.connect(receive_buffer=4096), server.connect()
    before = resident_kb(server)
    flooder.socket.setblocking(False)
    requests = b'{"type":"new","size":32}\n' * 40000
    refusals = 0
    for _ in range(2000):
        try:
            flooder.socket.send(requests)
        except BlockingIOError:
            refusals += 1
        assert player.ask("ping") == {"type": "pong"}
    assert refusals > 1000
    assert resident_kb(server) - before < 8000


def test_an_endless_line_is_not_kept(start_server):
    server = start_measurable(start_server)
    player = server.connect()
    before = resident_kb(server)
    player.send(b"x" * 50_000_000 + b"\n")
    assert player.ask("ping") == {"type": "pong"}
    assert [event["code"] for event in player.events] == ["too_long"]
    assert resident_kb(server) - before < 8000


def test_resets_in_mid_write_harm_nobody(server):
    player = server.connect()
    for _ in range(30):
        rude = server.connect(receive_buffer=4096)
        rude.send(b'{"type":"new","size":32}\n' * 200)
        rude.fill()
        rude.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        rude.close()
    assert player.ask("ping") == {"type": "pong"}


def test_a_full_server_says_so_and_admits_again_later(start_server):
    server = start_server("--max-connections", 2)
    first, second = server.connect(), server.connect()
    for _ in range(40):
        assert server.connect().welcome["reason"] == "full"
    first.socket.shutdown(socket.SHUT_WR)
    assert checked(first.rest())["reason"] == "end_of_input"
    second.ask("ping")
    assert server.connect().welcome["type"] == "welcome"


def test_running_out_of_descriptors_is_said_too(start_server):
    server = start_server(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (80, 80)))
    greetings = [server.connect().welcome for _ in range(120)]
    assert greetings[0]["type"] == "welcome"
    assert greetings[-1]["reason"] == "full"


def test_one_who_lets_events_pile_up_loses_the_socket_but_not_the_seat(server):
    host, deaf = server.connect("host"), server.connect("deaf", receive_buffer=4096)
    host.ask("join", room="r")
    host.ask("setup", size=32, countdown_ms=0)
    deaf.ask("join", room="r", watch=True)
    for _ in range(100):
        if not host.ask("start")["players"][1]["connected"]:
            break
        host.ask("forfeit")
    assert checked(deaf.rest().splitlines()[-1])["reason"] == "too_slow"

    back = server.connect()
    assert back.ask("resume", token=deaf.welcome["token"])["player"] == "deaf"
    assert back.event("room")["room"] == "r"
