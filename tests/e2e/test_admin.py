"""The admin socket, the listings, and an operator's whole day."""

import os
import select
import socket
import subprocess

from admin import Operator, admin_fixture, start_fixture  # noqa: F401
from admin import begin_race, is_turned_away, keyed, returning, saved
from harness import PATIENCE, SERVER, Stream, open_socket
from records import finish, listed


def call(admin, data=b""):
    caller = socket.socket(socket.AF_UNIX)
    caller.connect(str(admin.folder / "admin.sock"))
    caller.sendall(data)
    return caller


def test_an_operator_finds_a_troll_bans_and_erases_them_and_upgrades(admin, start, tmp_path):
    server = start()
    ada, bob = keyed(server, "ada", source="127.0.0.2"), keyed(server, "bob", source="127.0.0.3")
    troll = keyed(server, "Grumbleguts", source="127.0.0.66")
    saved(troll)
    go = begin_race("friday", ada, bob)
    troll.ask("join", room="friday")

    assert [(room["room"], room["people"]) for room in admin.table("rooms")] == [("friday", "3")]
    found = next(row for row in admin.table("who") if row["handle"] == "Grumbleguts")
    assert (found["address"], found["room"]) == ("127.0.0.66", "friday")
    assert found["id"] in admin("ban", "Grumbleguts")
    assert troll.event("bye")["reason"] == "banned"
    admin("erase", found["id"])
    assert listed(ada) == [] and b"Grumbleguts" not in admin.stored_bytes()

    admin("backup", tmp_path / "before-upgrade.db")
    admin("announce", "Back in a moment.")
    ada.event("announcement", text="Back in a moment.")
    drain = admin.drain()
    results = [finish(player, go)["result"] for player in (ada, bob)]
    assert drain.wait(PATIENCE) == 0 and server.process.wait(PATIENCE) == 0

    server = start()
    ada = returning(server, ada.key)
    [race] = ada.ask("races")["races"]
    assert [racer["result"] for racer in race["standings"]] == results
    assert is_turned_away(server.connect(source="127.0.0.66"))


def test_only_the_owner_can_open_the_socket_and_it_goes_with_the_server(admin, start):
    server = start(umask=0)
    assert (admin.folder / "admin.sock").stat().st_mode & 0o777 == 0o600
    server.stop()
    assert not (admin.folder / "admin.sock").exists()
    assert "no server takes admin commands" in admin.refused("who")


def test_a_socket_left_by_a_crash_is_replaced(admin, start):
    start().kill()
    assert "no server takes admin commands" in admin.refused("who")
    start()
    admin("who")


def test_a_folder_may_have_a_long_or_a_relative_path(start_server, tmp_path):
    folder = "/".join(["a-long-name" * 8] * 3)
    start_server("--data-dir", folder, cwd=tmp_path).connect("ada")
    assert "ada" in Operator(tmp_path / folder)("who")
    assert "ada" in Operator(folder)("who", cwd=tmp_path)
    assert (tmp_path / folder / "records.db").exists()


def test_both_ends_have_the_same_default_folder(start_server, tmp_path):
    start_server(env={"XDG_STATE_HOME": os.environ["XDG_STATE_HOME"]}).connect("ada")
    assert b"ada" in subprocess.check_output([SERVER, "admin", "who"], timeout=PATIENCE)


def test_with_no_store_there_is_a_socket_only_in_a_named_folder(admin, start, start_server):
    assert os.listdir(start_server("--no-store").state.name) == []
    player = keyed(start("--no-store"), "ada")
    result = finish(player, player.ask("new", size=3))["result"]
    admin("prune")
    admin("erase", result)
    assert listed(player) == [] and os.listdir(admin.folder) == ["admin.sock"]
    assert "cannot back up" in admin.refused("backup", admin.folder / "copy")


def test_a_second_server_warns_and_leaves_the_socket_alone(admin, start):
    start().connect("first")
    second = start()
    assert "another server is running" in second.logged()
    second.stop()
    assert "first" in admin("who")


