"""Web of Science's tagged plain text, whose tags are the columns of its tab files."""

import re
from collections.abc import Iterator

from ..records import Record, Skipped
from . import columns, tagged, values

_LINE = re.compile(r"([A-Z][A-Z0-9])(?:\s|$)")
_ONE_A_LINE = ("AU", "AF")


def read(text: str) -> Iterator[Record | Skipped]:
    for place, tags in tagged.records(text, "PT", _LINE):
        cells = [
            (heading, (";" if tag in _ONE_A_LINE else " ").join(found[0]))
            for tag, found in tags.items()
            if (heading := columns.WEB_OF_SCIENCE.get(tag.lower()))
        ]
        yield values.attempt(place, columns.read_row, "web-of-science", cells)
