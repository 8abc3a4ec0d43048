"""The publications of a CV page."""

import re
from collections.abc import Callable, Iterator

from ..errors import BadRecordError
from ..identifiers import find_lattes
from ..records import Person, Record, Skipped, make_record
from ..safe_xml import Element
from . import citations
from .fields import EDITED_VOLUME, SOURCE, author_id, kept, year_in
from .markup import Entry, blank, entries, of_class, text_of
from .names import natural

_LISTS: dict[str, Callable[[str], citations.Work]] = {
    "ArtigosCompletos": citations.article,
    "ArtigosAceitos": citations.article,
    "TextosJornaisRevistas": citations.newspaper_text,
    "TrabalhosPublicadosAnaisCongresso": citations.conference_paper,
    "LivrosCapitulos": citations.chapter,
}
# By the page's own codes, in order of preference.
_COUNTERS = {"1": "web-of-science", "3": "scopus", "2": "scielo"}
# The cvuri attribute looks like a query string but is not encoded, so only its keys can cut it.
_CVURI_KEY = re.compile(
    r"[?&](doi|issn|volume|issue|paginaInicial|titulo|sequencial|nomePeriodico)="
)
_EDITOR = "(Org.)"


def are_announced(root: Element) -> bool:
    """Whether the page has the heading of a list of publications."""
    return any(link.get("name") in _LISTS for link in root.iter("a"))


def read(section: Element | None, owner: Person) -> Iterator[Record | Skipped]:
    listed = filter(_is_publication, () if section is None else entries(section))
    for number, entry in enumerate(listed, 1):
        try:
            yield _paper(entry, owner)
        except BadRecordError as error:
            yield Skipped(f"publication {number}", str(error))


def _is_publication(entry: Entry) -> bool:
    bibliographic = "bibliogr" in entry.group.lower() and entry.anchor != "ApresentacoesTrabalho"
    return bibliographic or entry.anchor in _LISTS


def _paper(entry: Entry, owner: Person) -> Record:
    element = entry.element
    stated = _stated(element)
    counter, count = _count(element)
    blank(element, ".//span[@data-tipo-ordenacao or @cvuri]")
    bold = [text_of(name) for name in element.iter("b")]
    names, rest = citations.authors(text_of(element), bold[0] if bold else "")
    if any(name.endswith(_EDITOR) for name in names):
        raise BadRecordError(EDITED_VOLUME)
    ids = dict.fromkeys(bold, owner.lattes) | {
        text_of(link): find_lattes(link.get("href", "")) for link in element.iter("a")
    }
    work = _splitter(entry)(rest)
    doi_link = next((link.get("href") for link in of_class(element, "a", "icone-doi")), None)
    return make_record(
        SOURCE,
        stated.get("titulo") or work.title,
        authors=map(natural, names),
        author_ids=[author_id(ids.get(name)) for name in names],
        venue=stated.get("nomePeriodico") or work.venue,
        year=year_in(stated.get("ano", "")) or work.year,
        doi=doi_link or stated.get("doi"),
        citations=count,
        citation_source=counter,
        counted_on=owner.updated,
    )


def _splitter(entry: Entry) -> Callable[[str], citations.Work]:
    # Books share their anchor with chapters.
    if entry.heading.startswith("Livros"):
        return citations.book
    return _LISTS.get(entry.anchor, citations.other)


def _stated(element: Element) -> dict[str, str]:
    """The fields that a journal article carries in its markup."""
    cvuri = "".join(span.get("cvuri", "") for span in element.iter("span"))
    _, *pairs = _CVURI_KEY.split(cvuri)
    fields = dict(zip(pairs[::2], map(kept, pairs[1::2]), strict=True))
    return fields | {"ano": _sort_key(element, "ano")}


def _count(element: Element) -> tuple[str | None, int | None]:
    for code, counter in _COUNTERS.items():
        digits = _sort_key(element, code).replace(".", "")
        if digits.isdecimal() and len(digits) < 10:
            return counter, int(digits)
    return None, None


def _sort_key(element: Element, name: str) -> str:
    return text_of(element.find(f".//span[@data-tipo-ordenacao='{name}']"))
