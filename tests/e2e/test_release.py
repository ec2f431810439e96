"""Every release is held to what earlier ones did: a reply may gain fields, and may lose or change
none. `tests/release/record.py` made the fixtures, and they are never edited."""

import json
import sys

import pytest

from harness import ROOT

sys.path.append(str(ROOT / "tests/release"))

from transcript import Conversation, steps, today  # noqa: E402

FIXTURES = ROOT / "tests/fixtures"
RELEASES = sorted(FIXTURES.glob("release-*"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def surface_of(release):
    return json.loads((release / "surface.json").read_text())


def replay(release, name, start_server, new_folder):
    """The daily puzzle changes at midnight UTC, so a replay that runs across it is made again."""
    day = today()
    try:
        types = surface_of(release)["responses"]
        Conversation(start_server, new_folder(), types).replay(release / name)
    except AssertionError:
        if today() == day:
            raise
        replay(release, name, start_server, new_folder)


@pytest.mark.parametrize(
    "release, name",
    [
        pytest.param(release, path.relative_to(release), id=f"{release.name}-{path.stem}")
        for release in RELEASES
        for path in sorted(release.glob("conversations/*.txt"))
    ],
)
def test_a_conversation_goes_as_it_did(release, name, start_server, tmp_path_factory):
    replay(release, name, start_server, lambda: tmp_path_factory.mktemp("data"))


@each_release
def test_the_conversations_use_every_request_and_draw_every_reply(release):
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
    assert {json.loads(line)["type"] for line in lines["<"]} == set(surface["responses"])
