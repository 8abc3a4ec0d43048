"""Texts as terms: 48-bit hashes of their words and of each pair of adjacent words.

The words are those of `crawlers.text.words`. They are cut and hashed in arrays, which is several
times faster than a loop over them and leaves the interpreter free for a second thread.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property

import numpy as np

from crawlers.text import fold
from papertui.model.arrays import Array, Rows

WORD_BYTES = 32
"""Words that begin with the same 32 bytes are one word."""

FIRST_NAME_TERM = np.uint64(1 << 47)
"""The terms of authors and venues sort after those of text, and have no part in vectors."""

_FOREIGN_GAP = re.compile(r"[^\x00-\x7f](?<!\w)")
_LETTERS = bytes(b if b > 127 else ord(chr(b).lower()) * chr(b).isalnum() for b in range(256))
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_ODD = np.uint64(0x9E3779B97F4A7C15)
_OTHER_ODD = np.uint64(0xD6E8FEB86659FD93)


class Field(IntEnum):
    TEXT = 0
    AUTHOR = 1
    VENUE = 2


def spelling(text: str) -> bytes:
    return (text if text.isascii() else _FOREIGN_GAP.sub(" ", fold(text))).encode(errors="replace")


def word_terms(hashes: Array, field: Field = Field.TEXT) -> Array:
    if field == Field.TEXT:
        return hashes >> np.uint64(17)
    terms: Array = _mix(hashes + np.uint64(field)) >> np.uint64(17) | FIRST_NAME_TERM
    return terms


def pair_terms(first: Array, second: Array, field: Field = Field.TEXT) -> Array:
    return word_terms(_mix(first * _OTHER_ODD + second), field)


class Words:
    """The words of many texts, in order."""

    def __init__(self, texts: Sequence[str]) -> None:
        parts = list(map(spelling, texts))
        self._bytes = b" ".join([b"", *parts, b" " * WORD_BYTES]).translate(_LETTERS)
        inside = np.frombuffer(self._bytes, np.uint8) != 0
        edges = np.flatnonzero(inside[1:] != inside[:-1])
        self._starts, self._sizes = edges[::2] + 1, edges[1::2] - edges[::2]
        ends = np.cumsum(np.fromiter(map(len, parts), np.intp, len(parts)) + 1)
        self._counts = np.diff(np.searchsorted(self._starts, ends), prepend=0)
        self.texts: Rows = np.repeat(np.arange(len(parts)), self._counts)
        """Which text each word is in."""

    @cached_property
    def hashes(self) -> Array:
        hashes = _mix(self._eight_bytes(slice(None), 0))
        longer = np.flatnonzero(self._sizes > 8)
        for offset in range(8, WORD_BYTES, 8):
            longer = longer[self._sizes[longer] > offset]
            hashes[longer] = _mix(hashes[longer] + self._eight_bytes(longer, offset))
        return hashes

    def terms(self, field: Field = Field.TEXT) -> tuple[Array, Rows]:
        """Every word, then every pair, with the text that each is in."""
        second = np.flatnonzero(self.texts[1:] == self.texts[:-1]) + 1
        first = second - 1
        if field == Field.AUTHOR:
            # The first name pairs with each later one, so that a middle name hides nobody.
            opening = (np.cumsum(self._counts) - self._counts)[self.texts[second]]
            first, second = np.concatenate([first, opening]), np.tile(second, 2)
        pairs = pair_terms(self.hashes[first], self.hashes[second], field)
        terms = np.concatenate([word_terms(self.hashes, field), pairs])
        return terms, np.concatenate([self.texts, self.texts[second]])

    def distinct(self) -> tuple[Array, Array]:
        """Each different word once, and its hash."""
        found = one_of_each(self.hashes)
        pieces = [self._eight_bytes(found, offset) for offset in range(0, WORD_BYTES, 8)]
        return np.stack(pieces, axis=1).view(f"S{WORD_BYTES}").ravel(), self.hashes[found]

    def _eight_bytes(self, which: Rows | slice, offset: int) -> Array:
        everywhere = np.ndarray(len(self._bytes) - 7, "<u8", self._bytes, strides=1)
        sizes = np.clip(self._sizes[which] - offset, 0, 8)
        found: Array = everywhere[self._starts[which] + offset] & _MASKS[sizes]
        return found


def one_of_each(hashes: Array) -> Rows:
    """The place of one copy of each value. A hash table, as sorting is five times slower."""
    table = np.empty(1 << 18, np.intp)
    pending = np.arange(len(hashes))
    found = [pending[:0]]
    while len(pending):
        waiting = hashes[pending]
        slots = waiting.view(np.int64) & (len(table) - 1)
        table[slots] = pending
        winners = table[slots]
        found.append(pending[winners == pending])
        pending = pending[hashes[winners] != waiting]
    return np.concatenate(found)


def _mix(values: Array) -> Array:
    mixed: Array = values * _ODD
    mixed ^= mixed >> np.uint64(32)
    mixed *= _OTHER_ODD
    mixed ^= mixed >> np.uint64(29)
    return mixed
