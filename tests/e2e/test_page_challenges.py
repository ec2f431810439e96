"""Challenges in a real browser, at the size of a phone."""

import pytest

from browser import ANY_LAG
from puzzle import solving_path
from records import finish, solve


def test_a_newcomer_answers_a_challenge_beside_its_ghost(start_server, page):
    server = start_server(*ANY_LAG)
    bob = server.connect("bob")
    result = solve(bob, shuffle=6, seed="pizza")["result"]
    code = bob.ask("challenge", result=result)["challenge"]
    page.resize(390, 664)
    page.open(server.web_port, f"/c/{code.swapcase()}")
    page.wait_text("#cover-title", "bob challenges you")
    page.find("#cover-name").send_keys("ada")
    page.click("#uncover")
    page.wait_text("#rivals", "bob")
    assert page.is_in_sight("#rivals canvas") and page.address() == f"/c/{code}"

    path = solving_path(page.board())
    page.play(path[0])
    page.reload()
    page.wait_text("#rivals", "bob")
    page.play(path[1:])
    page.wait_text("#challenge[open] .me", "ada")
    assert bob.event("answered")["answers"][0]["name"] == "ada"
    page.click(f"#challenge-rows [href$='{result}']")
    page.wait_text("#replay-title", "bob")


@pytest.mark.long
def test_a_challenge_from_scratch_is_given_up_and_then_answered(server, page):
    page.resize(390, 664)
    page.open(server.web_port).click("#open-deal")
    page.click("#deal-easy")
    page.click("#deal-challenge")
    page.click("#deal-submit")
    page.wait_text("#challenge-standing", "once your own try is over")
    link = page.find("#challenge-link").get_property("value")
    assert link.endswith(page.address())
    page.click("#try-challenge")
    page.wait("!$('dialog[open]')").uncover().wait_text("#restart", "Give up")
    page.click("#restart")
    page.answer("Give up this challenge?", "yes").wait_text("#challenge[open] .me", "no place")
    page.click("#challenge .close")

    bob = server.connect("bob")
    finish(bob, bob.ask("new", challenge=link))
    page.wait_text("#answers-text", "bob")
    page.reload()
    page.wait_text("#challenge[open] #challenge-rows", "bob")
    page.click("#challenge .close")
    page.click("#open-records")
    page.wait_text("#challenge-list", "1 answer")


@pytest.mark.long
def test_a_solve_becomes_a_challenge_and_a_seed_warns_before_its_replays(start_server, page):
    server = start_server(*ANY_LAG)
    bob = server.connect("bob")
    result = solve(bob, shuffle=6, seed="pizza")["result"]
    bob.event("saved")
    page.open(server.web_port, "/?rows=3&cols=3&seed=pizza&shuffle=6").click("#open-records")
    page.choose("#boards", "seed")
    page.show_programs().wait_text("#entries", "bob")
    page.click(f"#entries [href$='{result}']")
    page.answer("Spend your first try?", "no").click("#records .close")

    page.run("document.querySelector('#board').focus()")
    page.uncover().play(solving_path(page.board()))
    page.wait_text("#standing", "who played this")
    page.wait_unguarded()
    page.click("#challenge-friend")
    page.wait_text("#challenge-standing", "Nobody has answered yet")
    link = page.find("#challenge-link").get_property("value")
    assert bob.ask("top", challenge=link)["rows"] == 3
