"""One client that takes all it can within the limits, and a bystander at another address.

The tests and the benchmark share these. Each case returns once the pressure is on.
"""

import json
import selectors
import socket
import threading

from harness import PATIENCE, Player
from records import listed, solve

GREEDY_ADDRESS = "127.0.0.2"
BYSTANDER_ADDRESS = "127.0.0.3"
DEEP_SHUFFLE = {"type": "new", "size": 32, "shuffle": 100_000}


def lines(*requests):
    return b"".join(json.dumps(request).encode() + b"\n" for request in requests)


def long_game(side, moves, solves=True):
    """The requests that pad a board, which is one move from solved, to about so many moves."""
    cells, run = side * side, side - 2
    requests = [{"type": "new", "tiles": [*range(1, cells - 1), 0, cells - 1]}]
    for part in range(0, moves, 90_000):
        trips = min(90_000, moves - part) // (2 * run)
        requests.append({"type": "move", "path": f"R{run}L{run}" * trips, "brief": True})
    return requests + [{"type": "move", "path": "L", "brief": True}] * solves


def race(**setup):
    return [{"type": "setup", "countdown_ms": 0, **setup}, {"type": "start"}]


class Greedy:
    def __init__(self, port):
        self.port = port
        self.sockets = []
        self.pressing = selectors.DefaultSelector()
        self.heard_bytes = 0
        self.is_done = False
        self.thread = threading.Thread(target=self.press)

    def connect(self, *requests):
        """Returns the socket, and all that the server said to the requests."""
        opened = socket.create_connection(("127.0.0.1", self.port), PATIENCE, (GREEDY_ADDRESS, 0))
        self.sockets.append(opened)
        opened.sendall(lines(*requests, {"type": "ping"}))
        heard = bytearray()
        while b'"pong"' not in heard[-(1 << 17):]:
            chunk = opened.recv(1 << 16)
            assert chunk, heard[-500:]
            heard += chunk
        return opened, bytes(heard)

    def visit(self, *requests):
        _, heard = self.connect(*requests)
        self.sockets.pop().close()
        return heard

    def keep_asking(self, count, first, *again):
        """So many connections each send `first`, and then the rest over and over."""
        for _ in range(count):
            opened, _ = self.connect(*first)
            opened.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 14)
            opened.setblocking(False)
            events = selectors.EVENT_READ | selectors.EVENT_WRITE
            self.pressing.register(opened, events, bytearray())
        self.again = lines(*again) * (1 + 4096 // len(lines(*again)))
        self.thread.start()

    def press(self):
        while not self.is_done:
            for key, events in self.pressing.select(0.1):
                if events & selectors.EVENT_READ:
                    self.heard_bytes += len(key.fileobj.recv(1 << 20))
                if events & selectors.EVENT_WRITE:
                    key.data.extend(b"" if key.data else self.again)
                    del key.data[: key.fileobj.send(key.data)]

    def stop(self):
        self.is_done = True
        if self.thread.ident:
            self.thread.join()
        self.pressing.close()
        for opened in self.sockets:
            opened.close()


def field_of(heard, name):
    return next(message[name] for message in map(json.loads, heard.splitlines()) if name in message)


def dropped_races(greedy):
    for _ in range(10_001):
        greedy.visit({"type": "join"}, *race(size=3, limit_ms=86_400_000))


def exports(greedy):
    hello = {"type": "hello", "key": "the-greedy-players-key", "lobby": False}
    greedy.visit(hello, *long_game(4, 200) * 200)
    dropped_races(greedy)
    greedy.keep_asking(250, [hello], {"type": "export"})


def long_solve(greedy):
    return field_of(greedy.visit(*long_game(32, 260_000), {"type": "stats"}), "result")


def long_ghosts(greedy):
    ghost = {"type": "ghost", "result": long_solve(greedy)}
    greedy.keep_asking(250, [], ghost, *race(), {"type": "leave"})


def long_replays(greedy):
    greedy.keep_asking(250, [], {"type": "replay", "result": long_solve(greedy)})


def deep_shuffles(greedy):
    greedy.keep_asking(250, [], DEEP_SHUFFLE)


def padded_solves(greedy):
    greedy.keep_asking(20, [], *long_game(32, 260_000))


def quick_solves(greedy):
    greedy.keep_asking(250, [{"type": "hello", "lobby": False}], *long_game(2, 0))


def large_kept_rooms(greedy):
    """One connection makes each room's 200 members, by showing one key after another."""
    keys = [{"type": "hello", "key": f"a-members-key-{n:06}"} for n in range(199)]
    keep = [{"type": "join"}, {"type": "setup", "keep": True}, *keys]
    greedy.keep_asking(100, keep, {"type": "setup", "size": 3}, {"type": "setup", "size": 4})


def idle_bots(greedy):
    for _ in range(100):
        greedy.connect({"type": "join"}, *[{"type": "bot"}] * 10)


def racing_champions(greedy):
    champions = [{"type": "bot", "level": "champion"}] * 10
    for _ in range(99):
        greedy.connect({"type": "join"}, *champions, *race(size=32))


def solutions(greedy):
    greedy.keep_asking(20, [], {"type": "new", "size": 5}, {"type": "solve"})


def hints(greedy):
    greedy.keep_asking(70, [], {"type": "new", "size": 12}, {"type": "hint"})


def dropped_long_games(greedy):
    for _ in range(260):
        greedy.visit(*long_game(32, 260_000, solves=False))


CASES = [
    dropped_races,
    exports,
    long_ghosts,
    long_replays,
    deep_shuffles,
    padded_solves,
    quick_solves,
    large_kept_rooms,
    idle_bots,
    racing_champions,
    solutions,
    hints,
    dropped_long_games,
]


class Bystander:
    """Drops a game before the trouble starts. Each of the other methods fails if it is denied."""

    def __init__(self, port):
        dropped = Player(port, source=BYSTANDER_ADDRESS)
        self.token = dropped.welcome["token"]
        self.tiles = dropped.ask("new")["tiles"]
        dropped.close()
        self.player = Player(port, source=BYSTANDER_ADDRESS)

    def resume(self):
        assert self.player.ask("resume", token=self.token)["type"] == "hello"
        assert self.player.event("state")["tiles"] == self.tiles

    def save_and_rank(self):
        result = solve(self.player, size=2, detour=1)["result"]
        assert "reason" not in self.player.event("saved", result=result)
        assert listed(self.player, size=2) == [result]

    def keep_a_long_game(self):
        for request in long_game(14, 5000):
            self.player.ask(request.pop("type"), **request)
        solved = self.player.event("solved", rows=14)
        assert self.player.ask("replay", result=solved["result"])["moves"] == solved["moves"]

    def get_help(self):
        # Not 3 by 3, since one such board in twenty is among 10,000 races, and so gets no help.
        self.player.ask("new", layout="1 2 3 4/5 0 6 7")
        assert self.player.ask("hint").get("tile") == 6
        assert self.player.ask("solve").get("path") == "L2"

    def race_a_bot(self):
        self.player.ask("join")
        assert self.player.ask("bot", tps=20)["type"] == "room"
        self.player.ask("setup", size=3, easy=True, countdown_ms=0)
        self.player.ask("start")
        assert self.player.event("solved", bot=True)["place"] == 1

    def play_on(self):
        self.resume()
        self.save_and_rank()
        self.keep_a_long_game()
        self.get_help()
        self.race_a_bot()
        self.player.close()
