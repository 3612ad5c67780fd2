"""Linear models as readable tables: a row is a feature, then pairs of label and weight.

The first row names the columns that the model was fitted on. Using a model needs no learning library.
"""

from itertools import chain, repeat
from math import isfinite

from ..errors import RuleError
from ..treebank.cells import COLUMNS

Features = list[str]
READS = "(reads)"


def _rows(table: list[str]) -> tuple[set[int], list[tuple[str, list[str], list[float]]]]:
    heading = table[0].split("\t")
    try:
        if heading[0] != READS:
            raise ValueError(f"its first row must start with {READS}")
        cells = [row.split("\t") for row in table[1:]]
        rows = [(row[0], row[1::2], list(map(float, row[2::2]))) for row in cells]
        if not all(
            len(labels) == len(weights) and all(labels) and isfinite(sum(weights)) for _, labels, weights in rows
        ):
            raise ValueError("each row needs a feature, then labels with their weights")
        return {COLUMNS.index(name) for name in heading[1:]}, rows
    except ValueError as error:
        raise RuleError(f"a table of weights is damaged: {error}. Run fit again.") from None


class Scorer:
    """One weight for each feature."""

    def __init__(self, table: list[str]) -> None:
        self.reads, rows = _rows(table)
        self._weight = {feature: sum(weights) for feature, _, weights in rows}.get

    def score(self, features: Features) -> float:
        return sum(map(self._weight, features, repeat(0.0)))


class Classifier:
    """Picks the label whose weights sum highest."""

    def __init__(self, table: list[str]) -> None:
        import numpy

        self.reads, rows = _rows(table)
        self.labels = sorted({label for _, labels, _ in rows for label in labels}) or ["dep"]
        if len(self.labels) * len(rows) > 200_000_000:
            raise RuleError("a table of weights has too many labels. Run fit again.")
        columns = {label: column for column, label in enumerate(self.labels)}
        self._row = {row[0]: index for index, row in enumerate(rows, 1)}.get
        self._weights = numpy.zeros((len(rows) + 1, len(columns)), numpy.float32)
        self._weights[
            [index for index, row in enumerate(rows, 1) for _ in row[1]],
            [columns[label] for row in rows for label in row[1]],
        ] = [weight for row in rows for weight in row[2]]

    def predict(self, words: list[Features]) -> list[str]:
        import numpy

        rows = numpy.fromiter(map(self._row, chain.from_iterable(words), repeat(0)), numpy.intp)
        starts = numpy.cumsum([0, *map(len, words[:-1])])
        best = numpy.add.reduceat(self._weights[rows], starts).argmax(axis=1)
        return [self.labels[column] for column in best.tolist()]
