"""The traces that the page and the terminal client are tested on are true to the server."""

import pytest

from traces import TRACES, record


@pytest.mark.parametrize("path", TRACES, ids=lambda path: path.stem)
def test_the_server_sends_what_the_trace_says(path):
    trace = path.read_text()
    assert record(trace) == trace, "stale: see tests/traces/README.md"
