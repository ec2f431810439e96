"""The client's own clock, the cover over a contest, and the one time that it shows."""

import pytest
from harness import CLIENT
from proxy import TO_SERVER, Proxy
from puzzle import solving_path
from records import solve
from terminal import Terminal, terminal_fixture  # noqa: F401


def play(terminal, port, *flags):
    terminal.run(CLIENT, "127.0.0.1", port, "--name", "ada", *flags)


def steer(terminal, path):
    terminal.type(path.translate(str.maketrans("UDLR", "wsad")))


def wait_for_clock(terminal, seconds):
    """The clock on show is the pause between two keys."""
    while float(terminal.wait_for(r"moves? +(\d+\.\d+) s")[1]) < seconds:
        terminal.notices.fill()


@pytest.mark.parametrize("server", [500], indirect=True)
def test_a_solve_through_a_stall_keeps_the_pace_of_the_hands(terminal, server, proxy):
    bob = server.connect("bob")
    play(terminal, proxy.port, "--size", 3)
    seed = terminal.wait_for(r"seed (\S+)")[1]
    path = solving_path(bob.ask("new", size=3, seed=seed))
    proxy.swallow(TO_SERVER)
    steer(terminal, path[0])
    wait_for_clock(terminal, 0.3)
    steer(terminal, path[1:])
    time = terminal.wait_for(r"Solved in \d+ moves, (\S+) s")[1]
    proxy.latency = 0.1  # With the pause before a new connection, this outlasts the allowance.
    proxy.cut()
    terminal.wait_for(rf"(?s)Solved in .* {time} s.*the connection held up the finish")

    terminal.type("v")
    result = terminal.wait_for(r"replay (\S+) by")[1]
    terminal.wait_for(rf"(?s)move {len(path)} of {len(path)} +{time} s.*Solved by ada")
    replay = bob.ask("replay", result=result)
    assert f"{replay['elapsed_ms'] / 1000:.3f}" == time
    assert replay["gaps_ms"][1] >= 300


def test_a_seed_is_covered_timed_from_first_sight_and_a_repeat_is_told(terminal, server):
    path = solving_path(server.connect().ask("new", size=3, seed="pizza"))
    play(terminal, server.port, "--size", 3, "--seed", "pizza")
    terminal.wait_for(r"(?s)Seed pizza.*The clock starts when you see the board")
    assert "0 moves" not in terminal.screen()
    terminal.start_contest()
    wait_for_clock(terminal, 0.2)
    steer(terminal, path)
    time = terminal.wait_for(r"(?s)Solved in \d+ moves, (\S+) s.*who played this seed")[1]
    assert float(time) >= 0.2
    terminal.type("pe")
    terminal.wait_for(rf"1st +ada you +{time} s")
    terminal.type("pq")
    terminal.wait_for_shell()

    play(terminal, server.port, "--size", 3, "--seed", "pizza")
    terminal.wait_for("This will not rank")
    terminal.start_contest()
    terminal.wait_for(r"(?s) 0 moves +0\.000 s.*only your first try")
    steer(terminal, path)
    terminal.wait_for(r"(?s)Solved in .*only your first try")


def test_the_daily_try_outlasts_its_key_and_follows_the_player(terminal, server):
    path = solving_path(server.connect().ask("new", size=3, daily=True))
    play(terminal, server.port, "--size", 3, "--daily")
    terminal.start_contest()
    steer(terminal, path[:2])
    terminal.type("y")
    terminal.wait_for(r"(?s) 2 moves.*on today's daily puzzle already")

    second = Terminal()
    try:
        play(second, server.port, "--size", 3, "--daily")
        second.wait_for("Your first try is still open")
        second.start_contest()
        second.wait_for(" 2 moves")
        terminal.wait_for("goes on in another tab")
        steer(second, path[2:])
        second.wait_for(rf"(?s)Solved in {len(path)} moves.*who played this daily")
    finally:
        second.close()


def test_a_terminal_that_was_cut_off_stops_and_takes_its_seed_back(terminal, server, proxy):
    path = solving_path(server.connect().ask("new", size=3, seed="pizza"))
    play(terminal, proxy.port, "--size", 3, "--seed", "pizza")
    terminal.start_contest()
    proxy.cut(refuse=True)
    steer(terminal, path[:3])
    terminal.wait_for(r"(?s) 3 moves.*Offline")
    terminal.type("/key\r")
    key = terminal.wait_for(r"key=([\w-]+)")[1]
    terminal.type("x")
    phone = server.connect()
    phone.ask("hello", key=key)
    phone.ask("new", size=3, seed="pizza", go_on=True)
    phone.ask("move", path=path[0])
    proxy.admit()
    terminal.wait_for(r"(?s) 0 moves.*goes on in another tab.*Enter bring it back")
    terminal.press("Enter")
    terminal.wait_for(r"(?s)Your first try is still open.*Space start")
    terminal.type(" ")
    terminal.wait_for(" 1 move ")
    steer(terminal, path[1:])
    terminal.wait_for(rf"(?s)Solved in {len(path)} moves.*Ranked among those who played this seed")


