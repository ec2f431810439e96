"""Tables and reports in the full-screen client's panel."""

import re

import pytest

from harness import CLIENT
from puzzle import solving_path
from records import solve
from terminal import terminal_fixture  # noqa: F401

WHEEL_UP, WHEEL_DOWN = "\033[<64;1;1M", "\033[<65;1;1M"


def play(terminal, server, *flags):
    terminal.run(CLIENT, "127.0.0.1", server.port, "--name", "ada", "--size", 3, *flags)
    terminal.wait_for("q quit")


def steer(terminal, path):
    terminal.type(path.translate(str.maketrans("UDLR", "wsad")))


def places(screen):
    return [int(place) for place in re.findall(r"^[ >]*(\d+)(?:st|nd|rd|th) ", screen, re.M)]


def hidden(screen, arrow):
    count = re.search(rf"{arrow} (\d+) more", screen)
    return int(count[1]) if count else 0


def scrolled_to(terminal, above):
    """Waits for a frame that hides so many of 29 rows above, and accounts for all the others."""

    def is_there(screen):
        shown = len(places(screen))
        return hidden(screen, "↑") == above and above + shown + hidden(screen, "↓") == 29 and screen

    return terminal.wait_until(is_there)


def finish_20th_of_29(terminal, server):
    play(terminal, server, "--room", "den")
    terminal.type("/setup countdown_ms 0\r")
    rivals = [server.connect(f"racer{number}") for number in range(28)]
    for rival in rivals:
        rival.ask("join", room="den")
    terminal.wait_for(r"(?s)↓ \d+ more.*0 of 29 are ready")
    terminal.type("g")
    path = solving_path(rivals[0].event("go"))
    terminal.wait_for("f forfeit")
    for rival in rivals[:19]:
        rival.ask("move", path=path)
    steer(terminal, path)
    rivals[19].event("solved", player="ada")
    for rival in rivals[19:]:
        rival.ask("move", path=path)
    terminal.wait_for(r"(?s)racer0 wins!.*Space rematch +arrows scroll")
    return rivals


@pytest.mark.parametrize("size", [(80, 24), (40, 10)])
def test_every_one_of_29_racers_can_be_found(terminal, server, size):
    finish_20th_of_29(terminal, server)
    terminal.resize(*size)
    terminal.wait_until(lambda screen: (len(places(screen)) < 5) == (size[1] == 10))
    screen = scrolled_to(terminal, 0)
    seen = set(places(screen))
    for above in range(1, hidden(screen, "↓") + 1):
        terminal.press("Down")
        screen = scrolled_to(terminal, above)
        assert re.search(r"> +20th +ada host +[\d.]+ s", screen)
        seen.update(places(screen))
    assert seen == set(range(1, 30))
    assert "↓" not in screen and "Type" not in screen


def test_the_results_keep_their_place_through_news_and_a_resize(terminal, server):
    rivals = finish_20th_of_29(terminal, server)
    height = len(places(scrolled_to(terminal, 0)))
    terminal.type(WHEEL_DOWN * 2 + WHEEL_UP)
    scrolled_to(terminal, 3)
    rivals[4].ask("ready")
    terminal.wait_for(r"5th +racer4 .* wins +ready")
    terminal.resize(60, 20)
    terminal.wait_until(lambda screen: len(places(screen)) < height)
    scrolled_to(terminal, 3)
    terminal.resize(80, 24)
    terminal.wait_until(lambda screen: len(places(screen)) == height)
    for key, above in [("End", 29 - height), ("Home", 0), ("PageDown", height - 1)]:
        terminal.press(key)
        scrolled_to(terminal, above)
    terminal.resize(80, 60)
    terminal.wait_until(lambda screen: places(screen) == list(range(1, 30)))
    assert " more" not in terminal.screen()


def test_an_entry_far_down_a_leaderboard_is_replayed_and_raced(terminal, server):
    for number in range(25):
        player = server.connect(f"solver{number}")
        player.event("saved", result=solve(player, detour=number, seed="pizza")["result"])
    play(terminal, server)
    terminal.type("/top 3 seed pizza by moves limit 25 programs\r")
    terminal.wait_for(r"(?s)> +1st +solver0 .*↓ \d+ more")
    terminal.press("End", "Up")
    terminal.wait_for(r"> +24th +solver23 ")
    terminal.press("Enter")
    terminal.wait_for(r"replay \S+ by solver23")
    terminal.type("/top 3 seed pizza by moves programs\r")
    terminal.wait_for("> +1st")
    terminal.type(WHEEL_DOWN + "g")
    terminal.wait_for("solver3-ghost")


def test_help_lists_commands_as_they_are_typed_here(terminal, server):
    play(terminal, server)
    terminal.resize(100, 50)
    terminal.type("?")
    commands = re.findall(r"^  (\S+)", terminal.wait_for("/key").string, re.M)
    assert "/join" in commands and "/export" not in commands
    assert all(command.startswith("/") for command in commands)
    terminal.type("/help kick\r")
    assert "{" not in terminal.wait_for("^  /kick bob$").string


def test_a_name_is_never_taken_for_news_of_readiness(terminal, server):
    play(terminal, server, "--room", "den")
    bob = server.connect("bob is ready.")
    bob.ask("join", room="den")
    terminal.wait_for(r"\* bob is ready\. joined")
    bob.ask("ready")
    bob.ask("ready", ready=False)
    bob.ask("say", text="done")
    screen = terminal.wait_for("> done").string
    assert len(re.findall(r"^ *\* ", screen, re.M)) == 1
