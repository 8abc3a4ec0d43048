import time

import pytest

from crawlers.errors import SourceError
from crawlers.http import Client, cache
from tests.servers.loopback import Response


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "cache"


@pytest.fixture
def get(server, service, folder):
    return lambda path="", **extra: Client(folder).get(service, path, **{"max_age": 60, **extra})


def test_a_fresh_reply_is_reused_even_offline(server, get, monkeypatch):
    get()
    get("other")
    get(max_age=0)
    monkeypatch.setenv("PAPERTUI_OFFLINE", "1")
    assert get().json() == {"ok": True}
    assert len(server.requests) == 3


def test_a_stale_reply_is_fetched_again_and_swept(server, get, folder, monkeypatch):
    get()
    get("forgotten")
    later = time.time() + 120
    monkeypatch.setattr(time, "time", lambda: later)
    get()
    assert len(server.requests) == 3
    assert len(list(folder.iterdir())) == 1


def test_the_cache_has_a_size_limit(get, folder, monkeypatch):
    kept = get("lasting", max_age=600).cache_file
    get("brief")
    monkeypatch.setattr(cache, "MAX_BYTES", kept.stat().st_size)
    Client(folder)
    assert list(folder.iterdir()) == [kept]


def test_bad_replies_do_not_stay(server, get, folder):
    server.play(Response('{"cut": '), Response(status=404))
    with pytest.raises(SourceError):
        get().json()
    assert get().status == 404
    get().discard()
    assert list(folder.iterdir()) == []


def test_a_damaged_entry_costs_one_request(server, get):
    get().cache_file.write_bytes(b"\xc1 damaged")
    assert get().json() == {"ok": True}
    assert len(server.requests) == 2


def test_a_cache_that_cannot_be_written_is_done_without(get, folder):
    folder.write_text("a file where the folder should be")
    assert get().json() == {"ok": True}


def test_no_key_reaches_the_disk_even_when_quoted_back(server, get):
    server.handler = lambda request: Response(f"{request.target} {request.headers}")
    reply = get(params={"api_key": "secret-one"}, headers={"Authorization": "Bearer secret-two"})
    assert server.requests[0].headers["Authorization"] == "Bearer secret-two"
    assert b"secret" not in reply.body + reply.cache_file.read_bytes()
