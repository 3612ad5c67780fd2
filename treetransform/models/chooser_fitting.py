"""Fits the two models of a chooser. Each is a softmax: over a word's candidate heads, and over labels."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy
from numpy import float32

from ..errors import require
from .arc_features import Arcs, Numbers, Template, head_templates, label_templates, vote_templates
from .candidates import Arc
from .chooser_tables import ChooserTables

# Penalties on the squares of weights. Those of the vote are so slight that, with little data, a chooser is a vote.
HEAD_PENALTY, VOTE_PENALTY = 12.0, 0.3
LABEL_PENALTY, TRUST_PENALTY = 2.0, 0.1
RAREST_HEAD_FEATURE, RAREST_LABEL_FEATURE = 3, 2
SMALLEST_HEAD_WEIGHT, SMALLEST_LABEL_WEIGHT = 0.01, 0.03
STEPS = 25
Loss = Callable[[Any], tuple[float, Any]]  # from weights to the loss and its gradient


def fit_tables(arcs: Arcs, gold: Sequence[Arc], without: range = range(0)) -> ChooserTables:
    """`gold` has an arc for each word of the batch. It learns nothing from the words `without`."""
    require("scipy", "fit")
    is_right = arcs.head == numpy.array([arc.head for arc in gold])[arcs.word]
    has_right = numpy.isin(arcs.word, arcs.word[is_right])
    usable = has_right & ((arcs.word < without.start) | (arcs.word >= without.stop))
    if not usable.any():
        return ChooserTables(arcs.parses, [], [], [1.0] * 2 * arcs.parses)
    heads = _fit_heads(arcs, numpy.flatnonzero(usable), is_right[usable])
    labels, trust = _fit_labels(arcs, numpy.flatnonzero(usable & is_right), gold)
    return ChooserTables(arcs.parses, heads, labels, trust)


class _Features(NamedTuple):
    matrix: Any  # a row for each arc
    counts: Any
    templates: Numbers  # of each feature
    examples: Numbers  # for each feature, an arc that has it


def _features(arcs: Arcs, templates: list[Template], rows: Numbers, rarest: int) -> _Features:
    from scipy.sparse import csr_matrix

    keys = arcs.keys(templates, rows)
    _, columns, counts = numpy.unique(keys.ravel(), return_inverse=True, return_counts=True)
    examples = numpy.zeros(len(counts), int)
    examples[columns] = numpy.arange(keys.size)
    matrix = csr_matrix((numpy.ones(keys.size, float32), columns, numpy.arange(0, keys.size + 1, len(templates))))
    kept = numpy.flatnonzero(counts >= rarest)
    row, template = numpy.divmod(examples[kept], len(templates))
    return _Features(matrix[:, kept], counts[kept], template, rows[row])


def _table(arcs: Arcs, templates: list[Template], features: _Features, weights: dict[int, list[str]]) -> list[str]:
    lines = []
    for feature, cells in weights.items():
        template = templates[features.templates[feature]]
        lines.append("\t".join([" ".join(template), *arcs.values(template, features.examples[feature]), *cells]))
    return sorted(lines)


def _fit_heads(arcs: Arcs, rows: Numbers, is_right: Any) -> list[str]:
    templates = head_templates(arcs.parses)
    features = _features(arcs, templates, rows, RAREST_HEAD_FEATURE)
    _, starts, sizes = numpy.unique(arcs.word[rows], return_index=True, return_counts=True)

    def loss(weights: Any) -> tuple[float, Any]:
        scores = features.matrix @ weights
        scores -= numpy.maximum.reduceat(scores, starts).repeat(sizes)
        scores -= numpy.log(numpy.add.reduceat(numpy.exp(scores), starts)).repeat(sizes)
        return -scores[is_right].sum(dtype=float), features.matrix.T @ (numpy.exp(scores) - is_right)

    is_vote = features.templates < len(vote_templates(arcs.parses))
    weights = _minimise(loss, numpy.where(is_vote, VOTE_PENALTY, HEAD_PENALTY), features.counts)
    large = numpy.flatnonzero(abs(weights) >= SMALLEST_HEAD_WEIGHT).tolist()
    return _table(arcs, templates, features, {feature: ["head", f"{weights[feature]:.3f}"] for feature in large})


def _fit_labels(arcs: Arcs, rows: Numbers, gold: Sequence[Arc]) -> tuple[list[str], list[float]]:
    """On the right arcs. The weights are those of trust, and then one for each feature and label."""
    templates = label_templates(arcs.parses)
    features = _features(arcs, templates, rows, RAREST_LABEL_FEATURE)
    labels = [[gold[word].label, *(arc.label for arc in arcs.proposed[word])] for word in arcs.word[rows].tolist()]
    names, numbers = numpy.unique(labels, return_inverse=True)
    numbers = numbers.reshape(len(rows), -1)
    wanted, said, trusted = numbers[:, 0], numbers[:, 1:], arcs.trust_indexes(rows)
    each, trusts = numpy.arange(len(rows)), 2 * arcs.parses

    def loss(weights: Any) -> tuple[float, Any]:
        scores = features.matrix @ weights[trusts:].reshape(-1, len(names))
        numpy.add.at(scores, (each[:, None], said), weights[trusted])
        scores -= scores.max(axis=1, keepdims=True)
        scores -= numpy.log(numpy.exp(scores).sum(axis=1, keepdims=True))
        errors = numpy.exp(scores)
        errors[each, wanted] -= 1
        of_trust = numpy.bincount(trusted.ravel(), errors[each[:, None], said].ravel(), trusts)
        return -scores[each, wanted].sum(dtype=float), numpy.append(of_trust, features.matrix.T @ errors)

    penalties = numpy.repeat([TRUST_PENALTY, LABEL_PENALTY], [trusts, len(features.counts) * len(names)])
    weights = _minimise(loss, penalties, numpy.append([len(rows)] * trusts, features.counts.repeat(len(names))))
    by_feature = weights[trusts:].reshape(-1, len(names))
    cells: dict[int, list[str]] = {}
    for feature, label in numpy.argwhere(abs(by_feature) >= SMALLEST_LABEL_WEIGHT).tolist():
        cells.setdefault(feature, []).extend([str(names[label]), f"{by_feature[feature, label]:.2f}"])
    return _table(arcs, templates, features, cells), [round(weight, 3) for weight in weights[:trusts].tolist()]


def _minimise(loss: Loss, penalties: Any, counts: Any) -> Any:
    """Scaling each weight by how often its feature occurs makes a few steps enough."""
    from scipy.optimize import minimize

    scale = 1 / numpy.sqrt(penalties + 0.03 * counts)

    def penalised(point: Any) -> tuple[float, Any]:
        weights = point * scale
        value, gradient = loss(weights.astype(float32))
        return value + float((penalties * weights**2).sum()) / 2, (gradient + penalties * weights) * scale

    if not len(scale):
        return scale
    options = {"maxiter": STEPS, "maxcor": 5}
    return minimize(penalised, numpy.zeros(len(scale)), jac=True, method="L-BFGS-B", options=options).x * scale
