"""Picks the best tree from several parses. One model ranks each word's candidate heads, another labels the arcs."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any, Self

import numpy
from numpy import float32, uint64
from numpy.typing import NDArray

from ..errors import RuleError
from ..treebank.decoder import ROOT, best_tree
from .arc_features import Arcs, Numbers, Template, feature_key
from .candidates import Arc, Proposals, fact_names
from .chooser_tables import ChooserTables

FOLDS = 3
_LOW_BITS = uint64(46)  # The other bits of a key tell where to start looking for it.


class Chooser:
    def __init__(self, tables: ChooserTables) -> None:
        self._tables = tables
        try:
            if len(tables.trust) != 2 * tables.parses:
                raise ValueError("'trust' needs two weights for each parse")
            self._heads = _Weights(tables.heads, tables.parses)
            self._labels = _Weights(tables.labels, tables.parses)
        except ValueError as error:
            raise RuleError(f"the chooser is damaged: {error}. Fit it again.") from None

    @classmethod
    def fit(
        cls, batch: Sequence[Proposals], gold: Sequence[list[Arc]], several_roots: bool = False
    ) -> tuple[Self, list[list[Arc]]]:
        """The chooser, and the tree that each sentence gets from one that has not seen it.

        The parses must come from views, and parsers, that had not seen these sentences either.
        """
        from .chooser_fitting import fit_tables

        arcs, words = Arcs(batch), _word_ranges(batch)
        wanted = [arc for tree in gold for arc in tree]
        held_out = []
        for start, end in pairwise(len(batch) * fold // FOLDS for fold in range(FOLDS + 1)):
            if start < end:
                unseen = range(words[start].start, words[end - 1].stop)
                trial = cls(fit_tables(arcs, wanted, without=unseen))
                held_out += trial._choose(arcs, words, range(start, end), several_roots)
        return cls(fit_tables(arcs, wanted)), held_out

    @classmethod
    def load(cls, tables: ChooserTables) -> Self:
        return cls(tables)

    def save(self) -> ChooserTables:
        return self._tables

    def predict(self, batch: Sequence[Proposals], several_roots: bool = False) -> list[list[Arc]]:
        """The arc of each word. A root may get any label."""
        arcs = Arcs(batch)
        return self._choose(arcs, _word_ranges(batch), range(len(batch)), several_roots)

    def _choose(self, arcs: Arcs, words: list[range], sentences: range, several_roots: bool) -> list[list[Arc]]:
        """For some of the sentences that the arcs are of."""
        starts = arcs.word.searchsorted(numpy.arange(words[-1].stop + 1)).tolist()  # each word's first row
        first, end = starts[words[sentences[0]].start], starts[words[sentences[-1]].stop]
        scores = [0.0] * first + self._heads.sums(arcs, numpy.arange(first, end))[:, 0].tolist()
        heads = arcs.head.tolist()
        chosen = []
        for sentence in sentences:
            rows = [{heads[row]: row for row in range(starts[word], starts[word + 1])} for word in words[sentence]]
            offered = [{head: scores[row] for head, row in own.items()} for own in rows]
            tree = best_tree(offered, several_roots=several_roots, punctuation=arcs.punctuation[sentence])
            chosen += [(own.get(head, own[ROOT]), head) for own, head in zip(rows, tree, strict=True)]
        labels = self._label(arcs, numpy.array([row for row, _ in chosen]))
        found = iter([Arc(head, next(labels)) for _, head in chosen])
        return [[next(found) for _ in words[sentence]] for sentence in sentences]

    def _label(self, arcs: Arcs, rows: Numbers) -> Iterator[str]:
        sums = self._labels.sums(arcs, rows).tolist()
        for row, own, indexes in zip(rows.tolist(), sums, arcs.trust_indexes(rows).tolist(), strict=True):
            scores = dict(zip(self._labels.names, own, strict=True))
            for arc, index in zip(arcs.proposed[arcs.word[row]], indexes, strict=True):
                # A parser's label may be one that fitting never saw.
                scores[arc.label] = scores.get(arc.label, 0) + self._tables.trust[index]
            if arcs.head[row] != ROOT:
                scores.pop("root", None)
            yield max(scores, key=scores.__getitem__, default="dep")


def _word_ranges(batch: Sequence[Proposals]) -> list[range]:
    ends = accumulate((len(proposals.words) for proposals in batch), initial=0)
    return [range(start, end) for start, end in pairwise(ends)]


class _Weights:
    """A table in which each feature has a weight for some of the `names`."""

    def __init__(self, table: list[str], parses: int) -> None:
        known = set(fact_names(parses))
        templates: dict[Template, None] = {}
        rows: dict[int, dict[str, float]] = {}
        for line in table:
            facts, *cells = line.split("\t")
            template = tuple(facts.split())
            if not template or not known.issuperset(template):
                raise ValueError(f"unknown facts {facts[:60]!r}")
            templates[template] = None
            values, weights = cells[: len(template)], cells[len(template) :]
            rows[feature_key(template, values)] = dict(zip(weights[::2], map(float, weights[1::2]), strict=True))
        self._templates = list(templates)
        self.names = sorted({name for row in rows.values() for name in row}) or ["dep"]
        keys = sorted(rows)
        # A last row of zeros stands for the features that the table lacks.
        self._keys = numpy.array([*keys, 2**64 - 1], uint64)
        self._starts = self._keys.searchsorted(numpy.arange(1 << (64 - int(_LOW_BITS)), dtype=uint64) << _LOW_BITS)
        self._weights = numpy.zeros((len(keys) + 1, len(self.names)), float32)
        columns = {name: column for column, name in enumerate(self.names)}
        for place, key in enumerate(keys):
            for name, weight in rows[key].items():
                self._weights[place, columns[name]] = weight
        if not numpy.isfinite(self._weights).all():
            raise ValueError("a weight is no number")

    def sums(self, arcs: Arcs, rows: Numbers) -> NDArray[Any]:
        """A row for each of these arcs, and a column for each name."""
        sums = numpy.zeros((len(rows), len(self.names)), float32)
        if self._templates:
            for keys in arcs.keys(self._templates, rows).T:
                places = self._starts[keys >> _LOW_BITS]
                further = self._keys[places] < keys
                places[further] = self._keys.searchsorted(keys[further])
                sums += self._weights[numpy.where(self._keys[places] == keys, places, -1)]
        return sums
