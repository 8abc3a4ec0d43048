"""Documents as a column-major matrix: for each term, the documents that have it and how much."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from crawlers.records import Record
from papertui.model.arrays import Array, Rows, run_starts

from .terms import FIRST_WORD_TERM
from .words import Words

Document = Sequence[str]
"""Texts whose words do not pair up across their ends."""

MAX_DOCUMENTS = 1 << 16
ONCE = 60
"""The stored weight of a term that occurs once."""

# 3n / (2n + 1): the first mention of a term says nearly all, so repeats soon stop counting.
_WEIGHTS = np.array([round(ONCE * 3 * n / (2 * n + 1)) for n in range(256)], np.uint8)
_SHIFT = np.uint64(16)
_BLOCK = 1 << 16  # uses, which fit in the processor's cache


class Postings(NamedTuple):
    terms: Array
    starts: Array
    rows: Array
    weights: Array


def document(title: str, *rest: str | None) -> Document:
    """The title counts twice."""
    return (title, title, *filter(None, rest))


def paper_document(paper: Record) -> Document:
    return document(paper.title, paper.english_title, paper.abstract, *paper.keywords)


def words_of(documents: Sequence[Document], first_row: int = 0) -> tuple[Words, Array]:
    """Their words, and the row of each of their texts."""
    rows = np.arange(first_row, first_row + len(documents), dtype=np.uint64)
    texts = [text for document in documents for text in document]
    return Words(texts), np.repeat(rows, list(map(len, documents)))


def occurrences(terms: Array, texts: Rows, rows: Array) -> Array:
    """One number for each use of a term: the term in its high bits, the row in its low ones."""
    uses: Array = terms << _SHIFT | rows[texts]
    return uses


def postings(uses: Array) -> Postings:
    uses.sort()
    cuts = uses.searchsorted(uses[_BLOCK::_BLOCK] >> _SHIFT << _SHIFT)
    blocks = map(_columns, np.split(uses, cuts))
    terms, sizes, rows, weights = zip(*blocks, strict=True)
    starts = np.cumsum(np.concatenate([np.zeros(1, np.int32), *sizes]), dtype=np.int32)
    return Postings(
        np.concatenate(terms), starts, np.concatenate(rows, dtype=np.int32), np.concatenate(weights)
    )


def _columns(uses: Array) -> tuple[Array, Array, Array, Array]:
    """From sorted uses: the terms, how many rows have each, those rows, and their weights."""
    firsts = run_starts(uses)
    weights = _WEIGHTS.take(np.diff(firsts, append=len(uses)), mode="clip")
    uses = uses[firsts]
    rows = uses.astype(np.uint16)
    uses >>= _SHIFT
    weights[uses.searchsorted(FIRST_WORD_TERM) :] = 0
    starts = run_starts(uses)
    return uses[starts], np.diff(starts, append=len(uses)).astype(np.int32), rows, weights
