"""Terms are 48-bit hashes, whose highest bits sort them into three kinds.

First come the terms of vectors: the stem of each word of the text, and each pair of adjacent words.
Then the text's words as they are spelled, for search. Last, the words of authors and venues.
"""

from enum import IntEnum

import numpy as np

from papertui.model.arrays import Array, Rows

from .stems import stem_hashes
from .words import Words, mix

FIRST_WORD_TERM, FIRST_NAME_TERM = np.uint64(1 << 46), np.uint64(1 << 47)
_ODD = np.uint64(0xD6E8FEB86659FD93)


class Field(IntEnum):
    TEXT = 0
    AUTHOR = 1
    VENUE = 2


def word_terms(hashes: Array, field: Field = Field.TEXT) -> Array:
    if field == Field.TEXT:
        return hashes >> np.uint64(18) | FIRST_WORD_TERM
    terms: Array = mix(hashes + np.uint64(field)) >> np.uint64(17) | FIRST_NAME_TERM
    return terms


def pair_terms(first: Array, second: Array, field: Field = Field.TEXT) -> Array:
    hashes = mix(first * _ODD + second)
    return hashes >> np.uint64(18) if field == Field.TEXT else word_terms(hashes, field)


def vector_terms(words: Words) -> tuple[Array, Rows]:
    """Every word's stem, then every pair, with the text that each is in."""
    hashes, follows = words.hashes, words.follows
    terms = [stem_hashes(words) >> np.uint64(18), pair_terms(hashes[:-1], hashes[1:])[follows]]
    return np.concatenate(terms), np.concatenate([words.texts, words.texts[1:][follows]])


def all_terms(words: Words, field: Field) -> list[tuple[Array, Rows]]:
    """All that the index keeps of one field."""
    hashes, follows = words.hashes, words.follows
    found = [(word_terms(hashes, field), words.texts)]
    if field == Field.TEXT:
        return [*found, vector_terms(words)]
    texts, seconds = words.texts[1:][follows], hashes[1:][follows]
    found.append((pair_terms(hashes[:-1][follows], seconds, field), texts))
    if field == Field.AUTHOR:
        # The first name pairs with each later one, so that a middle name hides nobody.
        found.append((pair_terms(hashes[words.texts.searchsorted(texts)], seconds, field), texts))
    return found
