"""What do the default weights cost in recall, and what does each slider do to the top 20?"""

import numpy as np
from msgspec.structs import replace

from papertui.model.features import UNKNOWN
from papertui.recommending.ranking import rank

from ..figures import mean_interval, table
from .next_papers import TOP
from .setting import SIMILARITY_ALONE, as_portfolio, places_in

WEIGHTS = {
    "Similarity alone": SIMILARITY_ALONE,
    "Default weights": {},
    **{f"{name} {w}": {name: w} for name in ("Novelty", "Popularity") for w in (0, 0.5, 1)},
}
ON_TOPIC = 0.01
"""The share of the library, closest first, that counts as on topic."""


def run(setting):
    corpus = setting.library
    facts = corpus.workspace.index().table
    measured = {name: [] for name in WEIGHTS}
    for author in setting.authors:
        context = as_portfolio(corpus, author["earlier"])
        ranking, later = rank(corpus.workspace, context), corpus.rows(author["later"])
        closest = ranking.rows(0, int(ON_TOPIC * ranking.size))
        for name, weights in WEIGHTS.items():
            steered = ranking.steered(replace(context, weights=weights))
            top = steered.rows(0, 20)
            counts = [count for count in facts["citations"][top] if count != UNKNOWN]
            recall = np.mean(places_in(steered, later) < TOP)
            cited = np.median(counts) if counts else np.nan
            measured[name].append(
                [recall, facts["year"][top].mean(), cited, np.isin(top, closest).mean()]
            )
    alone = np.mean(measured["Similarity alone"], axis=0)[0]
    rows = []
    for name, found in measured.items():
        recalls, years, cited, near = np.transpose(found)
        shown = [
            f"{recalls.mean() / alone:.0%}",
            f"{years.mean():.1f}",
            f"{np.nanmedian(cited):.0f}",
        ]
        rows.append([name, mean_interval(recalls), *shown, f"{near.mean():.0%}"])
    head = [f"Recall@{TOP}", "Kept", "Mean year", "Median citations", "Among the closest 1%"]
    return table(["Weights", *head], rows)
