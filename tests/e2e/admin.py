"""An operator at the server's own machine."""

import shlex
import subprocess

import pytest

from harness import PATIENCE, SERVER, Stream
from records import solve


class Operator:
    def __init__(self, folder):
        self.folder = folder

    def command(self, *words):
        return [SERVER, "admin", "--data-dir", self.folder, *map(str, words)]

    def attempt(self, *words, **options):
        command = self.command(*words)
        return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)

    def __call__(self, *words, **options):
        """The output of a command that must work."""
        run = self.attempt(*words, **options)
        assert (run.returncode, run.stderr) == (0, "")
        return run.stdout

    def refused(self, *words, status=1):
        run = self.attempt(*words)
        assert run.returncode == status, run
        return run.stderr

    def table(self, command):
        heading, *rows = map(shlex.split, self(command).splitlines())
        return [dict(zip(map(str.lower, heading), row)) for row in rows]

    def drain(self, *words):
        """Returns the command's process once the drain has begun."""
        process = subprocess.Popen(self.command("drain", *words), stdout=subprocess.PIPE)
        Stream(process.stdout.fileno()).until("Draining.*\n")
        return process

    def stored_bytes(self):
        return b"".join(file.read_bytes() for file in self.folder.glob("records.db*"))


@pytest.fixture(name="admin")
def admin_fixture(tmp_path):
    return Operator(tmp_path / "data")


@pytest.fixture(name="start")
def start_fixture(admin, start_server):
    """Starts a server on the operator's folder."""
    return lambda *flags, **options: start_server("--data-dir", admin.folder, *flags, **options)


def keyed(server, name, **options):
    player = server.connect(**options)
    player.key = player.ask("hello", name=name)["key"]
    return player


def returning(server, key, **options):
    player = server.connect(**options)
    player.hello = player.ask("hello", key=key)
    return player


def saved(player, detour=0, **deal):
    """Solves a board, and returns the `saved` event."""
    return player.event("saved", result=solve(player, detour, **deal)["result"])


def begin_race(room, host, *others, **setup):
    """Returns the `go` event, which everyone has read."""
    for player in (host, *others):
        player.ask("join", room=room)
    host.ask("setup", size=3, countdown_ms=0, **setup)
    host.ask("start")
    return [player.event("go") for player in (host, *others)][0]


def is_turned_away(player):
    return player.welcome.get("reason") == "banned" and player.rest() == b""
