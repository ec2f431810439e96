"""Ways to leave results behind."""

import contextlib
import sqlite3

from puzzle import solving_path


def finish(player, state, detour=0):
    """Solves in several requests, after some wasted moves. Returns the `solved` event."""
    path = solving_path(state)
    if len(path) == 1:
        path = ("DU" if path == "L" else "RL") + path
    back = {"U": "D", "D": "U", "L": "R", "R": "L"}[path[0]]
    assert player.ask("move", path=path[0] + (back + path[0]) * detour)["type"] == "state"
    player.events = [event for event in player.events if event["type"] != "solved"]
    assert player.ask("move", path=path[1:])["solved"]
    return player.event("solved", player=player.ask("hello")["player"])


def solve(player, detour=0, **deal):
    return finish(player, player.ask("new", **{"size": 3, **deal}), detour)


def listed(player, **board):
    return [entry["result"] for entry in player.ask("top", **{"size": 3, **board})["entries"]]


@contextlib.contextmanager
def database(folder):
    connection = sqlite3.connect(folder / "records.db", isolation_level=None)
    try:
        yield connection
    finally:
        connection.close()
