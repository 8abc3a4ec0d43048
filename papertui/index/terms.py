"""Texts as terms: 48-bit hashes of their words and of each pair of adjacent words.

The words are those of `crawlers.text.words`. They are cut and hashed in arrays, which is several
times faster than a loop over them and leaves the interpreter free for a second thread.
"""

from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property, lru_cache

import numpy as np

from crawlers.text import words
from papertui.model.arrays import Array, Rows

WORD_BYTES = 32
"""Words that begin with the same 32 bytes are one word."""

FIRST_NAME_TERM = np.uint64(1 << 47)
"""The terms of authors and venues sort after those of text, and have no part in vectors."""

# In "c++" and "c#" a sign is part of the word. It gets past the cutting as a control character.
_HIDE_SIGNS = bytes.maketrans(b"+#", b"\x01\x02")
_LETTERS = b"\0+#" + bytes(
    b if b > 127 else ord(chr(b).lower()) * chr(b).isalnum() for b in range(3, 256)
)
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_ODD = np.uint64(0x9E3779B97F4A7C15)
_OTHER_ODD = np.uint64(0xD6E8FEB86659FD93)


class Field(IntEnum):
    TEXT = 0
    AUTHOR = 1
    VENUE = 2


def _spelling(text: str) -> bytes:
    if text.isascii() and "#" not in text and ("+" not in text or "++" not in text):
        return text.encode()
    return " ".join(words(text)).encode().translate(_HIDE_SIGNS)


@lru_cache(maxsize=50_000)
def word_hash(word: str) -> Array:
    """What `Words.hashes` gives for one folded word, without the cost of setting up arrays."""
    spelled = word.encode()[:WORD_BYTES]
    hashed = np.zeros(1, np.uint64)
    for piece in np.frombuffer(spelled + bytes(-len(spelled) % 8), "<u8"):
        hashed = _mix(hashed + piece)
    return hashed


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
        parts = list(map(_spelling, texts))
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
        hashes, follows = self.hashes, self.texts[1:] == self.texts[:-1]
        terms = [word_terms(hashes, field), pair_terms(hashes[:-1], hashes[1:], field)[follows]]
        texts = [self.texts, self.texts[1:][follows]]
        if field == Field.AUTHOR:
            # The first name pairs with each later one, so that a middle name hides nobody.
            opening = (np.cumsum(self._counts) - self._counts)[texts[1]]
            terms.append(pair_terms(hashes[opening], hashes[1:][follows], field))
            texts.append(texts[1])
        return np.concatenate(terms), np.concatenate(texts)

    def spellings(self, which: Rows) -> Array:
        pieces = [self._eight_bytes(which, offset) for offset in range(0, WORD_BYTES, 8)]
        return np.stack(pieces, axis=1).view(f"S{WORD_BYTES}").ravel()

    def _eight_bytes(self, which: Rows | slice, offset: int) -> Array:
        everywhere = np.ndarray(len(self._bytes) - 7 - offset, "<u8", self._bytes, offset, 1)
        found: Array = everywhere[self._starts[which]]
        found &= _MASKS.take(self._sizes[which] - offset, mode="clip")
        return found


def _mix(values: Array) -> Array:
    mixed: Array = values * _ODD
    mixed ^= mixed >> np.uint64(32)
    mixed *= _OTHER_ODD
    mixed ^= mixed >> np.uint64(29)
    return mixed
