"""Replies of the search API, whose XML and JSON are two spellings of one tree."""

from collections.abc import Iterator
from typing import Any

from ..errors import SourceError
from ..records import Finding, Skipped
from ..safe_xml import Element
from ..text import clean
from .elements import inner_text
from .entry import Entry, number
from .links import find_pid
from .people import choice_error, make_candidate


def read(result: object) -> Iterator[Finding]:
    if not _all(result, "hits") or _text(result, "status", "@code") not in ("", "200"):
        raise SourceError("This DBLP reply holds no search results. Search and save it again.")
    hits = _all(result, "hits", "hit", "info")
    people = [
        make_candidate(_text(hit, "author"), pid, _affiliation(hit))
        for hit in hits
        if (pid := find_pid(_text(hit, "url")))
    ]
    if people:
        raise choice_error("This is a DBLP search for people, which holds no papers.", people)
    for hit in hits:
        yield _entry(hit).finding()
    total = number(_text(result, "hits", "@total")) or 0
    if len(hits) < total:
        end = (number(_text(result, "hits", "@first")) or 0) + len(hits)
        more = f"; add &h=1000&f={end} to its address for the next" if end < total else ""
        yield Skipped(
            "the rest of the search", f"only one page, {len(hits):,} of {total:,} hits{more}"
        )


def as_json(element: Element) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for child in element:
        tree.setdefault(child.tag, []).append(as_json(child))
    attributes = {f"@{name!s}": value for name, value in element.items()}
    return tree | attributes | {"text": inner_text(element)}


def _entry(hit: object) -> Entry:
    kind = _text(hit, "type")
    return Entry(
        clean(_text(hit, "key")),
        _text(hit, "title"),
        [(_text(author), _text(author, "@pid")) for author in _all(hit, "authors", "author")],
        venue=_text(hit, "venue"),
        volume=_text(hit, "volume"),
        year=_text(hit, "year"),
        links=[_text(link) for link in _all(hit, "doi") + _all(hit, "ee")],
        edited=kind == "Editorship",
        withdrawn=kind == "Withdrawn Items",
    )


def _affiliation(hit: object) -> str:
    notes = _all(hit, "notes", "note")
    return _text([note for note in notes if _text(note, "@type") == "affiliation"])


def _all(tree: object, *path: str) -> list[object]:
    """The values at a path. At every step DBLP writes a list of one as the bare value."""
    nodes = tree if isinstance(tree, list) else [tree]
    if not path:
        return nodes
    children = [node[path[0]] for node in nodes if isinstance(node, dict) and path[0] in node]
    return [value for child in children for value in _all(child, *path[1:])]


def _text(tree: object, *path: str) -> str:
    value = next(iter(_all(tree, *path)), None)
    if isinstance(value, dict):
        value = value.get("text")
    return str(value).strip() if isinstance(value, str | int) else ""
