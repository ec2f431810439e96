"""The limits sit above what people really do."""

from crowd import both_doors, enter, flood
from puzzle import solving_path
from websocket import Http

OPPOSITES = str.maketrans("UDLR", "DURL")


def test_a_classroom_loads_the_page_chats_races_and_is_all_saved(server):
    """This does not try the limit on one address, from which loopback is exempt."""
    request = b"GET / HTTP/1.1\r\nHost: school\r\n\r\n"
    visits = [Http(server.web_port, request) for _ in range(40 * 6)]
    assert {visit.status() for visit in visits} == {200}
    pupils = [enter(server, "web", f"pupil{number}") for number in range(40)]
    for visit in visits:
        visit.socket.close()

    teacher = server.connect("teacher")
    teacher.ask("join", room="class", watch=True)
    teacher.ask("setup", size=3, easy=True, countdown_ms=0)
    for request in ({"type": "join", "room": "class"}, {"type": "say", "text": "here"}):
        assert all(flood(pupil, [request])[0]["type"] != "error" for pupil in pupils)
    teacher.ask("start")
    path = solving_path(teacher.event("go"))
    for pupil in pupils:
        assert flood(pupil, [{"type": "move", "path": letter} for letter in path])[-1]["solved"]

    standings = teacher.event("results")["standings"]
    assert [entry["place"] for entry in standings] == list(range(1, 41))
    for pupil in pupils:
        assert flood(pupil, [{"type": "stats", "size": 3}])[0]["solves"] == 1


@both_doors
def test_ten_seconds_at_200_moves_a_second_may_come_at_once_in_a_race(server, door):
    racer, rival = enter(server, door, "racer"), server.connect()
    racer.ask("join", room="r")
    racer.ask("setup", size=3, seed="pizza", countdown_ms=0)
    rival.ask("join", room="r")
    racer.ask("start")
    path = solving_path(racer.event("go"))
    path = (path[0] + path[0].translate(OPPOSITES)) * 1000 + path

    replies = flood(racer, [{"type": "move", "path": letter} for letter in path])
    assert [reply["moves"] for reply in replies] == list(range(1, len(path) + 1))
    assert rival.event("solved", player="racer")["moves"] == len(path)


def test_a_20x20_solution_goes_in_one_line_and_is_kept_whole(start_server):
    server = start_server(solver=True)
    players = [enter(server, door) for door in ("game", "web")]
    for player in players:
        player.ask("new", size=20, seed="pizza")
    solution = players[0].ask("solve")
    assert solution["moves"] > 5000
    for player in players:
        assert player.ask("move", path=solution["path"])["solved"]
        result = player.event("saved")["result"]
        assert player.ask("replay", result=result)["path"] == solution["path"]
