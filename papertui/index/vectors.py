"""TF-IDF vectors of a few documents, on the index's scale, and the words behind their terms."""

from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csc_array, csr_array

from crawlers.text import words
from papertui.model.arrays import Array, Floats, Rows, look_up

from .attributes import dull_words
from .generation import scales
from .index import Index
from .postings import ONCE, Document, occurrences, postings
from .terms import Words
from .vocabulary import stems

POSTINGS_A_PAPER = 8
POSTINGS_AT_LEAST = 500_000
"""A profile keeps its most telling terms, up to this many postings. The rest add only time."""
COMMON = 0.05
"""A term in a larger share of the library does not show that two texts have one subject."""


class Vectors:
    def __init__(self, index: Index, documents: Sequence[Document]) -> None:
        self._index = index
        generation = index.generation
        found = postings(occurrences(documents)[0])
        self.terms = found.terms
        self._counts = generation.counts(found.terms)
        self._idf = generation.idf(self._counts)
        shape = (len(documents), len(found.terms))
        raw = csc_array((found.weights, found.rows, found.starts), shape)
        self.norms, lengths = generation.norms(raw, self._counts)
        self.scales = scales(lengths, index.manifest.typical_length)
        weighted = found.weights * np.repeat(self._idf / ONCE, np.diff(found.starts))
        unit = weighted / self.norms[found.rows]
        self.unit: csr_array = csc_array((unit, found.rows, found.starts), shape).tocsr()
        """A row for each document, a column for each of `terms`."""

    def mixes(self, shares: Floats) -> Floats:
        """For each row of shares, that sum of the documents' calibrated vectors."""
        mixed: Floats = (shares * (self.norms * self.scales)) @ self.unit
        return mixed

    def library_mean(self) -> Floats:
        """Nearly the mean paper's vector: it takes each use of a term as one of usual weight."""
        share = (self._counts - 1) / max(self._index.generation.papers, 1)
        mean: Floats = 1.2 * self._idf * share / self._index.manifest.typical_length
        return mean

    def unit_length(self, profiles: Floats) -> Floats:
        """Scaled so that the terms which several papers have make a unit vector."""
        whole = np.linalg.norm(profiles, axis=1, keepdims=True)
        shared = np.linalg.norm(profiles * (self._counts > 1), axis=1, keepdims=True)
        scaled: Floats = profiles / np.maximum(np.maximum(shared, whole / 3), 1e-12)
        return scaled

    def overlaps(self, documents: Rows) -> Floats:
        """The cosines among some documents, beyond what any two papers have in common."""
        rare = self._counts <= max(COMMON * self._index.generation.papers, 3)
        telling = self.unit[documents].multiply(rare).tocsr()
        found: Floats = (telling @ telling.T).toarray()
        return found

    def similarities(self, profiles: Floats) -> Floats:
        """The calibrated similarity of each profile to each of the index's rows."""
        strength = np.abs(profiles).max(axis=0)
        order = np.argsort(-strength / np.sqrt(self._counts))[: np.count_nonzero(strength)]
        budget = max(POSTINGS_AT_LEAST, POSTINGS_A_PAPER * self._index.size)
        kept = np.sort(order[np.cumsum(self._counts[order]) <= budget])
        return self._index.products(self.terms[kept], profiles[:, kept], self._index.table["scale"])

    def cosines(self, profile: Floats) -> Floats:
        """The plain dot product of a profile with each of the index's unit vectors."""
        scale = 1 / self._index.table["norm"]
        return self._index.products(self.terms, profile[None], scale).ravel()

    def weights_of(self, profile: Floats, terms: Array) -> Floats:
        weights = np.zeros(len(terms), np.float32)
        present, places = look_up(self.terms, terms)
        weights[present] = profile[places]
        return weights

    def name_terms(self, profile: Floats, texts: Sequence[str], limit: int) -> dict[str, float]:
        """The words and pairs in these texts that weigh most in a profile, without repeats."""
        split = [words(text) for text in texts]
        spelled: list[tuple[str, ...]] = [(word,) for text in split for word in text]
        spelled += [pair for text in split for pair in pairwise(text)]
        terms, _ = Words([" ".join(text) for text in split]).terms()
        weights = self.weights_of(profile, terms) * [len(parts) ** 0.5 for parts in spelled]
        named: dict[str, float] = {}
        covered: set[str] = set()
        for place in np.argsort(-weights, kind="stable").tolist():
            if weights[place] <= 0 or len(named) == limit:
                break
            parts = spelled[place]
            if all(map(_telling, parts)) and not covered.issuperset(roots := stems([*parts])):
                # A pair says all that its words would.
                named = {n: w for n, w in named.items() if n not in parts}
                named[" ".join(parts)] = float(weights[place])
                covered.update(roots)
        return named


def without(document: Document, phrases: Collection[str]) -> Document:
    """The document less some words and pairs, in any of their forms."""
    banned = {tuple(stems(words(phrase))) for phrase in phrases} - {()}
    pieces: list[str] = []
    for text in document:
        found = words(text)
        roots = stems(found)
        for size in {len(phrase) for phrase in banned}:
            for place in range(len(found)):
                if tuple(roots[place : place + size]) in banned:
                    found[place : place + size] = ["|"] * size
        pieces += " ".join(found).split("|")
    return pieces


def _telling(word: str) -> bool:
    return len(word) > 1 and not word.isdigit() and word not in dull_words()
