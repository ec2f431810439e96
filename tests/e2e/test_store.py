"""The database through crashes, restarts and faults."""

import json
import resource
import shutil
import subprocess
import threading
from pathlib import Path

import pytest

from harness import PATIENCE, ROOT, SERVER
from puzzle import solving_path
from records import database, finish, listed, solve
from transcript import differences

FIXTURES = ROOT / "tests/fixtures"
WIN = b'{"type":"move","tile":3,"brief":true}\n{"type":"restart"}\n'


def test_every_saved_result_survives_a_kill_under_load(start_server, tmp_path):
    server = start_server("--data-dir", tmp_path)
    player = server.connect()
    player.ask("new", layout="1 2/0 3")

    def flood():
        try:
            player.send(WIN * 100000)
        except OSError:
            pass

    flooder = threading.Thread(target=flood)
    flooder.start()
    saved = set()
    while len(saved) < 3000:
        message = json.loads(player.line())
        assert message["type"] != "unsaved"
        saved |= {message["result"]} if message["type"] == "saved" else set()
    server.kill()
    flooder.join()

    assert "path" in start_server("--data-dir", tmp_path).connect().ask("replay", result=max(saved))
    with database(tmp_path) as records:
        assert records.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert saved <= {row[0] for row in records.execute("SELECT id FROM results")}


def test_a_locked_database_delays_saving_within_a_bound(start_server, tmp_path):
    player = start_server("--data-dir", tmp_path).connect()
    with database(tmp_path) as records:
        records.execute("BEGIN IMMEDIATE")
        result = solve(player)["result"]
        assert player.event("unsaved", result=result)["lost"] is False
        player.ask("new", layout="1 2/0 3")
        player.send(WIN * 300)
        assert listed(player) == []
        fates = [event["lost"] for event in player.events if event["type"] == "unsaved"]
        assert fates == [False] * 255 + [True] * 45
    player.event("saved", result=result)
    assert (listed(player), player.ask("stats", size=2)["solves"]) == ([result], 255)


def test_a_full_disk_delays_saving(start_server, tmp_path):
    def fill_disk(server, is_full):
        limit = 0 if is_full else resource.RLIM_INFINITY
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))

    server = start_server("--data-dir", tmp_path)
    player = server.connect()
    fill_disk(server, True)
    result = solve(player)["result"]
    player.event("unsaved", result=result)
    fill_disk(server, False)
    player.event("saved", result=result)


def test_the_size_limit_stops_saving_but_not_play(start_server):
    player = start_server("--no-store", "--max-store-mb", 1).connect()
    player.ask("new", layout="1 2/0 3")
    while not any(event["type"] == "unsaved" for event in player.events):
        player.ask("move", path="DU" * 4000 + "L")
        player.ask("restart")
        player.ask("stats")
    assert solve(player)["ranked"]
    assert "saved" not in {event["type"] for event in player.events}


def test_no_store_writes_no_file_and_the_default_is_under_xdg_state_home(start_server):
    for flags, files in [(["--no-store"], []), ([], ["slidepuzzle/records.db"])]:
        server = start_server(*flags)
        player = server.connect()
        assert [solve(player)["result"]] == listed(player)
        state = Path(server.state.name)
        assert [str(file.relative_to(state)) for file in state.rglob("*.db")] == files


def damage_a_page(folder):
    with open(folder / "records.db", "r+b") as file:
        file.seek(4096 * 4)
        file.write(b"\x55" * 4096)


def run_sql(sql):
    def change(folder):
        with database(folder) as records:
            records.execute(sql)

    return change


@pytest.mark.parametrize(
    "spoil, words",
    [
        (lambda folder: (folder / "records.db").write_text("a shopping list\n" * 99), "not a data"),
        (damage_a_page, "corrupt"),
        (run_sql("PRAGMA user_version = 99"), "version 99"),
        (run_sql("PRAGMA application_id = 1"), "not a slidepuzzle"),
    ],
)
def test_a_bad_file_is_named_and_left_alone(tmp_path, spoil, words):
    shutil.copy(FIXTURES / "records-1.db", tmp_path / "records.db")
    spoil(tmp_path)
    before = (tmp_path / "records.db").read_bytes()
    command = [SERVER, "--bind", "127.0.0.1", "--port", "0", "--data-dir", tmp_path]
    run = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (run.returncode, run.stdout) == (1, "")
    assert str(tmp_path / "records.db") in run.stderr and words in run.stderr
    assert (tmp_path / "records.db").read_bytes() == before


