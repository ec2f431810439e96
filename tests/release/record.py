"""Records what a release does, as fixtures that every later release must match.

    SLIDEPUZZLE_BUILD=BUILD_OF_THE_RELEASE python3 tests/release/record.py STEPS NEW_FOLDER

STEPS is a folder of transcripts, of which only the steps are read: copy the last release's
`conversations`, and add steps for what is new. NEW_FOLDER is `tests/fixtures/release-VERSION`,
where `tests/e2e/test_release.py` finds it. `redis-server` and `faketime` must be on the PATH.

Recorded fixtures are never edited, and never recorded again. If one fails, the build has broken a
promise.
"""

import concurrent.futures
import contextlib
import json
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))

from cluster import Redis, eventually  # noqa: E402
from harness import BUILD, CLIENT, SERVER, Server  # noqa: E402
from history import DAY, PAUSE_SECONDS, History, request  # noqa: E402
from recording import Recording  # noqa: E402
from surface import key_file, metrics, routes, run, run_client  # noqa: E402
from transcript import load_redis  # noqa: E402

STREAM = "slidepuzzle:1:results"
DAILY_SECRET = "slidepuzzle:1:daily"


@contextlib.contextmanager
def scratch():
    """Gives a way to start servers, and a folder. Both are cleared away afterwards."""
    with contextlib.ExitStack() as stack:

        def start_server(*flags, **options):
            server = Server(*flags, **options)
            stack.callback(server.stop)
            return server

        yield start_server, Path(stack.enter_context(tempfile.TemporaryDirectory()))


@contextlib.contextmanager
def fresh_redis():
    with tempfile.TemporaryDirectory() as folder:
        redis = Redis(folder)
        try:
            yield redis
        finally:
            redis.kill()


def on_the_day():
    """The environment that sets a server's calendar back."""
    library = run("faketime", "now", "printenv", "LD_PRELOAD").strip()
    return {"LD_PRELOAD": library, "FAKETIME": f"@{DAY} 12:00:00", "DONT_FAKE_MONOTONIC": "1"}


def describe_surface():
    schema = json.loads(run(BUILD / "protocol/describe-protocol", "schema"))["$defs"]
    surface = {
        side + "s": [message["properties"]["type"]["const"] for message in schema[side]["oneOf"]]
        for side in ("request", "response")
    }
    for name, program in [("server_flags", SERVER), ("client_flags", CLIENT)]:
        surface[name] = re.findall(r"(?m)(?:^  |(?<=^  -\w, ))(--?[\w-]+)", run(program, "--help"))
    with scratch() as (start_server, _):
        server = start_server()
        return {**surface, "routes": routes(server), "metrics": metrics(server)}


def record_conversations(steps, folder, types):
    def record(path):
        with scratch() as (start_server, data):
            text = Recording(start_server, data, types).record(path.read_text(encoding="utf-8"))
        (folder / path.name).write_text(text, encoding="utf-8")

    folder.mkdir()
    with concurrent.futures.ThreadPoolExecutor(16) as pool:
        list(pool.map(record, steps.glob("*.txt")))


def record_key_file(folder):
    """Returns the key."""
    with scratch() as (start_server, state_home):
        os.environ["XDG_STATE_HOME"] = str(state_home)
        server = start_server()
        run_client(server, "--name", "Lovelace")
        shutil.copyfile(key_file(state_home, server), folder / "key-file")
    return (folder / "key-file").read_text().split()[0]


def record_database(folder, types, key):
    with scratch() as (start_server, data):
        server = start_server("--data-dir", data, env=on_the_day())
        history = History(server, key)
        steps = ["# Reads records.db, which holds two boards in progress.", "server starts"]
        steps += history.leave_boards_in_progress() + history.reading_steps()
        server.stop()
        shutil.copyfile(data / "records.db", folder / "records.db")
        recording = Recording(start_server, data, types, stored=history.stored())
        recording.saved_clock_ms = int(PAUSE_SECONDS * 1000)
        (folder / "database.txt").write_text(recording.record("\n".join(steps)), encoding="utf-8")


def record_stream(folder, types, key):
    with fresh_redis() as redis, scratch() as (start_server, _):
        history = History(start_server("--redis", redis.url, env=on_the_day()), key)
        eventually(lambda: history.results[-1] in redis.call("--csv", "XRANGE", STREAM, "-", "+"))
        words = re.findall(r'"(?:\\.|[^"\\])*"', redis.call("--csv", "XRANGE", STREAM, "-", "+"))
        commands = [f"SET {DAILY_SECRET} {redis.call('GET', DAILY_SECRET).strip()}"]
        # The stream is trimmed by the age of its ids, so Redis is left to make new ones.
        for sender, results in zip(words[1::3], words[2::3]):
            commands.append(f"XADD {STREAM} * {sender} {results}")
        (folder / "stream.redis").write_text("\n".join(commands) + "\n")

    steps = [
        "# A new node reads the results in stream.redis.",
        "server starts --redis <redis>",
        "ada connects",
        request("ada", "replay", "awaits", result=history.results[-1]),
        *history.reading_steps(),
    ]
    with fresh_redis() as redis, scratch() as (start_server, data):
        load_redis(redis, folder / "stream.redis")
        recording = Recording(start_server, data, types, stored=history.stored())
        recording.names["<redis>"] = redis.url
        (folder / "stream.txt").write_text(recording.record("\n".join(steps)), encoding="utf-8")


def main(steps, folder):
    folder.mkdir()
    surface = describe_surface()
    (folder / "surface.json").write_text(json.dumps(surface, indent=1) + "\n")
    key = record_key_file(folder)
    record_database(folder, surface["responses"], key)
    record_stream(folder, surface["responses"], key)
    record_conversations(steps, folder / "conversations", surface["responses"])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
