"""The page, the client and nc share a kept room through closed windows, a restart and a crash."""

import re

from harness import CLIENT
from puzzle import solving_path
from terminal import terminal_fixture  # noqa: F401


class Friends:
    """Ada is on the page and owns the room. Bob types into nc, and Cyd runs the client."""

    def __init__(self, server, new_page, netcat, terminal):
        self.server, self.new_page, self.netcat, self.cyd = server, new_page, netcat, terminal
        self.ada = self.bob = self.bobs_key = None

    def open_ada(self):
        self.ada = self.new_page()
        self.ada.may_lose_connection = True
        return self.ada.open(self.server.web_port, "/r/den")

    def open_bob(self):
        self.bob = self.netcat(self.server.port)
        self.bob.send(f"hello key {self.bobs_key}" if self.bobs_key else "name bob")
        self.bob.send("join den")
        said = self.bob.until("resume .*\n")
        self.bobs_key = self.bobs_key or re.search(r"hello key (\w+)", said)[1]
        return said

    def open_cyd(self, *flags):
        self.cyd.run(CLIENT, "127.0.0.1", self.server.port, "--room", "den", *flags)

    def close_cyd(self):
        self.cyd.reopen()

    def steer_cyd(self, path):
        self.cyd.type(path.translate(str.maketrans("UDLR", "wsad")))

    def start_race(self):
        self.ada.wait_unguarded()
        self.ada.click("#start")
        self.bob.until("GO!")
        self.cyd.wait_for(r"(?s) 0 moves.*f forfeit")
        self.ada.wait_text("#closing", "Go!")
        return solving_path(self.ada.board())


def test_nothing_between_three_friends_is_lost(start_server, new_page, netcat, terminal, tmp_path):
    def start_again():
        ports = ("--port", friends.server.port, "--web-port", friends.server.web_port)
        friends.server = start_server("--data-dir", tmp_path, *ports)

    friends = Friends(start_server("--data-dir", tmp_path), new_page, netcat, terminal)
    friends.open_bob()
    friends.bob.send("setup 3 countdown_ms 0")
    friends.open_ada().give_name("ada")
    friends.bob.until(r"is now ada\.")
    friends.bob.send("host ada")
    friends.ada.wait_text("#players", "you, host")
    for control in ("#open-room", "#keep", "#room-dialog .close"):
        friends.ada.click(control)
    friends.bob.until("made this a kept room")
    friends.open_cyd("--name", "cyd")
    friends.cyd.wait_for("0 of 3 are ready")

    path = friends.start_race()
    friends.ada.play(path[:2])
    friends.ada.close()
    friends.bob.until("ada lost the connection")
    friends.open_ada().wait_text("#moves", "2")
    friends.steer_cyd(path[:3])
    friends.ada.wait_text("#rivals", "3 moves")
    friends.close_cyd()
    friends.bob.until("cyd lost the connection")
    friends.open_cyd()
    friends.cyd.wait_for(r"(?s) 3 moves.*f forfeit")
    friends.bob.send(path[:2])
    friends.bob.until("2 moves, ")
    friends.bob.close()
    friends.cyd.wait_for("bob lost the connection")
    assert "You have your seat back" in friends.open_bob()
    friends.bob.send(path[2:])
    friends.bob.until("bob finished 1st")
    friends.ada.play(path[2:])
    friends.bob.until("ada finished 2nd")
    friends.steer_cyd(path[3:])
    friends.bob.until("for a rematch")

    friends.server.stop()
    friends.ada.wait_status("offline")
    start_again()
    assert re.search(r"bob \(not ready, 1 win\), ada \(host", friends.open_bob())
    friends.ada.wait_status("online")
    friends.ada.wait("!/offline|away/.test($('#players').textContent)")
    path = friends.start_race()
    friends.steer_cyd(path)
    friends.bob.until("cyd finished 1st")
    friends.bob.send(path)
    friends.bob.until("bob finished 2nd")
    friends.ada.play(path)
    friends.bob.until("for a rematch")
    friends.bob.send("races")
    friends.bob.until("Past races")

    friends.server.kill()
    friends.ada.close()
    friends.close_cyd()
    start_again()
    assert "Not here: cyd (1 win)" in friends.open_bob()
    friends.open_cyd()
    friends.bob.until("cyd joined")
    friends.open_ada().wait_text("#players", "you, host")

    friends.bob.send("who\nraces\nrivals\nping")
    said = re.sub(r", lag \d+ ms", "", friends.bob.until("pong"))
    assert "bob (not ready, 1 win), cyd (not ready, 1 win), ada (host, not ready)" in said
    assert re.findall(r"\d(?:st|nd|rd) +(\w+)", said) == ["cyd", "bob", "ada", "bob", "ada", "cyd"]
    assert re.findall(r"(\w+) +(\d to \d)", said) == [("ada", "2 to 0"), ("cyd", "1 to 1")]

    friends.cyd.wait_for(r"(?s)bob +1 win.*cyd +1 win.*ada host +0 wins")
    friends.cyd.type("/races\r")
    friends.cyd.wait_for(r"(?s)1st +cyd you.*1st +bob")
    friends.cyd.type("/rivals\r")
    friends.cyd.wait_for(r"(?s)ada +1 to 1.*bob +1 to 1")

    assert friends.ada.text("#players").count("1 win") == 2
    friends.ada.click("#open-room")
    friends.ada.click("#room-tabs [value=races]")
    races = friends.ada.wait_text("#races-list", "cyd")
    assert re.search(r"(?s)cyd.*bob.*ada.*bob.*ada.*cyd", races)
    friends.ada.click("#room-tabs [value=rivals]")
    friends.ada.wait_text("#rivals-list", "You trail 0 to 2")
