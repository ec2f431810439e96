"""The page's own clock, the cover and first tries, in a real browser."""

import re

import pytest

from browser import ANY_LAG, ARROWS
from harness import CLIENT
from proxy import TO_SERVER
from puzzle import solving_path
from terminal import terminal_fixture  # noqa: F401

DAILY = "/?daily&rows=3&cols=3"

# All the events are made first, as on a page that is too busy to handle them.
PRESS_LATE = """
const [keys, done] = arguments, events = [];
const timer = setInterval(() => {
  const key = keys[events.length];
  if (key) return events.push(new KeyboardEvent('keydown', {key, code: key, bubbles: true}));
  clearInterval(timer);
  for (const event of events) document.body.dispatchEvent(event);
  done(events.map(({timeStamp}) => Math.round(timeStamp)));
}, 25);
"""


@pytest.fixture
def server(start_server):
    return start_server(*ANY_LAG)


@pytest.fixture
def distant(server, proxy, page):
    proxy.target = server.web_port
    page.may_lose_connection = True
    return page


def with_detour(board, times):
    """Solves it after going there and back, by a move that cannot win."""
    gap = board["tiles"].index(0)
    detour = "DU" if gap >= board["cols"] else "RL" if gap else "LR"
    return detour * times + solving_path(board)


def test_a_solve_through_a_stall_keeps_the_pace_of_the_hands(server, proxy, distant):
    path = with_detour(distant.open(proxy.port, "/?rows=2&cols=3").board(), 1)
    proxy.latency = 0.2
    times = distant.driver.execute_async_script(PRESS_LATE, [ARROWS[step] for step in path])
    shown = distant.text("#clock")
    assert shown == f"{(times[-1] - times[0]) / 1000:.3f}"
    proxy.latency = 0
    assert f"{shown} seconds" in distant.wait_text("#standing", "New best time")
    result = distant.find("#own-replay").get_dom_attribute("href").split("=")[1]
    gaps = server.connect().ask("replay", result=result)["gaps_ms"]
    assert gaps[1:] == [later - earlier for earlier, later in zip(times, times[1:])]

    distant.wait_unguarded()
    distant.click("#own-top")
    assert shown in distant.show_programs().wait_text("#entries .me", "you")
    distant.click("#entries .me a")
    distant.wait_text("#replay-moves", f"Move {len(path)} of {len(path)}")
    assert distant.text("#replay-clock") == distant.text("#clock") == shown


def test_the_first_to_finish_wins_although_the_finish_arrives_second(server, proxy, distant):
    bob = server.connect("bob")
    bob.ask("join", room="friday")
    bob.ask("setup", size=3, shuffle=6, countdown_ms=0)
    distant.open(proxy.port, "/r/friday").wait_text("#players .lag", " ms")
    bob.ask("start")
    path = solving_path(bob.event("go"))
    distant.wait_text("#closing", "Go!")
    proxy.swallow(TO_SERVER)
    distant.play(path)
    shown = distant.text("#clock")
    assert distant.text("#verdict") == "Finished!"
    assert bob.ask("move", path=path)["solved"]
    proxy.cut()
    distant.wait_text("#results-title", "You win!")
    assert f"{shown}lag " in distant.text("#standings .me")
    assert "held up" not in distant.text("#closing")


def test_a_link_beyond_the_allowance_is_warned_of_and_explained(start_server, proxy, page):
    server = start_server("--max-lag-ms", 1)
    proxy.target, proxy.latency = server.web_port, 0.03
    page.open(proxy.port, DAILY).wait_text("#cover-warning", "only by moves")
    bob = server.connect("bob")
    bob.ask("join", room="friday")
    bob.ask("setup", size=3, shuffle=6, countdown_ms=0)
    page.open(proxy.port, "/r/friday")
    bob.ask("start")
    page.wait_text("#closing", "Go!")
    page.play(solving_path(bob.event("go")))
    page.wait_text("#closing", "The connection held up your finish")


def test_a_seeds_try_goes_to_another_tab_and_back_and_is_spent_only_on_a_yes(server, new_page):
    address = "/?rows=3&cols=3&seed=pizza"
    first = new_page().open(server.web_port, address).uncover()
    first.play(solving_path(first.board())[:1])
    board = first.board()
    first.reload()
    second = new_page().open(server.web_port, address)
    assert second.uncover().board() == board
    first.front().wait_text("#closing", "goes on in another tab")
    first.reload()
    first.wait_text("#again", "Play here")
    first.click("#again")
    first.wait_text("#closing", "Your first try counts")
    assert first.board() == board
    second.front().wait_text("#closing", "goes on in another tab")

    first.front().click("#restart")
    first.answer("Spend your first try?", "yes").wait_text("#closing", "Not ranked")
    first.click("#open-records")
    first.choose("#boards", "seed")
    first.wait_text("#top-about", "includes looking")
    assert first.text("#top-empty") == "Nobody has ranked here yet."