def test_mistakes_are_named(admin, start):
    start()
    assert 'no admin command "whom"' in admin.refused("whom", status=2)
    assert "announce TEXT. Put quotes" in admin.refused("announce", "a", "b", "c", "d", status=2)
    assert "control character" in admin.refused("announce", "\x1b[2J")
    assert "over 300" in admin.refused("announce", "a" * 301)
    assert "over 4096 bytes" in admin.refused("announce", "a" * 9000)
    assert 'no player "nobody"' in admin.refused("erase", "nobody")
    assert "no player" in admin.attempt("erase", os.fsdecode(b"\xff"), errors="replace").stderr
    assert 'no player "' in admin.refused("ban", "0" * 32)
    assert "seconds" in admin.refused("drain", "soon")
    assert "days" in admin.refused("prune", "-1")
    assert "backup FILE" in admin("--help")


def test_names_stay_text_and_cannot_pass_for_columns(admin, start):
    name = 'x"  "y\\'
    start().connect(name).ask("join", room='" den')
    [row] = admin.table("who")
    assert (row["handle"], row["name"], row["room"]) == (name, name, '" den')
    assert "\x1b" not in admin.refused("erase", "\x1b[2J")


def test_a_word_that_fits_two_players_is_refused(admin, start):
    server = start()
    honest = keyed(server, "ada")
    result = saved(honest)["result"]
    server.connect(result)
    assert "more than one player" in admin.refused("erase", result)
    assert listed(honest) == [result]


def test_a_name_that_two_players_have_is_refused(admin, start):
    server = start()
    honest = keyed(server, "sam")
    keyed(server, "Sam")
    ids = [row["id"] for row in admin.table("who")]
    for words in (["erase", "sam"], ["ban", "sam"], ["rename", "sam", "pat"]):
        run = admin.attempt(*words)
        assert run.returncode == 1 and all(each in run.stdout for each in ids)
    admin("ban", "sam-2")
    assert "more than one player" in admin.refused("ban", "sam", "--address")
    assert honest.ask("hello")["name"] == "sam"


def test_the_log_has_each_outcome_and_no_name(admin, start):
    server = start()
    keyed(server, "Grumbleguts")
    [row] = admin.table("who")
    admin.refused("ban", "Grumbleguts2")
    admin("ban", "Grumbleguts")
    assert "Announced" in admin("announce", "Grumbleguts has gone.")
    server.stop()
    log = server.logged()
    assert "ban has failed" in log and f"ban of {row['id']} is done" in log
    assert "Grumbleguts" not in log


def test_a_crowd_is_listed_and_told_in_parts_while_it_changes(admin, start):
    server = start()
    crowd = [open_socket(server.port) for _ in range(450)]
    for each in crowd:
        Stream(each.fileno()).line()
    assert len({row["handle"] for row in admin.table("who")}) == 450
    admin("announce", "Hello, all.")
    for each in crowd[100:]:
        assert "Hello, all." in Stream(each.fileno()).line()
    listing = call(admin, b"\4who\0")
    for each in crowd:
        each.close()
    assert Stream(listing.fileno()).rest().endswith(b"\n.\n")


def test_stuck_and_garbled_callers_hold_up_nobody(admin, start):
    server = start()
    for garbage in (b"\3who", b"\0", b"\xff" * 5000, b"\10a\0b\0c\0d\0", b"\11backup\0x\0"):
        caller = call(admin, garbage)
        assert Stream(caller.fileno()).line().startswith("!")
    silent = [call(admin) for _ in range(16)]
    assert "16 admin commands" in admin.refused("who")
    assert server.connect().ask("ping") == {"type": "pong"}
    silent[0].shutdown(socket.SHUT_WR)
    assert select.select([silent[0]], [], [], PATIENCE)[0]
    admin("who")
    server.stop()
