"""What the protocols share: their libraries, and the rankers that they compare."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from papertui.library.contexts import Context
from papertui.recommending.ranking import rank

from .. import baseline
from ..corpora import Corpus, read_lines

SIMILARITY_ALONE = {"Novelty": 0.0, "Popularity": 0.0}
SVM = "SVM baseline"


@dataclass
class Setting:
    data: Path
    folder: Path
    model: str | None
    baseline: bool

    def corpus(self, name, papers):
        return Corpus(self.folder / name, papers, self.model)

    @cached_property
    def library(self):
        """Without its authors, so that only text can find their papers."""
        papers = read_lines(self.data / "library.jsonl.xz")
        return self.corpus("library", [paper | {"authors": []} for paper in papers])

    @cached_property
    def authors(self):
        return read_lines(self.data / "next-papers.jsonl")

    def rankers(self, corpus):
        """By name, what gives the places, from 0, of some papers in a ranking made from others."""
        rankers = {
            "papertui, as a portfolio": lambda given, wanted: places(
                corpus, as_portfolio(corpus, given), wanted
            ),
            "papertui, as seeds": lambda given, wanted: places(
                corpus, Context(seeds=corpus.numbers(given), weights=SIMILARITY_ALONE), wanted
            ),
        }
        return rankers | ({SVM: Svm(corpus).places} if self.baseline else {})


def as_portfolio(corpus, ids):
    return Context(researchers=(corpus.researcher(ids),), weights=SIMILARITY_ALONE)


def places(corpus, context, ids):
    return places_in(rank(corpus.workspace, context), corpus.rows(ids))


def places_in(ranking, rows):
    """A hidden paper comes last."""
    found = map(ranking.place, rows.tolist())
    return np.array([ranking.size if place is None else place for place in found])


class Svm:
    def __init__(self, corpus):
        self._place = corpus.place
        self._matrix = baseline.vectoriser().fit_transform(map(baseline.text_of, corpus.papers))

    def scores(self, ids):
        seeds = [self._place[id_] for id_ in ids]
        scores = baseline.query(self._matrix, seeds)
        scores[seeds] = -np.inf
        return scores

    def places(self, given, wanted):
        scores = self.scores(given)
        return np.array([np.sum(scores > scores[self._place[id_]]) for id_ in wanted])
