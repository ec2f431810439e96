import pytest

from browser import chromium, new_page, page  # noqa: F401
from harness import Server
from programs import netcat, telnet  # noqa: F401
from proxy import proxy_fixture  # noqa: F401


@pytest.fixture(autouse=True)
def private_folders(monkeypatch, tmp_path):
    """No program that a test starts may touch the real user's files."""
    for name in ("XDG_STATE_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))


@pytest.fixture
def start_server():
    """Players' own clocks are ignored unless a test gives an allowance.

    Otherwise a busy machine could change a race's places, or make a solve late."""
    servers = []

    def start(*flags, **popen):
        allowance = () if "--max-lag-ms" in flags else ("--max-lag-ms", 0)
        servers.append(Server(*allowance, *flags, **popen))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def server(start_server, request):
    """Its parameter, if it has one, is the allowance for lag."""
    return start_server("--max-lag-ms", getattr(request, "param", 0))
