"""What visitors do during a soak. Each kind checks its answers and closes what it opens."""

import json
import socket
import struct

from harness import Player
from puzzle import solving_path
from records import solve
from websocket import TEXT, Http, WebPlayer


# Holding each message to the schema would cost more than the server's whole work.
class LinePlayer(Player):
    def receive(self):
        return json.loads(self.line())


class PagePlayer(WebPlayer):
    def receive(self):
        while (frame := self.next_frame())[0] != TEXT:
            pass
        return json.loads(frame[1])


class Crowd:
    def __init__(self, servers, random):
        self.servers = servers
        self.random = random
        self.players = []

    @property
    def server(self):
        """As behind a balancer, each connection may reach any of them."""
        return self.random.choice(self.servers)

    def word(self):
        """Names, rooms, seeds and keys never repeat, so that a table of them would grow."""
        return f"{self.random.getrandbits(80):020x}"

    def connect(self):
        on_page = self.random.random() < 0.3
        player = PagePlayer(self.server.web_port) if on_page else LinePlayer(self.server.port)
        self.players.append(player)
        return player

    def named(self):
        player = self.connect()
        player.name = player.ask("hello", name=self.word(), key=self.word())["player"]
        return player

    def disperse(self):
        """Each player quits, closes, or resets."""
        while self.players:
            player, way = self.players.pop(), self.random.randrange(3)
            if way == 0:
                player.send({"type": "quit"})
            elif way == 1:
                player.socket.setsockopt(
                    socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)
                )
            player.close()


def expect(message, kind):
    assert message["type"] == kind, message
    return message


def fill_store_cache(crowd):
    """Ordinary results would take an hour to fill its 32 MiB, and look like a leak meanwhile."""
    player = crowd.named()
    for _ in range(800):  # of over 60 KB each
        player.ask("new", tiles=[*range(1, 399), 0, 399])
        assert player.ask("move", path="R18L18" * 1666 + "L")["solved"]
        player.event("saved")
    crowd.disperse()


def glance(crowd):
    for _ in range(3):
        expect(crowd.connect().welcome, "welcome")


def blunder(crowd):
    player = crowd.connect()
    player.send("[" * 100)
    player.send({"type": crowd.word()})
    expect(player.ask("resume", token=crowd.word()), "error")
    player.socket.sendall(b"{")


def type_commands(crowd):
    player = LinePlayer(crowd.server.port)
    crowd.players.append(player)
    player.send(f"name {crowd.word()}\nhelp\nnew 5\nup\nleft\nundo\ntop 3\nquit")
    assert b"Thanks for playing" in player.rest()
    crowd.players.remove(player)
    player.close()


def drop_and_resume(crowd):
    player = crowd.named()
    tiles = player.ask("new", size=crowd.random.choice([3, 4, 10]))["tiles"]
    crowd.players.remove(player)
    player.close()
    back = crowd.connect()
    expect(back.ask("resume", token=player.welcome["token"]), "hello")
    assert back.event("state")["tiles"] == tiles


def race(crowd):
    host, rival, watcher = crowd.named(), crowd.named(), crowd.named()
    room = host.ask("join")["room"]
    # In a cluster, a new code may reach the rival before it reaches Redis. This waits for Redis.
    expect(host.ask("join", room=room), "room")
    expect(host.ask("setup", size=3, easy=True, countdown_ms=0), "room")
    expect(rival.ask("join", room=room), "room")
    expect(watcher.ask("join", room=room, watch=True), "room")
    expect(watcher.ask("say", text=crowd.word()), "ok")
    for racer in (host, rival):
        expect(racer.ask("ready"), "room")
    assert host.ask("move", path=solving_path(host.event("go")))["solved"]
    # Half of all races are abandoned, and left to the time limit.
    if crowd.random.random() < 0.5:
        expect(rival.ask("forfeit"), "room")
        assert watcher.event("results")["standings"][0]["player"] == host.name


def race_bots(crowd):
    host = crowd.named()
    expect(host.ask("join", room=crowd.word()), "room")
    expect(host.ask("setup", size=3, easy=True, countdown_ms=0, limit_ms=5000), "room")
    bot = expect(host.ask("bot", tps=1000), "room")["players"][1]["player"]
    expect(host.ask("start"), "room")
    host.event("go")
    if crowd.random.random() < 0.5:
        expect(host.ask("kick", player=bot), "room")
    # Nobody is left to see the end, unless the room is kept for one who dropped.
    expect(host.ask("leave"), "room")


def take_hints(crowd):
    player = crowd.named()
    # Not 3 by 3, since there is no help with a board that is being raced.
    expect(player.ask("new", rows=crowd.random.choice([2, 4]), cols=4, shuffle=16), "state")
    expect(player.ask("hint"), "hint")
    assert player.ask("move", path=player.ask("solve")["path"])["solved"]


def keep_records(crowd):
    player, seed = crowd.named(), crowd.word()
    # Not 3 by 3, since a solve is sealed while its board is being raced.
    result = solve(player, size=4, easy=True, seed=seed)["result"]
    player.event("saved", result=result)
    assert player.ask("top", size=4, easy=True, seed=seed)["entries"][0]["result"] == result
    assert player.ask("stats", size=4)["solves"] == 1
    assert player.ask("export")["count"] == 1
    expect(player.ask("replay", result=result), "replay")
    expect(player.ask("new", size=4, daily=True), "state")
    expect(player.ask("ghost", result=result), "room")
    expect(player.ask("leave"), "room")


def erase_self(crowd):
    player = crowd.named()
    player.event("saved", result=solve(player, size=4, easy=True)["result"])
    expect(player.ask("erase", confirm=True), "erased")


def load_page(crowd):
    for path, status in (("/", 200), ("/static/server.json", 200), ("/" + crowd.word(), 404)):
        request = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
        visit = Http(crowd.server.web_port, request.encode())
        assert visit.status() == status
        visit.socket.close()


KINDS = (
    glance,
    blunder,
    type_commands,
    drop_and_resume,
    race,
    race_bots,
    take_hints,
    keep_records,
    erase_self,
    load_page,
)
