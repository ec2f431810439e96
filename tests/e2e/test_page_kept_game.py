"""A game in progress is the player's, whatever happens to the tab or the server."""

import pytest

from proxy import TO_CLIENT, TO_SERVER
from puzzle import solving_path

PIZZA = "/?rows=3&cols=3&seed=pizza"


@pytest.fixture
def server(start_server):
    return start_server(solver=True)


@pytest.fixture
def distant(server, proxy, new_page):
    """Opens a tab whose connection goes through the proxy."""
    proxy.target = server.web_port

    def open_tab(address):
        page = new_page()
        page.may_lose_connection = True
        return page.open(proxy.port, address)

    return open_tab


def cut(proxy, page):
    proxy.cut(refuse=True)
    page.wait_status("offline")


def test_moves_and_undos_made_in_a_cut_outlast_a_reload_and_a_closed_tab(server, proxy, distant):
    listener = server.connect()
    page = distant(PIZZA).uncover()
    path = solving_path(page.board())
    page.play(path[:2])
    proxy.swallow(TO_SERVER, TO_CLIENT)
    page.play(path[2:5])
    page.press("u", "KeyU")
    page.answer("Spend your first try?", "yes").wait_text("#moves", "4")
    board = page.board()
    page.run("WebSocket.prototype.send = () => {}")
    proxy.cut()
    page.reload()
    assert (page.board(), page.text("#moves")) == (board, "4")

    cut(proxy, page)
    page.play(path[4:8])
    page.close()
    proxy.admit()
    page = distant("/")
    assert (page.address(), page.text("#moves")) == (PIZZA, "8")
    page.play(path[8:])
    solved = listener.event("solved")
    assert (solved["moves"], solved["reason"]) == (len(path), "undo")


def test_a_game_goes_on_after_a_crash_and_one_finished_offline_is_stored(
    start_server, proxy, distant
):
    page = distant(PIZZA).uncover()
    path = solving_path(page.board())
    page.play(path[:3])
    clock = float(page.text("#clock"))
    proxy.target = start_server().web_port
    proxy.cut()
    page.wait_text("#loss", "unranked")
    assert (page.wait_status("online").address(), page.text("#moves")) == (PIZZA, "3")
    assert float(page.text("#clock")) > clock
    page.reload()
    assert page.find("#loss").is_displayed()

    cut(proxy, page)
    page.play(path[3:])
    third = start_server()
    proxy.target = third.web_port
    proxy.admit()
    page.wait_text("#standing", "Not ranked: a restart or a long cut")
    result = page.find("#own-replay").get_dom_attribute("href").split("=")[1]
    replay = third.connect().ask("replay", result=result)
    assert (replay["seed"], replay["moves"]) == ("pizza", len(path))


def test_a_win_whose_reply_is_lost_still_shows_its_help_par_and_replay(proxy, distant):
    page = distant("/?layout=1,2,3/4,5,6/0,7,8")
    page.click("#hint")
    page.wait_text("#closing", "Hint: slide 7")
    proxy.swallow(TO_CLIENT)
    page.play("LL")
    proxy.wait_until(lambda: b'"total_ms"' in proxy.swallowed[TO_CLIENT])
    proxy.cut()
    page.wait_text("#verdict", "Solved with help")
    page.wait_text("#closing", "par 2")
    assert page.run("return document.querySelector('#own-replay').checkVisibility()")


def test_a_long_game_can_be_taken_back_and_then_undone(server, page):
    page.open(server.web_port, "/?layout=1,2,3/4,5,6/0,7,8").play("DU" * 10 + "D")
    board, address = page.board(), page.address()
    for keys in ("n", "r", "nn"):
        for key in keys:
            page.press(key, f"Key{key.upper()}")
        page.wait("!$('#discarded').hidden").press("z", "KeyZ")
        page.wait_text("#moves", "21")
        assert (page.board(), page.address()) == (board, address)
    page.press("u", "KeyU")
    page.wait_text("#moves", "20")


def test_the_offer_of_a_long_game_outlasts_a_lost_reply_a_reload_and_a_cut(proxy, distant):
    page = distant("/?layout=1,2,3/4,5,6/0,7,8")
    page.play("DU" * 10 + "D")
    board = page.board()
    page.reload()
    proxy.swallow(TO_CLIENT)
    page.click("#new")
    proxy.wait_until(lambda: b'"moves":0' in proxy.swallowed[TO_CLIENT])
    proxy.cut()
    page.wait("!$('#discarded').hidden").wait_status("online")
    assert page.text("#toast") == ""
    page.reload()
    cut(proxy, page)
    assert page.is_in_sight("#back-to-game")
    page.press("z", "KeyZ")
    page.wait_text("#discarded", "will come back")
    proxy.admit()
    page.wait_text("#moves", "21")
    assert page.board() == board


def test_play_here_recovers_the_moves_of_a_tab_that_closed_in_a_cut(server, proxy, page, distant):
    bob = server.connect("bob")
    bob.ask("join", room="friday")
    bob.ask("setup", size=3, countdown_ms=0)
    page.front().open(proxy.port, "/r/friday").give_name("ada")
    page.may_lose_connection = True
    bob.ask("start")
    path = solving_path(bob.event("go"))
    page.wait_text("#closing", "Go!")
    page.play(path[:3])
    second = distant("/r/friday").answer("already in this room", "yes")
    second.wait_text("#closing", "Go!")
    cut(proxy, second)
    second.play(solving_path(second.board()))
    second.close()
    proxy.admit()
    page.front().click("#take-back")
    page.wait_text("#verdict", "You win!")


def test_a_lost_room_keeps_its_chat_and_says_what_is_gone(start_server, server, proxy, distant):
    page = distant("/r/friday").give_name("ada")
    page.find("#chat").send_keys("hello there\n")
    page.wait_text("#log", "hello there")
    second = start_server()
    second.connect("bob").ask("join", room="friday")
    proxy.target = second.web_port
    proxy.cut()
    page.wait_text("#log", "The host is now bob")
    assert "hello there" in page.text("#log")


def test_what_would_spend_the_days_try_or_forfeit_a_race_asks_first(server, page):
    daily = "/?daily&rows=3&cols=3"
    board = page.open(server.web_port, daily).uncover().board()
    assert page.find("#name-prompt").is_displayed()
    page.press(" ", "Space")
    page.answer("Leave the daily puzzle?", "no").play(solving_path(board)[0])
    board = page.board()
    page.open(server.web_port, "/?rows=5&cols=5").answer("Spend today’s try?", "no")
    assert (page.address(), page.board()) == (daily, board)

    page.click("#race")
    page.answer("Spend today’s try?", "yes").wait_text("#toast", "Link copied")
    room = page.address()
    bob = server.connect("bob")
    bob.ask("join", room=room.removeprefix("/r/"))
    page.click("#open-room")
    page.choose("#countdown-menu", 0)
    page.click("#room-dialog .close")
    page.click("#start")
    page.wait_text("#closing", "Go!")
    page.driver.back()
    assert page.answer("Leave this race?", "no").address() == room
    assert bob.ask("room")["players"][0]["status"] == "playing"
    page.driver.back()
    page.answer("Leave this race?", "yes").wait("document.body.dataset.phase === 'solo'")
    assert len(bob.ask("room")["players"]) == 1
