"""Which rows have a word, a phrase, or one of the taste model's values."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

import numpy as np

from papertui.model.arrays import Array, Mask
from papertui.model.taste import Value

from .index import Index
from .query import Clause
from .segment import venue_code
from .terms import Field, Words, pair_terms, word_terms
from .vocabulary import Vocabulary, word_hash

_FIELDS = {"": tuple(Field), "author": (Field.AUTHOR,), "venue": (Field.VENUE,)}


def with_words(index: Index, clause: Clause) -> Mask:
    """For three words or more, the rows that have each adjacent pair: a few lack the phrase."""
    vocabulary = Vocabulary(index)
    *leading, last = clause.words

    def matching(ending: Array) -> Mask:
        hashes = [*map(word_hash, leading), ending]
        return reduce(or_, (_phrase(index, hashes, field) for field in _FIELDS[clause.field]))

    if clause.prefix:
        return matching(vocabulary.hashes_starting_with(last))
    literal = clause.exact or clause.field
    found = matching(word_hash(last) if literal else Words(vocabulary.forms(last)).hashes)
    # What is no word of this library is most likely the start of one.
    if not (found.any() or clause.exact or clause.negated):
        return matching(vocabulary.hashes_starting_with(last))
    return found


def with_value(index: Index, value: Value) -> Mask:
    """A paper has a topic wherever its text mentions it, and an author by first and last name."""
    attribute, key = value
    if attribute in ("year", "venue"):
        found: Mask = index.table[attribute] == (int if attribute == "year" else venue_code)(key)
        return found
    field = Field.AUTHOR if attribute == "author" else Field.TEXT
    return _phrase(index, [word_hash(word) for word in key.split()], field)


def _phrase(index: Index, hashes: Sequence[Array], field: Field) -> Mask:
    """`hashes` holds the alternatives for each word in turn."""
    if len(hashes) == 1:
        return index.having(word_terms(hashes[0], field))
    mask = np.ones(index.size, bool)
    for place in range(1, len(hashes)):
        before = [hashes[place - 1], hashes[0]] if field == Field.AUTHOR else [hashes[place - 1]]
        mask &= index.having(np.concatenate([pair_terms(b, hashes[place], field) for b in before]))
    return mask
