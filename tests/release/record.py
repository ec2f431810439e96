"""Records what a release does, as fixtures that every later release must match.

    SLIDEPUZZLE_BUILD=BUILD_OF_THE_RELEASE python3 tests/release/record.py STEPS NEW_FOLDER

STEPS is a folder of transcripts, of which only the steps are read: copy the last release's
`conversations`, and add steps for what is new. NEW_FOLDER is `tests/fixtures/release-VERSION`,
where `tests/e2e/test_release.py` finds it.

Recorded fixtures are never edited, and never recorded again. If one fails, the build has broken a
promise.
"""

import concurrent.futures
import contextlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))

from harness import BUILD, Server  # noqa: E402
from recording import Recording  # noqa: E402


def output_of(*command):
    return subprocess.check_output(command, stdin=subprocess.DEVNULL, text=True)


@contextlib.contextmanager
def scratch():
    """Gives a way to start servers, and a folder. Both are cleared away afterwards."""
    with contextlib.ExitStack() as stack:

        def start_server(*flags, **options):
            server = Server(*flags, **options)
            stack.callback(server.stop)
            return server

        yield start_server, Path(stack.enter_context(tempfile.TemporaryDirectory()))


def describe_protocol():
    schema = json.loads(output_of(BUILD / "protocol/describe-protocol", "schema"))["$defs"]
    return {
        side + "s": [message["properties"]["type"]["const"] for message in schema[side]["oneOf"]]
        for side in ("request", "response")
    }


def record_conversations(steps, folder, types):
    def record(path):
        with scratch() as (start_server, data):
            text = Recording(start_server, data, types).record(path.read_text(encoding="utf-8"))
        (folder / path.name).write_text(text, encoding="utf-8")

    folder.mkdir()
    with concurrent.futures.ThreadPoolExecutor(16) as pool:
        list(pool.map(record, steps.glob("*.txt")))


def main(steps, folder):
    folder.mkdir()
    surface = describe_protocol()
    record_conversations(steps, folder / "conversations", surface["responses"])
    (folder / "surface.json").write_text(json.dumps(surface, indent=1) + "\n")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*map(Path, sys.argv[1:]))