def test_a_version_1_file_opens_whole(start_server, tmp_path):
    shutil.copy(FIXTURES / "records-1.db", tmp_path / "records.db")
    player = start_server("--data-dir", tmp_path).connect()
    for line in (FIXTURES / "records-1.jsonl").read_text().splitlines():
        request, expected = json.loads(line)
        reply = player.ask(request.pop("type"), **request)
        assert list(differences(expected, reply, {})) == []


def test_a_version_1_file_gets_its_best_averages(start_server, tmp_path):
    shutil.copy(FIXTURES / "records-1.db", tmp_path / "records.db")
    player = start_server("--data-dir", tmp_path).connect()
    player.ask("hello", key="the-key-of-the-fixture")
    stats = player.ask("stats", size=3)
    assert (stats["best_ao5_ms"], stats["best_ao12_ms"]) == (247, None)


def test_a_version_1_file_gets_both_clocks_and_tells_people_from_programs(start_server, tmp_path):
    """A script made all of the fixture's solves, so two are slowed to the pace of a person."""
    shutil.copy(FIXTURES / "records-1.db", tmp_path / "records.db")
    ada_fast, ada_slow, zoe = "1a2ab6dbf21rwhwkpa", "1a2ab6dbe54sh9fdyx", "1a2ab6dc386a6wr2xe"
    ada_pizza, zoe_pizza, daily = "1a2ab6dc1fecpc8qmz", "1a2ab6dc483acy87uv", "1a2ab6dc52a5mjbh4e"
    with database(tmp_path) as records:
        slow = "UPDATE results SET elapsed_ms = 4000, total_ms = 5000 WHERE id IN (?, ?)"
        records.execute(slow, [ada_slow, zoe_pizza])
        records.execute("UPDATE results SET elapsed_ms = 50 WHERE id = ?", [zoe])
    player = start_server("--data-dir", tmp_path).connect()
    assert listed(player) == [ada_fast, zoe]
    assert listed(player, clock="first_move") == [zoe, ada_fast]
    assert listed(player, seed="pizza", clock="first_move") == [ada_pizza, zoe_pizza]
    for order in ({}, {"clock": "first_move"}, {"by": "moves"}):
        assert listed(player, people=True, **order) == [ada_slow]
        assert listed(player, people=True, seed="pizza", **order) == [zoe_pizza]
    player.ask("hello", key="the-key-of-the-fixture")
    replays = [player.ask("replay", result=result) for result in (ada_fast, ada_pizza, daily)]
    assert [replay.get("contest", False) for replay in replays] == [False, True, True]


def test_a_backup_made_while_running_restores(start_server, tmp_path):
    player = start_server("--data-dir", tmp_path).connect()
    result = player.event("saved", result=solve(player)["result"])["result"]
    (tmp_path / "restored").mkdir()
    with database(tmp_path) as records:
        records.execute("VACUUM INTO ?", [str(tmp_path / "restored/records.db")])
    assert listed(start_server("--data-dir", tmp_path / "restored").connect()) == [result]


def test_a_race_board_comes_back_after_restarts_as_an_unranked_solo_game(start_server, tmp_path):
    server = start_server("--data-dir", tmp_path)
    player = server.connect()
    hello = player.ask("hello", name="ada")
    player.ask("join")
    player.ask("setup", size=3, countdown_ms=0)
    player.ask("start")
    before = player.ask("move", path=solving_path(player.event("go"))[0])
    server.stop()
    start_server("--data-dir", tmp_path).stop()
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("records.db*"))
    assert hello["token"].encode() not in stored and hello["key"].encode() not in stored

    player = start_server("--data-dir", tmp_path).connect()
    back = player.ask("resume", token=hello["token"])
    assert (back["player"], back["token"], back["restored"]) == ("ada", hello["token"], True)
    assert player.event("room")["voided"]
    state = player.event("state")
    kept = ("tiles", "moves", "seq", "start_seq")
    assert [state[name] for name in kept] == [before[name] for name in kept]
    assert "race" not in state and state["elapsed_ms"] >= before["elapsed_ms"]
    assert finish(player, state)["reason"] == "restored"
    player.ask("hello", key=hello["key"])
    assert player.ask("stats", size=3)["solves"] == 1
