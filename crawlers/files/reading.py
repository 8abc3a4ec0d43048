"""Read any supported file, whatever it is called."""

from collections.abc import Callable, Iterator
from io import BufferedReader
from pathlib import Path

from ..errors import SourceError
from ..records import Finding
from . import json_lines
from .selection import Selection
from .unpacking import streams


def read_file(
    path: Path,
    selection: Selection | None = None,
    progress: Callable[[float], None] | None = None,
) -> Iterator[Finding]:
    """The papers, people and skipped records in a file, or a `SourceError` that names it."""
    try:
        for _, stream in streams(path, progress):
            yield from _read_stream(stream, selection)
    except SourceError as error:
        raise SourceError(f"{path.name or path}: {error}") from error


def _read_stream(stream: BufferedReader, selection: Selection | None) -> Iterator[Finding]:
    if not json_lines.recognises(stream.peek()):
        raise SourceError("this is not JSON Lines.")
    return json_lines.read(stream, selection)
