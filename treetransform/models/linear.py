"""Linear models as readable tables: a row is a feature, then pairs of label and weight.

The first row names the columns that the model was fitted on. Using a model needs no learning library.
"""

from collections.abc import Iterable
from itertools import chain, islice, repeat
from math import isfinite
from typing import NamedTuple

from ..errors import RuleError
from ..treebank.cells import COLUMNS

Features = list[str]
READS = "(reads)"
_AT_ONCE = 100  # examples, whose weights then fit in the processor's cache


class _Weights(NamedTuple):
    feature: str
    labels: list[str]
    weights: list[float]


def _read(table: list[str]) -> tuple[set[int], list[_Weights]]:
    """The columns that the model reads, and its rows."""
    first, *columns = table[0].split("\t")
    try:
        if first != READS:
            raise ValueError(f"its first row must start with {READS}")
        return {COLUMNS.index(name) for name in columns}, list(map(_read_row, table[1:]))
    except ValueError as error:
        raise RuleError(f"a table of weights is damaged: {error}. Run fit again.") from None


def _read_row(line: str) -> _Weights:
    feature, *cells = line.split("\t")
    labels, weights = cells[::2], list(map(float, cells[1::2]))
    if len(labels) != len(weights) or not all(labels) or not isfinite(sum(weights)):
        raise ValueError("each row needs a feature, then labels with their weights")
    return _Weights(feature, labels, weights)


class Scorer:
    """One weight for each feature."""

    def __init__(self, table: list[str]) -> None:
        self.reads, rows = _read(table)
        self._weight = {feature: sum(weights) for feature, _, weights in rows}.get

    def score(self, features: Features) -> float:
        return sum(map(self._weight, features, repeat(0.0)))


class Classifier:
    """Picks the label whose weights sum highest."""

    def __init__(self, table: list[str]) -> None:
        import numpy

        self.reads, rows = _read(table)
        self.labels = sorted({label for _, labels, _ in rows for label in labels}) or ["dep"]
        if len(self.labels) * len(rows) > 200_000_000:
            raise RuleError("a table of weights has too many labels. Run fit again.")
        columns = {label: column for column, label in enumerate(self.labels)}
        self._row = {row.feature: index for index, row in enumerate(rows, 1)}.get
        self._weights = numpy.zeros((len(rows) + 1, len(columns)), numpy.float32)
        self._weights[
            [index for index, row in enumerate(rows, 1) for _ in row.labels],
            [columns[label] for row in rows for label in row.labels],
        ] = [weight for row in rows for weight in row.weights]

    def predict(self, examples: Iterable[Features]) -> list[str]:
        import numpy

        labels: list[str] = []
        remaining = iter(examples)
        while some := list(islice(remaining, _AT_ONCE)):
            rows = numpy.fromiter(map(self._row, chain.from_iterable(some), repeat(0)), numpy.intp)
            starts = numpy.cumsum([0, *map(len, some[:-1])])
            best = numpy.add.reduceat(self._weights[rows], starts).argmax(axis=1)
            labels += [self.labels[column] for column in best.tolist()]
        return labels
