"""Which rows have a word, a phrase, or one of the taste model's values."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from operator import or_

import numpy as np

from papertui.model.arrays import Array, Mask, Rows
from papertui.model.taste import Value

from .index import Index
from .query import Clause
from .segment import Segment, venue_code
from .terms import Field, pair_terms, word_terms
from .vocabulary import Vocabulary
from .words import word_hash

Ending = Callable[[Segment], Array]
"""The hashes of the words that may end a phrase, in one segment."""

_FIELDS = {"": tuple(Field), "author": (Field.AUTHOR,), "venue": (Field.VENUE,)}


def with_words(index: Index, clause: Clause) -> Mask:
    """For three words or more, the rows that have each adjacent pair: a few lack the phrase."""
    *leading, last = clause.words
    before, fields = [*map(word_hash, leading)], _FIELDS[clause.field]
    if not clause.prefix:
        forms = [last] if clause.exact or clause.field else Vocabulary(index).forms(last)
        ending = np.concatenate([*map(word_hash, forms)])
        found = _phrase(index, before, lambda _: ending, fields)
        # What is no word of this library is most likely the start of one.
        if found.any() or clause.exact or clause.negated:
            return found
    if leading:
        return _phrase(index, before, lambda s: s.starting_with(last, "word_hashes"), fields)

    def starting(segment: Segment) -> Rows:
        columns = segment.starting_with(last, "word_columns")[:, fields]
        return columns[columns >= 0]

    return index.having(starting)


def with_value(index: Index, value: Value) -> Mask:
    """A paper has a topic wherever its text mentions it, and an author by first and last name."""
    attribute, key = value
    if attribute in ("year", "venue"):
        found: Mask = index.table[attribute] == (int if attribute == "year" else venue_code)(key)
        return found
    field = Field.AUTHOR if attribute == "author" else Field.TEXT
    *before, last = map(word_hash, key.split() or [""])
    return _phrase(index, before, lambda _: last, [field])


def _phrase(index: Index, before: list[Array], ending: Ending, fields: Sequence[Field]) -> Mask:
    """The rows in which one field has the words `before`, and then one of `ending`."""
    if not before:
        return index.having(
            lambda s: s.columns(np.concatenate([word_terms(ending(s), f) for f in fields]))
        )
    return reduce(or_, (_chain(index, before, ending, field) for field in fields))


def _chain(index: Index, before: list[Array], ending: Ending, field: Field) -> Mask:
    def pairs(segment: Segment, place: int) -> Rows:
        second = before[place + 1] if place + 1 < len(before) else ending(segment)
        firsts = [before[place], before[0]] if field == Field.AUTHOR else [before[place]]
        return segment.columns(np.concatenate([pair_terms(f, second, field) for f in firsts]))

    mask = index.alive
    for place in range(len(before)):
        if mask.any():
            mask = mask & index.having(partial(pairs, place=place))
    return mask.copy()
