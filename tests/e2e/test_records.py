"""What ranks, who owns it, and who may see it."""

import datetime
import hashlib
import json
import subprocess

import pytest

from harness import PATIENCE, SERVER
from puzzle import solving_path
from records import database, finish, listed, solve


def test_a_size_has_one_entry_a_player_and_names_own_nothing(server):
    ada, thief = server.connect(), server.connect()
    key = ada.ask("hello", name="ada")["key"]
    solves = [solve(ada, detour=30), solve(ada), solve(ada, detour=60)]
    assert all(solved["ranked"] for solved in solves)
    assert ada.event("best", result=solves[1]["result"])["shortest"]
    ada.ask("quit")

    thief.ask("hello", name="ada")
    stolen = solve(thief, detour=90)
    assert listed(thief, by="moves") == [solves[1]["result"], stolen["result"]]
    assert thief.ask("stats", size=3)["solves"] == 1

    later = server.connect()
    hello = later.ask("hello", key=key.upper())
    assert ("key" in hello, hello["player"]) == (False, "ada-2")
    stats = later.ask("stats", size=3)
    assert (stats["solves"], stats["best_ms"]) == (3, min(each["total_ms"] for each in solves))
    assert [e.get("you") for e in later.ask("top", size=3, by="moves")["entries"]] == [True, None]


def test_what_does_not_rank_says_why(start_server):
    player = start_server(solver=True).connect()
    assert solve(player, layout="1 2 3/4 0 5/7 8 6")["reason"] == "layout"
    assert solve(player, seed="x")["reason"] == "chosen_seed"
    assert solve(player, easy=True)["reason"] == "shuffle"
    assert solve(player, daily=True)["reason"] == "daily"
    player.ask("new", size=3)
    assert finish(player, player.ask("restart"))["reason"] == "repeat"
    state = player.ask("new", size=3)
    player.ask("move", dir=player.ask("hint")["dir"])
    assert finish(player, player.ask("state"))["reason"] == "assisted"
    state = player.ask("new", size=3)
    player.ask("move", path=solving_path(state)[0])
    assert finish(player, player.ask("undo"))["reason"] == "undo"
    assert listed(player) == listed(player, by="moves") == []

    player.ask("move", path=solving_path(player.ask("new", size=3)))
    pasted = player.event("solved", ranked=False, reason="one_request")
    assert (listed(player), listed(player, by="moves")) == ([], [pasted["result"]])


def test_a_seed_takes_only_each_keys_first_attempt(server):
    ada, bob, cyd = (server.connect(name) for name in ("ada", "bob", "cyd"))
    drawn = solve(ada, detour=30)
    solve(ada, seed=drawn["seed"])
    second = solve(bob, seed=drawn["seed"], detour=40)
    cyd.ask("move", path=solving_path(cyd.ask("new", size=3, seed=drawn["seed"]))[0])
    solve(cyd, seed=drawn["seed"])
    assert listed(cyd, seed=drawn["seed"], by="moves") == [drawn["result"], second["result"]]


def test_averages_count_a_given_up_attempt_as_a_dnf(server):
    player = server.connect()

    def give_up():
        player.ask("move", path=solving_path(player.ask("new", size=3))[0])
        player.ask("new", size=3)

    times = [solve(player)["total_ms"] for _ in range(4)]
    assert player.ask("stats", size=3)["ao5_ms"] is None
    give_up()
    stats = player.ask("stats", size=3)
    assert [attempt["total_ms"] for attempt in stats["recent"]] == [*times, None]
    assert stats["ao5_ms"] == round(sum(sorted(times)[1:]) / 3)
    give_up()
    assert player.ask("stats", size=3)["ao5_ms"] is None


