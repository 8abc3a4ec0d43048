import pytest

from crawlers.http import Service
from tests.servers.loopback import Response, serve


@pytest.fixture
def server():
    with serve(Response.json({"ok": True}), "DBLP") as server:
        yield server


@pytest.fixture
def service():
    return Service("DBLP", "https://service.invalid", pace=10)
