"""Records, replays and ghosts in a real browser."""

import json

from selenium.webdriver.common.keys import Keys

from browser import ANY_LAG
from puzzle import solving_path
from records import solve

BEST = "#figures a"


def seconds(ms):
    return f"{ms / 1000:.3f}"


def restart(start_server, old, folder):
    return start_server("--data-dir", folder, "--port", old.port, "--web-port", old.web_port)


def test_after_kill_9_the_best_solve_is_shown_replayed_and_raced(start_server, page, tmp_path):
    first = start_server("--data-dir", tmp_path, *ANY_LAG)
    page.may_lose_connection = True
    start = page.open(first.web_port, "/?rows=3&cols=3").board()
    path = solving_path(start)
    page.play(path)
    best = page.wait_text("#standing", "New best time").split(": ")[1].split()[0]
    link = page.find("#own-replay").get_dom_attribute("href")
    first.kill()
    page.wait_status("offline")
    second = restart(start_server, first, tmp_path)

    page.wait_status("online").click("#open-records")
    assert best in page.show_programs().wait_text("#entries .me", "you")
    assert page.text(BEST) == page.text("#plot .rule text") == best
    page.click(BEST)
    page.wait_text("#replay-moves", f"Move {len(path)} of {len(path)}")
    assert (page.text("#replay-clock"), page.address()) == (best, link)
    assert page.board("#replay-board")["tiles"] == [1, 2, 3, 4, 5, 6, 7, 8, 0]
    page.find("#scrubber").send_keys(Keys.HOME)
    assert page.board("#replay-board") == start

    page.reload()
    page.wait_text("#replay-title", f"{best} seconds")
    page.click("#race-ghost")
    page.wait_text("#players .bot", "ghost")
    page.wait("document.body.dataset.phase === 'racing' && !$('.veiled')")
    assert page.board() == start
    page.wait_text("#closing", "(ghost) has won")
    page.open(second.web_port, link).wait_text("#toast", "You are in a race")

    page.play(path[0])
    room, board = page.address(), page.board()
    second.stop()
    restart(start_server, second, tmp_path)
    page.wait_text("#loss", "goes on as a solo game")
    assert (page.wait_status("online").address(), page.board()) == (room, board)
    page.wait_text("#results-title", "(ghost) wins")
    page.wait_unguarded()
    page.click("#warm-up")
    page.play(path[1:])
    page.wait_text("#standing", "Not ranked: a restart")


def test_a_key_made_elsewhere_brings_its_records(server, page):
    ada = server.connect()
    key = ada.ask("hello", name="<b>ada")["key"]
    solves = [solve(ada), solve(ada)]
    ada.event("saved", result=solves[1]["result"])
    stats = ada.ask("stats", size=3, clock="first_move")

    page.open(server.web_port, "/?rows=3&cols=3").click("#open-settings")
    page.click("#key-panel summary")
    page.find("#other-key").send_keys("short\n")
    page.wait_text("#key-note", "16 to 128")
    page.find("#other-key").clear()
    page.find("#other-key").send_keys(f" {key.upper()} \n")
    page.answer("Play as <b>ada?", "yes")
    page.wait_text("#key-note", "You now play with this key, as <b>ada")
    page.run("sessionStorage.clear()")
    page.open(server.web_port, "/?rows=3&cols=3").click("#open-records")
    page.show_programs().wait_text("#entries .me", "<b>ada")
    assert page.text(BEST) == seconds(stats["best_ms"])
    assert page.find(BEST).get_dom_attribute("href") == f"/?replay={stats['best_result']}"
    name, text = page.download("#export")
    assert name.endswith(".jsonl")
    exported = [json.loads(line)["result"] for line in text.splitlines()]
    assert sorted(exported) == sorted(solved["result"] for solved in solves)


def test_the_daily_puzzle_is_one_click_away_and_others_replays_wait(start_server, page):
    server = start_server(*ANY_LAG)
    rival = server.connect("bob")
    sealed = solve(rival, daily=True)["result"]
    rival.event("saved")
    page.open(server.web_port, f"/?replay={sealed}").wait_text("#replay-note", "daily")
    page.open(server.web_port, "/?rows=3&cols=3").click("#daily")
    page.uncover().wait_text("#size", "daily")
    assert page.address() == "/?daily&rows=3&cols=3"
    page.play(solving_path(page.board()))
    page.wait_text("#standing", "who played this daily puzzle")
    page.wait_unguarded()
    page.click("#own-top")
    page.show_programs().wait_text("#entries", "bob")
    page.click(f"#entries [href$='{sealed}']")
    page.wait_text("#replay-title", "bob")
    page.click("#replay .close")
    page.click("#records .close")
    page.click("#again")
    assert "seed=" in page.wait("!$('.solved')").address()
    page.open(server.web_port, "/?replay=nothing").wait_text("#replay-note", "no such replay")
