"""Hints, solutions, par and bots in the full-screen client."""

from harness import CLIENT
from puzzle import solving_path
from terminal import terminal_fixture  # noqa: F401


def play(terminal, server, *flags):
    terminal.run(CLIENT, "127.0.0.1", server.port, "--name", "ada", *flags)


def test_following_hints_finishes_a_5_by_5(terminal, start_server):
    play(terminal, start_server(solver=True), "--size", 5, "--seed", "pizza")
    terminal.start_contest()
    terminal.wait_for("Tab hint")
    terminal.press("Tab")
    terminal.wait_for("gives up your one ranked try")
    terminal.type("y")
    tile = terminal.wait_for(r"Hint: move (\d+)")[1]
    assert "48;5;231" in terminal.screen(styled=True)
    terminal.type(f"{tile}\r")
    terminal.wait_for(r"(?s) 1 move .*Hint.*Tile 1 goes into row 1")
    terminal.type("x")
    terminal.wait_for(r"(?s)Hint: move[^\n]*\n(?!.*Tile 1).*x teach me")

    for moves in range(2, 300):
        terminal.press("Tab")
        if terminal.wait_for(rf"(?s) {moves} moves? .*(Hint|Solved)")[1] == "Solved":
            break
    terminal.wait_for(f"Solved with help in {moves} moves")


def test_par_follows_a_solve_and_a_solution_can_be_read(terminal, start_server):
    play(terminal, start_server(solver=True), "--layout", "1 2 3/4 5 6/0 7 8")
    terminal.wait_for("Tab hint")
    terminal.type("swaa")
    terminal.wait_for("Solved in 4 moves, par 2, ")
    terminal.type("r")
    terminal.wait_for(" 0 moves")
    terminal.type("/solve\r")
    terminal.wait_for("2 moves, the fewest possible: L2$")
    terminal.type("xaa")
    terminal.wait_for("Solved with help in 2 moves, par 2, ")


def test_a_bot_races_at_once(terminal, server):
    play(terminal, server, "--bot=500", "--size", 3)
    terminal.wait_for("Get ready: 3 rows")
    terminal.wait_for(r"(?s)bot +1st.*500-tps-bot \(bot\) finished 1st")
    terminal.type("fy")
    terminal.wait_for(r"(?s)500-tps-bot \(bot\) wins!.*1st +500-tps-bot bot")


def test_one_key_races_a_bot_on_a_board_like_ours(terminal, server):
    play(terminal, server, "--size", "5x3")
    terminal.wait_for("b bot")
    terminal.type("b")
    terminal.wait_for(r"(?s)Get ready: 3 rows, 5 columns.*Esc back out")
    terminal.press("Escape")
    terminal.wait_for("b add bot")
    terminal.type("b")
    terminal.wait_for(r"beginner-bot bot .*\n *beginner-bot\S+ bot ")


def test_the_rematch_does_not_wait_for_a_slow_bot(terminal, server):
    path = solving_path(server.connect().ask("new", size=3, seed="pizza"))
    play(terminal, server, "--bot=0.1", "--size", 3, "--seed", "pizza")
    terminal.wait_for("f forfeit")
    terminal.type(path.translate(str.maketrans("UDLR", "wsad")))
    terminal.wait_for(r"(?s)1st! Solved.*Space rematch")
    terminal.press("Space")
    terminal.wait_for("Get ready")
