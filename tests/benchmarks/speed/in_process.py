"""Ranking and indexing inside one running program, and the SVM baseline beside them."""

import random
from pathlib import Path
from statistics import median

from papertui.editing.ratings import rate_papers
from papertui.library.contexts import Context
from papertui.model.taste import Rating
from papertui.recommending.ranking import rank
from papertui.workspace import Workspace

from . import corpus
from .timing import timed, typical

SEEDS = 5
RATINGS = 50
PAGE = 50


def seed_rows(size: int, contexts: int) -> list[list[int]]:
    draw = random.Random(0)
    return [draw.sample(range(size), SEEDS) for _ in range(contexts)]


def svm(size: int) -> dict[str, float]:
    from .. import baseline

    texts, matrices = list(map(baseline.text_of, corpus.real(size))), []
    return {
        "SVM vectoriser": timed(
            lambda: matrices.append(baseline.vectoriser().fit_transform(texts))
        ),
        "SVM query": typical(lambda seeds: baseline.query(matrices[0], seeds), seed_rows(size, 9)),
    }


def indexing(home: Path) -> dict[str, float]:
    return {"build the index": timed(lambda: Workspace(home).index(rebuild=True))}


def ranking(home: Path) -> dict[str, float]:
    """Each time ends with the first page of papers read from the library."""
    workspace = Workspace(home)
    library, index = workspace.library, workspace.index()
    warm_up, *contexts = (
        Context(seeds=tuple(index.papers[rows].tolist())) for rows in seed_rows(index.size, 62)
    )

    def first_page(context: Context):
        return rank(workspace, context).page(0, PAGE)

    def rate(paper) -> None:
        rate_papers(library, saved.id, [paper], draw.choice([Rating.GOOD, Rating.BAD]))
        first_page(saved)

    first_page(warm_up)
    new = typical(first_page, contexts)
    saved = library.contexts.add(Context(title="Being rated", seeds=warm_up.seeds))
    draw = random.Random(0)
    try:
        times = [timed(rate, first_page(saved)[0].paper) for _ in range(RATINGS + 10)]
    finally:
        library.contexts.delete(saved.id)
    return {"rank a new context": new, "a rating to its ranking": median(times[-20:])}
