"""Play that leaves something of every kind in the records, and the steps that read it back."""

import json
import time

from puzzle import solving_path

# The server that writes the records believes that it is this day. The day's puzzle is then over
# whenever the tests run.
DAY = "2024-06-01"
PAUSE_SECONDS = 0.15


def move(player, path):
    """The pause puts real times in the record."""
    time.sleep(PAUSE_SECONDS)
    return player.ask("move", path=path)


def begin(player, **deal):
    """Deals, and makes one move. Returns the moves that are left."""
    path = solving_path(player.ask("new", **deal))
    move(player, path[0])
    return path[1:]


class History:
    def __init__(self, server, key):
        self.key = key
        self.ada, self.zoe = server.connect(), server.connect("Zoë")
        self.ada.ask("hello", name="ada", key=key)
        self.results = []
        for _ in range(4):
            self.solve(self.ada, size=3)
        # The next deal gives up each of these two.
        begin(self.ada, size=3)
        begin(self.ada, size=2, seed="given up")
        self.given_up = solving_path(self.ada.ask("restart"))
        self.solve(self.ada, size=3, seed="pizza")
        self.solve(self.ada, size=3, daily=True)
        self.solve(self.ada, layout="1 2 3/4 0 5/7 8 6")
        # Its tiles do not fit in a byte.
        self.solve(self.zoe, rows=17, cols=16, seed="wide", shuffle=3)
        self.solve(self.zoe, size=3, seed="pizza")
        self.solve(self.zoe, size=3)

    def solve(self, player, **deal):
        move(player, begin(player, **deal))
        self.results.append(player.event("saved")["result"])

    def leave_boards_in_progress(self):
        """Returns the steps that take them up again. Each clock has run for at least a pause."""
        steps = []
        for who, player, deal in [
            ("ada", self.ada, {"size": 3, "seed": "in progress"}),
            ("zoe", self.zoe, {"size": 3, "daily": True}),
        ]:
            path = begin(player, **deal)
            move(player, path[0])
            steps += [
                f"{who} connects",
                request(who, "resume", token=player.welcome["token"]),
                request(who, "move", path=path[1:]),
            ]
        return steps

    def stored(self):
        return [*self.results, self.ada.welcome["token"], self.zoe.welcome["token"]]

    def reading_steps(self):
        return [
            request("ada", "hello", key=self.key),
            request("ada", "top", size=3),
            request("ada", "top", size=3, by="moves"),
            request("ada", "top", size=3, seed="pizza"),
            request("ada", "stats", size=3),
            *(request("ada", "replay", result=result) for result in self.results[-3:]),
            request("ada", "export"),
            "# The attempt that was given up makes this one a repeat.",
            request("ada", "new", size=2, seed="given up"),
            request("ada", "move", path=self.given_up),
            "# The day's seed comes from the secret that was stored.",
            f'ada > {{"type":"top","size":3,"daily":true,"days_ago":<days since {DAY}>}}',
        ]


def request(who, kind, verb=">", **fields):
    return f"{who} {verb} " + json.dumps({"type": kind, **fields}, separators=(",", ":"))
