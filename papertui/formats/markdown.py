"""Papers as a Markdown list, in which a title never becomes markup."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from crawlers.identifiers import is_web_link
from crawlers.records import Record

from .entry import Entry

_SHOWN_AUTHORS = 6


def write(entries: Sequence[Entry]) -> str:
    return "\n".join(_item(number, entry) for number, entry in enumerate(entries, 1))


def escape(text: str) -> str:
    """One line that shows as it is written."""
    line = re.sub(r"[\\`*_\[\]<>|~$&#]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+=]|(?<=\d)[.)](?= |$))", r"\1\\\2", line)


def _item(number: int, entry: Entry) -> str:
    paper = entry.paper
    title = escape(paper.title)
    link = _link(paper)
    lines = [
        f"**[{title}]({link})**" if link else f"**{title}**",
        escape(_byline(entry)),
        *map(escape, entry.reasons),
        f"Note: {escape(entry.note)}" if entry.note else "",
    ]
    marker = f"{number}. "
    return marker + f"  \n{' ' * len(marker)}".join(filter(None, lines)) + "\n"


def _byline(entry: Entry) -> str:
    paper = entry.paper
    authors = ", ".join(paper.authors[:_SHOWN_AUTHORS])
    facts = [
        f"{authors} et al." if len(paper.authors) > _SHOWN_AUTHORS else authors,
        paper.venue,
        paper.year,
        paper.citations is not None
        and f"{paper.citations:,} citation{'' if paper.citations == 1 else 's'}",
        paper.retracted and "retracted",
        entry.prediction is not None and f"prediction {100 * entry.prediction:.0f}",
    ]
    return " · ".join(str(fact) for fact in facts if fact)


def _link(paper: Record) -> str | None:
    if paper.doi:
        return f"https://doi.org/{quote(paper.doi)}"
    if paper.url and is_web_link(paper.url):
        return quote(paper.url, safe="%/:?#@!&+,;=")
    return paper.arxiv and f"https://arxiv.org/abs/{paper.arxiv}"
