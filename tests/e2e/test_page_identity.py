"""Keys, names and seats in a real browser."""

import json

import pytest

from browser import ANY_LAG, LAN_NAME
from puzzle import solving_path
from records import solve

AS_SAFARI = "Object.defineProperty(navigator, 'vendor', {value: 'Apple Computer, Inc.'})"


def start_race(server, page):
    """The page is ada, the host, and races bob. Returns bob, and the moves that solve it."""
    page.open(server.web_port, "/r/friday").give_name("ada")
    bob = server.connect("bob")
    bob.ask("join", room="friday")
    page.click("#open-room")
    page.choose("#countdown-menu", 0)
    page.click("#room-dialog .close")
    page.click("#open-setup")
    page.click("#presets [value='3']")
    page.find("#deal-seed").send_keys("pizza\n")
    page.wait("!$('dialog[open]')").click("#start")
    page.wait_text("#closing", "Go!")
    return bob, solving_path(bob.event("go"))


def test_a_name_is_asked_for_after_a_ranked_solve_and_shows_on_it(start_server, page):
    server = start_server(*ANY_LAG)
    page.open(server.web_port, "/?rows=3&cols=3")
    assert not page.find("#name-prompt").is_displayed()
    page.play(solving_path(page.board()))
    page.wait_text("#standing", "New best")
    page.give_name("<i>ada").click("#open-records")
    page.show_programs().wait_text("#entries .me", "<i>ada")

    phone = server.connect()
    phone.ask("hello", key=page.stored("key")["key"], name="eve")
    page.run("sessionStorage.clear()")
    page.open(server.web_port, "/r/friday")
    assert page.text("#players .name") == "eve"


def test_what_the_release_before_stored_is_read_whole(server, page):
    old = server.connect()
    hello = old.ask("hello")
    old.ask("join", room="friday")
    old.ask("new", layout="1 2/0 3")
    board = old.ask("move", dir="left")
    result = old.event("solved")["result"]
    old.close()
    outcome = {"startSeq": board["start_seq"], "result": result, "reason": "layout",
               "par": {"moves": 1, "optimal": True}}
    session = {"token": hello["token"], "address": "/r/friday", "name": "ada",
               "log": [{"player": "bob", "text": "good luck"}], "outcome": outcome}
    local = {"key": {"key": hello["key"]}, "player": {"name": "ada"},
             "settings": {"theme": "dark", "picture": "balloons", "bot": "expert"}}
    for area, values in (("sessionStorage", {"session": session}), ("localStorage", local)):
        for name, value in values.items():
            source = f"{area}['slidepuzzle.{name}'] = JSON.stringify({json.dumps(value)})"
            page.cdp("Page.addScriptToEvaluateOnNewDocument", source=source)

    page.open(server.web_port, "/r/friday").wait("$('.pictured')")
    assert page.text("#players .name") == "ada" and "bob good luck" in page.text("#log")
    assert "par 1" in page.text("#closing")
    assert page.find("#own-replay").get_dom_attribute("href") == f"/?replay={result}"
    assert page.run("return document.documentElement.dataset.theme") == "dark"
    assert page.stored("key") == local["key"]


def test_one_link_moves_a_key_and_the_earlier_key_can_be_had_back(server, new_page):
    laptop = new_page()
    laptop.cdp("Page.addScriptToEvaluateOnNewDocument", source=AS_SAFARI)
    laptop.open(server.web_port, "/r/friday").give_name("ada")
    laptop.click("#save-key")
    laptop.run("navigator.clipboard.writeText = async (text) => (window.copied = text)")
    assert laptop.run("return document.querySelector('#key-risk').checkVisibility()")
    laptop.click("#copy-key-link")
    key = laptop.stored("key")["key"]
    assert laptop.run("return copied").endswith(f"/#key={key}")

    phone = new_page().open(server.web_port, f"/#key={key}", host=LAN_NAME)
    first = phone.stored("key")["key"]
    assert first != key and key not in phone.driver.current_url
    assert key not in json.dumps([
        entry["url"] for entry in phone.cdp("Page.getNavigationHistory")["entries"]
    ])
    phone.answer("Play as ada?", "yes").wait_text("#toast", "as ada")
    assert phone.stored("key")["key"] == key

    phone.click("#open-settings")
    phone.click("#key-panel summary")
    phone.find("#other-key").send_keys(key[1:] + "\n")
    phone.answer("does not know that key", "no").wait_text("#key-note", "unchanged")
    phone.click("#earlier-keys button")
    phone.answer("key", "yes").wait_text("#earlier-keys", "ada")
    assert phone.stored("key")["key"] == first


def test_a_key_taken_up_in_one_tab_is_taken_up_in_the_others(server, new_page):
    ada = server.connect()
    key = ada.ask("hello", name="ada")["key"]
    ada.event("saved", result=solve(ada)["result"])
    other = new_page().open(server.web_port, "/r/friday")
    tab = new_page().open(server.web_port)
    tab.run("location.hash = arguments[0]", f"key={key}")
    tab.answer("That key has 1 solve", "yes")
    other.front().wait_text("#players", "ada")


def test_a_closed_tab_gets_its_seat_board_and_clock_back(server, new_page):
    first = new_page()
    bob, path = start_race(server, first)
    first.play(path[:4])
    board, clock = first.board(), float(first.text("#clock"))
    first.close()
    while bob.event("room")["players"][0]["connected"]:
        pass

    second = new_page().open(server.web_port, "/r/friday")
    assert (second.board(), second.text("#moves")) == (board, "4")
    assert float(second.text("#clock")) > clock
    assert second.text("#players .tags") == "you, host"
    bob.ask("hello", name="rob")
    second.wait_text("#rivals", "rob")
    assert "bob" not in second.text("#rivals") + second.text("#players")
    second.play(path[4:])
    second.wait_text("#verdict", "You win!")


@pytest.mark.parametrize("choice", ["yes", "other"])
def test_a_second_tab_may_take_the_seat_and_the_first_may_take_it_back(server, new_page, choice):
    first = new_page()
    bob, path = start_race(server, first)
    first.play(path[:2])
    second = new_page().open(server.web_port, "/r/friday")
    second.answer("already in this room", choice)
    if choice == "other":
        second.wait_text("#closing", "Watching")
        second.wait_status("online").click("#take-seat")
    second.wait_text("#closing", "Go!")
    second.wait_status("online").play(path[2:4])

    first.front().wait_status("elsewhere")
    clock = first.text("#clock")
    first.play(path[2])
    assert (first.text("#clock"), first.text("#moves")) == (clock, "2")
    first.click("#take-back")
    first.wait_status("online").play(path[4:])
    assert bob.event("solved", name="ada")["moves"] == len(path)
    assert len(bob.ask("room")["players"]) == 2
