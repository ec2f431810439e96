"""Rooms and races in a real browser."""

from selenium.webdriver.common.keys import Keys

from browser import LAN_NAME
from puzzle import solving_path

MARKUP = "<img src=x>&amp;"


def rename(page, name):
    page.find("#name").send_keys(Keys.CONTROL, "a", Keys.NULL, name, Keys.ENTER)
    page.wait_text("#players", name)


def test_a_race_against_nc_through_a_reload_and_its_rematch(server, page, netcat):
    rival = netcat(server.port)
    rival.ask("hello", name=MARKUP)
    rival.ask("join", room="friday")
    rival.ask("setup", size=3, seed="pizza", countdown_ms=300)
    page.open(server.web_port, "/r/friday")
    rename(page, "ada")
    page.press(" ", "Space")
    rival.ask("ready")
    go = rival.event("go")
    page.wait_text("#closing", "Go!")
    assert page.board()["tiles"] == go["tiles"]

    path = solving_path(go)
    page.play(path[:5])
    rival.ask("move", path=path[:3])
    before = page.board()
    page.reload()
    assert (page.board(), page.text("#moves"), page.address()) == (before, "5", "/r/friday")
    assert MARKUP in page.wait_text("#rivals", "3 moves")

    page.play(path[5:])
    assert rival.event("solved", player="ada")["moves"] == len(path)
    page.wait_text("#verdict", "You win!")
    rival.ask("move", path=path[3:])
    page.wait_text("#standings tr:nth-child(2)", MARKUP)
    assert "1 win" in page.wait_text("#players li:nth-child(2)", "not ready")

    page.wait_unguarded()
    assert page.find("#results").is_displayed()
    page.press(" ", "Space")
    rival.ask("ready")
    rematch = rival.event("go")
    page.wait_text("#closing", "Go!")
    assert page.board()["tiles"] == rematch["tiles"]
    page.click("#forfeit")
    rival.ask("forfeit")
    page.wait_text("#results-title", "Nobody finished")


def test_one_click_copies_a_link_on_plain_http_and_two_tabs_are_two_players(server, new_page):
    host = new_page().open(server.web_port, "/?rows=3&cols=5", host=LAN_NAME)
    assert host.run("return navigator.clipboard === undefined")
    host.click("#race")
    host.wait_text("#toast", "Link copied")
    room = host.address()
    assert host.text("#terminal-command") == f"nc {LAN_NAME} {server.port}"
    host.find("#chat").send_keys(Keys.CONTROL, "v", Keys.NULL, MARKUP, Keys.ENTER)
    host.wait_text("#log", f"http://{LAN_NAME}:{server.web_port}{room}{MARKUP}")

    guest = new_page().open(server.web_port, room, host=LAN_NAME)
    assert guest.text("#setup") == "3 rows, 5 columns"
    assert not guest.find("#start").is_displayed()
    guest.click("#watch")
    host.front().wait_text("#players", "watching")
    host.click("#open-setup")
    host.click("#presets [value='3']")
    host.click("#deal-easy")
    host.click("#deal-submit")
    host.wait("!$('dialog[open]')").click("#start")
    host.wait("$('.veiled') && $('#countdown').textContent")
    host.wait_text("#closing", "Go!")
    host.play("DR" if host.board()["tiles"][0] else "U")
    board = host.board()
    moves = host.text("#moves")
    guest.front().wait_text("#moves", moves)
    assert guest.board() == board

    host.front().click(".kick")
    guest.front().wait("document.body.dataset.phase === 'solo'")
    assert guest.address().startswith("/?rows=")
