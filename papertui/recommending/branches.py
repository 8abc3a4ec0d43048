"""The features of the Users and Items branches, for every row of the index."""

from dataclasses import dataclass

import numpy as np

from papertui.model.arrays import Floats, Mask, Rows, highest
from papertui.model.calibration import CLEAR, floor, interleaved, rank_scale, ranks

from .profiles import Profile


@dataclass(frozen=True)
class Branch:
    feature: Floats
    similarity: Floats
    """Before calibration. It orders equal predictions."""
    close: Rows
    """The rows above the relevance floor."""
    profile: Profile | None


def calibrated(profile: Profile, eligible: Mask, horizon: int) -> Branch:
    whole, *interests = profile.similarities
    best = profile.similarities.max(axis=0) if interests else whole
    shown = whole * eligible
    lists = [ranks(shown, horizon)]
    for scores in interests:
        clear = np.flatnonzero(scores >= CLEAR)
        rows, places = ranks(scores[clear] * eligible[clear], horizon // 4)
        lists.append((clear[rows], places))
    rows, places = interleaved(lists)
    feature = rank_scale(shown, rows, places, horizon)
    close = (places < horizon) & (best[rows] >= floor(best))
    return Branch(feature, best, rows[close], profile)


def original(profile: Profile, eligible: Mask, horizon: int) -> Branch:
    cosines = np.minimum(profile.mean_cosines, 1, dtype=np.float64)
    return Branch(cosines, cosines, highest(cosines * eligible, horizon), profile)
