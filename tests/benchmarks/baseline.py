"""The SVM baseline: the method of karpathy/arxiv-sanity-lite, with its settings."""

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC


def text_of(paper):
    """What the baseline reads of a paper in JSON."""
    return f"{paper['title']} {paper.get('abstract') or ''}"


def vectoriser():
    return TfidfVectorizer(
        stop_words="english",
        strip_accents="unicode",
        ngram_range=(1, 2),
        max_features=20_000,
        min_df=5,
        max_df=0.1,
        sublinear_tf=True,
    )


def query(matrix, seeds):
    """Every row's score, from a classifier of the rows `seeds` against all the others."""
    labels = np.zeros(matrix.shape[0])
    labels[list(seeds)] = 1
    classifier = LinearSVC(class_weight="balanced", C=0.01, max_iter=10_000, tol=1e-6)
    return classifier.fit(matrix, labels).decision_function(matrix)