def test_the_daily_is_covered_and_has_one_first_try_in_any_tab(server, new_page):
    first = new_page().open(server.web_port, "/?rows=3&cols=3")
    practice = first.board()
    first.click("#daily")
    first.wait("!$('#cover').hidden")
    assert "Only your first try ranks" in first.text("#cover")
    first.reload()
    assert (first.address(), first.text("#clock")) == (DAILY, "0.000")
    first.click("#back-out")
    assert first.board() == practice
    first.click("#daily")
    path = solving_path(first.uncover().board())
    first.play(path[:1])
    first.click("#daily")
    first.wait_text("#toast", "today’s puzzle already")
    board, clock = first.board(), float(first.text("#clock"))

    second = new_page().open(server.web_port, DAILY)
    second.wait_text("#cover", "still open")
    assert (second.uncover().board(), second.text("#moves")) == (board, "1")
    assert float(second.text("#clock")) > clock
    first.front().wait_text("#closing", "goes on in another tab")
    second.front().play(path[1:])
    second.wait_text("#standing", "who played this daily")
    second.wait_unguarded()
    second.click("#own-top")
    assert second.text("#clock") in second.show_programs().wait_text("#entries .me", "you")

    second.click("#records .close")
    second.click("#daily")
    second.wait_text("#cover", "will not rank")
    assert "only your first try" in second.uncover().text("#closing")
    assert second.text("#clock") == "0.000"
    second.play(path)
    second.wait_text("#standing", "only your first try")


def test_records_leave_out_programs_and_reach_any_place_and_size(server, page):
    for number in range(11):
        player = server.connect()
        player.ask("hello", name=f"person{number}" if number else "robot", program=not number)
        player.ask("move", path=solving_path(player.ask("new", size=2)))
        player.event("saved")
    # This solve has more moves than any other.
    path = with_detour(page.open(server.web_port, "/?rows=2&cols=2").board(), 4)
    page.driver.execute_async_script(PRESS_LATE, [ARROWS[step] for step in path])
    page.wait_text("#standing", "New best")
    page.open(server.web_port, "/?rows=3&cols=3").click("#open-records")
    page.wait_text("#records-size", "2 rows, 2 columns")
    page.choose("#top", "moves")
    page.choose("#records-size", "2 2")
    assert page.wait_text("#entries .me .medal", "11") and "robot" not in page.text("#entries")
    page.show_programs().wait_text("#entries .me .medal", "12")

    page.resize(390, 664, touch=True)
    assert page.run(
        "return [...document.querySelectorAll('#entries td:nth-child(2)')]"
        ".every((name) => name.clientWidth >= 90 && name.scrollWidth <= name.clientWidth)"
    )


def test_a_ghosts_long_look_is_explained(server, page):
    ada = server.connect("ada")
    ada.ask("restore", layout="1 2 3/4 5 6/0 7 8", path="LL", gaps_ms=[45000, 200])
    result = ada.event("saved")["result"]
    page.open(server.web_port, f"/?replay={result}").wait_text("#replay-title", "0.200 seconds")
    page.click("#race-ghost")
    page.wait_text("#closing", "looks at the board for 45.0 seconds")


def test_the_page_on_a_slow_link_beats_the_client_and_all_show_the_same_times(
    server, proxy, distant, terminal
):
    host = server.connect("host")
    host.ask("join", room="friday", watch=True)
    host.ask("setup", size=3, countdown_ms=0)
    distant.open(proxy.port, "/r/friday").wait_text("#players .lag", " ms")
    terminal.run(CLIENT, "127.0.0.1", server.port, "--room", "friday", "--name", "cyd")
    terminal.wait_for("0 of 2 are ready")
    proxy.latency = 0.15
    host.ask("start")
    path = solving_path(host.event("go"))
    distant.wait_text("#closing", "Go!")
    proxy.latency = 1
    distant.play(path)
    shown = distant.text("#clock")
    terminal.type(path.translate(str.maketrans("UDLR", "wsad")))

    first, second = host.event("results")["standings"]
    proxy.latency = 0
    times = [f"{row['elapsed_ms'] / 1000:.3f}" for row in (first, second)]
    assert (times[0], second["name"]) == (shown, "cyd")
    assert first["lag_ms"] >= 1000
    terminal.wait_until(
        lambda screen: re.findall(r"(?:1st|2nd) .* ([\d.]+) s", screen)[:2] == times)
    for time in times:
        distant.wait_text("#results", time)
    terminal.type("/top programs\r")
    terminal.wait_for("Best by time")
    assert all(time in terminal.screen() for time in times)
