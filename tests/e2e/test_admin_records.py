"""Pruning, backups, and faults in the file."""

import os
import shutil
import subprocess

import pytest

from admin import admin_fixture, start_fixture  # noqa: F401
from admin import keyed, returning, saved
from cluster import eventually, logs
from harness import PATIENCE, ROOT, SERVER
from puzzle import solving_path
from records import database, listed, solve


def pad(player):
    """Stores about 16 KB that counts for nothing."""
    player.ask("new", layout="1 2/0 3")
    player.ask("move", path="DU" * 4000 + "L")


def size_of(admin):
    return (admin.folder / "records.db").stat().st_size


def figures(player):
    """What is shown at 3 by 3. The padding is of another size, and counts among `sizes`."""
    stats = {**player.ask("stats", size=3), "sizes": None}
    return [listed(player), listed(player, seed="pizza"), stats]


@pytest.mark.parametrize("fixture", [None, "records-1.db"])
def test_prune_shrinks_a_full_file_and_keeps_what_counts(admin, start, fixture):
    if fixture:
        admin.folder.mkdir()
        shutil.copy(ROOT / "tests/fixtures" / fixture, admin.folder / "records.db")
    server = start("--max-store-mb", 1)
    ada = keyed(server, "ada")
    best, on_seed = saved(ada)["result"], saved(ada, seed="pizza")["result"]
    shown = figures(ada)
    while not any(event["type"] == "unsaved" for event in ada.events):
        pad(ada)
        ada.ask("stats")
    waiting = ada.event("unsaved")["result"]
    keyed(server, "troll")
    admin("ban", "troll")
    assert "Deleted 0 results" in admin("prune", 10000)

    admin("prune")
    assert size_of(admin) < 400 * 1024
    ada.event("saved", result=waiting)
    assert figures(ada) == shown
    assert all(ada.ask("replay", result=result)["path"] for result in (best, on_seed))
    assert len(admin.table("bans")) == 1


def test_a_pruned_first_try_still_makes_the_next_a_repeat(admin, start):
    ada = keyed(start(), "ada")
    path = solving_path(ada.ask("new", size=3, seed="pizza"))
    ada.ask("move", path=path[0])
    ada.ask("undo")
    ada.ask("move", path=path)
    first = ada.event("saved")["result"]
    saved(ada, seed="pizza")
    assert "Deleted 1 result, and the moves of 1 more" in admin("prune")
    assert ada.ask("replay", result=first)["code"] == "not_found"
    assert saved(ada, seed="pizza")["reason"] == "repeat"


def test_a_backup_is_private_whole_and_never_replaces_a_file(admin, start, start_server, tmp_path):
    result = saved(start().connect())["result"]
    restored = tmp_path / "restored"
    restored.mkdir()
    admin("backup", "records.db", cwd=restored, umask=0)
    assert os.listdir(restored) == ["records.db"]
    assert (restored / "records.db").stat().st_mode & 0o777 == 0o600
    assert "never replaces" in admin.refused("backup", restored / "records.db")
    assert "No such file" in admin.refused("backup", tmp_path / "missing" / "copy.db")
    assert listed(start_server("--data-dir", restored).connect()) == [result]


def test_a_backup_migrates_nothing(admin, tmp_path):
    admin.folder.mkdir()
    shutil.copy(ROOT / "tests/fixtures/records-1.db", admin.folder / "records.db")
    admin("backup", tmp_path / "records.db")
    for folder in (admin.folder, tmp_path):
        with database(folder) as records:
            assert records.execute("PRAGMA user_version").fetchone() == (1,)


def test_a_long_reader_holds_up_neither_saves_nor_an_erasure(admin, start):
    server = start()
    troll = keyed(server, "Grumbleguts")
    saved(troll)
    with database(admin.folder) as records:
        records.execute("BEGIN")
        records.execute("SELECT count(*) FROM results").fetchone()
        saved(server.connect())
        admin("erase", "Grumbleguts")
        records.execute("COMMIT")
    eventually(lambda: b"Grumbleguts" not in admin.stored_bytes())


def test_remove_result_goes_through_the_running_server(admin, start):
    server = start()
    result = saved(server.connect())["result"]
    command = [SERVER, "--data-dir", admin.folder, "--remove-result", result]
    subprocess.run(command, check=True, timeout=PATIENCE)
    assert "the operator asks for remove" in server.logged()
    assert "no such result" in admin.refused("remove", result)


def root_page(admin, name):
    """The offset in the file of a small table or index."""
    with database(admin.folder) as records:
        [(page,)] = records.execute("SELECT rootpage FROM sqlite_schema WHERE name = ?", [name])
    return (page - 1) * 4096


def test_a_damaged_index_is_found_and_rebuilt(admin, start):
    server = start()
    result = saved(server.connect())["result"]
    server.stop()
    path = admin.folder / "records.db"
    content = bytearray(path.read_bytes())
    content[content.index(result.encode(), root_page(admin, "sqlite_autoindex_results_1"))] ^= 1
    path.write_bytes(content)

    server = start()
    logs(server, "the indexes have been rebuilt")
    player = server.connect()
    assert player.ask("replay", result=result)["result"] == result
    saved(player)


def test_a_large_file_is_checked_after_the_start_and_left_as_it_is(admin, start):
    server = start()
    ada = keyed(server, "ada")
    server.stop()
    with database(admin.folder) as records:
        records.execute("CREATE TABLE ballast AS SELECT zeroblob(33 << 20)")
    offset = root_page(admin, "spent_dailies")
    with open(admin.folder / "records.db", "r+b") as file:
        file.seek(offset)
        file.write(b"\x55" * 4096)
    before = (admin.folder / "records.db").read_bytes()

    server = start()
    ada = returning(server, ada.key)
    logs(server, "is corrupt, and is left as it is")
    ada.event("unsaved", result=solve(ada)["result"])
    assert "damaged" in admin.refused("prune")
    assert ada.ask("erase", confirm=True)["code"] == "busy"
    server.stop()
    assert (admin.folder / "records.db").read_bytes() == before
