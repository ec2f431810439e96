"""The full-screen client in rooms, and when its server goes away."""

from harness import CLIENT
from puzzle import solving_path
from terminal import terminal_fixture  # noqa: F401


def enter(terminal, port, *flags):
    terminal.run(CLIENT, "127.0.0.1", port, "--name", "ada", "--room", "den", *flags)
    terminal.wait_for(r"(?s)room den.*q quit")


def rival(server, room="den"):
    bob = server.connect("bob")
    return bob, bob.ask("join", room=room)


def test_a_host_sets_up_chats_and_commands(terminal, server):
    enter(terminal, server.port, "--size", "5x3", "--seed", "pizza")
    terminal.wait_for("3 rows, 5 columns, chosen seed")
    bob, _ = rival(server)
    terminal.type("tquick, café?x\x7f\r")
    assert bob.event("said")["text"] == "quick, café?"
    bob.ask("say", text="après vous")
    terminal.wait_for("<bob> après vous")
    terminal.type("/setup 2 33\r")
    terminal.wait_for("2 to 32")
    terminal.type("\x7f\r/name eve\r")
    bob.event("room", rows=2, cols=3, host="eve")
    terminal.type("/kick bob\r")
    bob.event("room", room=None)
    terminal.type("/leave\r")
    terminal.wait_for(r"(?s)0 moves.*m race friends")


def test_a_guest_s_flags_change_nothing_and_a_forfeit_is_confirmed(terminal, server):
    bob, _ = rival(server)
    bob.ask("setup", size=3, countdown_ms=0)
    enter(terminal, server.port, "--size", 5)
    terminal.wait_for("options were not used")
    bob.ask("start")
    terminal.wait_for("f forfeit")
    terminal.type("fnqnf")
    terminal.wait_for("Forfeit this race")
    assert [one["status"] for one in bob.ask("join", room="den")["players"]] == ["playing"] * 2
    terminal.type("y")
    terminal.wait_for("You gave up")
    bob.ask("move", path=solving_path(bob.event("go", rows=3)))
    terminal.wait_for(r"(?s)bob wins!.*ada +forfeit")


def test_a_watcher_sees_the_race_live(terminal, server):
    bob, _ = rival(server)
    bob.ask("setup", size=3, seed="pizza", countdown_ms=0)
    enter(terminal, server.port, "--watch")
    bob.ask("start")
    bob.ask("move", path=solving_path(bob.event("go"))[:3])
    terminal.wait_for(r"(?s)bob +3 moves.*Watching")


def test_one_key_makes_a_room_that_friends_can_join(terminal, server):
    terminal.run(CLIENT, "127.0.0.1", server.port)
    terminal.wait_for("m race friends")
    terminal.type("m")
    _, room = rival(server, terminal.wait_for(r"--room (\S+)")[1])
    assert len(room["players"]) == 2
    terminal.wait_for("bob joined")


def test_after_a_restart_it_takes_its_name_and_room_again(terminal, server, start_server, proxy):
    enter(terminal, proxy.port)
    terminal.type("/setup 3 5\r")
    terminal.wait_for("3 rows, 5 columns")
    server.stop()
    terminal.wait_for("Offline")
    second = start_server()
    proxy.target = second.port
    terminal.wait_for(r"(?s)3 rows, 5 columns.*no longer had your session")
    _, room = rival(second)
    assert (room["host"], room["rows"], room["cols"]) == ("ada", 3, 5)


def test_the_room_says_what_matters(terminal, server):
    bob, _ = rival(server)
    bob.ask("setup", size=3, easy=True, countdown_ms=60000)
    enter(terminal, server.port)
    terminal.wait_for(r"(?s)3 columns, easy.*this machine's address in place of 127.0.0.1")
    bob.ask("ready")
    terminal.wait_for("Waiting for you")
    assert "bob is ready" not in terminal.screen()
    terminal.press("Space")
    terminal.wait_for("Esc back out")
    terminal.press("Escape")
    terminal.wait_for("Space ready")
    bob.ask("kick", player="ada")
    terminal.wait_for(r"(?s)0 moves.*^ {10,}The host has sent you back")


def test_the_results_list_those_who_came_later(terminal, server):
    enter(terminal, server.port)
    terminal.type("/setup countdown_ms 0\rg")
    terminal.wait_for("f forfeit")
    rival(server)
    terminal.type("fy")
    terminal.wait_for(r"ada host +forfeit.*\n +bob +0 wins +not ready")


def test_a_stopping_server_ends_the_race(terminal, server):
    enter(terminal, server.port)
    terminal.type("/setup countdown_ms 0\rg")
    terminal.wait_for("f forfeit")
    server.stop()
    terminal.wait_for("Offline.*ends any race")
