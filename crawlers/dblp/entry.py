"""One DBLP record as any of its formats gives it, and DBLP's conventions undone."""

import re
from dataclasses import dataclass, field

from ..errors import BadRecordError
from ..identifiers import find_arxiv, find_doi, is_web_link
from ..records import Record, Skipped, make_record
from .links import RECORD
from .people import plain_name

_CORR_KEY = re.compile(r"journals/corr/abs-(\d{4})-(\d{4,5})")
# Not the end of an ellipsis or of "U.S."
_CLOSING_PERIOD = re.compile(r"(?<!\.)(?<!\b[A-Z]\.[A-Z])\.\Z")


@dataclass(slots=True)
class Entry:
    key: str
    title: str = ""
    authors: list[tuple[str, str | None]] = field(default_factory=list)
    """Names in order, each with its pid where the format has one."""
    venue: str = ""
    volume: str = ""
    year: str = ""
    links: list[str] = field(default_factory=list)
    edited: bool = False
    withdrawn: bool = False
    citations: int | None = None
    counted_on: str | None = None

    def finding(self) -> Record | Skipped:
        place = self.key or "a record without a key"
        if self.edited:
            return Skipped(place, "an edited volume, not an authored paper")
        try:
            return self._record()
        except BadRecordError as error:
            return Skipped(place, str(error))

    def _record(self) -> Record:
        dois = (find_doi(link) for link in self.links if "doi." in link or link.startswith("10."))
        own_page = RECORD + self.key if self.key else None
        return make_record(
            "dblp",
            _CLOSING_PERIOD.sub("", self.title.strip()),
            key=self.key or None,
            authors=[plain_name(name) for name, _ in self.authors],
            author_ids=[f"dblp:{pid}" if pid else None for _, pid in self.authors],
            venue=self.venue,
            year=number(self.year),
            doi=next(filter(None, dois), None),
            arxiv=self._arxiv(),
            url=next(filter(is_web_link, self.links), own_page),
            citations=self.citations,
            citation_source="opencitations",
            counted_on=self.counted_on,
            preprint=self.venue == "CoRR",
            retracted=self.withdrawn,
        )

    def _arxiv(self) -> str | None:
        hints = [link for link in self.links if "arxiv" in link.lower()]
        if self.venue == "CoRR":
            hints += [self.volume, _CORR_KEY.sub(r"\1.\2", self.key)]
        return next(filter(None, map(find_arxiv, hints)), None)


def number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 12 else None
