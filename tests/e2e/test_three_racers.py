"""nc, telnet and slidepuzzle race twice in one room, over a network that fails."""

import re

from harness import CLIENT
from proxy import TO_CLIENT, TO_SERVER
from puzzle import solving_path
from terminal import terminal_fixture  # noqa: F401

STANDING = r"(1st|2nd|3rd) +(\w+) (?:host)? +([\d.]+) s +(\d+) moves? +(\d+) wins?"


def steer(terminal, path):
    terminal.type(path.translate(str.maketrans("UDLR", "wsad")))


def start(ada, bob, cyd):
    ada.ask("ready")
    bob.type("ready")
    cyd.wait_for("Waiting for you(?s:.*)Space (ready|rematch)")
    cyd.press("Space")
    go = ada.event("go")
    bob.until("GO!")
    cyd.wait_for(r"(?s) 0 moves.*f forfeit")
    return solving_path(go)


def agreed_standings(ada, bob, cyd):
    standings = ada.event("results")["standings"]
    expected = [
        (place, one["player"], f"{one['elapsed_ms'] / 1000:.3f}")
        + (str(one["moves"]), str(one["wins"]))
        for place, one in zip(["1st", "2nd", "3rd"], standings)
    ]
    assert re.findall(STANDING, bob.until("for a rematch")) == expected
    cyd.wait_until(lambda screen: re.findall(STANDING, screen) == expected)
    return [(one["player"], one["moves"], one["wins"]) for one in standings]


def test_three_programs_race_twice_and_agree(server, proxy, netcat, telnet, terminal):
    ada, bob, cyd = netcat(server.port), telnet(server.port), terminal
    ada.ask("hello", name="ada")
    ada.ask("join", room="friday")
    ada.ask("setup", size=3, seed="pizza", countdown_ms=100)
    bob.type("name bob")
    bob.type("join friday")
    bob.until("Room friday")
    cyd.run(CLIENT, "127.0.0.1", proxy.port, "--room", "friday", "--name", "cyd")
    cyd.wait_for("0 of 3 are ready")

    # Two moves arrive but their replies are lost, two never arrive, and two are made offline.
    path = start(ada, bob, cyd)
    proxy.swallow(TO_CLIENT)
    steer(cyd, path[:2])
    proxy.wait_until(lambda: proxy.swallowed[TO_CLIENT].count(b'"state"') == 2)
    proxy.swallow(TO_CLIENT, TO_SERVER)
    steer(cyd, path[2:4])
    proxy.wait_until(lambda: proxy.swallowed[TO_SERVER].count(b'"move"') == 2)
    proxy.cut(refuse=True)
    bob.until("cyd lost the connection")
    steer(cyd, path[4:6])
    cyd.wait_for(r"(?s) 6 moves.*Offline")
    ada.ask("move", path=path)
    proxy.wait_until(lambda: proxy.refused > 0)
    proxy.admit()
    bob.until("cyd is back")
    steer(cyd, path[6:])
    bob.until("cyd finished 2nd")
    bob.type(path)
    n = len(path)
    assert agreed_standings(ada, bob, cyd) == [("ada", n, 1), ("cyd", n, 0), ("bob", n, 0)]

    proxy.latency = 0.05
    path = start(ada, bob, cyd)
    steer(cyd, path)
    bob.until("cyd finished 1st")
    bob.type(path)
    ada.event("solved", player="bob", place=2)
    ada.ask("move", path=path)
    n = len(path)
    assert agreed_standings(ada, bob, cyd) == [("cyd", n, 1), ("bob", n, 0), ("ada", n, 1)]
