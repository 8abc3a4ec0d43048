"""The monthly dump, dblp.xml, read as a stream. Its authors have no pids."""

from collections.abc import Iterator
from typing import BinaryIO

from .. import safe_xml
from ..errors import SourceError
from ..records import Finding
from .elements import RECORD_TAGS, read_records

_ADVICE = (
    "dblp.org may have sent its bot check in place of the dump, which is free to download from "
    "https://drops.dagstuhl.de/entities/collection/10.4230/dblp.xml"
)


def read(file: BinaryIO) -> Iterator[Finding]:
    findings = read_records(safe_xml.stream(file, RECORD_TAGS))
    try:
        first = next(findings, None)
    except SourceError as error:
        raise SourceError(f"{error} {_ADVICE}") from None
    if first is None:
        raise SourceError(f"The file holds no DBLP publications. {_ADVICE}")
    yield first
    yield from findings
