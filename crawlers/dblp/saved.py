"""What a user saved from DBLP with a browser."""

from collections.abc import Iterator, Mapping

from ..errors import SourceError
from ..records import Finding, Skipped
from ..safe_xml import Element
from . import elements, hits, rows


def read_xml(root: Element) -> Iterator[Finding]:
    """A person's page, a search reply, or a page of single records."""
    if root.tag == "dblpperson":
        yield from elements.read_person(root)
    elif root.tag == "result":
        yield from hits.read(hits.as_json(root))
    elif root.tag == "dblp":
        yield from elements.read_records(root)
    else:
        raise SourceError("This XML is not a DBLP person, record or search reply.")


def read_json(document: Mapping[str, object]) -> Iterator[Finding]:
    """A search reply, or the answer to a SPARQL query."""
    if "result" in document:
        yield from hits.read(document["result"])
        return
    answer = rows.read_answer(document)
    entries = rows.entries(answer.rows)
    if answer.rows and not any(entry.title for entry in entries):
        raise SourceError(
            "This SPARQL answer names no papers. Select each publication and its ?title."
        )
    for entry in entries:
        yield entry.finding()
    if len(answer.rows) < answer.total:
        yield Skipped(
            "the rest of the answer",
            f"only one page, {len(answer.rows):,} of {answer.total:,} rows",
        )
