"""What an operator does on one node reaches the others."""

import shutil

import pytest

from admin import Operator, begin_race, is_turned_away, keyed, returning, saved
from cluster import eventually, join, node_fixture, redis_fixture  # noqa: F401
from harness import ROOT
from records import database, finish, listed

RUDE = "Grumbleguts"


def test_renames_bans_and_erasures_reach_another_node(node, tmp_path):
    one, two = node("one"), node("two")
    admin, other_admin = Operator(tmp_path / "one"), Operator(tmp_path / "two")
    ada, troll = keyed(one, "ada"), keyed(two, RUDE, source="127.0.0.2")
    result = saved(troll)["result"]
    saved(troll, daily=True)
    eventually(lambda: listed(ada, daily=True))

    admin("rename", result, "Petal")
    assert troll.event("hello", renamed=True)["name"] == "Petal"
    assert troll.ask("hello", name=RUDE)["name"] == "Petal"
    eventually(lambda: troll.ask("replay", result=result)["player"] == "Petal")

    for player in (ada, troll):
        join(player, "den")
    assert "Banned remote-" in admin("ban", "Petal", "--address")
    assert troll.event("bye")["reason"] == "banned"
    [ban] = eventually(lambda: other_admin.table("bans"))
    assert is_turned_away(two.connect(source="127.0.0.2"))
    other_admin("unban", ban["id"])
    eventually(lambda: not admin.table("bans"))

    troll = returning(two, troll.key, source="127.0.0.2")
    admin("erase", result)
    assert troll.event("erased")["by_operator"]
    eventually(lambda: b"Petal" not in other_admin.stored_bytes() + admin.stored_bytes())
    assert listed(troll) == []


@pytest.mark.parametrize("asked, shown", [("one", "remote-"), ("two", "127.0.0.30")])
def test_a_ban_spares_a_crowd_on_another_node_until_told(node, tmp_path, asked, shown):
    one, two = node("one"), node("two")
    admin = Operator(tmp_path / asked)
    ada, pupil = keyed(one, "ada"), keyed(two, "pupil", source="127.0.0.30")
    troll = keyed(two, RUDE, source="127.0.0.30")
    for player in (ada, troll):
        join(player, "den")
    [row] = [row for row in admin.table("who") if row["handle"] == RUDE]
    assert row["address"].startswith(shown)

    further = f"ban {row['id']} {row['address']}"
    assert further in admin("ban", RUDE)
    assert troll.event("bye")["reason"] == "banned"
    for name in ("one", "two"):
        assert eventually(lambda: Operator(tmp_path / name).table("bans"))[0]["addresses"] == "-"
    assert pupil.ask("ping") == {"type": "pong"}
    assert "on other nodes" in admin(*further.split())
    assert pupil.event("bye")["reason"] == "banned"
    admin("unban", "127.0.0.30")
    eventually(lambda: Operator(tmp_path / "two").table("bans")[0]["addresses"] == "-")


def test_who_follows_a_relayed_player_through_a_rename_and_an_erasure(node, tmp_path):
    one, two = node("one"), node("two")
    admin, other_admin = Operator(tmp_path / "one"), Operator(tmp_path / "two")
    ada, troll = keyed(one, "ada"), keyed(two, RUDE)
    for player in (ada, troll):
        join(player, "den")

    def shown():
        [row] = other_admin.table("who")
        return row["state"], row["handle"], row["name"], row.get("room")

    admin("rename", RUDE, "Petal")
    eventually(lambda: shown() == ("relay", "Petal", "Petal", "den"))
    admin("erase", "Petal")
    guest = troll.event("erased")["player"]
    eventually(lambda: shown() == ("lobby", guest, guest, None))


def test_a_command_says_if_it_stops_at_its_own_node(node, tmp_path):
    troll, admin = keyed(node("one"), RUDE, source="127.0.0.2"), Operator(tmp_path / "one")
    assert "other nodes still have it" in admin("remove", saved(troll)["result"])
    assert "each other node" in admin("announce", "Hello.")
    assert "Did NOT ban 127.0.0.2: players on other nodes" in admin("ban", RUDE)


def test_an_erased_result_does_not_come_back(node, redis, tmp_path):
    one, two = node("one"), node("two")
    ada, troll = keyed(one, "ada"), keyed(two, RUDE)
    result = saved(troll)["result"]
    eventually(lambda: listed(ada))
    join(troll, "lair")
    redis.kill()
    begin_race("lair", troll, keep=True)
    troll.ask("forfeit")
    saved(troll, daily=True)
    two.stop()

    admin = Operator(tmp_path / "one")
    admin("erase", result)
    redis.start()
    two = node("two")
    marker = saved(keyed(two, "bob"))["result"]
    eventually(lambda: listed(ada) == [marker])
    for name in ("one", "two"):
        eventually(lambda: RUDE.encode() not in Operator(tmp_path / name).stored_bytes())
    assert listed(ada, daily=True) == []


def take_a_new_name(troll, _bob, _result):
    troll.ask("hello", name=RUDE + "2")


def keep_a_room(troll, _bob, _result):
    troll.ask("setup", keep=True)


def race_their_ghost(troll, bob, result):
    troll.ask("leave")
    bob.ask("ghost", result=result)
    bob.ask("setup", countdown_ms=0)
    bob.ask("start")
    finish(bob, bob.event("go"))
    bob.event("results")


@pytest.mark.parametrize("deed", [take_a_new_name, keep_a_room, race_their_ghost])
def test_an_erasure_covers_what_was_done_before_the_news_came(node, redis, tmp_path, deed):
    one, two = node("one"), node("two")
    ada, troll, bob = keyed(one, "ada"), keyed(two, RUDE), keyed(two, "bob")
    result = saved(troll)["result"]
    eventually(lambda: listed(ada))
    for player in (troll, bob):
        join(player, "lair")
    redis.kill()
    Operator(tmp_path / "one")("erase", result)
    deed(troll, bob, result)
    saved(keyed(two, "cat"), easy=True)
    redis.start()
    troll.event("erased")
    marker = saved(keyed(two, "dan"))["result"]
    eventually(lambda: marker in listed(ada))
    for name in ("one", "two"):
        eventually(lambda: RUDE.encode() not in Operator(tmp_path / name).stored_bytes())


def test_results_are_shared_after_the_last_rows_are_deleted(node, tmp_path):
    one, two = node("one").connect(), node("two").connect()
    for _ in range(2):
        result = saved(one)["result"]
        eventually(lambda: two.ask("replay", result=result)["type"] == "replay")
        with database(tmp_path / "one") as records:
            records.execute("DELETE FROM results")


def test_a_format_1_file_whose_numbers_were_used_again_shares_its_results(node, tmp_path):
    (tmp_path / "old").mkdir()
    shutil.copy(ROOT / "tests/fixtures/records-1.db", tmp_path / "old/records.db")
    with database(tmp_path / "old") as records:
        settings = [("published", "1000"), ("redis_run", "an earlier run")]
        records.executemany("INSERT INTO settings VALUES (?, ?)", settings)
    old, new = node("old").connect(), node("new").connect()
    assert listed(old)
    saved(old)
    eventually(lambda: listed(new) == listed(old))
