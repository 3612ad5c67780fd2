"""Learns the weights for dozens of labels at once. scikit-learn takes them one by one, which is far slower."""

from typing import Any

import numpy

EPOCHS = 6
AT_ONCE = 256  # examples
STEP = 0.015
MARGIN = 1.0  # by which the right label must win


def label_weights(matrix: Any, answers: Any, labels: int) -> Any:
    """A column for each label, from an averaged perceptron with a margin and AdaGrad's steps. Answers are columns."""
    if labels == 1:
        return numpy.ones((matrix.shape[1], 1))
    order = numpy.random.default_rng(0).permutation(len(answers))
    parts = [order[start : start + AT_ONCE] for start in range(0, len(order), AT_ONCE)]
    batches = [(matrix[part].astype(numpy.float32), answers[part]) for part in parts] * EPOCHS
    weights, squares, average = numpy.zeros((3, matrix.shape[1], labels), numpy.float32)
    for number, (examples, right) in enumerate(batches):
        errors = (_corrections(examples @ weights, right) @ examples).tocoo()
        cells = errors.col, errors.row
        squares[cells] += errors.data**2
        change = STEP * errors.data / numpy.sqrt(squares[cells])
        weights[cells] += change
        average[cells] += change * min(1, 2 * (1 - number / len(batches)))  # over the second half of the batches
    return average


def _corrections(scores: Any, right: Any) -> Any:
    """A column for each example: 1 for its label and -1 for the best other one, unless its label wins clearly."""
    from scipy.sparse import csr_matrix

    scores[numpy.arange(len(right)), right] -= MARGIN
    best = scores.argmax(axis=1)
    [wrong] = numpy.nonzero(best != right)
    signs = numpy.repeat(numpy.array([1, -1], numpy.float32), len(wrong))
    cells = numpy.concatenate([right[wrong], best[wrong]]), numpy.tile(wrong, 2)
    return csr_matrix((signs, cells), shape=scores.T.shape)
