import pytest

from crawlers.files.reading import read_file


@pytest.fixture
def read(tmp_path):
    """Read text or bytes from a file whose name gives no hint of its format."""

    def read(content, *args, **options):
        path = tmp_path / "papers.dat"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_file(path, *args, **options))

    return read
