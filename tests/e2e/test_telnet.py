"""People on real telnet."""

import pytest

from harness import PATIENCE


def test_a_game_by_tile_numbers_and_arrow_keys(server, telnet):
    person = telnet(server.port)
    person.type("new 1 2 3/4 0 5/7 8 6")
    person.until("4  _  5")
    person.type("1")
    person.until("Tile 1 is not next to the gap")
    person.type("5")
    person.until(r"4  5  _[\s\S]*1 move")
    person.type("\x1b[A")
    person.until("Congratulations! Solved in 2 moves")
    person.type("")
    person.until("3 rows, 3 columns, seed")


@pytest.mark.parametrize("key", ["\x03", "\x04"], ids=["Ctrl-C", "Ctrl-D"])
def test_a_control_key_leaves_with_a_goodbye(server, telnet, key):
    person = telnet(server.port)
    person.type("ping")
    person.until("pong")
    person.press(key)
    person.until(r"Thanks for playing[\s\S]*Connection closed")
    person.process.wait(PATIENCE)
