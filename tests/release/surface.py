"""What the programs offer besides the conversation. The recorder and the test both look here."""

import re
import subprocess
from pathlib import Path

from harness import CLIENT, PATIENCE
from websocket import Http, fetch, handshake

ROUTES = ("/", "/r/friday", "/healthz", "/metrics")


def run(*command, lines=""):
    """Returns the output of a command that must succeed."""
    done = subprocess.run(
        list(map(str, command)), input=lines, capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode == 0, f"{command}: {done.stdout}{done.stderr}"
    return done.stdout


def run_client(server, *flags, lines=""):
    return run(CLIENT, "127.0.0.1", server.port, *flags, lines=lines)


def key_file(state_home, server):
    return Path(state_home) / "slidepuzzle/keys" / f"127.0.0.1_{server.port}"


def answer_to(server, request):
    """The status and the media type, as in `200 text/html`."""
    answer = Http(server.web_port, request)
    with answer.socket:
        head = answer.head()
    return " ".join([head.split()[1], *re.findall(r"(?im)^content-type: *([^;\s]+)", head)])


def routes(server):
    requests = {
        path: f"GET {path} HTTP/1.1\r\nHost: localhost:{server.web_port}\r\n\r\n".encode()
        for path in ROUTES
    }
    requests["/ws"] = handshake(server.web_port)
    return {path: answer_to(server, request) for path, request in requests.items()}


def metrics(server):
    """Each metric's name with its type, and each series with its labels."""
    text = fetch(server, "/metrics")[1]
    return re.findall(r"(?m)^# TYPE (.*)", text) + re.findall(r"(?m)^(\w+\{.*\}) ", text)
