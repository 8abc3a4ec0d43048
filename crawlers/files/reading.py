"""Read any supported file, whatever it is called.

Each reader is imported when its format turns up, so that none delays the others.
"""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from io import BufferedReader
from itertools import islice
from pathlib import Path

from ..errors import SourceError
from ..records import Finding, Record, Skipped
from ..text import clean, decode
from . import json_lines, limits
from .selection import Selection
from .unknown import UnknownFormatError
from .unpacking import Progress, streams

_DBLP_DUMP = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s*+<[?!][^>]*+>)*+\s*+<dblp[\s>]")
_SAVE_AS_HTML = "this is a web archive. Save the page again as HTML, or as Page Source in Safari."
_NOT_READ = {
    b"%PDF": "this is a PDF. Import the paper by its DOI or arXiv id instead.",
    b"\xd0\xcf\x11\xe0": "this is an office document. Save the sheet as CSV first.",
    b"PK\x03\x04": "this is packed twice. Unpack it, and import the folder.",
    b"From: <Saved by": _SAVE_AS_HTML,
    b"bplist00": _SAVE_AS_HTML,
}


def read_file(
    path: Path, selection: Selection | None = None, progress: Progress | None = None
) -> Iterator[Finding]:
    """The papers, people and skipped records in a file, or a `SourceError` that names it.

    A large file is streamed, so that the error for one that is cut off can follow its papers.
    People are kept whole, whatever the selection.
    """
    try:
        yield from _read_members(streams(path, progress), selection)
    except SourceError as error:
        raise SourceError(f"{path.name or path}: {error}") from error
    if progress:
        progress(1.0)


def _read_members(
    members: Iterable[tuple[str, BufferedReader]], selection: Selection | None
) -> Iterator[Finding]:
    refusals: dict[str, str] = {}
    understood = False
    for name, stream in members:
        prefix = f"{clean(name)}: " if name else ""
        try:
            for finding in _read_stream(stream, selection):
                if prefix and isinstance(finding, Skipped):
                    yield Skipped(prefix + finding.place, finding.reason)
                else:
                    yield finding
            understood = True
        except UnknownFormatError as error:
            refusals[clean(name)] = f"{prefix}{error}"
        except SourceError as error:
            raise SourceError(f"{prefix}{error}") from error
    if not understood:
        raise SourceError(next(iter(refusals.values())))
    yield from (Skipped(name, "not a file of papers") for name in refusals)


def _read_stream(stream: BufferedReader, selection: Selection | None) -> Iterator[Finding]:
    head = stream.peek()
    if json_lines.recognises(head):
        yield from json_lines.read(stream, selection)
        return
    if _DBLP_DUMP.match(head):
        from ..dblp import dump

        findings: Iterable[Finding] = dump.read(stream)
    else:
        findings = _read_whole(stream, head)
    for finding in findings:
        if not selection or not isinstance(finding, Record) or selection.keeps(finding):
            yield finding


def _read_whole(stream: BufferedReader, head: bytes) -> list[Finding]:
    from . import texts

    for start, advice in _NOT_READ.items():
        if head.startswith(start):
            raise UnknownFormatError(advice)
    if head[:1000].count(0) > 3 and not head.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise UnknownFormatError
    data = stream.read(limits.MAX_WHOLE + 1)
    if len(data) > limits.MAX_WHOLE:
        raise _too_large(f"{limits.MAX_WHOLE // limits.MB} MB")
    if max(map(data.count, b"\n\r<{[&")) > limits.MAX_PARTS:
        raise _too_large(f"{limits.MAX_PARTS:,} lines, tags or braces")
    findings = list(islice(texts.read(decode(data)), limits.MAX_RECORDS + 1))
    if len(findings) > limits.MAX_RECORDS:
        raise _too_large(f"{limits.MAX_RECORDS:,} records")
    if not findings:
        raise UnknownFormatError("the file holds no papers.")
    return findings


def _too_large(limit: str) -> SourceError:
    return SourceError(
        f"over {limit}, which only JSON Lines and DBLP's dump may hold."
        " Split it into smaller files."
    )
