"""Evidence as a profile: one vector, how close each paper is to it, and why."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from papertui.index.index import Index
from papertui.index.postings import Document
from papertui.index.vectors import Vectors
from papertui.model.arrays import Floats
from papertui.model.interests import MAX_ITEMS, find_interests

from .evidence import Evidence


class Match(NamedTuple):
    """What one paper has in common with a profile."""

    closest: Evidence
    cosine: float
    """The plain cosine with the closest evidence."""
    shared: list[str]


class Profile:
    def __init__(self, index: Index, evidence: Sequence[Evidence]) -> None:
        self.evidence = evidence
        self.vectors = Vectors(index, [each.document for each in evidence])
        weights = np.array([each.weight for each in evidence])
        self.shares = weights / weights.sum()

    @cached_property
    def interests(self) -> Floats:
        """The share of each piece of evidence: in the whole, then in each interest."""
        heaviest = np.argsort(-self.shares, kind="stable")[:MAX_ITEMS]
        found = find_interests(self.vectors.overlaps(heaviest), self.shares[heaviest])
        shares = np.zeros((len(found), len(self.shares)))
        shares[:, heaviest] = found / found.sum(axis=1, keepdims=True)
        return np.vstack([self.shares, shares])

    @cached_property
    def directions(self) -> Floats:
        """For the whole and each interest, a unit vector of what sets it apart from the library."""
        mixes = self.vectors.mixes(self.interests)
        # A little of each term stays, so that any shared word still counts for something.
        apart = np.maximum(mixes - self.vectors.library_mean(), mixes / 20)
        return self.vectors.unit_length(apart)

    @cached_property
    def similarities(self) -> Floats:
        """For the default model: a row for each of `directions`, a column for each paper."""
        return self.vectors.similarities(self.directions)

    @cached_property
    def mean_cosines(self) -> Floats:
        """For the original model: the mean over the seeds, or over the researchers' profiles."""
        owners = np.array([each.owner for each in self.evidence])
        if not owners.any():
            return self.vectors.cosines(self.shares @ self.vectors.unit)
        profiles = ((owners == np.unique(owners)[:, None]) * self.shares) @ self.vectors.unit
        lengths = np.linalg.norm(profiles, axis=1, keepdims=True)
        return self.vectors.cosines((profiles / np.maximum(lengths, 1e-12)).mean(axis=0))

    def strongest_terms(self, limit: int) -> dict[str, float]:
        texts = dict.fromkeys(text for each in self.evidence for text in each.document)
        return self.vectors.name_terms(self.directions[0], list(texts), limit)

    def match(self, paper: Vectors, text: Document, words: int = 4) -> Match | None:
        """`paper` holds the one vector of `text`. None if they share no word worth naming."""
        weights = self._seen_from(paper)
        cosines = self.vectors.unit @ weights
        for place in np.argsort(-cosines * self.shares**0.25)[:3].tolist():
            common = self.vectors.mixes(np.arange(len(cosines))[None] == place)[0] * weights
            if shared := self.vectors.name_terms(common, text[1:], words):
                return Match(self.evidence[place], float(cosines[place]), list(shared))
        return None

    def matching_terms(self, paper: Vectors, text: Document, limit: int) -> list[str]:
        common = self.directions.max(axis=0) * self._seen_from(paper)
        return list(self.vectors.name_terms(common, text[1:], limit))

    def _seen_from(self, paper: Vectors) -> Floats:
        return paper.weights_of(paper.unit.toarray()[0], self.vectors.terms)
