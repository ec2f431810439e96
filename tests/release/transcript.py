"""Plays a recorded conversation against a server, and compares what comes back.

A transcript has one step a line, and `#` starts a comment:

    server starts FLAGS     also `server starts with solver`, `server stops`
    database locks          another program takes the write lock, until `database unlocks`
    ada connects            also `drops`, and `half-closes`
    ada > LINE              ada sends this line
    ada,bob < MESSAGE       both receive this message, perhaps with more fields
    ada repeats LINE        ada sends this chat line until it is refused
    ada awaits LINE         ada sends this line until it is no longer refused
    ada types LINE          ada sends a text command
    ada counted COUNTS      /metrics shows that the command became these requests and errors
    boards are drawn        tells the recorder that the boards below differ from run to run

A value that cannot repeat is a marker. `<int>` stands for any value of that shape. `<token 2>` also
has a name, so it is the same value wherever it appears, and may be sent back. `Conversation.fill`
has the markers that only requests use.
"""

import collections
import datetime
import json
import re
import socket
import sqlite3

import pytest

from cluster import eventually
from harness import PATIENCE, Stream, open_socket
from puzzle import neighbours, solving_path
from websocket import fetch

# These events come when a thread or a timer likes, so each keeps its order only within its lane.
LANES = {"par": "solver", "saved": "store", "unsaved": "store", "best": "store"}
LANES["progress"] = "progress"
MAIN_LANE = "main"
MAX_DAYS_AGO = 10000
OPPOSITE = {"U": "D", "D": "U", "L": "R", "R": "L"}


def text_like(pattern):
    return lambda value: isinstance(value, str) and re.fullmatch(pattern, value, re.DOTALL)


def is_int(value):
    return type(value) is int and value >= 0


def is_int_list(value):
    return isinstance(value, list) and all(map(is_int, value))


SHAPES = {
    "int": is_int,
    "ints": is_int_list,
    # Only `tps` has this marker. It is null when all the moves arrive within one millisecond.
    "number": lambda value: value is None or type(value) in (int, float),
    "text": text_like(".+"),
    "token": text_like(r"\S+"),
    "key": text_like(r"\S{16,128}"),
    "result": text_like(r"\S{1,64}"),
    "room": text_like(r"\S{1,64}"),
    "seed": text_like(r"\S{1,64}"),
    "daily": text_like(r"\d{4}-\d\d-\d\d"),
    "path": text_like(r"([UDLR]\d*)+"),
    "tiles": lambda value: is_int_list(value) and sorted(value) == list(range(len(value))),
    **dict.fromkeys(["moves", "slides", "elapsed_ms", "total_ms", "unix_ms"], is_int),
}
NEVER_SHARED = ("token", "key", "result", "room")


def today():
    return datetime.datetime.now(datetime.timezone.utc).date()


def steps(text):
    """The (line number, who, verb, rest) of each step."""
    for number, line in enumerate(text.splitlines(), 1):
        if line and not line.startswith("#"):
            yield (number, *(line.split(" ", 2) + [""])[:3])


def load_redis(redis, path):
    """Runs a file of commands, which is quoted as for `redis-cli`."""
    for line in path.read_text().splitlines():
        redis.call("--quoted-input", *re.findall(r'"(?:\\.|[^"\\])*"|\S+', line))


def fits_marker(marker, value, names):
    if least := re.fullmatch(r"<at least (\d+)>", marker):
        return is_int(value) and value >= int(least[1])
    shape, _, name = marker[1:-1].partition(" ")
    if not SHAPES[shape](value):
        return False
    if name and marker not in names and shape in NEVER_SHARED and value in names.values():
        return False
    return not name or names.setdefault(marker, value) == value


def differences(recorded, value, names, place="message"):
    """Says what was lost or changed. Fields that were gained are no difference."""
    if isinstance(recorded, dict) and isinstance(value, dict):
        for field in recorded:
            if field in value:
                yield from differences(recorded[field], value[field], names, f"{place}.{field}")
            else:
                yield f"{place}.{field} is missing"
    elif isinstance(recorded, list) and isinstance(value, list) and len(recorded) == len(value):
        for index, pair in enumerate(zip(recorded, value)):
            yield from differences(*pair, names, f"{place}[{index}]")
    elif isinstance(recorded, str) and re.fullmatch("<.+>", recorded):
        if not fits_marker(recorded, value, names):
            yield f"{place} is {value!r}, not {recorded} {names.get(recorded, '')}"
    elif type(recorded) is not type(value) or recorded != value:
        yield f"{place} is {value!r}, not {recorded!r}"


class Connection(Stream):
    """Reads as a program written for the release would: it passes over unknown events."""

    def __init__(self, port, known_types):
        self.socket = open_socket(port)
        super().__init__(self.socket.fileno())
        self.known_types = known_types
        self.lanes = collections.defaultdict(collections.deque)
        self.has_typed = False

    def send(self, line):
        self.socket.sendall(line.encode() + b"\n")

    def read(self):
        """Files the next line in its lane."""
        line = self.line()
        # An event comes as text or as JSON by the moment that it is sent, so those who have typed
        # keep only the replies to numbered requests. Another player sees what the commands did.
        if self.has_typed and not re.match(r'\{.*"id":', line):
            return
        message = json.loads(line)
        if message["type"] in self.known_types:
            self.lanes[LANES.get(message["type"], MAIN_LANE)].append(message)

    def next(self, lane=MAIN_LANE):
        while not self.lanes[lane]:
            self.read()
        return self.lanes[lane].popleft()

    def is_open(self):
        return self.socket.fileno() >= 0

    def close(self):
        self.socket.close()


