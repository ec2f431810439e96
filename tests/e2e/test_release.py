"""Every release is held to what earlier ones did: a reply may gain fields, and may lose or change
none. `tests/release/record.py` made the fixtures, and they are never edited."""

import json
import os
import re
import shutil

import pytest

from cluster import redis_fixture  # noqa: F401
from harness import CLIENT, ROOT, SERVER
from surface import key_file, metrics, routes, run, run_client
from transcript import Conversation, differences, load_redis, steps, today

RELEASES = sorted((ROOT / "tests/fixtures").glob("release-*"))
CONVERSATIONS = [path for folder in RELEASES for path in sorted(folder.glob("conversations/*"))]
assert CONVERSATIONS, "the recorded releases are missing"


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def replay(start_server, tmp_path_factory):
    def play(release, transcript, prepare=lambda folder: None, names=()):
        folder = tmp_path_factory.mktemp("data")
        prepare(folder)
        conversation = Conversation(start_server, folder, surface_of(release)["responses"])
        conversation.names.update(names)
        day = today()
        try:
            conversation.replay(transcript)
        except AssertionError:
            # The daily puzzle changes at midnight UTC, so a replay across it is made again.
            if today() == day:
                raise
            conversation.server.stop()
            play(release, transcript, prepare, names)

    return play


def surface_of(release):
    return json.loads((release / "surface.json").read_text())


def copy_database(release, folder):
    shutil.copyfile(release / "records.db", folder / "records.db")


def stored_solves(release):
    """The ids of the results in the release's database that belong to its key file."""
    lines = steps((release / "database.txt").read_text("utf-8"))
    messages = [json.loads(rest) for _, _, verb, rest in lines if verb == "<"]
    results = [message["result"] for message in messages if message["type"] == "record"]
    return [result for result in results if not result.startswith("<")]


@pytest.mark.parametrize("path", CONVERSATIONS, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_a_conversation_goes_as_it_did(replay, path):
    replay(path.parents[1], path)


def test_the_conversations_use_every_request_and_draw_every_reply_and_error(release):
    surface = surface_of(release)
    text = "".join(path.read_text("utf-8") for path in release.glob("conversations/*.txt"))
    lines = {
        wanted: [rest for _, _, verb, rest in steps(text) if verb == wanted]
        for wanted in (">", "<", "counted")
    }
    typed = {name for counts in map(json.loads, lines["counted"]) for name in counts}
    for request in surface["requests"]:
        assert any(line.startswith(f'{{"type":"{request}"') for line in lines[">"]), request
        assert request in typed
    received = [json.loads(line) for line in lines["<"]]
    assert {message["type"] for message in received} == set(surface["responses"])
    codes = re.findall(r'code="(\w+)"', " ".join(surface["metrics"]))
    assert {message["code"] for message in received if message["type"] == "error"} == set(codes)


@pytest.mark.parametrize(
    "later, is_kept",
    [
        ({"token": "a", "players": [{"wins": 1, "rank": 3}], "colour": "red"}, True),
        ({"token": "a", "players": [{"victories": 1}]}, False),
        ({"token": "a", "players": [{"wins": 2}]}, False),
        ({"token": "a", "players": [{"wins": True}]}, False),
        ({"token": "a", "players": []}, False),
        ({"token": "b", "players": [{"wins": 1}]}, False),
    ],
)
def test_a_message_may_only_gain_fields(later, is_kept):
    recorded = {"token": "<token 1>", "players": [{"wins": 1}]}
    assert (list(differences(recorded, later, {"<token 1>": "a"})) == []) == is_kept


def test_its_database_opens_with_its_results_and_saved_boards(replay, release):
    replay(release, release / "database.txt", lambda folder: copy_database(release, folder))


def test_a_new_node_reads_its_stream(replay, release, redis):
    def prepare(_):
        redis.call("FLUSHALL")
        load_redis(redis, release / "stream.redis")

    replay(release, release / "stream.txt", prepare, {"<redis>": redis.url})


def test_its_key_file_gives_the_client_its_name_and_records(release, start_server, tmp_path):
    copy_database(release, tmp_path)
    server = start_server("--data-dir", tmp_path)
    path = key_file(os.environ["XDG_STATE_HOME"], server)
    path.parent.mkdir(parents=True)
    shutil.copyfile(release / "key-file", path)
    exported = [json.loads(line)["result"] for line in run_client(server, "--export").splitlines()]
    assert exported == stored_solves(release) != []
    bystander = server.connect()
    run_client(server, "--layout", "1 2/0 3", lines="3\n")
    assert bystander.event("solved")["player"] == "Lovelace"


def test_its_routes_and_metrics_are_still_there(release, server):
    surface = surface_of(release)
    assert surface["routes"].items() <= routes(server).items()
    assert set(surface["metrics"]) - set(metrics(server)) == set()


def test_the_server_takes_its_flags(release, start_server, redis, tmp_path):
    copy_database(release, tmp_path)
    result = stored_solves(release)[0]
    values = {
        "--port": 0,
        "--bind": "127.0.0.1",
        "--web-port": 0,
        "--origin": "http://localhost,https://localhost:8443",
        "--log-level": "debug",
        "--data-dir": tmp_path,
        "--remove-result": result,
        "--redis": redis.url,
        "--max-connections": 10,
        "--max-store-mb": 10,
        "--max-per-address": 10,
    }
    for flag in surface_of(release)["server_flags"]:
        words = [flag, values[flag]] if flag in values else [flag]
        if flag in ("--help", "--version", "--remove-result"):
            run(SERVER, "--bind", "127.0.0.1", "--port", 0, "--data-dir", tmp_path, *words)
        else:
            server = start_server(*words, solver=True)
            assert server.connect().ask("ping") == {"type": "pong"}, flag
            server.stop()
    reply = start_server("--data-dir", tmp_path).connect().ask("replay", result=result)
    assert reply["code"] == "not_found"


def test_the_client_takes_its_flags(release, start_server, tmp_path):
    copy_database(release, tmp_path)
    server = start_server("--data-dir", tmp_path)
    result = stored_solves(release)[0]
    uses = {
        "--size": ["--size", "5x3"],
        "--rows": ["--rows", 3],
        "--cols": ["--cols", 3],
        "--seed": ["--seed", "pizza"],
        "--layout": ["--layout", "1 2/0 3"],
        "--bot": ["--bot=expert"],
        "--room": ["--room", "friday"],
        "--watch": ["--room", "friday", "--watch"],
        "--replay": ["--replay", result],
        "--ghost": ["--ghost", result],
        "--name": ["--name", "ada"],
        "--port": ["--port", server.port],
    }
    for flag in surface_of(release)["client_flags"]:
        address = "127.0.0.1" if flag == "--port" else f"127.0.0.1:{server.port}"
        run(CLIENT, address, *uses.get(flag, [flag]))
