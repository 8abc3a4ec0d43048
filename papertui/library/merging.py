"""Which records are one paper, and what that paper says. The order of arrival does not matter."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from crawlers.identifiers import is_preprint_doi
from crawlers.records import Record

from .identity import SHORT_TITLE, identifier_keys, name_words, record_id, title_keys

T = TypeVar("T")

YEARS_APART = 1
YEARS_FROM_PREPRINT = 4
GENERIC_TITLE = 100
"""A title that more records share, such as "Preface", is no evidence at all."""

TRUST = ("jsonl", "json", "dblp", "openalex", "arxiv")
"""Whose spelling wins. Files of other kinds come next, and Lattes, typed by hand, last."""


@dataclass
class _Group:
    members: set[int]
    dois: set[str]
    years: set[int]
    surnames: set[str]
    names: set[str]

    @classmethod
    def of(cls, number: int, record: Record) -> "_Group":
        names = [name_words(author) for author in record.authors]
        return cls(
            {number},
            {record.doi} if record.doi and not is_preprint_doi(record.doi) else set(),
            {record.year} if record.year and not record.preprint else set(),
            {word for name in names for word in name[-1:]},
            {word for name in names for word in name},
        )

    def absorb(self, other: "_Group") -> None:
        for field, values in vars(other).items():
            getattr(self, field).update(values)

    def resembles(self, other: "_Group") -> bool:
        gap = min((abs(a - b) for a in self.years for b in other.years), default=0)
        unsigned = not (self.names and other.names)
        shared = self.surnames & other.names and other.surnames & self.names
        return gap <= YEARS_APART and (unsigned or bool(shared))


def group(records: Mapping[int, Record], apart: Collection[tuple[int, int]] = ()) -> list[set[int]]:
    """Partition numbered records into papers, keeping the pairs in `apart` apart."""
    groups = {number: _Group.of(number, record) for number, record in records.items()}
    by_content = sorted(records, key=lambda number: msgspec.json.encode(records[number]))

    def sharing(keys: Callable[[Record], list[str]]) -> Iterator[list[int]]:
        filed = defaultdict(list)
        for number in by_content:
            for key in keys(records[number]):
                filed[key].append(number)
        return (filed[key] for key in sorted(filed))

    def join(first: int, second: int, by_title: bool) -> None:
        one, other = groups[first], groups[second]
        if one is other or len(one.dois | other.dois) > 1:
            return
        if by_title and not one.resembles(other):
            return
        if not any({a, b} <= one.members | other.members for a, b in apart):
            one.absorb(other)
            groups.update(dict.fromkeys(other.members, one))

    for numbers in sharing(identifier_keys):
        for place, number in enumerate(numbers):
            for earlier in numbers[max(0, place - GENERIC_TITLE) : place]:
                join(earlier, number, by_title=False)
    pairs = [
        (distance, a, b)
        for numbers in sharing(title_keys)
        if len(numbers) <= GENERIC_TITLE
        for a, b in combinations(numbers, 2)
        if (distance := _distance(records[a], records[b])) is not None
    ]
    for _, a, b in sorted(pairs, key=lambda pair: pair[0]):
        join(a, b, by_title=True)
    return list({min(found.members): found.members for found in groups.values()}.values())


def _distance(one: Record, other: Record) -> int | None:
    """How far apart two records with one title are, or None if they cannot be one paper."""
    preprint = one.preprint or other.preprint
    gap = abs(one.year - other.year) if one.year and other.year else None
    if len(one.title.split()) <= SHORT_TITLE:
        if not (one.authors and other.authors) or (gap != 0 and not preprint):
            return None
    elif gap is None:
        return YEARS_FROM_PREPRINT + 1
    return gap if (gap or 0) <= (YEARS_FROM_PREPRINT if preprint else YEARS_APART) else None


def combine(records: Sequence[Record]) -> Record:
    """The best of each field. The id is the oldest record's, unless the user gave one."""
    oldest = records[0]
    if len(records) == 1:
        return oldest if oldest.id else replace(oldest, id=record_id(oldest))
    best = sorted(records, key=_trust)
    signed = max(best, key=lambda record: (_spelled_out(record.authors), len(record.authors)))
    counted = max(best, key=lambda r: (r.citations is not None, r.counted_on or "", r.citations))
    dois = sorted((record.doi for record in best if record.doi), key=is_preprint_doi)
    return Record(
        best[0].source,
        min((record.title for record in best), key=lambda t: (t.isupper(), "\ufffd" in t)),
        id=_first(record.id for record in records) or record_id(oldest),
        abstract=max((record.abstract or "" for record in best), key=len) or None,
        authors=signed.authors,
        author_ids=_first(r.author_ids for r in best if r.authors == signed.authors) or (),
        venue=_first(record.venue for record in best),
        year=_first(record.year for record in best),
        doi=_first(dois),
        arxiv=_first(record.arxiv for record in best),
        url=_first(record.url for record in best),
        citations=counted.citations,
        citation_source=counted.citation_source,
        counted_on=counted.counted_on,
        keywords=tuple({k.lower(): k for record in best for k in record.keywords}.values()),
        english_title=_first(record.english_title for record in best),
        preprint=all(record.preprint for record in best),
        review=any(record.review for record in best),
        retracted=any(record.retracted for record in best),
    )


def refreshed(old: Record, new: Record) -> Record:
    """A source's newer word on a record. What it leaves unsaid stays."""
    said = {name: getattr(new, name) for name in new.__struct_fields__}
    if new.authors and new.authors != old.authors:
        old = replace(old, author_ids=())
    if new.citations is not None:
        old = replace(old, counted_on=None)
    return replace(old, **{name: value for name, value in said.items() if value not in (None, ())})


def _trust(record: Record) -> tuple[bool, int, bytes]:
    listed = record.source in TRUST
    place = TRUST.index(record.source) if listed else len(TRUST) + (record.source == "lattes")
    return record.preprint, place, msgspec.json.encode(record)


def _spelled_out(authors: Sequence[str]) -> bool:
    return 2 * sum(len(name.split()[0].strip(".")) > 1 for name in authors) > len(authors)


def _first(values: Iterable[T | None]) -> T | None:
    return next(filter(None, values), None)
