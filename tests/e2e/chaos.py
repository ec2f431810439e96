"""Three nodes and a Redis that a seed knocks about, and players who carry on regardless."""

import contextlib
import itertools
import random
import select
import signal
import threading

from harness import Player
from puzzle import solving_path

NODES = ("one", "two", "three")
ROOMS = ("red", "green", "blue")
EASY = {"size": 3, "shuffle": 6}


class Machines:
    """Each fault is a generator, which begins it, yields, and mends it."""

    def __init__(self, redis, start_node):
        self.redis, self.start_node = redis, start_node
        self.nodes = {name: start_node(name) for name in NODES}
        self.every_run = list(self.nodes.values())

    def running(self):
        return [server for server in self.nodes.values() if server.process.returncode is None]

    def restart(self, name):
        self.nodes[name] = self.start_node(name)
        self.every_run.append(self.nodes[name])

    def kill_node(self, name):
        assert self.nodes[name].process.poll() is None, self.nodes[name].logged()
        self.nodes[name].kill()
        yield
        self.restart(name)

    def stop_node(self, name):
        self.nodes[name].stop()
        yield
        self.restart(name)

    def pause_node(self, name):
        yield from pause(self.nodes[name].process)

    def kill_redis(self):
        self.redis.kill()
        yield
        self.redis.start()

    def pause_redis(self):
        yield from pause(self.redis.process)

    def refuse_stream(self):
        self.redis.call("acl", "setuser", "default", "-xadd")
        yield
        self.redis.call("acl", "setuser", "default", "+xadd")

    def tell_redis(self, *command):
        self.redis.call(*command)
        yield


def pause(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


def node_faults(machines, rng):
    """Each fault with its length in seconds. The long ones outlast a lease."""
    kinds = [(machines.kill_node, 0.2), (machines.kill_node, 4.5), (machines.stop_node, 0.5)]
    kinds += [(machines.pause_node, 1), (machines.pause_node, 5)]
    return [(fault, [rng.choice(NODES)], seconds) for fault, seconds in kinds]


def redis_faults(machines, rng):
    return [
        (machines.kill_redis, [], 0),
        (machines.kill_redis, [], 1),
        (machines.pause_redis, [], rng.choice([0.5, 3.5])),
        (machines.refuse_stream, [], 1.5),
        (machines.tell_redis, ["client", "kill", "type", rng.choice(["pubsub", "normal"])], 0),
        (machines.tell_redis, ["flushdb"], 0),
    ]


def schedule(machines, seed, seconds):
    """(time, description, fault), twice for each fault. Those of the nodes and of Redis overlap."""
    rng, steps = random.Random(seed), []
    for deal_faults, mean_gap in ((node_faults, 1.2), (redis_faults, 2.2)):
        decks = (deal_faults(machines, rng) for _ in itertools.count())
        at = 0
        for fault, arguments, length in (f for deck in decks for f in rng.sample(deck, len(deck))):
            at += mean_gap * rng.uniform(0.5, 1.5)
            if at > seconds:
                break
            running, what = fault(*arguments), " ".join([fault.__name__, *arguments])
            steps += [(at, what, running), (at + length, "end of " + what, running)]
            at += length
    return sorted(steps, key=lambda step: step[0])


class Dropped(Exception):
    pass


class Line(Player):
    """A connection that may end at any moment, and that notes what it hears."""

    def __init__(self, port, saved):
        self.saved = saved
        try:
            super().__init__(port)
        except Dropped:
            self.close()
            raise

    def fill(self):
        with contextlib.suppress(ConnectionError):
            if super().fill():
                return True
        raise Dropped

    def receive(self):
        message = super().receive()
        if message["type"] == "saved":
            self.saved.add(message["result"])
        return message


class Wanderer(threading.Thread):
    """Plays at random. Any request may be refused, but each must be answered, and in order."""

    def __init__(self, machines, name, seed):
        super().__init__(name=name, daemon=True)
        self.machines, self.rng = machines, random.Random(f"{seed} {name}")
        self.saved = set()
        self.line = self.token = self.failure = None
        self.is_told_to_stop = False

    def run(self):
        acts = [self.solve_alone, self.race, self.play, self.join_room, self.leave, self.drop]
        try:
            while not self.is_told_to_stop:
                self.attempt(self.rng.choices(acts, weights=[2, 3, 6, 3, 1, 1])[0])
                self.attempt(self.think)
        except Exception as failure:
            self.failure = failure

    def attempt(self, act):
        """Returns what the act does, or None if the connection has ended."""
        try:
            if not self.line:
                self.connect()
            return act()
        except (Dropped, ConnectionError):
            self.hang_up()
            return None

    def connect(self):
        self.line = Line(self.rng.choice(self.machines.running()).port, self.saved)
        resumed = self.line.ask("resume", token=self.token) if self.token else {}
        assert resumed.get("player", self.name).startswith(self.name)
        hello = self.line.ask("hello", key=f"the-lasting-key-of-{self.name}", name=self.name)
        self.token = hello.get("token")

    def hang_up(self):
        if self.line:
            self.line.close()
        self.line = None

    def think(self):
        self.line.events.clear()
        select.select([self.line.socket], [], [], self.rng.uniform(0, 0.05))

    def play(self):
        state = self.line.ask("state")
        if "tiles" in state and (path := solving_path(state)):
            self.line.ask("move", path=path[: self.rng.choice([1, len(path)])])

    def solve_alone(self):
        self.line.ask("new", **EASY)
        self.play()

    def race(self):
        self.line.ask("setup", countdown_ms=0, limit_ms=1500, **EASY)
        self.line.ask("start")

    def join_room(self):
        self.line.ask("join", room=self.rng.choice(ROOMS))

    def leave(self):
        self.line.ask("leave")

    def drop(self):
        last_words = [{"type": "leave"}, {"type": "join", "room": self.rng.choice(ROOMS)}, "ping"]
        self.line.send(self.rng.choice(last_words))
        self.hang_up()
