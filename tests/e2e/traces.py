"""Records the server's lines of tests/traces, whose README gives the format.

Run as a program, it rewrites every trace.
"""

import json
import socket
import tempfile

from harness import PATIENCE, ROOT, Server, checked

TRACES = sorted((ROOT / "tests" / "traces").glob("*.trace"))
UNTIMELY = ("progress", "saved", "best", "best_time")
TIMES = ("elapsed_ms", "total_ms", "ms", "unix_ms")


def compact(value):
    return json.dumps(value, separators=(",", ":"))


def is_id(entry, name):
    """In a `state`, `race` is only a flag."""
    return isinstance(entry.get(name), str)


class Recorder:
    """Has a method for each kind of line that needs the server."""

    def __init__(self, folder):
        self.folder = folder
        self.lines = []
        self.tokens = {}
        self.player = None
        self.left_to_hear = 0
        self.start()

    def start(self):
        self.server = Server("--data-dir", self.folder)
        self.other = None

    def write(self, message):
        if message["type"] in UNTIMELY or self.left_to_hear == 0:
            return
        self.left_to_hear -= 1
        message.update({name: 0 for name in TIMES if name in message})
        for name in ("saved", "idle_ms", *(["total_ms"] if "tiles" in message else [])):
            message.pop(name, None)
        for entry in (message, *message.get("standings", ())):
            entry.update({name: f"{name}-1" for name in ("result", "race") if is_id(entry, name)})
        if "token" in message:
            name = f"token-{len(self.tokens) + 1}"
            message["token"] = self.tokens.setdefault(message["token"], name)
        self.lines.append(f"< {compact(message)}")

    def catch_up(self):
        """The pong comes after everything that earlier requests caused."""
        if self.player:
            self.player.send({"type": "ping"})
            while (message := self.player.receive())["type"] != "pong":
                self.write(message)

    def connect(self, _):
        self.player = self.server.connect()
        self.left_to_hear = float("inf")
        self.write(self.player.welcome)

    def drop(self, _):
        """Waits for the server to close its end, so that it knows of the drop."""
        if self.player:
            self.player.socket.shutdown(socket.SHUT_WR)
            self.player.rest()
        self.player = None

    def send(self, text):
        for token, name in self.tokens.items():
            text = text.replace(f'"{name}"', f'"{token}"')
        self.player.send(text)
        self.catch_up()

    def hear(self, count):
        self.left_to_hear = int(count)

    def rival(self, text):
        self.other = self.other or self.server.connect("rival")
        request = json.loads(text)
        assert self.other.ask(request.pop("type"), **request)["type"] != "error"
        self.catch_up()

    def await_event(self, kind):
        self.other.event(kind)

    def restart(self, _):
        self.server.process.terminate()
        for line in self.player.rest().splitlines():
            self.write(checked(line))
        assert self.server.process.wait(PATIENCE) == 0, self.server.logged()
        self.replace_server()

    def crash(self, _):
        self.server.kill()
        self.replace_server()

    def replace_server(self):
        self.player = None
        self.server.stop()
        self.start()

    def expect(self, _):
        state = self.player.ask("state")
        self.lines[-1] = "expect " + compact({name: state[name] for name in ("tiles", "moves")})

    def play(self, line):
        word, _, rest = line.partition(" ")
        if word != "<":
            self.lines.append(line)
        if word not in ("", "#", "<", "x", "open", "ask", "press"):
            getattr(self, {">": "send", "await": "await_event"}.get(word, word))(rest)


def record(trace):
    """Returns the trace with the lines that the server sends today."""
    with tempfile.TemporaryDirectory() as folder:
        recorder = Recorder(folder)
        try:
            for line in trace.splitlines():
                recorder.play(line)
        finally:
            recorder.server.stop()
    return "\n".join(recorder.lines) + "\n"


if __name__ == "__main__":
    for path in TRACES:
        path.write_text(record(path.read_text()))
