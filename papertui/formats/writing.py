"""The formats that papers can be written in."""

from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from . import bibtex, csv, json, markdown, ris
from .entry import Entry


class Format(NamedTuple):
    name: str
    label: str
    extensions: tuple[str, ...]
    """The usual one first, each with its dot."""
    write: Callable[[Sequence[Entry]], str]


FORMATS = {
    each.name: each
    for each in (
        Format("bibtex", "BibTeX", (".bib", ".bibtex"), bibtex.write),
        Format("ris", "RIS", (".ris",), ris.write),
        Format("csv", "CSV", (".csv",), csv.write),
        Format("json", "JSON", (".json",), json.write),
        Format("markdown", "Markdown", (".md", ".markdown"), markdown.write),
    )
}


def format_for(path: str | PurePath) -> Format | None:
    """The format that a file's extension asks for."""
    extension = PurePath(path).suffix.lower()
    return next((each for each in FORMATS.values() if extension in each.extensions), None)
