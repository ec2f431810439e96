"""The example that shows how to write a client."""

import subprocess
import sys

import pytest

from harness import PATIENCE, ROOT


@pytest.fixture
def bot(server):
    """Joins a room whose host is waiting. Isolated, so that it has the standard library alone."""
    host = server.connect("host")
    host.ask("join", room="friday")
    command = [sys.executable, "-I", "-S", ROOT / "examples" / "bot.py"]
    with subprocess.Popen([*command, "127.0.0.1", str(server.port), "friday"]) as process:
        process.host = host
        yield process
        process.kill()


def race(host, **setup):
    """Returns the bot's standing. The race starts only if the bot gets ready by itself."""
    host.ask("setup", countdown_ms=0, **setup)
    host.ask("ready")
    host.event("go")
    host.ask("forfeit")
    standings = host.event("results")["standings"]
    return next(entry for entry in standings if entry["player"] == "example-bot")


def test_it_wins_and_races_again_and_ends_with_the_server(server, bot):
    assert race(bot.host, size=3, shuffle=14)["place"] == 1
    assert race(bot.host, size=4)["status"] == "forfeit"
    assert race(bot.host, rows=2, cols=4, shuffle=0)["wins"] == 2
    board = {"rows": 2, "cols": 4, "by": "moves"}
    assert [entry["player"] for entry in bot.host.ask("top", **board)["entries"]] == ["example-bot"]
    assert bot.host.ask("top", **board, people=True)["entries"] == []
    server.stop()
    assert bot.wait(PATIENCE) == 0
