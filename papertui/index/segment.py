"""A part of the index that never changes: some papers' postings, vocabulary and facts."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from scipy.sparse import csc_array

from crawlers.records import Record
from crawlers.text import fold
from papertui.library.identity import digest, name_words, title_key
from papertui.library.papers import Paper
from papertui.model.arrays import Array, Rows, look_up
from papertui.model.features import UNKNOWN, Flag, mentions_survey
from papertui.model.surveys import is_survey

from .attributes import venue_key
from .packs import Pack
from .postings import occurrences, paper_document, postings
from .terms import Field, one_of_each

SIZE = 25_000
FACTS = ("paper", "year", "citations", "count_source", "flags", "venue", "likeness")
_CHUNK = 500  # papers, whose words fit in the processor's cache


@lru_cache(maxsize=100_000)
def venue_code(venue: str) -> int:
    return digest(venue_key(venue))


def build_segment(papers: Sequence[Paper]) -> Pack:
    records = [paper.record for paper in papers]
    uses, vocabularies = [], []
    for start in range(0, len(records), _CHUNK):
        chunk = records[start : start + _CHUNK]
        for field, documents in (
            (Field.TEXT, [paper_document(record) for record in chunk]),
            (Field.AUTHOR, [record.authors for record in chunk]),
            (Field.VENUE, [[record.venue or ""] for record in chunk]),
        ):
            found, words = occurrences(documents, field, start)
            uses.append(found)
            vocabularies.append(words.distinct())
    spellings, hashes = map(np.concatenate, zip(*vocabularies, strict=True))
    distinct = one_of_each(hashes)
    distinct = distinct[np.argsort(spellings[distinct])]
    everything = np.concatenate(uses)
    uses.clear()
    return {
        **postings(everything)._asdict(),
        "words": spellings[distinct],
        "word_hashes": hashes[distinct],
        "paper": np.array([paper.number for paper in papers], np.int32),
        **_facts(records),
    }


def _facts(records: Sequence[Record]) -> Pack:
    counts = [UNKNOWN if r.citations is None else r.citations for r in records]
    return {
        "year": np.array([r.year or UNKNOWN for r in records], np.int16),
        "citations": np.array(counts, np.int32),
        "count_source": np.array([venue_code(r.citation_source or "") for r in records], np.int64),
        "flags": np.array(list(map(_flags, records)), np.uint8),
        "venue": np.array([venue_code(r.venue or "") for r in records], np.int64),
        "likeness": np.array(list(map(_likeness, records)), np.int64),
        "title": np.array([fold(r.title[:48]).encode() for r in records], "S48"),
    }


def _flags(paper: Record) -> int:
    return (
        Flag.SURVEY * (paper.review or is_survey(paper.title))
        + Flag.MENTIONS_SURVEY * mentions_survey(f"{paper.title} {paper.abstract or ''}")
        + Flag.RETRACTED * paper.retracted
    )


def _likeness(paper: Record) -> int:
    """Equal for versions that must not merge, such as a conference paper and its journal twin."""
    if not paper.authors or paper.title.count(" ") < 3:
        return 0
    return digest(" ".join([title_key(paper.title), *name_words(paper.authors[0])[-1:]]))


class Segment:
    def __init__(self, name: str, arrays: Pack) -> None:
        self.name = name
        self.arrays = arrays
        self.size = len(arrays["paper"])
        self.terms = arrays["terms"]

    @cached_property
    def matrix(self) -> csc_array:
        parts = (self.arrays[name] for name in ("weights", "rows", "starts"))
        return csc_array(tuple(parts), shape=(self.size, len(self.terms)))

    def rows_with(self, terms: Array) -> Rows:
        """The rows that have any of these terms, some more than once."""
        columns = look_up(self.terms, terms)[1]
        if len(columns) > 8:
            found: Rows = self.matrix[:, columns].indices
            return found
        rows, starts = self.arrays["rows"], self.arrays["starts"]
        return np.concatenate([rows[:0], *(rows[starts[c] : starts[c + 1]] for c in columns)])

    def starting_with(self, prefix: bytes) -> slice:
        """The part of the sorted vocabulary that has this prefix."""
        words = self.arrays["words"]
        return slice(*words.searchsorted(np.array([prefix, prefix + b"\xff"], words.dtype)))
