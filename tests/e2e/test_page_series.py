"""Marathons and relays in a real browser."""

import pytest

from proxy import TO_SERVER
from puzzle import solving_path

# Presses the keys of each stage in one go, and returns the label that each stage ended with.
PLAY_STAGES = """
const codes = {U: 'ArrowUp', D: 'ArrowDown', L: 'ArrowLeft', R: 'ArrowRight'};
return arguments[0].map((path) => {
  for (const step of path)
    document.body.dispatchEvent(new KeyboardEvent('keydown', {code: codes[step], bubbles: true}));
  return document.querySelector('#clock-label').textContent;
});
"""

HOLD_KEYS = """
for (const code of ['ArrowUp', 'ArrowDown'])
  document.body.dispatchEvent(new KeyboardEvent('keydown', {code, repeat: true, bubbles: true}));
"""

SEEK_TO_END = """
const scrubber = document.querySelector('#scrubber');
scrubber.value = scrubber.max;
scrubber.dispatchEvent(new Event('input'));
"""


def paths_of(state):
    return [solving_path(board) for board in [state, *state["upcoming"]]]


@pytest.mark.parametrize("server", [60000], indirect=True)
def test_a_relay_loses_no_move_to_latency_a_reload_or_a_cut(server, proxy, page):
    listener = server.connect()
    paths = paths_of(listener.ask("new", size=5, relay=True, shuffle=5, seed="pizza"))
    proxy.target = server.web_port
    page.may_lose_connection = True
    page.open(proxy.port, "/?rows=5&cols=5&seed=pizza&shuffle=5&relay").uncover()
    proxy.latency = 0.15
    assert page.run(PLAY_STAGES, paths[:1]) == ["Board 2 of 4"]
    page.run(HOLD_KEYS)
    assert page.text("#moves") == str(len(paths[0]))

    proxy.swallow(TO_SERVER)
    assert page.run(PLAY_STAGES, paths[1:2]) == ["Board 3 of 4"]
    proxy.latency = 0
    proxy.cut(refuse=True)
    page.wait_status("offline").play(paths[2][0])
    proxy.admit()
    page.reload()
    proxy.latency = 0.15
    page.run(PLAY_STAGES, [paths[2][1:], paths[3]])
    solved = listener.event("solved")
    assert solved["moves"] == len("".join(paths)) and solved["relay"]
    assert page.wait_text("#splits", "Splits").count("·") == 3

    proxy.latency = 0
    page.wait_unguarded()
    page.click("#own-replay")
    page.wait_text("#replay-moves", "Board")
    page.run(SEEK_TO_END)
    page.wait_text("#replay-moves", "Board 4 of 4")
    assert page.board("#replay-board")["tiles"] == [1, 2, 3, 0]
    page.click("#replay .close")
    page.click("#again")
    page.wait_text("#clock-label", "Board 1 of 4")
    assert page.address().endswith("&relay") and page.board()["cols"] == 5


@pytest.mark.long
def test_a_room_races_a_relay_and_each_rival_has_their_own_size(server, page):
    page.resize(390, 664)
    page.open(server.web_port, "/r/friday").give_name("ada")
    bob = server.connect("bob")
    bob.ask("join", room="friday")
    page.click("#open-setup")
    page.choose("#deal-series", "relay")
    page.click("#deal-easy")
    page.click("#deal-submit")
    page.wait("!$('dialog[open]')").wait_text("#setup", "Relay from 4×4")
    page.click("#start")
    paths = paths_of(bob.event("go"))
    bob.ask("move", path=paths[0])
    page.wait_text("#rivals small", "board 2/3")
    page.run(PLAY_STAGES, paths)
    page.wait_text("#verdict", "You win!")
