"""The page on a bad network."""

import pytest

from proxy import TO_CLIENT, TO_SERVER

# 150 keys a second; each must be on the board before its event returns.
BURST = """
const [codes, done] = arguments, start = performance.now();
let pressed = 0, late = 0;
const timer = setInterval(() => {
  while (pressed < Math.min(codes.length, (performance.now() - start) * 0.15)) {
    const before = document.querySelector('.gap').style.transform;
    const code = codes[pressed++];
    document.body.dispatchEvent(new KeyboardEvent('keydown', {code, bubbles: true}));
    late += document.querySelector('.gap').style.transform === before;
  }
  if (pressed === codes.length) { clearInterval(timer); done(late); }
}, 1);
"""

TWO_FROM_SOLVED = "/?layout=1,2,3/4,5,6/0,7,8"


@pytest.fixture
def distant(server, proxy, page):
    proxy.target = server.web_port
    page.may_lose_connection = True
    return page


def test_a_burst_under_latency_is_drawn_at_once_and_all_arrives(server, proxy, distant):
    listener = server.connect()
    distant.open(proxy.port, TWO_FROM_SOLVED)
    proxy.latency = 0.1
    # Three turns round a square of four cells put its tiles back.
    codes = ["KeyS", "KeyA", "KeyW", "KeyD"] * 3 * 20 + ["KeyA", "KeyA"]
    assert distant.driver.execute_async_script(BURST, codes) == 0
    assert listener.event("solved")["moves"] == len(codes)


@pytest.mark.parametrize("lost", [TO_SERVER, TO_CLIENT])
def test_a_drop_is_shown_and_mended_and_loses_no_move(server, proxy, distant, lost):
    listener = server.connect()
    distant.open(proxy.port, TWO_FROM_SOLVED)
    proxy.swallow(lost)
    distant.play("D")
    proxy.wait_until(lambda: proxy.swallowed[lost])
    proxy.cut(refuse=True)
    distant.wait_text("#trouble", "Connection lost")
    distant.play("UL")
    proxy.admit()
    distant.wait_status("online").play("L")
    assert listener.event("solved")["moves"] == 4
    assert distant.text("#trouble") == ""


def test_a_new_server_gets_the_name_the_room_and_the_game(start_server, proxy, distant):
    distant.open(proxy.port, "/r/friday")
    distant.give_name("ada")
    distant.play("D" if distant.board()["tiles"].index(0) >= 4 else "U")
    board = distant.board()
    assert distant.text("#moves") == "1"

    second = start_server()
    friend = second.connect()
    friend.ask("join", room="friday")
    proxy.target = second.web_port
    proxy.cut()
    assert friend.event("room")["players"][1]["name"] == "ada"
    distant.wait_text("#log", "no longer had your game")
    assert (distant.board(), distant.text("#moves")) == (board, "1")


def test_a_game_taken_up_elsewhere_is_not_fought_over(server, page):
    page.open(server.web_port, TWO_FROM_SOLVED)
    token = page.run("return JSON.parse(sessionStorage['slidepuzzle.session']).token")
    page.run("const Real = WebSocket; window.dials = 0;"
             "WebSocket = function (url) { dials++; return new Real(url); }")
    other = server.connect()
    other.ask("resume", token=token)
    page.wait_status("elsewhere").play("D")
    assert other.ask("move", dir="left")["moves"] == 1
    page.click("#open-settings")
    page.click("#settings .close")
    assert page.run("return dials") == 0
    page.click("#take-back")
    page.wait_status("online")
    assert page.board()["tiles"] == [1, 2, 3, 4, 5, 6, 7, 0, 8]
