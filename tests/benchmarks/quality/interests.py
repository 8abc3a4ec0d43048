"""Seeds on three subjects, six, two and one of them: does each subject reach the top 20?

A subject is a phrase, and a paper is on it if its title or abstract has that phrase.
"""

from random import Random

import numpy as np

from papertui.library.contexts import Context
from papertui.recommending.ranking import rank

from ..baseline import text_of
from ..figures import mean_interval, table
from .setting import SIMILARITY_ALONE, SVM, Svm

SUBJECTS = (
    *("machine translation", "bandit", "federated learning", "gaussian process", "causal"),
    *("question answering", "recommendation", "differential privacy", "summarization"),
    *("knowledge graph", "optimal transport", "named entity", "sentiment", "time series"),
)
SEEDS, CONTEXTS, TOP = (6, 2, 1), 100, 20


def run(setting):
    corpus, random = setting.library, Random(0)
    titled = {s: [p["id"] for p in corpus.papers if s in p["title"].lower()] for s in SUBJECTS}
    cases = []
    for subjects in (random.sample(SUBJECTS, len(SEEDS)) for _ in range(CONTEXTS)):
        seeds = [random.sample(titled[s], count) for s, count in zip(subjects, SEEDS, strict=True)]
        cases.append((subjects, [id_ for ids in seeds for id_ in ids]))

    def by_papertui(seeds):
        context = Context(seeds=corpus.numbers(seeds), weights=SIMILARITY_ALONE)
        found = rank(corpus.workspace, context).page(0, TOP)
        return [corpus.place[each.paper.record.id] for each in found]

    rankers = {"papertui": by_papertui}
    if setting.baseline:
        svm = Svm(corpus)
        rankers[SVM] = lambda seeds: np.argsort(-svm.scores(seeds))[:TOP]
    rows = []
    for name, top in rankers.items():
        counts = []
        for subjects, seeds in cases:
            texts = [text_of(corpus.papers[place]).lower() for place in top(seeds)]
            counts.append([sum(subject in text for text in texts) for subject in subjects])
        rows.append([name, mean_interval(np.all(counts, axis=1)), *np.mean(counts, axis=0)])
    return table(["Ranker", "All three shown", *(f"Papers for {n} seeds" for n in SEEDS)], rows)
