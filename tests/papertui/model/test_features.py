import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from papertui.model import features
from papertui.model.features import UNKNOWN


def years(*values):
    return np.array(values, np.int16)


def counts(*values):
    return np.array(values, np.int32)


def everyone(column):
    return np.ones(len(column), bool)


def popularity(*papers):
    """Each paper is its count, year and source."""
    return features.popularity(*np.array(papers, np.int32).reshape(-1, 3).T)


@pytest.mark.parametrize(
    ("text", "expected"), [("A SURVEY", True), ("Product reviews", True), ("An overview", False)]
)
def test_the_original_survey_rule(text, expected):
    assert features.mentions_survey(text) == expected


def test_a_year_decays_and_an_unknown_one_takes_the_median_of_the_living():
    column = years(2018, 2016, 2014, 2010, UNKNOWN, 1900)
    alive = np.array([False, True, True, True, True, False])
    assert features.decayed_year(column, alive, 2016)[:5] == approx([1, 1, 0.81, 0.9**6, 0.81])


def test_quartiles_count_zeros_but_neither_unknown_nor_removed_papers():
    column = counts(0, 10, 20, 30, 40, UNKNOWN, 9000)
    assert features.quartiles(column, column < 9000).tolist() == [10, 20, 30]


def test_a_count_on_a_quartile_belongs_below_it():
    found = features.quartile_popularity(counts(UNKNOWN, 0, 1, 10, 11, 20, 30, 31), [10, 20, 30])
    assert found.tolist() == [0, 0, 0.25, 0.25, 0.5, 0.5, 0.75, 1]


def test_recency_is_the_years_mid_rank_among_the_living():
    column = years(2000, 2020, 2020, 2024, UNKNOWN, 2026)
    found = features.recency(column, column != 2026)
    assert found[:5] == approx([1 / 8, 4 / 8, 4 / 8, 7 / 8, 0.5])


@pytest.mark.parametrize("size", [0, 1, 3])
def test_a_library_that_knows_nothing(size):
    column = years(*[UNKNOWN] * size)
    alive = everyone(column)
    assert features.decayed_year(column, alive, 2016).tolist() == [1] * size
    assert features.recency(column, alive).tolist() == [0.5] * size
    limits = features.quartiles(column, alive)
    assert features.quartile_popularity(column, limits).tolist() == [0] * size
    assert popularity(*[(UNKNOWN, UNKNOWN, 0)] * size).tolist() == [0.5] * size


def test_a_lone_paper_is_neither_new_nor_popular():
    assert features.recency(years(2026), np.array([True])).tolist() == [0.5]
    assert popularity((5000, 2026, 1)).tolist() == [0.5]


def test_popularity_blends_the_year_with_all_years():
    old = [(100 + n, 2000, 1) for n in range(10)]
    new = [(n, 2025, 1) for n in range(10)]
    found = popularity(*old, *new, (UNKNOWN, 2025, 1))
    # Ten peers give the year 0.3 of the say: 0.3 × 0.05 + 0.7 × 0.525, 0.3 × 0.95 + 0.7 × 0.475.
    assert found[[0, 19, 20]] == approx([0.3825, 0.6175, 0.5])


def test_the_best_of_a_tiny_year_is_not_made_popular():
    found = popularity(*[(100 + n, 2000, 1) for n in range(98)], (0, 2026, 1), (1, 2026, 1))
    assert found[-1] == approx(0.1 * 0.75 + 0.9 * 0.015)


def test_each_source_is_compared_with_itself():
    found = popularity((1, 2020, 7), (2, 2020, 7), (1000, 2020, 2**31 - 1), (2000, 2020, 2**31 - 1))
    assert found == approx([0.25, 0.75, 0.25, 0.75])


@given(
    st.lists(
        st.tuples(
            st.sampled_from([UNKNOWN, 0, 1, 5, 100_000_000]),
            st.sampled_from([UNKNOWN, 1000, 2020, 2029]),
            st.sampled_from([-5, 0, 1]),
        )
    )
)
def test_popularity_matches_a_plain_count(papers):
    def mid_rank(count, others):
        return sum((other < count) + (other == count) / 2 for other in others) / len(others)

    def plain(count, year, source):
        if count == UNKNOWN:
            return 0.5
        known = [(c, y) for c, y, s in papers if s == source and c != UNKNOWN]
        peers = [c for c, y in known if y == year]
        trust = 0.6 * len(peers) / (len(peers) + 10)
        return trust * mid_rank(count, peers) + (1 - trust) * mid_rank(count, [c for c, _ in known])

    assert popularity(*papers) == approx([plain(*paper) for paper in papers], abs=1e-6)