class Conversation:
    def __init__(self, start_server, folder, known_types):
        self.start_server = start_server
        self.folder = folder
        self.known_types = known_types
        self.players = {}
        self.names = {"<escape>": "\x1b", "<enter>": "\n"}

    def fill(self, line):
        def value_of(marker):
            if times := re.fullmatch(r"<(\d+) times (\w+)>", marker[0]):
                return times[2] * int(times[1])
            if date := re.fullmatch(r"<days since (.+)>", marker[0]):
                days = (today() - datetime.date.fromisoformat(date[1])).days
                if days > MAX_DAYS_AGO:
                    pytest.skip("every step before this one passed; `top` cannot reach so far back")
                return str(days)
            if board := re.fullmatch(r"<(solution|wasted moves) for (tiles \d+)>", marker[0]):
                tiles = self.names[f"<{board[2]}>"]
                side = round(len(tiles) ** 0.5)
                if board[1] == "solution":
                    return solving_path({"tiles": tiles, "cols": side})
                letter = next(way for way, _, moved in neighbours(tiles, side) if moved[-1])
                return letter + OPPOSITE[letter]
            return self.names[marker[0]]

        return re.sub("<[^<>]+>", value_of, line)

    def act(self, who, verb, rest):
        player = self.players.get(who)
        if (who, verb) == ("server", "starts"):
            flags = self.fill(rest).removeprefix("with solver").split()
            has_solver = rest.startswith("with solver")
            self.server = self.start_server("--data-dir", self.folder, *flags, solver=has_solver)
        elif (who, verb) == ("server", "stops"):
            self.server.process.terminate()
            assert self.server.process.wait(PATIENCE) == 0, self.server.logged()
        elif (who, verb) == ("database", "locks"):
            self.lock = sqlite3.connect(self.folder / "records.db", isolation_level=None)
            self.lock.execute("BEGIN IMMEDIATE")
        elif (who, verb) == ("database", "unlocks"):
            self.lock.close()
        elif verb == "connects":
            self.players[who] = Connection(self.server.port, self.known_types)
            self.server.players.append(self.players[who])
        elif verb == "drops":
            self.players.pop(who).close()
        elif verb == "half-closes":
            player.socket.shutdown(socket.SHUT_WR)
        elif verb == ">":
            player.send(self.fill(rest))
        elif verb == "repeats":
            self.repeat(player, rest)
        elif verb == "awaits":
            eventually(lambda: player.send(rest) or player.next()["type"] != "error")
        elif verb == "types":
            self.type(player, self.fill(rest))
        else:
            assert (who, verb, rest) == ("boards", "are", "drawn")

    def repeat(self, player, line):
        for _ in range(1000):
            player.send(line)
            if (reply := player.next())["type"] == "error":
                return player.lanes[MAIN_LANE].appendleft(reply)
            assert player.next()["type"] == "said"
        raise AssertionError("it was never refused")

    def counts(self):
        pattern = r'^slidepuzzle_(?:requests|errors)_total\{\w+="(\w+)"\} (\d+)$'
        found = re.findall(pattern, fetch(self.server, "/metrics")[1], re.MULTILINE)
        return collections.Counter({name: int(count) for name, count in found})

    def type(self, player, line):
        """The wording of the answer may change, so a ping marks its end."""
        player.has_typed = True
        before = self.counts()
        player.send(line + '\n{"type":"ping","id":"typed"}')
        end = rb'\{[^\n]*"typed"[^\n]*\n'
        while not (pong := re.search(end, player.unread)) and player.fill():
            pass
        answer = player.until(end.decode()) if pong else player.rest().decode()
        assert re.search(r"^[^{\s]|^ +\S", answer, re.MULTILINE), "there was no answer in text"
        self.counted = dict(self.counts() - before - collections.Counter(ping=bool(pong)))

    def expect(self, player, recorded):
        lane = LANES.get(recorded["type"], MAIN_LANE)
        message = player.next(lane)
        # How many `progress` events lead up to the recorded one is a matter of timing.
        while lane == "progress" and (wrong := [*differences(recorded, message, {**self.names})]):
            try:
                message = player.next(lane)
            except AssertionError:
                raise AssertionError("; ".join(wrong)) from None
        wrong = list(differences(recorded, message, self.names))
        assert not wrong, f"{'; '.join(wrong)}\nin {json.dumps(message)}"
        if message["type"] == "bye":
            assert player.rest() == b"", "more came after bye"
            player.close()

    def expect_no_more(self):
        for who, player in self.players.items():
            if player.is_open() and not player.has_typed:
                player.send('{"type":"ping"}')
                self.expect(player, {"type": "pong"})
            player.lanes.pop("progress", None)
            assert not any(player.lanes.values()), f"{who} also got {dict(player.lanes)}"

    def replay(self, path):
        for number, who, verb, rest in steps(path.read_text(encoding="utf-8")):
            try:
                if verb == "<":
                    for hearer in who.split(","):
                        self.expect(self.players[hearer], json.loads(rest))
                elif verb == "counted":
                    assert self.counted == json.loads(rest), f"{self.counted}, not {rest}"
                else:
                    self.act(who, verb, rest)
            except AssertionError as failure:
                raise AssertionError(f"{path}:{number}: {failure}") from None
        self.expect_no_more()
