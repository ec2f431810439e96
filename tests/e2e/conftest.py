import pytest

from browser import chromium, new_page, page  # noqa: F401
from harness import Server
from programs import netcat, telnet  # noqa: F401
from proxy import proxy_fixture  # noqa: F401


@pytest.fixture
def start_server():
    servers = []

    def start(*flags, **popen):
        servers.append(Server(*flags, **popen))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def server(start_server):
    return start_server()
