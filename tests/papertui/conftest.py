import json
import os
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

from papertui.cli.main import main
from papertui.collecting.demo import open_demo
from papertui.workspace import Workspace


@pytest.fixture
def home():
    return Path(os.environ["PAPERTUI_HOME"])


@pytest.fixture
def workspace(home):
    """An empty library, which is also the one that commands open."""
    return Workspace(home)


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    library = open_demo(tmp_path_factory.mktemp("original")).library
    library.database.close()
    return library.folder


@pytest.fixture
def demo(demo_folder, home):
    """A copy of the demo library, which is also the one that commands open."""
    return Workspace(shutil.copytree(demo_folder, home))


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a command in a scratch folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PAPERTUI_DEBUG", "1")
    monkeypatch.delenv("COLUMNS", raising=False)

    def run(*arguments, status=0):
        outcome = Outcome(main(list(map(str, arguments))), *capsys.readouterr())
        assert outcome.status == status, outcome.err
        return outcome

    return run
