"""Upgrading a cluster one node at a time, with no race lost and nobody stranded."""

import pytest

from admin import Operator, begin_race, keyed, returning
from cluster import eventually, join, node_fixture, redis_fixture  # noqa: F401
from harness import CLIENT, PATIENCE
from puzzle import solving_path
from records import finish
from terminal import terminal_fixture  # noqa: F401


@pytest.fixture
def nodes(node, tmp_path):
    """Both have reached Redis, and each has its operator."""
    servers = node("one"), node("two")
    for name, server in zip(("one", "two"), servers):
        join(server.connect(), name)
        server.admin = Operator(tmp_path / name)
    return servers


def seats_of(room):
    return {seat.get("name", seat["player"]): seat for seat in room["players"]}


def test_a_drain_waits_for_a_relayed_race_but_not_for_the_rematch(nodes):
    one, two = nodes
    ada, bob = keyed(one, "ada"), keyed(two, "bob")
    go = begin_race("r", ada, bob)
    bob.ask("ping")
    drain = two.admin.drain()
    assert bob.event("announcement")["relayed"]
    bob.event("saved", result=finish(bob, go)["result"])
    bob.ask("ready")
    # A drain that had nothing to wait for would have stopped the node by the end of this race.
    cy = one.connect()
    begin_race("timer", cy, limit_ms=1000)
    cy.event("results")
    assert drain.poll() is None

    finish(ada, go)
    ada.ask("ready")
    assert [racer["place"] for racer in bob.event("results")["standings"]] == [1, 2]
    assert bob.event("bye")["reason"] == "shutdown"
    assert drain.wait(PATIENCE) == 0


def test_a_relayed_race_holds_a_drain_only_until_its_limit(nodes):
    one, two = nodes
    ada, bob = one.connect(), two.connect()
    begin_race("r", ada, bob)
    bob.ask("ping")
    assert "1 player in other nodes' races" in two.admin("drain", 0)


def test_players_follow_their_room_with_seat_tally_and_board(nodes):
    one, two = nodes
    ada, bob, cy = keyed(one, "ada"), keyed(two, "bob"), keyed(two, "cy")
    go = begin_race("night watch", ada, bob)
    finish(bob, go)
    finish(ada, go)
    cy.send('join "night watch" watch')
    cy.until("night watch")
    board = bob.ask("new", size=4)
    one.admin("drain")

    assert bob.event("room", room=None)["rejoining"]
    room = bob.event("room", reclaimed=True)
    assert seats_of(room)["bob"]["wins"] == 1
    assert bob.ask("state")["tiles"] == board["tiles"]
    cy.until('If that fails: join "night watch" watch\n')
    cy.until("night watch")
    seat = seats_of(bob.ask("room"))["cy"]
    assert seat["connected"] and seat["watch"]


@pytest.mark.parametrize("opener", ["themselves", "their node", "a third node"])
def test_players_keep_their_handles_and_a_guest_their_seat(nodes, node, opener):
    one, two = nodes
    other = node("three") if opener == "a third node" else two
    join(other.connect(), "up")
    ada, bob, guest = keyed(one, "ada"), keyed(two, "bob"), two.connect()
    go = begin_race("r", ada, bob, guest)
    for player in (guest, bob, ada):
        finish(player, go)
    before = {seat["player"]: seat["wins"] for seat in ada.ask("room")["players"]}
    again = returning(other, ada.key)
    one.admin("drain")
    if opener != "themselves":
        eventually(lambda: again.ask("join", room="r")["type"] == "room")

    assert bob.event("room", reclaimed=True)["player"] == "bob"
    assert guest.event("room", reclaimed=True)["player"] == guest.welcome["player"]
    room = join(again, "r")
    assert {seat["player"]: seat["wins"] for seat in room["players"]} == before
    assert all(seat["connected"] for seat in room["players"])


def test_word_of_a_drain_follows_a_player_who_comes_and_goes(nodes):
    one, two = nodes
    begin_race("r", one.connect())
    one.admin.drain()
    bob = two.connect()
    bob.ask("join", room="r")
    bob.event("announcement", draining=True)
    bob.ask("leave")
    bob.event("announcement", drain_over=True)

    cy = one.connect()
    cy.event("announcement", draining=True)
    cy.ask("join", room="two")
    cy.event("announcement", relayed=True)
    cy.ask("leave")
    cy.event("announcement", draining=True)


def test_the_page_and_the_terminal_follow_their_room(nodes, page, terminal):
    one, two = nodes
    ada = keyed(one, "ada")
    ada.ask("join", room="pg")
    page.open(two.web_port, "/r/pg").give_name("bob")
    terminal.run(CLIENT, f"127.0.0.1:{two.port}", "--room", "pg", "--name", "cy")
    terminal.wait_for("bob")
    go = begin_race("pg", ada)
    page.wait_text("#closing", "Go!")
    page.play(solving_path(go))
    page.wait_text("#verdict", "You win!")
    drain = one.admin.drain()
    page.wait_text("#side .announcement", "no new race")
    terminal.wait_for("no new race")
    one.admin("drain", 0)
    drain.wait(PATIENCE)

    terminal.wait_for("your seat back")
    terminal.press("Escape")
    terminal.wait_until(lambda screen: "no new race" not in screen and "1 win" in screen)
    page.wait_text("#log", "You are back in the room")
    assert page.address() == "/r/pg" and "no new race" not in page.text("#side .announcement")
    assert "no new race" not in page.text("#closing") and "moving" not in page.text("#loss")


def test_the_page_keeps_its_results_when_the_room_moves(nodes, page):
    one, two = nodes
    ada = keyed(one, "ada")
    ada.ask("join", room="pg")
    page.open(two.web_port, "/r/pg").give_name("bob")
    go = begin_race("pg", ada)
    page.wait_text("#closing", "Go!")
    page.play(solving_path(go))
    page.wait_text("#verdict", "You win!")
    finish(ada, go)
    page.wait_text("#results-title", "You win!")
    one.admin("drain")

    page.wait_text("#log", "You are back in the room")
    page.wait("!$('#results').hidden && !$('#standing').hidden")
    assert page.text("#results-title") == "You win!"


def test_the_page_offers_a_way_back_to_a_room_whose_node_is_killed(nodes, page):
    one, two = nodes
    page.open(two.web_port, "/r/one").give_name("bob")
    one.kill()
    page.wait_text("#loss", "Room one is out of reach")
    page.click("#last-room")
    page.wait("$('#solo').hidden")
    assert page.address() == "/r/one"
