"""The library's words: by prefix, by stem, and by how many papers use them."""

from functools import lru_cache
from os.path import commonprefix

import numpy as np
from Stemmer import Stemmer

from papertui.model.arrays import Array

from .index import Index
from .terms import WORD_BYTES, Words, pair_terms, word_terms


@lru_cache(maxsize=50_000)
def word_hash(word: str) -> Array:
    return Words([word]).hashes


def stems(words: list[str]) -> list[str]:
    found: list[str] = Stemmer("english").stemWords(words)
    return found


class Vocabulary:
    """All words here are folded."""

    def __init__(self, index: Index) -> None:
        self._index = index

    def frequency(self, phrase: str) -> int:
        """How many papers have this word or pair of words in their text."""
        hashes = Words([phrase]).hashes
        if not 0 < len(hashes) < 3:
            return 0
        term = word_terms(hashes) if len(hashes) == 1 else pair_terms(hashes[:1], hashes[1:])
        count = int(self._index.generation.counts(term)[0])
        # In a large library, a word that only one paper has is not worth a look in every segment.
        return count if count > 1 else sum(len(s.rows_with(term)) for s in self._index.segments[:1])

    def starting_with(self, prefix: str) -> list[str]:
        start = prefix.encode()[:WORD_BYTES]
        found: set[bytes] = set()
        for segment in self._index.segments:
            found.update(segment.arrays["words"][segment.starting_with(start)].tolist())
        return sorted(word.decode(errors="ignore") for word in found)

    def forms(self, word: str) -> list[str]:
        """The word and those with its stem: "rank", "ranks", "ranked", "ranking"."""
        (stem,) = stems([word])
        root = commonprefix([word, stem])  # noqa: RUF071 (words, not paths)
        if len(root) < 4:
            near = [word + "s", word + "es", word.removesuffix("s")]
            return [word, *(form for form in near if len(form) > 2 and len(word) > 2)]
        near = self.starting_with(root[:-1] if root[-1] in "iy" else root)
        return [word, *(w for w, s in zip(near, stems(near), strict=True) if s == stem)]

    def hashes_starting_with(self, prefix: str) -> Array:
        start = prefix.encode()[:WORD_BYTES]
        parts = [s.arrays["word_hashes"][s.starting_with(start)] for s in self._index.segments]
        return np.unique(np.concatenate([word_hash(prefix), *parts]))
