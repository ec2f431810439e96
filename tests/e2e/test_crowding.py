"""One connection's misbehaviour stays that connection's problem."""

import contextlib
import resource
import socket

import pytest

from crowd import (
    Bystander,
    both_doors,
    descriptors,
    enter,
    flood,
    raw_message,
    reset,
    resident_kb,
    start_measurable,
    wire,
)
from harness import checked, open_socket
from websocket import CLOSE, CONTINUATION, PING, PONG, TEXT, Http, frame, handshake

BIG_DEAL = {"type": "new", "size": 32}
GET_PAGE = b"GET / HTTP/1.1\r\nHost: here\r\n\r\n"


def check_held_back(server, flooder, request):
    """Sends for as long as the server takes it, and never reads."""
    bystander = Bystander(server)
    before = resident_kb(server)
    flooder.setblocking(False)
    unsent, refusals = b"", 0
    for _ in range(5000):
        unsent = unsent or request * (1_000_000 // len(request))
        try:
            unsent, refusals = unsent[flooder.send(unsent):], 0
        except BlockingIOError:
            refusals += 1
        assert bystander.player.ask("ping") == {"type": "pong"}
        if refusals == 500:
            break
    assert refusals == 500
    assert resident_kb(server) - before < 4000
    bystander.play()


@both_doors
def test_a_flooder_who_never_reads_is_held_back(start_server, door):
    server = start_measurable(start_server)
    flooder = enter(server, door, receive_buffer=4096)
    check_held_back(server, flooder.socket, wire(flooder, BIG_DEAL))


def test_so_is_one_who_sends_websocket_pings(start_server):
    server = start_measurable(start_server)
    flooder = enter(server, "web", receive_buffer=4096)
    check_held_back(server, flooder.socket, frame(PING, b"x" * 125))


def test_so_is_one_who_asks_for_the_page(start_server):
    server = start_measurable(start_server)
    with open_socket(server.web_port, receive_buffer=4096) as flooder:
        check_held_back(server, flooder, GET_PAGE)


@both_doors
def test_a_flooder_who_reads_gets_every_reply(server, door):
    requests = [{"type": "new", "size": 8}, {"type": "state"}, {"type": "nonsense"}] * 2000
    replies = flood(enter(server, door), requests, Bystander(server))
    assert [reply["type"] for reply in replies] == ["state", "state", "error"] * 2000


@both_doors
def test_those_who_drip_a_byte_at_a_time_hold_up_nobody(server, door):
    bystander = Bystander(server)
    drippers = [enter(server, door) for _ in range(20)]
    for dripper in drippers:
        dripper.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    *most, last = wire(drippers[0], '{"type":"hello","name":"zo\u00eb"}')
    for byte in most:
        for dripper in drippers:
            dripper.socket.sendall(bytes([byte]))
        assert bystander.player.ask("ping") == {"type": "pong"}
    bystander.play()
    for dripper in drippers:
        dripper.socket.sendall(bytes([last]))
        assert dripper.event("hello")["player"].startswith("zo\u00eb")


def test_a_dripped_handshake_holds_up_nobody(server):
    bystander, dripper = Bystander(server), Http(server.web_port, b"")
    dripper.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for byte in handshake(server.web_port):
        dripper.socket.sendall(bytes([byte]))
        assert bystander.player.ask("ping") == {"type": "pong"}
    assert dripper.status() == 101
    dripper.socket.close()


def test_an_endless_line_is_not_kept(start_server):
    server = start_measurable(start_server)
    bystander, player = Bystander(server), server.connect()
    before = resident_kb(server)
    player.send(b"x" * 30_000_000)
    bystander.play()
    assert resident_kb(server) - before < 4000
    player.send(b"\n")
    assert player.ask("ping") == {"type": "pong"}
    assert player.event("error")["code"] == "too_long"
    assert [event for event in player.events if event["type"] == "error"] == []


def test_an_endless_websocket_message_is_cut_off(start_server):
    server = start_measurable(start_server)
    bystander, player = Bystander(server), enter(server, "web")
    before = resident_kb(server)
    player.socket.sendall(frame(TEXT, b"x", final=False))
    player.socket.sendall(frame(CONTINUATION, b"x" * 1000, final=False) * 30_000)
    assert player.close_code() == 1009
    bystander.play()
    assert resident_kb(server) - before < 4000


@pytest.mark.parametrize("piece", [b" ", b""], ids=["one byte", "empty"])
def test_tiny_fragments_cost_no_more_than_their_message(start_server, piece):
    server = start_measurable(start_server)
    bystander, players = Bystander(server), [enter(server, "web") for _ in range(3)]
    before = resident_kb(server)
    for player in players:
        player.socket.sendall(frame(TEXT, b'{"type":"ping"', final=False))
        player.socket.sendall(frame(CONTINUATION, piece, final=False) * 65_000 + frame(PING))
        assert player.next_frame() == (PONG, b"")
    assert resident_kb(server) - before < 4000
    bystander.play()
    for player in players:
        player.socket.sendall(frame(CONTINUATION, b"}"))
        assert player.event("pong")


@pytest.mark.parametrize("extra, answer", [(0, TEXT), (1, CLOSE)])
def test_the_limit_on_a_message_is_the_same_in_fragments(server, extra, answer):
    player = enter(server, "web")
    player.socket.sendall(frame(TEXT, b'{"type":"ping"}'.ljust(1024), final=False))
    player.socket.sendall(frame(CONTINUATION, b" " * 1024, final=False) * 63 + frame(PING, b"hi"))
    assert player.next_frame() == (PONG, b"hi")
    player.socket.sendall(frame(CONTINUATION, b" " * extra))
    opcode, payload = player.next_frame()
    assert opcode == answer
    assert payload.startswith(b'{"type":"pong"}' if answer == TEXT else (1009).to_bytes(2, "big"))


@both_doors
@pytest.mark.parametrize("opener, closer", [("[", "]"), ('{"a":', "}")])
def test_deep_nesting_is_refused(server, door, opener, closer):
    bystander, player = Bystander(server), enter(server, door)
    player.socket.sendall(wire(player, opener * 10_000 + "0" + closer * 10_000) * 10)
    bystander.play()
    assert [player.event("error")["code"] for _ in range(10)] == ["bad_json"] * 10
    assert player.ask("ping") == {"type": "pong"}


@both_doors
def test_resets_in_mid_write_harm_nobody(server, door):
    bystander = Bystander(server)
    for _ in range(30):
        rude = enter(server, door, receive_buffer=4096)
        rude.socket.sendall(wire(rude, BIG_DEAL) * 200)
        rude.socket.recv(1)
        reset(rude.socket)
    bystander.play()


@both_doors
def test_a_storm_of_connections_leaves_no_descriptor_behind(server, door):
    bystander = Bystander(server)
    before = descriptors(server)
    port = server.port if door == "game" else server.web_port
    opening = b"new\n" if door == "game" else handshake(port) + frame(TEXT, b"new")
    for count in range(1000):
        with open_socket(port) as visitor:
            visitor.sendall(opening[: len(opening) * (count % 3) // 2])
            if count % 2:
                reset(visitor)
        if count % 250 == 0:
            bystander.play()

    # Connections are accepted in order, and each ping takes the server through a turn of its loop.
    enter(server, door).close()
    for _ in range(5000):
        if descriptors(server) <= before:
            break
        bystander.player.ask("ping")
    # The check of the database may have had it open at the first count.
    assert descriptors(server) <= before


def test_a_full_server_says_so_and_admits_again_later(start_server):
    server = start_server("--max-connections", 2)
    first, bystander = server.connect(), Bystander(server)
    for _ in range(40):
        assert server.connect().welcome["reason"] == "full"
        refused = Http(server.web_port, handshake(server.web_port))
        assert refused.status() == 503
        refused.socket.close()
    bystander.play()
    first.socket.shutdown(socket.SHUT_WR)
    assert checked(first.rest().splitlines()[-1])["reason"] == "end_of_input"
    bystander.play()
    assert server.connect().welcome["type"] == "welcome"


def test_running_out_of_descriptors_is_said_too(start_server):
    server = start_server(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (80, 80)))
    bystander = Bystander(server)
    with contextlib.ExitStack() as silent:
        for _ in range(120):
            visitor = Http(server.web_port, b"")
            silent.enter_context(visitor.socket)
        assert visitor.status() == 503
        greetings = [server.connect().welcome for _ in range(120)]
        assert greetings[0]["type"] == "welcome"
        assert greetings[-1]["reason"] == "full"
        bystander.play()


@both_doors
def test_one_who_lets_events_pile_up_loses_the_socket_but_not_the_seat(server, door):
    host, deaf = server.connect("host"), enter(server, door, "deaf", receive_buffer=4096)
    host.ask("join", room="r")
    host.ask("setup", size=32, countdown_ms=0)
    deaf.ask("join", room="r", watch=True)
    for _ in range(100):
        if not host.ask("start")["players"][1]["connected"]:
            break
        host.ask("forfeit")
    while (message := raw_message(deaf))["type"] != "bye":
        pass
    assert message["reason"] == "too_slow"

    back = server.connect()
    assert back.ask("resume", token=deaf.welcome["token"])["player"] == "deaf"
    assert back.event("room")["room"] == "r"
