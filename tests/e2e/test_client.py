"""The full-screen client, in tmux, against the real server."""

import os
import re
import signal
import subprocess

import pytest

from harness import CLIENT
from puzzle import solution, solving_tiles
from terminal import terminal_fixture  # noqa: F401

NEARLY = "1 2 3/4 5 6/0 7 8"
ARROWS = {"U": "Up", "D": "Down", "L": "Left", "R": "Right"}


def play(terminal, server, *flags, env=()):
    terminal.run("env", *env, CLIENT, f"127.0.0.1:{server.port}", *flags)
    if "--seed" in flags:
        terminal.start_contest()
    terminal.wait_for(r"(?s)0 moves.*q quit")


def tiles_on(screen):
    lines = [line for line in screen.splitlines() if re.fullmatch(r"[\d ·.]+", line)]
    return [int(word) if word.isdigit() else 0 for word in " ".join(lines).split()]


def wait_for_tiles(terminal, tiles):
    terminal.wait_until(lambda screen: tiles_on(screen) == tiles)


def modes(terminal):
    settings = subprocess.check_output(["stty", "-g", "-F", terminal.show("#{pane_tty}")])
    return settings, terminal.show("#{alternate_on} #{cursor_flag} #{mouse_any_flag} #{wrap_flag}")


def test_friends_on_one_seed_see_each_other_finish(terminal, server):
    bob = server.connect("bob")
    state = bob.ask("new", size=3, seed="pizza")
    play(terminal, server, "--size", 3, "--seed", "Pizza", "--name", "ada")
    wait_for_tiles(terminal, state["tiles"])

    moves = solution(state)
    bob.ask("move", path="".join(letter for letter, _ in moves))
    terminal.wait_for(f"bob solved a board in {len(moves)} moves")
    terminal.press(*(ARROWS[letter] for letter, _ in moves))
    solved = bob.event("solved", player="ada", seed="pizza", moves=len(moves))
    terminal.wait_for(f"Solved in {len(moves)} moves, {solved['total_ms'] / 1000:.3f} s")

    terminal.press("Space")
    terminal.wait_for(r"(?s)3 rows, 3 columns, seed (?!pizza).* 0 moves")


def test_typed_numbers_solve_an_easy_board(terminal, server):
    state = server.connect().ask("new", seed="7", easy=True)
    play(terminal, server, "--seed", 7, "--easy")
    tiles = solving_tiles(state)
    terminal.type("".join(f"{tile}\r" for tile in tiles))
    terminal.wait_for(f"Solved in {len(tiles)} moves")


@pytest.mark.parametrize("keys, flags", [("aA", []), ("hh", []), ("ail", []), ("dd", ["--invert"])])
def test_letters_steer(terminal, server, keys, flags):
    play(terminal, server, "--layout", NEARLY, *flags)
    terminal.type(keys)
    terminal.wait_for("Solved in 2 moves")


def test_a_click_slides_the_whole_row(terminal, server):
    play(terminal, server, "--layout", NEARLY)
    lines = terminal.screen().splitlines()
    row = next(index for index, line in enumerate(lines) if "·" in line)
    terminal.click(row, lines[row].index("8"))
    terminal.wait_for("Solved in 2 moves")


def test_undo_and_restart_lose_no_key_typed_ahead(terminal, server):
    play(terminal, server, "--layout", NEARLY)
    terminal.type("3")
    terminal.wait_for("Tile 3 is not next to the gap")
    terminal.type("ssarsauu7u78")
    terminal.wait_for("Solved in 2 moves")


def test_a_large_board_scrolls_with_the_gap_and_follows_a_resize(terminal, server):
    state = server.connect().ask("new", size=32, seed="big")
    play(terminal, server, "--size", 32, "--seed", "big")
    terminal.resize(180, 45)
    wait_for_tiles(terminal, state["tiles"])
    terminal.resize(50, 12)
    terminal.type("w" * 31 + "a" * 31)
    terminal.wait_for(r"·\n *rows \d+-32 of 32, columns \d+-32 of 32")
    terminal.type("s" * 31 + "d" * 31)
    terminal.wait_for(r"rows 1-\d+ of 32, columns 1-\d+ of 32")


@pytest.mark.parametrize("setting, coloured", [("NO_COLOR=", True), ("NO_COLOR=1", False)])
def test_no_color_is_honoured(terminal, server, setting, coloured):
    play(terminal, server, env=[setting])
    assert ("8;5;" in terminal.screen(styled=True)) == coloured


def test_an_ascii_locale_gets_ascii(terminal, server):
    play(terminal, server, "--layout", NEARLY, env=["LC_ALL=C"])
    wait_for_tiles(terminal, [1, 2, 3, 4, 5, 6, 0, 7, 8])
    assert terminal.screen().isascii()


@pytest.mark.parametrize("key, status", [("q", 0), ("C-d", 0), ("C-c", 130)])
def test_quitting_restores_the_terminal(terminal, server, key, status):
    before = modes(terminal)
    play(terminal, server)
    assert modes(terminal) != before
    terminal.press(key)
    assert terminal.exit_status() == status
    assert modes(terminal) == before


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGABRT])
def test_a_signal_restores_the_terminal(terminal, server, tmp_path, number):
    before = modes(terminal)
    script = f'ulimit -c 0; echo $$ > {tmp_path}/pid; exec "$@"'
    play(terminal, server, env=["sh", "-c", script, "sh"])
    os.kill(int((tmp_path / "pid").read_text()), number)
    assert terminal.exit_status() == 128 + number
    assert modes(terminal) == before


def test_suspending_hands_the_terminal_back_and_the_game_goes_on(terminal, server):
    before = modes(terminal)
    play(terminal, server, "--layout", NEARLY)
    terminal.press("C-z")
    terminal.wait_for_shell()
    assert modes(terminal) == before
    terminal.run("fg")
    terminal.wait_for("0 moves")
    terminal.type("78")
    terminal.wait_for("Solved in 2 moves")


def test_play_goes_on_without_the_server_and_quitting_still_works(terminal, server):
    before = modes(terminal)
    play(terminal, server, "--layout", NEARLY)
    server.stop()
    terminal.type("7")
    terminal.wait_for(r"(?s)1 move .*Offline.*The server is stopping")
    terminal.press("q")
    assert terminal.exit_status() == 0
    assert modes(terminal) == before


def test_a_dumb_terminal_gets_the_line_client(terminal, server):
    terminal.run("env", "TERM=dumb", CLIENT, "127.0.0.1", server.port, "--layout", NEARLY)
    terminal.wait_for("Put the tiles in order")
    terminal.type("7 8\r")
    terminal.wait_for("Congratulations")
    terminal.press("C-d")
    assert terminal.exit_status() == 0


def test_a_drop_in_mid_line_is_only_a_drop(terminal, server, proxy):
    bob = server.connect("bob")
    play(terminal, proxy, "--layout", NEARLY, "--name", "ada")
    proxy.refusing = True
    proxy.cut_in_mid_line()
    terminal.wait_for("Offline")
    proxy.admit()
    terminal.type("78")
    bob.event("solved", player="ada", moves=2)


def test_a_refused_command_gives_way_to_play(terminal, server):
    play(terminal, server, "--layout", NEARLY)
    terminal.type("/new 99\r")
    terminal.wait_for(r"(?s)2 to 32.*Esc closes")
    terminal.type("78")
    terminal.wait_for("Solved in 2 moves")
