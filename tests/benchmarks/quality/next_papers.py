"""From an author's earlier papers, how many of their later ones reach the top 50?"""

from random import Random

import numpy as np

from papertui.recommending.ranking import rank

from ..figures import mean_interval, table
from .setting import as_portfolio

TOP = 50


def run(setting):
    rankers = setting.rankers(setting.library)
    recalls = {name: found_by(ranker, setting.authors) for name, ranker in rankers.items()}
    recalls = {name: np.array(list(map(np.mean, found))) for name, found in recalls.items()}
    *_, (last_name, last) = recalls.items()
    rows = [
        [name, mean_interval(found), None if found is last else mean_interval(found - last)]
        for name, found in recalls.items()
    ]
    return table(["Ranker", f"Recall@{TOP}", f"Gain over: {last_name}"], rows)


def found_by(ranker, authors):
    return [ranker(author["earlier"], author["later"]) < TOP for author in authors]


def without_abstracts(setting):
    """The same, after a random half of the library has lost its abstracts."""
    papers = setting.library.papers
    bare = set(Random(0).sample([paper["id"] for paper in papers], len(papers) // 2))
    cut = [paper | {"abstract": None} if paper["id"] in bare else paper for paper in papers]
    corpus = setting.corpus("half-abstracts", cut)
    is_bare = np.array([id_ in bare for author in setting.authors for id_ in author["later"]])
    rows = []
    for name, ranker in setting.rankers(corpus).items():
        found = found_by(ranker, setting.authors)
        each = np.concatenate(found)
        parts = (list(map(np.mean, found)), each[is_bare], each[~is_bare])
        rows.append([name, *map(mean_interval, parts)])
    tops = (rank(corpus.workspace, as_portfolio(corpus, a["earlier"])) for a in setting.authors)
    shares = [np.mean([not f.paper.record.abstract for f in top.page(0, TOP)]) for top in tops]
    return (
        table(["Ranker", f"Recall@{TOP}", "Of bare titles", "Of papers with abstracts"], rows)
        + f"\n\nShare of bare titles in papertui's top {TOP}: {mean_interval(shares)}."
    )
