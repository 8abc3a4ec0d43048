from contextlib import closing

import pytest

from papertui.library.library import Library


@pytest.fixture
def library(tmp_path):
    opened = Library(tmp_path / "library")
    with closing(opened.database):
        yield opened
