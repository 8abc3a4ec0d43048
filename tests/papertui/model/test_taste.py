"""Expected values are worked out from the paper's equations; the arithmetic is beside them."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from papertui.model.taste import Rating, Taste, damped

EXCELLENT, GOOD, AVERAGE, BAD, TERRIBLE, UNKNOWN = Rating
ANA, BIA, CAIO, DORA = (("author", name) for name in ("Ana", "Bia", "Caio", "Dora"))


def rated(value, positive, negative):
    item = {value[0]: [value[1]]}
    return [(item, GOOD)] * positive + [(item, BAD)] * negative


@pytest.fixture
def taste():
    """Ana 1, Bia 0.216, Caio -1, Dora 0.512, and the venue 0.125."""
    return Taste(
        rated(ANA, 5, 0)
        + rated(BIA, 4, 1)
        + rated(CAIO, 0, 5)
        + rated(DORA, 4, 0)
        + rated(("venue", "V"), 6, 2)
    )


def test_the_scale():
    assert [rating.score for rating in Rating] == [1, 0.5, 0, -0.5, -1, None]
    assert [rating for rating in Rating if rating.positive] == ["excellent", "good"]


def test_the_user_model_of_the_papers_figure_2():
    actor = {"actor": ["Will Smith"]}
    taste = Taste(
        (actor, r) for r, n in zip(Rating, (9, 3, 4, 0, 3, 1), strict=True) for _ in range(n)
    )
    assert taste.counts == {("actor", "Will Smith"): (12, 19)}
    assert taste.similarity(("actor", "Will Smith")) == approx(125 / 6859)  # (5/19)³


def test_a_value_counts_once_for_an_item_and_apart_for_each_attribute():
    taste = Taste([({"author": ["Ana", "Ana"], "topic": ["Ana"]}, GOOD)])
    assert taste.counts == {ANA: (1, 1), ("topic", "Ana"): (1, 1)}


@pytest.mark.parametrize(
    ("positive", "negative", "expected"),
    [
        (5, 0, 1),
        (0, 7, -1),
        (3, 3, 0),
        (9, 1, 0.512),  # 8 × 0.4³
        (2, 6, -0.125),  # 8 × (-0.25)³
    ],
)
def test_equation_1(positive, negative, expected):
    assert Taste(rated(ANA, positive, negative)).similarity(ANA) == approx(expected)


@pytest.mark.parametrize(
    ("total", "expected"), [(1, 0.008), (2, 0.064), (3, 0.216), (4, 0.512), (5, 1), (50, 1)]
)
def test_equation_2(total, expected):
    assert Taste(rated(ANA, total, 0)).similarity(ANA) == approx(expected)


@pytest.mark.parametrize(
    ("positive", "negative", "expected"),
    [
        (3, 1, 0.064),  # 0.125 × 0.512
        (1, 2, -0.008),  # -1/27 × 0.216
    ],
)
def test_equation_3(positive, negative, expected):
    assert Taste(rated(ANA, positive, negative)).similarity(ANA) == approx(expected)


def test_equation_4(taste):
    item = {"author": ["Ana", "Bia", "Caio", "Stranger"], "venue": ["V"], "topic": []}
    # (1 + 0.216 - 1/5 + 0) / 4
    assert taste.vector(item, ["venue", "author", "topic", "year"]) == approx([0.125, 0.254, 0, 0])
    assert (damped(-0.5), damped(0.5)) == (-0.1, 0.5)


def test_equation_5(taste):
    item = {"author": ["Bia", "Dora", "Caio", "Ana"], "venue": ["V"]}
    assert taste.explanation(item) == [(ANA, 1), (DORA, approx(0.512))]
    assert [value for value, _ in taste.explanation(item, 0.125)] == [
        ANA,
        DORA,
        BIA,
        ("venue", "V"),
    ]


@pytest.mark.parametrize(
    ("direct", "expected"),
    [
        ([EXCELLENT], 0.7648),  # 0.3 × 0.216 + 0.7 × 1
        ([AVERAGE], 0.0648),
        ([GOOD, TERRIBLE, UNKNOWN], -0.1102),  # 0.0648 + 0.7 × -0.25
        ([UNKNOWN], 0.216),
        ([], 0.216),
    ],
)
def test_equation_6(direct, expected):
    assert Taste(rated(BIA, 4, 1), {BIA: direct}).similarity(BIA) == approx(expected)


def test_a_direct_rating_alone_explains_an_item_and_shapes_its_vector():
    taste = Taste([], {ANA: [GOOD], BIA: [TERRIBLE]})
    item = {"author": ["Ana", "Bia"]}
    assert taste.explanation(item) == [(ANA, approx(0.35))]
    assert taste.vector(item, ["author"]) == approx([0.105])  # (0.35 - 0.7/5) / 2


def test_similarities_leave_out_zeros():
    taste = Taste(rated(ANA, 2, 2) + rated(BIA, 0, 5), {CAIO: [AVERAGE], DORA: [EXCELLENT]})
    assert taste.similarities() == approx({BIA: -1, DORA: 0.7})


@given(st.lists(st.sampled_from(Rating)), st.lists(st.sampled_from(Rating)))
def test_one_more_like_never_lowers_a_similarity(ratings, direct):
    def similarity(ratings):
        return Taste((({"author": ["Ana"]}, r) for r in ratings), {ANA: direct}).similarity(ANA)

    assert -1 <= similarity(ratings) <= similarity([*ratings, GOOD]) <= 1


def test_the_taste_model_loads_without_scikit_learn():
    code = "import sys, papertui.model.taste; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
