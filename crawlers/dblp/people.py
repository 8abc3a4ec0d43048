"""DBLP's people: their names, their identifiers, and pages that mix several of them."""

import re
from collections.abc import Callable, Iterable, Sequence

from ..errors import SourceError
from ..identifiers import find_lattes, find_orcid
from ..records import Candidate, Person, Record
from ..text import clean
from .links import PERSON

MAX_LISTED = 30

_HOMONYM_NUMBER = re.compile(r" \d{4}\Z")


def plain_name(name: str) -> str:
    """'Ana Lima 0002' becomes 'Ana Lima'."""
    return _HOMONYM_NUMBER.sub("", name.strip())


def make_person(
    pid: str,
    names: Iterable[str],
    affiliation: str,
    links: Sequence[str],
    publications: Iterable[Record],
    updated: str | None = None,
) -> Person:
    """The first name is the main one. Publications come newest first."""
    spellings = list(dict.fromkeys(filter(None, (plain_name(clean(name)) for name in names))))
    if not spellings:
        raise SourceError(f"DBLP gives no name for {pid}.")
    return Person(
        "dblp",
        spellings[0],
        dblp=pid,
        orcid=_only(find_orcid, [link for link in links if "orcid.org/" in link]),
        lattes=_only(find_lattes, links),
        affiliation=clean(affiliation) or None,
        aliases=tuple(spellings[1:]),
        updated=updated,
        publications=tuple(
            sorted(publications, key=lambda paper: (-(paper.year or 0), paper.key or ""))
        ),
    )


def make_candidate(name: str, pid: str, affiliation: str, papers: int | None = None) -> Candidate:
    return Candidate(plain_name(clean(name)), PERSON + pid, clean(affiliation) or None, papers)


def disambiguation_error(name: str, people: Sequence[Candidate]) -> SourceError:
    cause = (
        f"DBLP's page for {plain_name(clean(name))} is a disambiguation page, "
        "which mixes the papers of several people."
    )
    if not people:
        return SourceError(f"{cause} It points to no one: import an ORCID or a Lattes CV instead.")
    return choice_error(cause, people)


def choice_error(cause: str, people: Sequence[Candidate]) -> SourceError:
    lines = [f"{cause} Import one of these instead:"]
    for person in people[:MAX_LISTED]:
        lines.append("  ".join(("", person.link, person.name, person.affiliation or "")).rstrip())
    if len(people) > MAX_LISTED:
        lines.append(f"  and {len(people) - MAX_LISTED:,} more: search by name to see them")
    return SourceError("\n".join(lines))


def _only(find: Callable[[str], str | None], links: Iterable[str]) -> str | None:
    """People are merged by identifier, so of two that conflict neither is trusted."""
    found = set(map(find, links)) - {None}
    return found.pop() if len(found) == 1 else None