@pytest.mark.parametrize(("allowance", "is_warned"), [(20, True), (0, False), (60000, False)])
def test_the_cover_warns_of_a_slow_link(terminal, start_server, allowance, is_warned):
    proxy = Proxy(start_server("--max-lag-ms", allowance).port)
    try:
        proxy.latency = 0.03
        play(terminal, proxy.port, "--daily")
        terminal.wait_for("Space start")
        assert ("will rank only by moves" in terminal.screen()) == is_warned
    finally:
        proxy.close()


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_a_result_outlasts_the_server(terminal, start_server, tmp_path, ending):
    server = start_server("--data-dir", tmp_path)
    play(terminal, server.port, "--layout", "1 2 3/4 5 6/0 7 8")
    terminal.wait_for("0 moves")
    terminal.type("aa")
    win = terminal.wait_for(r"(?s)Solved in 2 moves.*v replay")[0].splitlines()[0]
    terminal.type("v")
    terminal.wait_for("Solved by ada")
    terminal.press("Escape")
    getattr(server, ending)()
    terminal.wait_for("Offline")
    start_server("--data-dir", tmp_path, "--port", server.port)
    terminal.wait_until(lambda screen: "Offline" not in screen and win in screen)
    terminal.type("r")
    terminal.wait_for(" 0 moves")
    terminal.type("aa")
    terminal.wait_for("Solved in 2 moves")


def test_the_cover_knows_that_a_restart_spent_a_begun_daily(terminal, start_server, tmp_path):
    server = start_server("--data-dir", tmp_path)
    path = solving_path(server.connect().ask("new", size=3, daily=True))
    play(terminal, server.port, "--size", 3, "--daily")
    terminal.start_contest()
    steer(terminal, path[:2])
    terminal.type("y")
    terminal.wait_for("on today's daily puzzle already")
    terminal.press("C-c")
    terminal.wait_for_shell()
    server.stop()
    start_server("--data-dir", tmp_path, "--port", server.port)
    play(terminal, server.port, "--size", 3, "--daily")
    terminal.wait_for("This will not rank")


def test_an_untouched_daily_still_ranks_after_a_crash(terminal, start_server, tmp_path):
    server = start_server("--data-dir", tmp_path)
    path = solving_path(server.connect().ask("new", size=3, daily=True))
    play(terminal, server.port, "--size", 3, "--daily")
    terminal.start_contest()
    server.kill()
    terminal.wait_for("Offline")
    start_server("--data-dir", tmp_path, "--port", server.port)
    terminal.wait_for("Slide the tiles")
    steer(terminal, path)
    terminal.wait_for("who played this daily")


def test_records_list_people_and_reach_every_size(terminal, server):
    script = server.connect("script")
    script.ask("hello", program=True)
    solve(script)
    play(terminal, server.port, "--layout", "1 2 3 4 5/6 7 8 0 9")
    terminal.type("a")
    terminal.wait_for("v replay")
    terminal.type("/new 3\r")
    terminal.wait_for("3 rows, 3 columns, seed")
    terminal.type("p")
    terminal.wait_for("No people yet")
    terminal.type("e")
    terminal.wait_for(r"(?s)1st +script.*e people")
    terminal.type("n")
    terminal.wait_for("records for 2 rows, 5 columns")
    terminal.type("n")
    terminal.wait_for("no other size")


def test_a_race_shows_lag_and_explains_a_ghosts_long_look(terminal, server, proxy):
    bob = server.connect("bob")
    path = solving_path(bob.ask("new", size=3, seed="pizza"))
    gaps = [9000] + [1] * (len(path) - 1)
    bob.ask("restore", size=3, seed="pizza", path=path, gaps_ms=gaps, total_ms=sum(gaps))
    result = bob.event("saved")["result"]
    proxy.latency = 0.05
    play(terminal, proxy.port, "--ghost", result)
    terminal.wait_for(r"(?s)Get ready.*bob-ghost will stand still for 9 s")
    lag = terminal.wait_for(r"(?s), lag (\d+) ms.*ghost +looking.*will stand still")[1]
    assert int(lag) >= 100


def test_a_finisher_waits_only_for_the_place(terminal, start_server):
    server = start_server("--max-lag-ms", 60000)
    bob = server.connect("bob")
    bob.ask("join", room="den")
    bob.ask("ping", lag_ms=300)
    bob.ask("setup", size=3, countdown_ms=0)
    play(terminal, server.port, "--room", "den")
    terminal.wait_for(r"bob .*lag 300 ms")
    bob.ask("start")
    path = solving_path(bob.event("go"))
    terminal.wait_for(r"(?s)─ lag 300 ms.*f forfeit")
    bob.ask("move", path=path[0], gaps_ms=[1])
    steer(terminal, path)
    time = terminal.wait_for(r"^ *Solved in \d+ moves, (\S+) s")[1]
    bob.ask("forfeit")
    terminal.wait_for(rf"1st +ada +{time} s")
