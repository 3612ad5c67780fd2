"""Fits the tables of `linear` with scikit-learn."""

import warnings
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from threading import Lock
from typing import Any

import numpy

from ..errors import require
from ..treebank.cells import COLUMNS
from .linear import READS, Features

SMALLEST_WEIGHT = 0.02
_ONE_AT_A_TIME = Lock()  # liblinear has one random generator for all threads.


class Examples:
    """Feature lists as a sparse matrix. A feature seen once teaches nothing, and is left out."""

    def __init__(self, examples: list[Features], reads: Iterable[int] = ()) -> None:
        require("sklearn", "fit")
        from scipy.sparse import csr_matrix

        counts = Counter(chain.from_iterable(examples))
        self.features = sorted(feature for feature, count in counts.items() if count > 1) or ["bias"]
        index = {feature: column for column, feature in enumerate(self.features)}
        rows = [[index[feature] for feature in example if feature in index] for example in examples]
        columns = numpy.fromiter(chain.from_iterable(rows), numpy.int32)
        ends = numpy.cumsum([0, *map(len, rows)], dtype=numpy.int32)
        self.matrix = csr_matrix((numpy.ones(len(columns)), columns, ends), shape=(len(rows), len(index)))
        self.matrix.sum_duplicates()
        self._heading = "\t".join([READS, *(COLUMNS[column] for column in sorted(reads))])

    def table(self, labels: list[str], weights: Any) -> list[str]:
        """`weights` has a row for each feature and a column for each label."""
        rows: dict[int, list[str]] = {}
        kept = numpy.nonzero(abs(weights) >= SMALLEST_WEIGHT)
        for row, column, weight in zip(kept[0].tolist(), kept[1].tolist(), weights[kept].tolist(), strict=True):
            rows.setdefault(row, [self.features[row]]).append(f"{labels[column]}\t{weight:.2f}")
        return [self._heading, *map("\t".join, rows.values())]


def _fit(model: Any, matrix: Any, answers: Any) -> Any:
    with _ONE_AT_A_TIME, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Near the optimum is near enough.
        return model.fit(matrix, answers).coef_.T


def log_odds(matrix: Any, answers: Any, strength: float = 1.0) -> Any:
    """Weights, in one column, for the chance of a true answer."""
    from sklearn.linear_model import LogisticRegression

    if len(set(answers.tolist())) < 2:
        return numpy.full((matrix.shape[1], 1), 1.0 if answers.any() else -1.0)
    model = LogisticRegression(C=strength, solver="liblinear", dual=True, fit_intercept=False, random_state=0)
    return _fit(model, matrix, answers)


def preferences(matrix: Any, better: list[int], worse: list[int]) -> Any:
    """Weights under which each `better` row scores above its `worse` row."""
    from scipy.sparse import vstack

    gaps = matrix[better] - matrix[worse]
    # The learner wants two classes, so every other pair is turned round.
    turned = vstack([gaps[::2], -gaps[1::2], -gaps[:1]], format="csr")
    return log_odds(turned, numpy.arange(turned.shape[0]) < gaps[::2].shape[0], strength=0.1)


def margins(matrix: Any, answers: Any) -> tuple[list[str], Any]:
    """The labels, and a column of weights for each."""
    from sklearn.svm import LinearSVC

    labels = sorted(set(answers.tolist()))
    if len(labels) < 2:
        return labels or ["dep"], numpy.ones((matrix.shape[1], 1))
    weights = _fit(LinearSVC(C=0.05, tol=0.05, dual=True, fit_intercept=False, random_state=0), matrix, answers)
    return labels, numpy.hstack([-weights, weights]) if len(labels) == 2 else weights
