"""K*, after J. Cleary and L. Trigg, "K*: An Instance-based Learner Using an Entropic Distance
Measure" (1995), for numeric attributes without missing values.

Each training instance votes with the probability of the query turning into it. For one attribute
that probability falls exponentially with distance, at a rate chosen anew for each query.
"""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

Floats = NDArray[np.float64]

_TIE = 1e-6  # Closer distances are equal, or rounding errors would decide who is nearest.
_HALVINGS = 24
_CELLS_AT_ONCE = 1_000_000


def effective_count(weights: Floats, counts: NDArray[np.intp]) -> Floats:
    """(Σp)² / Σp² for each row: how many instances have a real say."""
    sizes: Floats = (weights @ counts) ** 2 / (weights**2 @ counts)
    return sizes


def decay_rates(gaps: Floats, counts: NDArray[np.intp], blend: float) -> Floats:
    """For each row, the rate at which the nearest instances and `blend` of the rest have a say.

    `gaps` are distances beyond the nearest, to values that `counts` instances share.
    """
    nearest = (gaps == 0) @ counts
    wanted = nearest + blend * (counts.sum() - nearest)
    # The effective count falls as the rate grows, from all instances to the nearest alone.
    low = np.log(1e-4 / np.maximum(gaps.max(axis=1), _TIE))
    high = np.full(len(gaps), np.log(50 / _TIE))
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        too_many = effective_count(np.exp(-np.exp(middle)[:, None] * gaps), counts) > wanted
        low, high = np.where(too_many, middle, low), np.where(too_many, high, middle)
    rates: Floats = np.exp((low + high) / 2)
    return rates


def log_transitions(queries: Floats, known: Floats, blend: float) -> Floats:
    """log P*(known | query) for one attribute, up to a constant for each query."""
    # Similarities repeat a lot, so the rates are sought among distinct values only.
    asked, rows = np.unique(queries, return_inverse=True)
    seen, columns, counts = np.unique(known, return_inverse=True, return_counts=True)
    gaps = np.abs(asked[:, None] - seen)
    gaps -= gaps.min(axis=1, keepdims=True)
    gaps[gaps < _TIE] = 0
    logs: Floats = -decay_rates(gaps, counts, blend)[:, None] * gaps
    return logs[np.ix_(rows, columns)]


class KStar(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`blend` runs from 0, nearest neighbour, to 1, equal votes. Weka's default is 0.2."""

    def __init__(self, blend: float = 0.2) -> None:
        self.blend = blend

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if not 0 <= self.blend <= 1:
            raise ValueError(f"blend must be between 0 and 1, not {self.blend}")
        self.instances_, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        self.classes_, labels = np.unique(y, return_inverse=True)
        self.votes_ = np.eye(len(self.classes_))[labels]
        return self

    def predict_proba(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        queries = validate_data(self, X, dtype=np.float64, reset=False)
        step = max(1, _CELLS_AT_ONCE // len(self.instances_))
        return np.vstack([self._vote(queries[i : i + step]) for i in range(0, len(queries), step)])

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def _vote(self, queries: Floats) -> Floats:
        attributes = zip(queries.T, self.instances_.T, strict=True)
        logs = sum(log_transitions(asked, known, self.blend) for asked, known in attributes)
        shares: Floats = softmax(logs, axis=1) @ self.votes_
        return shares
