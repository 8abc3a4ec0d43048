import pytest

from papertui.tui.flows import desktop


@pytest.fixture(autouse=True)
def opened(monkeypatch, tmp_path):
    """The links that the app would have opened in a browser."""
    links = []
    monkeypatch.setattr(desktop, "launch_browser", lambda address: not links.append(address))
    monkeypatch.chdir(tmp_path)
    return links
