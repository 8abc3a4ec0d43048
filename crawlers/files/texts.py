"""The formats that are read whole, told apart by their content."""

import re
from collections.abc import Iterable
from io import BytesIO

from ..identifiers import find_arxiv, find_doi
from ..records import Finding
from . import json_lines, tables
from .unknown import UnknownFormatError

# What surrounds data that was pasted from a web page or a script. Line numbers stay as they are.
_WRAPPING = re.compile(r"^```\w*$|\A//.*", re.MULTILINE)
_JSON = re.compile(r'\s*(?:\[\s*(?:[\[\]{]|null\b)|\{\s*["}])')
_FIRST_RECORD = re.compile(
    r"^[ \t]*(?:(?P<ris>TY[^\S\n]{0,3}[-–—](?:\s|[A-Z]{3,6}$))"
    r"|(?P<bibtex>@\w+[ \t]*[{(])|(?-i:(?P<wos>^PT [A-Z] *$)))",
    re.MULTILINE | re.IGNORECASE,
)


def read(text: str) -> Iterable[Finding]:
    # Joined files carry a byte-order mark at each seam.
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    text = _WRAPPING.sub("", text)
    if not text.strip():
        raise UnknownFormatError("the file is empty.")
    if text.lstrip().startswith("<"):
        from . import markup

        return markup.read(text)
    if json_lines.recognises(data := text.encode(errors="replace")):
        return json_lines.read(BytesIO(data), None)
    if _JSON.match(text):
        from . import json_documents

        return json_documents.read(text)
    first = _FIRST_RECORD.search(text)
    header = tables.find_header(text[: first.start()] if first else text)
    if header:
        return tables.read(text, header)
    if not first:
        raise _refusal(text)
    if first["bibtex"]:
        from . import bibtex

        return bibtex.read(text)
    from . import ris, web_of_science

    return ris.read(text) if first["ris"] else web_of_science.read(text)


def _refusal(text: str) -> UnknownFormatError:
    lines = [line for line in text[:10_000].split("\n") if line.strip()]
    items = re.findall(r"[^\s,;]+", " ".join(lines))
    if 2 * sum(bool(find_doi(item) or find_arxiv(item)) for item in items) >= len(items) > 0:
        return UnknownFormatError(
            "this is a list of DOIs or arXiv ids, which have to be looked up."
            " Pass them as arguments instead: papertui import $(cat FILE)"
        )
    if len(lines) > 1 and any(all(mark in line for line in lines[:5]) for mark in ",;\t"):
        return UnknownFormatError(
            "not a format that papertui reads. If it is a table, it has no title column:"
            ' head one "Title" or "Título".'
        )
    return UnknownFormatError()
