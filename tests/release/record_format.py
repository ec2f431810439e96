"""Writes tests/fixtures/records-2.db, and the replies that it must give in records-2.jsonl.

    SLIDEPUZZLE_BUILD=BUILD python3 tests/release/record_format.py

Run it again whenever format 2 is amended. Once that format is released, the fixture never changes.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))

from harness import ROOT, Server  # noqa: E402
from records import database, finish, solve  # noqa: E402
from test_series import finish_series  # noqa: E402

FIXTURES = ROOT / "tests" / "fixtures"
KEY = "the-key-of-the-fixture"


def play(server):
    """Stops in mid-race, in a room with a tally, a ban, a lock, a bot and a ghost.

    A program has solved a seed, and ada has seen another without playing it. Another room
    has a match under way. Ada has solved a marathon and a relay, and made a challenge, which Zoë
    has solved and the program has given up."""
    ada, bob, pest = server.connect(), server.connect("Zoë"), server.connect("pest")
    token = ada.ask("hello", key=KEY, name="ada")["token"]
    ghost = solve(ada)["result"]
    pest.ask("hello", program=True)
    solve(pest, seed="pizza")
    contest = solve(ada, seed="pizza")["result"]
    marathon = finish_series(ada, ada.ask("new", size=2, marathon=3))["result"]
    relay = finish_series(ada, ada.ask("new", size=3, relay=True))["result"]
    code = ada.ask("challenge", result=relay)["challenge"]
    finish_series(bob, bob.ask("new", challenge=code))
    pest.ask("new", challenge=code)
    pest.ask("forfeit")
    ada.ask("new", size=3, seed="seen")
    for player in (ada, bob):
        player.ask("join", room="Club")
    ada.ask("setup", keep=True, races=3, score="moves", size=3, countdown_ms=0)
    ada.ask("start")
    for player in (ada, bob):
        finish(player, player.event("go"))
    for player in (ada, bob, pest):
        player.ask("join", room="Den")
    ada.ask("kick", player="pest", ban=True)
    ada.ask("setup", keep=True, locked=True, size=3, countdown_ms=0, limit_ms=90000)
    for order in ((ada, bob), (bob, ada), (ada, bob)):
        ada.ask("start")
        for player in order:
            finish(player, player.event("go"))
    bob.ask("hello", name="Zoë B")
    bob.ask("leave")
    ada.ask("bot", tps=0.1)
    ada.ask("ghost", result=ghost)
    ada.ask("setup", countdown_ms=60000)
    ada.ask("start")
    server.players.clear()
    server.stop()
    return token, contest, marathon, code


def forget_time_left(reply):
    """A challenge will have closed by the time that the fixture is read."""
    for part in (reply, *reply.get("challenges", [])):
        part.pop("closes_ms", None)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        token, contest, marathon, code = play(Server("--data-dir", folder))
        (FIXTURES / "records-2.db").unlink(missing_ok=True)
        with database(folder) as records:
            records.execute("VACUUM INTO ?", [str(FIXTURES / "records-2.db")])
        shutil.copy(FIXTURES / "records-2.db", folder / "records.db")

        server = Server("--data-dir", folder)
        player = server.connect()
        requests = [{"type": "resume", "token": token}, {"type": "whose", "key": KEY}]
        requests += [{"type": kind} for kind in ("room", "races", "rivals")]
        requests += [{"type": "top", "size": 3, "members": True}]
        requests += [{"type": kind, "size": 3, "clock": "first_move"} for kind in ("top", "stats")]
        requests += [{"type": "top", "size": 3, "seed": "pizza", "limit": 1}]
        requests += [{"type": "replay", "result": result} for result in (contest, marathon)]
        requests += [{"type": kind, "size": 3, "relay": True} for kind in ("top", "stats")]
        requests += [{"type": "top", "challenge": code}, {"type": "challenges"}]
        requests += [{"type": "join", "room": "Club"}, {"type": "match"}, {"type": "download"}]
        with open(FIXTURES / "records-2.jsonl", "w", encoding="utf-8") as out:
            for request in requests:
                fields = {name: value for name, value in request.items() if name != "type"}
                reply = player.ask(request["type"], **fields)
                forget_time_left(reply)
                print(json.dumps([request, reply], ensure_ascii=False), file=out)
        server.stop()


if __name__ == "__main__":
    main()
