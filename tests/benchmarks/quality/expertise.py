"""Does a portfolio order papers as its owner rated their own expertise in them?"""

import json

import numpy as np

from ..corpora import read_lines
from ..figures import interval, table


def misordered(ratings, places):
    """The rating differences of the pairs in the wrong order (half for a tie), and of all pairs."""
    gaps = np.maximum(np.subtract.outer(ratings, ratings), 0)
    wrong = (np.sign(np.subtract.outer(places, places)) + 1) / 2
    return (gaps * wrong).sum(), gaps.sum()


def run(setting):
    folder = setting.data / "expertise"
    corpus = setting.corpus("expertise", read_lines(folder / "papers.jsonl.xz"))
    draws = json.loads((folder / "portfolios.json").read_bytes())
    people = json.loads((folder / "ratings.json").read_bytes())
    resamples = np.random.default_rng(0).integers(len(people), size=(2000, len(people)))
    rows = []
    for name, ranker in setting.rankers(corpus).items():
        sums = [
            [misordered([*rated.values()], ranker(draw[person], rated)) for draw in draws]
            for person, rated in people.items()
        ]
        wrong, whole = np.sum(sums, axis=1).T
        resampled = wrong[resamples].sum(axis=1) / whole[resamples].sum(axis=1)
        rows.append([name, interval(wrong.sum() / whole.sum(), resampled)])
    return table(["Ranker", "Loss"], rows)
