"""Players' own clocks, over real sockets and a slow link."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from harness import Player
from proxy import Proxy
from puzzle import solving_tiles

GAP_MS = 30


def play_at_own_pace(player, look_ms):
    """Moves as a person would, without waiting for replies. Returns the time by their own clock."""
    board = player.event("go")
    shown = time.monotonic()
    own_ms = 0
    for tile in solving_tiles(board):
        gap_ms = GAP_MS if own_ms else look_ms
        own_ms += gap_ms
        # This is the player's pace. Nothing is being waited for.
        time.sleep(max(0, shown + own_ms / 1000 - time.monotonic()))
        player.send({"type": "move", "tile": tile, "gaps_ms": [gap_ms], "brief": True})
    return own_ms


def race_over_links(server, links):
    """Each link is a name, its round trip in ms, and how long its player looks at the board."""
    proxies, players = [], []
    for name, round_trip_ms, _ in links:
        proxies.append(proxy := Proxy(server.port))
        proxy.latency, proxy.jitter = round_trip_ms / 2000, 0.02
        players.append(player := Player(proxy.port))
        player.send({"type": "hello", "name": name})
        player.send({"type": "ping", "lag_ms": round_trip_ms})
        player.ask("join", room="links")
    players[0].send({"type": "setup", "size": 3, "shuffle": 8, "countdown_ms": 0})
    players[0].send({"type": "start"})
    with ThreadPoolExecutor(len(links)) as pool:
        own_ms = list(pool.map(play_at_own_pace, players, [look for *_, look in links]))
    standings = players[0].event("results")["standings"]
    for player, proxy in zip(players, proxies):
        player.ask("quit")
        player.close()
        proxy.close()
    return own_ms, standings


def test_the_quicker_player_wins_on_the_slower_link(start_server):
    # The allowance is wide, so that a busy machine cannot change the result.
    server = start_server("--max-lag-ms", 20000)
    (near_ms, far_ms), standings = race_over_links(server, [("near", 20, 150), ("far", 300, 100)])
    assert [(row["name"], row["elapsed_ms"]) for row in standings] == [
        ("far", far_ms),
        ("near", near_ms),
    ]
    assert standings[0]["lag_ms"] >= 299


def test_with_no_allowance_moves_are_timed_by_their_arrival(start_server):
    server = start_server("--max-lag-ms", 0)
    with closing(Proxy(server.port)) as proxy, closing(Player(proxy.port)) as player:
        proxy.latency = 0.05
        assert player.welcome["max_lag_ms"] == 0
        player.ask("new", layout="1 2 3/4 5 6/0 7 8")
        assert player.ask("move", tile=7, gaps_ms=[1, 1])["code"] == "bad_request"
        player.ask("move", path="LL", gaps_ms=[1, 1])
        solved = player.event("solved")
        assert solved["total_ms"] >= 199
        assert (solved["lag_ms"], solved["reason"]) == (0, "layout")
