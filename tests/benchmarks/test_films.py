from pytest import approx

from papertui.model.taste import Rating
from tests.benchmarks.films import figures, tally


def test_figures_of_a_predictor_that_recommends_the_first_three_items():
    def predict(train, items):
        assert not {item for item, _ in train} & set(items)
        return [Rating.GOOD if item < 3 else None for item in items]

    liked = {0, 1, 5, 6}
    pairs = [(item, Rating.GOOD if item in liked else Rating.BAD) for item in range(10)]
    assert figures([tally(pairs, predict)]) == approx((2 / 3, 2 / 4, 4 / 7, 4 / 10))
