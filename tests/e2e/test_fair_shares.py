"""Whatever one address takes, someone at another plays on. The benchmark times the same cases."""

import re
import statistics

import pytest

import greedy as cases
from cluster import eventually, join, node_fixture, redis_fixture  # noqa: F401
from greedy import BYSTANDER_ADDRESS, GREEDY_ADDRESS, Bystander, Greedy, long_game
from records import solve
from websocket import fetch


@pytest.fixture(name="greedy_of")
def greedy_fixture(start_server):
    """It asks for `start_server` so that it stops before the servers do."""
    made = []

    def make(server):
        made.append(Greedy(server.port))
        return made[-1]

    yield make
    for greedy in made:
        greedy.stop()


# `exports` begins with all of the first, and the second takes a minute to set up under ASan.
LEFT_TO_THE_BENCHMARK = [cases.dropped_races, cases.large_kept_rooms]


@pytest.mark.parametrize("case", [c for c in cases.CASES if c not in LEFT_TO_THE_BENCHMARK])
def test_a_bystander_plays_on(start_server, greedy_of, case):
    server = start_server(solver=True)
    bystander = Bystander(server.port)
    case(greedy_of(server))
    bystander.play_on()


def served(server, kind):
    return int(re.search(rf'request="{kind}"}} (\d+)', fetch(server, "/metrics")[1])[1])


def served_between_two_requests(server):
    """How many of the greedy client's deals a request of ours typically has to wait for."""
    counts = set()
    while len(counts) < 20:
        counts.add(served(server, "new"))
    counts = sorted(counts)
    return statistics.median(later - earlier for earlier, later in zip(counts, counts[1:]))


def test_a_bystander_does_not_wait_for_each_of_250_connections(server, greedy_of):
    cases.deep_shuffles(greedy_of(server))
    assert served_between_two_requests(server) < 50


def test_nor_for_their_250_questions_to_the_store(server, greedy_of):
    bystander = server.connect(source=BYSTANDER_ADDRESS)
    cases.long_ghosts(greedy_of(server))
    waited_for = []
    for _ in range(9):
        before = served(server, "ghost")
        bystander.ask("top")
        waited_for.append(served(server, "ghost") - before)
    assert statistics.median(waited_for) < 50


def test_nor_when_their_requests_are_relayed(node, greedy_of):
    home, other = node("home"), node("other")
    for player in (home.connect(), other.connect()):
        join(player, "den")
    watch = {"type": "join", "room": "den", "watch": True}
    greedy_of(other).keep_asking(250, [watch], cases.DEEP_SHUFFLE)
    assert served_between_two_requests(home) < 50


def test_long_games_that_go_to_and_fro_do_not_cut_a_node_off(node, greedy_of):
    home, other = node("home"), node("other")
    friend = other.connect(source=BYSTANDER_ADDRESS)
    for player in (home.connect(), friend):
        join(player, "den")
    greedy = greedy_of(other)
    to_and_fro = [{"type": "join", "room": "den"}, {"type": "leave"}]
    greedy.keep_asking(250, long_game(32, 180_000, solves=False), *to_and_fro)
    while greedy.heard_bytes < 2_000_000:
        assert friend.ask("room")["room"] == "den"
        friend.events.clear()
    assert "warning" not in home.logged() + other.logged()


def test_the_budget_stops_one_address_before_the_disk_is_full(start_server, greedy_of):
    server = start_server("--max-store-mb", 4, "--max-daily-mb", 1)
    heard = greedy_of(server).visit(*long_game(32, 260_000) * 20, {"type": "stats"})
    assert heard.count(b'"type":"saved"') == 3
    assert heard.count(b'"lost":true,"reason":"budget"') == 17

    eventually(lambda: f"{GREEDY_ADDRESS} has reached --max-daily-mb" in server.logged())

    neighbour = server.connect(source=GREEDY_ADDRESS)
    assert "may in a day" in neighbour.ask("hello", name="neighbour")["note"]
    neighbour.ask("join")
    assert "may in a day" in neighbour.ask("setup", keep=True)["message"]
    neighbour.send("name newbie\nnew 1 2/0 3\n3")
    neighbour.until("your name and solves will not be kept")
    neighbour.until("not kept: your address has stored all that it may in a day")

    bystander = server.connect(source=BYSTANDER_ADDRESS)
    assert bystander.event("saved", result=solve(bystander)["result"])


@pytest.mark.parametrize("source, daily_mb", [("127.0.0.1", 1), (GREEDY_ADDRESS, 0)])
def test_the_servers_own_address_has_no_budget_and_0_lifts_it(start_server, source, daily_mb):
    player = start_server("--max-daily-mb", daily_mb).connect(source=source)
    player.send(cases.lines(*long_game(32, 260_000) * 5))
    assert player.ask("stats", size=32)["solves"] == 5


def test_a_room_is_told_when_its_bot_gives_way(server, greedy_of):
    host = server.connect(source=GREEDY_ADDRESS)
    greedy = greedy_of(server)
    for _ in range(99):
        greedy.connect({"type": "join"}, *[{"type": "bot"}] * 10)
    host.ask("join")
    for _ in range(10):
        host.ask("bot")

    newcomer = server.connect(source=BYSTANDER_ADDRESS)
    newcomer.ask("join")
    assert newcomer.ask("bot")["type"] == "room"
    assert "this server has too many bots" in host.event("room")["note"]
    assert host.ask("bot")["code"] == "busy"


def test_a_crowded_lobby_all_hear_of_a_solve(server):
    listeners = [server.connect() for _ in range(200)]
    result = solve(server.connect(), easy=True)["result"]
    for listener in listeners:
        assert listener.event("solved", result=result)


def test_one_address_erases_only_so_often(server, greedy_of):
    heard = greedy_of(server).visit(*[{"type": "erase", "confirm": True}] * 50)
    assert (heard.count(b'"erased"'), heard.count(b'"rate_limited"')) == (40, 10)
    assert server.connect(source=BYSTANDER_ADDRESS).ask("erase", confirm=True)["type"] == "erased"


def test_long_results_are_all_shared_although_a_round_takes_only_a_few(node):
    hello = {"key": "the-long-players-key"}
    player = node("one").connect()
    player.ask("hello", **hello)
    player.send(cases.lines(*long_game(32, 260_000) * 12))
    elsewhere = node("two").connect()
    elsewhere.ask("hello", **hello)
    eventually(lambda: elsewhere.ask("stats", size=32)["solves"] == 12)


def test_a_node_renews_every_lease_of_many_rooms(node, redis, greedy_of):
    server = node("one")
    join(server.connect(), "first")
    greedy = greedy_of(server)
    for _ in range(350):
        greedy.visit({"type": "join"})
    # Each renewal claims a room again, so the keys come back.
    for _ in range(2):
        eventually(lambda: len(redis.call("keys", "*:room:*").split()) == 351)
        redis.call("del", *redis.call("keys", "*:room:*").split())
