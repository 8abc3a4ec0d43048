"""The publications of an XML CV."""

import re
from collections.abc import Iterator

from ..errors import BadRecordError
from ..identifiers import find_doi, find_lattes
from ..records import Person, Record, Skipped, make_record
from ..safe_xml import Element
from ..text import clean, without_emails
from .elements import english, keywords, part, value
from .fields import EDITED_VOLUME, SOURCE, author_id, year_in
from .names import natural

# Each kind of work has its own name for the same field.
_TITLE = (
    "TITULO-DO-ARTIGO",
    "TITULO-DO-TRABALHO",
    "TITULO-DO-CAPITULO-DO-LIVRO",
    "TITULO-DO-LIVRO",
    "TITULO-DO-TEXTO",
    "TITULO",
)
_YEAR = ("ANO-DO-ARTIGO", "ANO-DO-TRABALHO", "ANO-DO-TEXTO", "ANO")
_VENUE = (
    "TITULO-DO-PERIODICO-OU-REVISTA",
    "NOME-DO-EVENTO",
    "TITULO-DOS-ANAIS-OU-PROCEEDINGS",
    "TITULO-DO-LIVRO",
    "TITULO-DO-JORNAL-OU-REVISTA",
    "TITULO-DA-PUBLICACAO",
    "NOME-DA-EDITORA",
    "EDITORA",
    "EDITORA-DA-TRADUCAO",
)
_LINK = re.compile(r"(?:https?://|www\d?\.)\S+", re.IGNORECASE)


def read(cv: Element, owner: Person) -> Iterator[Record | Skipped]:
    parts = (
        (work, part(work, "DADOS-BASICOS")) for work in cv.iterfind("PRODUCAO-BIBLIOGRAFICA//*")
    )
    works = ((work, basics) for work, basics in parts if basics is not None)
    for number, (work, basics) in enumerate(works, 1):
        try:
            yield _paper(work, basics, owner)
        except BadRecordError as error:
            yield Skipped(f"publication {number}", str(error))


def _paper(work: Element, basics: Element, owner: Person) -> Record:
    if value(basics, "TIPO") == "LIVRO_ORGANIZADO_OU_EDICAO":
        raise BadRecordError(EDITED_VOLUME)
    details = part(work, "DETALHAMENTO")
    authors = sorted(work.iterfind("AUTORES"), key=_position)
    translated = english(basics, *_TITLE)
    links = _links(basics)
    return make_record(
        SOURCE,
        value(basics, *_TITLE) or translated,
        authors=[natural(_name(author)) for author in authors],
        author_ids=[_id(author, owner) for author in authors],
        venue=value(details, *_VENUE),
        year=year_in(value(basics, *_YEAR), value(details, "ANO-DE-REALIZACAO")),
        doi=find_doi(value(basics, "DOI"))
        or next((link for link in links if link.lower().startswith(("doi:", "10."))), None),
        url=next(filter(None, map(_url, links)), None),
        keywords=keywords(work),
        english_title=translated,
    )


def _position(author: Element) -> float:
    order = value(author, "ORDEM-DE-AUTORIA")
    return float(order if order.isdecimal() else "inf")


def _name(author: Element) -> str:
    return value(author, "NOME-COMPLETO-DO-AUTOR", "NOME-PARA-CITACAO").partition(";")[0]


def _id(author: Element, owner: Person) -> str | None:
    own = owner.lattes if _name(author) == owner.name else None
    return author_id(find_lattes(value(author, "NRO-ID-CNPQ")) or own)


def _links(basics: Element) -> list[str]:
    """A work's home page field holds a bare link, or several as '[http://…][doi:…]'."""
    typed = clean(basics.get("HOME-PAGE-DO-TRABALHO", "")).strip("[]")
    return [link for link in re.split(r"\] ?\[", typed) if link == without_emails(link)]


def _url(link: str) -> str | None:
    found = _LINK.match(link)
    if not found:
        return None
    return found[0] if "://" in found[0] else f"http://{found[0]}"
