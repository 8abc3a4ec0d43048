"""A CV's public page, saved from a browser as HTML."""

import re
from collections.abc import Iterator

from ..errors import SourceError
from ..identifiers import find_orcid
from ..records import Finding, Person
from ..safe_xml import Element
from . import markup, page_items, page_papers
from .fields import SOURCE, day_in, findings, year_in
from .markup import of_class, rows, text_of

_HEADER = re.compile(r"""class=["']?[\w -]{0,80}\b(?:infpessoa|informacoes-autor)\b""")
_ID = re.compile(r"(?<!\d)\d{16}(?!\d)")
_ACRONYM_AND_COUNTRY = re.compile(r"(?:, [^,a-z]{1,30})?, [^,]{1,40}$")
_HOURS = re.compile(r"Carga hor\S{1,2}ria: (\d{1,3})")
_WAY_OUT = "Save the page again once it has fully loaded, or import the XML that its owner exports."


def is_cv(html: str) -> bool:
    return _HEADER.search(html) is not None


def read(html: str) -> Iterator[Finding]:
    """The CV's owner, then a `Skipped` for each publication left out."""
    root = markup.parse(html)
    sections = markup.sections(root)
    owner = _owner(root, sections)
    if not owner.name:
        raise SourceError(f"This page holds no Lattes CV; it may be the captcha. {_WAY_OUT}")
    # A body copied out of the browser's inspector is whole without these tags.
    if "<body" in html and "</body>" not in html:
        raise SourceError(f"This Lattes page is cut off before its end. {_WAY_OUT}")
    items = list(page_items.read(root, sections, year_in(owner.updated or "")))
    papers = list(page_papers.read(sections.get("ProducoesCientificas"), owner))
    if not papers and (not items or page_papers.are_announced(root)):
        raise SourceError(f"The layout of this Lattes page is not a known one. {_WAY_OUT}")
    yield from findings(owner, items, papers)


def _owner(root: Element, sections: dict[str, Element]) -> Person:
    header = text_of(next(of_class(root, "ul", "informacoes-autor"), None))
    lattes = _ID.search(header)
    identity = rows(sections["Identificacao"]) if "Identificacao" in sections else []

    def field(label: str) -> str:
        return next((" ".join(row.lines) for row in identity if label in row.label.lower()), "")

    posts = sections.get("AtuacaoProfissional")
    return Person(
        SOURCE,
        text_of(next(of_class(root, "h2", "nome"), None)),
        lattes=lattes[0] if lattes else None,
        orcid=find_orcid(field("orcid")),
        affiliation=None if posts is None else _affiliation(posts),
        aliases=tuple(field("bibliogr").split(";")),
        updated=day_in(header),
    )


def _affiliation(posts: Element) -> str | None:
    """The current post with most hours, since the address section is never read."""
    current = (row for row in rows(posts) if row.label.endswith(page_items.ONGOING))
    main = max(current, key=_commitment, default=None)
    return (main and _ACRONYM_AND_COUNTRY.sub("", main.group)) or None


def _commitment(post: markup.Row) -> tuple[bool, int]:
    hours = _HOURS.search(post.lines[0])
    return "exclusiva" in post.lines[0], int(hours[1]) if hours else 0
