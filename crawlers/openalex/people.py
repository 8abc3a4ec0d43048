"""OpenAlex's authors as people."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from ..errors import BadRecordError, SourceError
from ..identifiers import find_orcid
from ..records import Candidate, Person, Record
from ..text import clean, given_name_first
from .shapes import Author, shaped
from .works import iso_day


def read_person(fields: object, orcid: str, publications: Iterable[Record]) -> Person:
    try:
        author = shaped(fields, Author)
    except BadRecordError as error:
        raise SourceError(f"The author with ORCID {orcid} is {error}.") from error
    name = _name(author.display_name) or orcid
    spellings = map(_name, author.display_name_alternatives or author.raw_author_names or ())
    return Person(
        "openalex",
        name,
        orcid=orcid,
        affiliation=_affiliation(author),
        aliases=tuple(alias for alias in dict.fromkeys(spellings) if alias and alias != name),
        updated=iso_day(author.updated_date),
        publications=tuple(publications),
    )


def read_candidates(results: Iterable[object]) -> Iterator[Candidate]:
    """Each ORCID once. Authors without one cannot be imported, so they are left out."""
    seen = set()
    for fields in results:
        with suppress(BadRecordError):
            author = shaped(fields, Author)
            name, orcid = _name(author.display_name), find_orcid(author.orcid or "")
            if name and orcid and orcid not in seen:
                seen.add(orcid)
                link = f"https://orcid.org/{orcid}"
                yield Candidate(name, link, _affiliation(author), author.works_count)


def _name(name: str | None) -> str:
    return given_name_first(clean(name or ""))


def _affiliation(author: Author) -> str | None:
    places = (clean(place.display_name or "") for place in author.last_known_institutions or ())
    return next(filter(None, places), None)
