"""Ways to press a server through either door, and to see what it costs."""

import json
import os
import re
import socket
import struct
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from records import solve
from websocket import TEXT, WebPlayer, frame

both_doors = pytest.mark.parametrize("door", ["game", "web"])


def enter(server, door, name=None, **options):
    if door == "game":
        return server.connect(name, **options)
    player = WebPlayer(server.web_port, **options)
    server.players.append(player)
    if name:
        player.ask("hello", name=name)
    return player


class Bystander:
    """A well-behaved player. The first game warms the server up, before anything is measured."""

    def __init__(self, server):
        self.player = server.connect("bystander")
        self.play()

    def play(self):
        """Deals, solves, and sees the result safe on disk."""
        self.player.event("saved", result=solve(self.player, easy=True)["result"])
        self.player.events.clear()


def wire(player, request):
    """The bytes that carry a dict or a str through this player's door."""
    text = (json.dumps(request) if isinstance(request, dict) else request).encode()
    return frame(TEXT, text) if isinstance(player, WebPlayer) else text + b"\n"


def raw_message(player):
    """Skips the schema, which is too slow for a flood."""
    while isinstance(player, WebPlayer):
        opcode, payload = player.next_frame()
        if opcode == TEXT:
            return json.loads(payload)
    return json.loads(player.line())


def read_replies(player, count):
    replies = []
    while len(replies) < count:
        message = raw_message(player)
        (replies if "id" in message else player.events).append(message)
    assert [reply["id"] for reply in replies] == list(range(count))
    return replies


def flood(player, requests, bystander=None):
    """Sends the requests without waiting, while the bystander plays. Returns their replies."""
    sent = b"".join(wire(player, {**request, "id": n}) for n, request in enumerate(requests))
    with ThreadPoolExecutor() as threads:
        sending = threads.submit(player.socket.sendall, sent)
        reading = threads.submit(read_replies, player, len(requests))
        while bystander:
            bystander.play()
            if reading.done():
                break
        sending.result()
        return reading.result()


def reset(connection):
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    connection.close()


def start_measurable(start_server):
    """ASan otherwise holds on to freed memory, and to the frames of calls that have returned."""
    forgetful = ":quarantine_size_mb=0:detect_stack_use_after_return=0"
    return start_server(env={"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + forgetful})


def resident_kb(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1])


def descriptors(server):
    return len(os.listdir(f"/proc/{server.process.pid}/fd"))
