"""The network of J. Magalhães, "A Bayesian User-Controllable Recommender System" (2016).

Its structure and tables are stated here once. The array scorer below and the pgmpy model in
`inference` both follow from them. The tables were recovered from the paper's Tables 1 and 2.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any

import numpy as np

BRANCHES = ("Users", "Items", "Novelty", "Popularity", "Ratings")
PREDICTION = "Prediction"

NOISY_AND = (0.0, 0.0, 0.95)
LEAK, SPAN = 0.25, 0.73


@dataclass(frozen=True)
class Model:
    name: str
    novelty_table: tuple[float, float, float, float]
    """P(ItemNovelty) with no parent true, ItemSurvey alone, ItemYear alone, and both."""
    weights: Mapping[str, float]
    """Its branches, and where their sliders start."""

    def weights_after(self, moved: Mapping[str, float]) -> dict[str, float]:
        return {branch: moved.get(branch, start) for branch, start in self.weights.items()}


ORIGINAL = Model("original", (0.02, 0.74, 0.74, 0.98), dict.fromkeys(BRANCHES[:4], 0.5))
CALIBRATED = Model(
    "calibrated", (0.0, 0.0, 0.5, 1.0), dict(zip(BRANCHES, (0.8, 0.8, 0.2, 0.2, 0.8), strict=True))
)
MODELS = {model.name: model for model in (CALIBRATED, ORIGINAL)}


@dataclass(frozen=True)
class Node:
    parents: tuple[str, ...]
    table: tuple[float, ...]
    """P(true) for each state of the parents, counted in binary with the first as the high bit."""

    @classmethod
    def counting(cls, parents: Sequence[str], by_count: Sequence[float]) -> "Node":
        """A node that cares only how many of its parents are true."""
        states = range(2 ** len(parents))
        return cls(tuple(parents), tuple(by_count[state.bit_count()] for state in states))

    def probability(self, parents: Sequence[Any]) -> Any:
        """Exact for independent parents, as in a tree. They may be numbers or arrays."""
        return sum(
            chance * prod(p if state >> bit & 1 else 1 - p for bit, p in enumerate(parents[::-1]))
            for state, chance in enumerate(self.table)
            if chance
        )


class Network:
    """All nodes are Boolean. The roots are the user's weights and a paper's features."""

    def __init__(self, model: Model, branches: Sequence[str]) -> None:
        self.model, self.branches = model, tuple(branches)
        shares = [LEAK + SPAN * true / len(branches) for true in range(len(branches) + 1)]
        self.nodes = {
            "ItemNovelty": Node(("ItemYear", "ItemSurvey"), model.novelty_table),
            **{b: Node.counting((f"User{b}", f"Item{b}"), NOISY_AND) for b in branches},
            PREDICTION: Node.counting(branches, shares),
        }
        """Every node that has parents, each after its own."""

    def probabilities(self, roots: Mapping[str, Any]) -> dict[str, Any]:
        """Every node's probability, for one paper or for arrays of them."""
        found = dict(roots)
        for name, node in self.nodes.items():
            found[name] = node.probability([found[parent] for parent in node.parents])
        return found

    def item_novelty(self, year: Any, survey: Any) -> Any:
        return self.nodes["ItemNovelty"].probability([year, survey])

    def predictions(self, weights: Mapping[str, float], features: Mapping[str, Any]) -> Any:
        """P(Prediction) for arrays of features by branch. Its table makes it a weighted sum."""
        step = SPAN * NOISY_AND[2] / len(self.branches)
        total = np.full_like(features["Novelty"], LEAK)
        for branch, feature in features.items():
            total += feature * (step * weights[branch])
        return total