def test_the_daily_puzzle_is_shared_and_sealed_until_its_day_is_over(start_server, tmp_path):
    server = start_server("--data-dir", tmp_path)
    ada, bob = server.connect("ada"), server.connect("bob")
    state = ada.ask("new", size=3, daily=True)
    today = datetime.date.fromisoformat(state["daily"])
    assert abs(today - datetime.datetime.now(datetime.timezone.utc).date()).days <= 1
    result = finish(ada, state)["result"]
    assert listed(bob, daily=True) == [result]
    assert bob.ask("replay", result=result)["code"] == "not_allowed"
    assert bob.ask("ghost", result=result)["code"] == "not_allowed"
    assert ada.ask("ghost", result=result)["code"] == "not_allowed"
    ada.ask("export")
    sealed = [state, ada.ask("restart"), ada.ask("replay", result=result), ada.event("record")]
    assert {each["seed"] for each in [*sealed, bob.ask("top", size=3, daily=True)]} == {None}

    past = bob.ask("top", size=3, daily=True, days_ago=400)
    assert past["daily"] == str(today - datetime.timedelta(400))
    assert bob.ask("new", size=3, seed=past["seed"])["tiles"] != state["tiles"]
    with database(tmp_path) as records:
        (secret,) = records.execute("SELECT value FROM settings").fetchone()
        assert past["seed"] == hashlib.sha256(f"{secret} {past['daily']}".encode()).hexdigest()[:32]
        records.execute("UPDATE results SET daily = '2020-01-01'")
    seed = bob.ask("replay", result=result)["seed"]
    assert bob.ask("new", size=3, seed=seed)["tiles"] == state["tiles"]

    second = start_server("--data-dir", tmp_path).connect()
    assert second.ask("new", size=3, daily=True)["tiles"] == state["tiles"]
    assert start_server().connect().ask("new", daily=True)["tiles"] != (
        second.ask("new", daily=True)["tiles"]
    )


def test_a_race_result_opens_when_the_race_is_over(server):
    ada, bob = server.connect("ada"), server.connect("bob")
    for player in (ada, bob):
        player.ask("join", room="r")
    ada.ask("setup", size=3, countdown_ms=0)
    ada.ask("start")
    solved = finish(ada, ada.event("go"))
    assert solved["ranked"]
    assert bob.ask("replay", result=solved["result"])["code"] == "not_allowed"
    assert ada.ask("replay", result=solved["result"])["seed"] is None
    bob.ask("forfeit")
    assert bob.ask("replay", result=solved["result"])["seed"] == bob.event("results")["seed"]
    assert bob.ask("stats", size=3)["recent"] == [{"total_ms": None, "moves": 0}]


@pytest.mark.parametrize("deal", [{}, {"layout": "1 2 3/4 0 5/7 8 6"}])
def test_a_replay_solves_its_board_and_its_ghost_races(server, deal):
    solved = solve(server.connect("ada"), detour=3, **deal)
    bob = server.connect("bob")
    replay = bob.ask("replay", result=solved["result"].upper())
    assert (len(replay["gaps_ms"]), sum(replay["gaps_ms"])) == (solved["moves"], solved["total_ms"])

    ghost = bob.ask("ghost", result=solved["result"])["players"][1]
    assert (ghost["player"], ghost["bot"], ghost["ghost"]) == ("ada-ghost", True, True)
    assert bob.ask("setup", size=4)["code"] == "not_allowed"
    bob.ask("setup", countdown_ms=0)
    for _ in range(2):
        bob.ask("ready")
        assert bob.event("go")["tiles"] == replay["tiles"]
        finished = bob.event("solved", player="ada-ghost")
        assert (finished["moves"], "result" in finished) == (solved["moves"], False)
        bob.ask("move", path=replay["path"])
        assert bob.event("solved", player="bob")["reason"] == "bot"
    assert bob.ask("kick", player="ada-ghost")["rows"] == 4


def test_unknown_results_and_senseless_boards_are_refused(server):
    player = server.connect()
    for result in ("nope", "0" * 18, "' OR 1=1 --       x"):
        assert player.ask("replay", result=result)["code"] == "not_found"
    assert player.ask("export", after="0" * 18)["code"] == "not_found"
    for board in ({"easy": True}, {"days_ago": 1}, {"daily": True, "seed": "x"}):
        assert player.ask("top", **board)["code"] == "bad_request"
    assert player.ask("hello", key="short")["code"] == "bad_request"


