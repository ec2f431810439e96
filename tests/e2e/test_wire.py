"""Lines as they really arrive, and bad ones, over real sockets."""

import json
import socket
import subprocess

import pytest

from harness import PATIENCE, checked

LAYOUT = "1 2 3/4 0 5/7 8 6"
TILES = [1, 2, 3, 4, 0, 5, 7, 8, 6]


def pipe_through_nc(server, data):
    command = ["nc", "-N", "127.0.0.1", str(server.port)]
    return subprocess.run(command, input=data, capture_output=True, timeout=PATIENCE).stdout


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r\0", b"\r", b" \t\n\n\n"])
def test_a_script_saved_any_way_gets_every_reply_in_order(server, ending):
    lines = [
        b'\xef\xbb\xbf {"TYPE":"New","Tiles":[[1,2,3],[4,0,5],[7,8,6]],"rows":3.0,"id":1}',
        b'{"type":"move","dir":"LEFT","id":2}',
        b'{"type":"move","path":"u","id":3}',
    ]
    replies = [checked(line) for line in pipe_through_nc(server, ending.join(lines)).splitlines()]
    assert [(reply["type"], reply.get("id")) for reply in replies if reply["type"] != "saved"] == [
        ("welcome", None),
        ("state", 1),
        ("state", 2),
        ("state", 3),
        ("solved", None),
        ("bye", None),
    ]


def test_a_long_script_is_slowed_and_never_refused(server):
    moves = b'{"type":"move","dir":"down"}\n{"type":"move","dir":"up"}\n' * 20000
    deal = json.dumps({"type": "new", "layout": LAYOUT}).encode() + b"\n"
    replies = pipe_through_nc(server, deal + moves).splitlines()[1:-1]
    assert [json.loads(reply)["moves"] for reply in replies] == list(range(40001))


BAD_LINES = [
    (b'{"type":"move","tile":', "bad_json", "ends too soon"),
    (b'{"type":"ping"} {"type":"ping"}', "bad_json", "one object"),
    (b'{"type":"hello","name":"a\xff\xfe"}', "bad_json", "UTF-8"),
    (b'{"type":"hello","name":"a\0b"}', "bad_json", "NUL"),
    (b"[" * 5000, "bad_json", "deep"),
    (b'{"type":"hello","name":"a\\u001b[2J"}', "bad_request", "control"),
    (b'{"type":"hello","name":"a\\u202eb"}', "bad_request", "direction"),
    (b'{"type":"new","sead":1}', "bad_request", "sead"),
    (b'{"type":"new","size":33}', "bad_request", "2 to 32"),
    (b'{"type":"move","tile":2,"dir":"up"}', "bad_request", "conflict"),
    (b'{"type":"dance"}', "unknown_type", "dance"),
    (b'{"type":"new","layout":"1 2/2 0"}', "bad_layout", "3 is missing"),
    (b'{"type":"new","layout":"2 1/3 0"}', "unsolvable", "Swap"),
    (b'{"type":"move","path":"DRR"}', "illegal_move", "Step 3"),
    (b'{"type":"move","path":"' + b"DU" * 40000 + b'"}', "too_long", "65536"),
]


def test_bad_lines_are_explained_and_change_nothing(server):
    player = server.connect()
    player.ask("new", layout=LAYOUT)
    for line, code, words in BAD_LINES:
        player.send(line + b"\n")
        error = player.receive()
        assert (error["code"], words in error["message"]) == (code, True), error
    state = player.ask("state")
    assert (state["tiles"], state["seq"]) == (TILES, 1)


def test_a_long_line_is_refused_before_it_ends(server):
    player = server.connect()
    player.send(b"x" * 70000)
    assert player.receive()["code"] == "too_long"
    player.send(b"x" * 70000 + b"\n")
    assert player.ask("ping") == {"type": "pong"}
    assert player.events == []


def test_goodbye_arrives_despite_unread_input(server):
    for _ in range(20):
        player = server.connect()
        player.send(b'{"type":"quit"}\n' + b'{"type":"ping"}\n' * 10000)
        assert checked(player.rest())["reason"] == "quit"


@pytest.mark.parametrize("opening", [b"POST / HTTP/1.1\r\n", b"Host: example.org\r\n"])
def test_a_web_page_cannot_play_by_posting(server, opening):
    browser = server.connect()
    browser.send(opening + b'\r\n{"type":"new"}\n')
    assert checked(browser.rest())["reason"] == "http"


def test_events_follow_the_format_of_the_last_request(server):
    reader, solver = server.connect(), server.connect("ada")
    reader.send(b"ping\r\n")
    assert reader.line() == "pong\r\n"
    solver.ask("new", layout=LAYOUT)
    solver.ask("move", path="LU")
    assert reader.line().startswith("* ada solved")
    reader.ask("ping")
    solver.ask("restart")
    solver.ask("move", path="LU")
    assert reader.event("solved")["moves"] == 2


def test_a_half_closed_client_behind_a_small_window_loses_nothing(server):
    player = server.connect(receive_buffer=4096)
    player.send(b'{"type":"new","size":32}\n' * 300)
    player.socket.shutdown(socket.SHUT_WR)
    kinds = [json.loads(line)["type"] for line in player.rest().splitlines()]
    assert kinds == ["state"] * 300 + ["bye"]


def test_a_path_is_bounded_by_its_moves_too(server):
    player = server.connect()
    player.ask("new", tiles=[*range(1, 32), 0, *range(33, 64), 32], rows=2)
    assert player.ask("move", path="R25L25" * 2000 + "R")["code"] == "too_long"
    assert player.ask("move", path="R25L25" * 2000)["moves"] == 100000


def test_the_id_survives_bad_text_elsewhere(server):
    player = server.connect()
    player.send(b'{"id":7,"type":"ping","s\xc3":1}\n')
    assert player.receive()["id"] == 7
