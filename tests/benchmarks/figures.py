"""How the benchmarks print their figures."""

import numpy as np


def f_measure(precision, recall):
    return 2 * precision * recall / (precision + recall)


def mean_interval(values):
    """The mean of independent values, with its bootstrap interval."""
    draws = np.random.default_rng(0).choice(values, (2000, len(values)))
    return interval(np.mean(values), draws.mean(axis=1))


def interval(estimate, resampled):
    """An estimate with the middle 95% of its bootstrap estimates."""
    low, high = np.percentile(resampled, [2.5, 97.5])
    return f"{estimate:.3f} ({low:.3f}–{high:.3f})"


def table(head, rows):
    """A Markdown table, with three decimals for a float and a dash for None."""
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _cell(value):
    if value is None:
        return "–"
    return f"{value:.3f}" if isinstance(value, float) else str(value)