def test_export_pages_through_ones_own_solves_alone(server):
    solve(server.connect())
    player = server.connect()
    player.ask("new", layout="1 2/0 3")
    player.send(b'{"type":"move","tile":3}\n{"type":"restart"}\n' * 450)
    exported, page = [], player.ask("export")
    while True:
        exported += [player.event("record")["result"] for _ in range(page["count"])]
        if not page["next"]:
            break
        page = player.ask("export", after=page["next"])
    assert exported == [event["result"] for event in player.events if event["type"] == "solved"]
    assert len(exported) == 450


def test_text_mode_shows_records(server):
    person = server.connect()
    result = solve(person)["result"]
    for command, answer in [
        ("top moves programs", rf"> 1st  guest-1 .* {result}"),
        ("stats", r"1 solve at 3 rows[\s\S]*ao100"),
        (f"replay {result}", f"ghost {result}"),
        ("daily", "the daily puzzle of"),
        ("export", r"1 solve\.\n"),
    ]:
        person.send(command)
        person.until(answer)
    assert json.loads(person.line())["result"] == result
    person.send("new 1 2/0 3\n3")
    person.until("  Not ranked: the server has no record")
    person.send("hello key one-that-was-mistyped")
    person.until("That key is new here")


def test_the_operator_removes_a_result_and_the_next_best_stands_in(start_server, tmp_path):
    player = start_server("--data-dir", tmp_path).connect()
    honest, cheat = solve(player, detour=30), solve(player)
    player.event("saved", result=cheat["result"])
    command = [SERVER, "--data-dir", tmp_path, "--remove-result", cheat["result"]]
    assert subprocess.run(command, timeout=PATIENCE).returncode == 0
    assert listed(player) == listed(player, by="moves") == [honest["result"]]
    assert listed(player, seed=cheat["seed"]) == []
    assert player.ask("replay", result=cheat["result"])["code"] == "not_found"
    assert player.ask("stats", size=3)["solves"] == 1
    assert subprocess.run(command, timeout=PATIENCE).returncode == 1
    command[2] = tmp_path / "mistyped"
    assert subprocess.run(command, timeout=PATIENCE).returncode == 1
    assert not command[2].exists()
    assert (tmp_path / "records.db").stat().st_mode & 0o077 == 0


def test_help_on_any_connection_spoils_the_keys_attempts_at_that_seed(start_server):
    server = start_server(solver=True)
    first, second = server.connect(), server.connect()
    second.ask("hello", key=first.ask("hello")["key"])
    for deal, reason in (({"daily": True}, "repeat"), ({}, "assisted")):
        state = first.ask("new", size=3, **deal)
        second.ask("new", size=3, **(deal or {"seed": state["seed"]}))
        second.ask("restart")
        second.ask("solve")
        result = finish(first, state)["result"]
        assert first.event("saved", result=result)["reason"] == reason
        assert first.ask("replay", result=result)["reason"] == reason
        assert listed(first, **deal) == []


def test_a_change_of_key_does_not_shed_a_dnf(server):
    player = server.connect()
    key = player.ask("hello")["key"]
    player.ask("move", path=solving_path(player.ask("new", size=3))[0])
    player.ask("hello", key="another key, long enough")
    assert finish(player, player.ask("state"))["reason"] == "repeat"
    player.ask("hello", key=key)
    assert player.ask("stats", size=3)["recent"] == [{"total_ms": None, "moves": 1}]


def test_racing_a_ghost_closes_its_replay_to_the_racers_alone(server):
    ada, bob = server.connect(), server.connect()
    result = solve(ada, detour=3)["result"]
    ada.ask("ghost", result=result)
    ada.ask("setup", countdown_ms=0)
    ada.ask("ready")
    assert ada.ask("replay", result=result)["code"] == "not_allowed"
    assert "path" in bob.ask("replay", result=result)
