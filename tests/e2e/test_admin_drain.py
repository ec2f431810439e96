"""Stopping a server without losing a race."""

import signal

from admin import admin_fixture, start_fixture  # noqa: F401
from admin import begin_race, keyed, returning, saved
from harness import PATIENCE
from records import finish
from websocket import fetch


def test_no_race_starts_and_the_one_under_way_finishes(admin, start):
    server = start()
    ada, bob, cy, di = (keyed(server, name) for name in ("ada", "bob", "cy", "di"))
    result = saved(cy)["result"]
    go = begin_race("racing", ada, bob)
    cy.ask("join", room="counting")
    cy.ask("setup", countdown_ms=60000)
    cy.ask("start")
    cy.event("countdown")
    finish(bob, go)
    bob.ask("ready")

    drain = admin.drain()
    assert di.event("announcement")["draining"]
    assert server.connect().event("announcement")["draining"]
    assert fetch(server, "/healthz") == (503, "draining\n")
    assert cy.ask("room")["phase"] == "waiting"
    refusals = [cy.ask(kind) for kind in ("ready", "start", "bot")]
    for refusal in (*refusals, di.ask("ghost", result=result)):
        assert "about to stop" in refusal["message"]
    saved(di)

    assert drain.poll() is None
    ada.event("saved", result=finish(ada, go)["result"])
    assert [racer["place"] for racer in ada.event("results")["standings"]] == [1, 2]
    assert ada.event("bye")["reason"] == "shutdown"
    assert "countdown" not in {event["type"] for event in ada.events[-3:]}
    assert drain.wait(PATIENCE) == 0
    assert "another server" not in start().logged()


def test_racers_who_were_ready_do_not_start_when_the_last_other_leaves(admin, start):
    server = start()
    begin_race("long", server.connect())
    ada, bob, slow = server.connect(), server.connect(), server.connect()
    for player in (ada, bob, slow):
        player.ask("join", room="den")
    ada.ask("ready")
    bob.ask("ready")
    admin.drain()
    slow.ask("leave")
    assert ada.ask("room")["phase"] == "waiting"


def test_the_drain_outlives_its_command_and_a_limit_ends_a_long_race(admin, start):
    server = start()
    ada = keyed(server, "ada")
    token = ada.ask("hello")["token"]
    go = begin_race("marathon", ada, limit_ms=24 * 3600 * 1000)
    drain = admin.drain()
    drain.send_signal(signal.SIGINT)
    drain.wait(PATIENCE)
    assert fetch(server, "/healthz")[0] == 503
    assert "has stopped" in admin("drain", 0)
    assert server.process.wait(PATIENCE) == 0

    server = start()
    [race] = returning(server, ada.key).ask("races")["races"]
    assert race["standings"][0]["status"] == "timeout"
    back = server.connect()
    back.ask("resume", token=token)
    assert back.event("state")["tiles"] == go["tiles"]


def test_a_bot_alone_does_not_hold_the_drain(admin, start):
    server = start()
    ada = server.connect()
    ada.ask("join", room="den")
    ada.ask("bot", tps=0.1)
    finish(ada, begin_race("den", ada))
    admin("drain")
    assert server.process.wait(PATIENCE) == 0
