import numpy as np
import pytest
from pytest import approx
from sklearn.utils.estimator_checks import check_estimator

from papertui.model.kstar import KStar

BY_CLASS = {
    "average": [[0.1, 0.4], [0, 0], [-0.1, 0.1], [0.4, -0.2]],
    "bad": [[0, -0.1], [-0.2, 0], [-0.15, -0.2]],
    "good": [[0.9, 0.2], [0.6, 0], [0.7, 0.5], [0.3, 0], [0.2, 0.8]],
}
X = [row for rows in BY_CLASS.values() for row in rows]
Y = [name for name, rows in BY_CLASS.items() for _ in rows]
QUERIES = [[0.5, 0.1], [0, 0], [-0.2, -0.15], [0.15, 0.3], [1, -0.2]]

# Printed by Weka 3.6.14: weka.classifiers.lazy.KStar -B 20 (and 60) -p 0 -distribution
WEKA = {
    0.2: [
        [0.06, 0.004, 0.936],
        [0.721, 0.261, 0.018],
        [0.041, 0.958, 0.001],
        [0.965, 0.008, 0.028],
        [0.583, 0.092, 0.325],
    ],
    0.6: [
        [0.268, 0.077, 0.655],
        [0.483, 0.392, 0.125],
        [0.272, 0.66, 0.068],
        [0.683, 0.108, 0.209],
        [0.348, 0.199, 0.453],
    ],
}


@pytest.mark.parametrize("blend", WEKA)
def test_probabilities_are_wekas(blend):
    assert KStar(blend).fit(X, Y).predict_proba(QUERIES) == approx(np.array(WEKA[blend]), abs=0.001)


def test_no_blend_recalls_the_training_data():
    assert list(KStar(0).fit(X, Y).predict(X)) == Y


def test_a_full_blend_gives_every_instance_the_same_vote():
    shares = KStar(1).fit(X, Y).predict_proba(QUERIES)
    assert shares == approx(np.tile([4 / 12, 3 / 12, 5 / 12], (5, 1)), abs=0.001)


def test_units_and_constant_attributes_change_nothing():
    def altered(rows):
        return [[1000 * a, b + 7, 3] for a, b in rows]

    expected = KStar().fit(X, Y).predict_proba(QUERIES)
    assert KStar().fit(altered(X), Y).predict_proba(altered(QUERIES)) == approx(expected, abs=1e-4)


def test_a_far_query_is_still_answered():
    assert list(KStar().fit(X, Y).predict([[1e6, 1e6], [-1e6, -1e6]])) == ["good", "bad"]


def test_a_blend_in_percent_is_refused():
    with pytest.raises(ValueError, match="between 0 and 1"):
        KStar(20).fit(X, Y)


def test_it_is_a_scikit_learn_estimator():
    results = check_estimator(KStar(), on_skip=None, on_fail=None)
    assert {result["status"] for result in results} - {"skipped"} == {"passed"}
