"""A chooser's features: templates that combine facts, worked out for all the candidate arcs of a batch at once.

A feature is known by a number, which is the sum of a hash for each of its facts. Arrays of those add up quickly,
where joining strings would take longer than the parser.
"""

from collections.abc import Sequence
from hashlib import blake2b
from itertools import chain

import numpy
from numpy import uint64
from numpy.typing import NDArray

from ..treebank.memo import Memo
from .candidates import Candidates, Proposals, fact_names

Template = tuple[str, ...]
Numbers = NDArray[numpy.intp]

_HEADS = """who d.label, who d.tag, votes said, votes d.form, votes distance, kin d.label h.label side,
    kin d.form, kin h.form, d.tag h.tag distance, d.kind h.kind side, d.label h.label distance, d.label h.tag side,
    d.form distance, d.form h.tag side, d.form h.label side, h.form d.tag side, h.form d.label side, d.form h.form,
    d.suffix h.suffix side, d.tag h.tag d.nexttag h.prevtag side, d.tag h.tag d.prevtag h.nexttag side,
    d.tag h.tag d.nexttag h.nexttag side, d.tag h.tag d.prevtag h.prevtag side, d.next d.tag distance,
    d.prev d.tag distance, alike distance, alike d.tag side, agree d.tag h.tag, edges d.label side, edges d.tag h.tag,
    edges h.label side, crossed votes, crossed d.label, verbs d.label side, verbs d.tag h.tag side,
    marks d.label side, twin d.label kin, d.opening h.label side, d.opening h.opening side, d.opening kin side,
    d.shape h.shape side d.tag, d.label h.shape h.tag side, d.label h.sure votes, d.size h.size side kin,
    between side d.label"""
_LABELS = """side, d.labels, said, d.form, d.form side, d.kind, d.suffix d.tag, d.tag h.tag side, d.kind h.kind,
    d.label h.label side, d.label h.tag, d.label d.form, distance d.tag, alike side, h.form side, h.form d.tag,
    d.form h.form, d.form h.tag, d.next, d.prev, d.form d.nexttag, d.form d.prevtag, d.opening d.tag,
    d.opentag d.label, d.shape d.tag, d.size d.tag, h.shape d.label, twin d.label, edges d.tag"""
_HASH = Memo(lambda text: int.from_bytes(blake2b(text.encode(), digest_size=8).digest()))


def _templates(text: str) -> list[Template]:
    return [tuple(template.split()) for template in text.split(",")]


def vote_templates(parses: int) -> list[Template]:
    """The few that make a weighted vote."""
    return [("who",), ("votes",), *((f"kin{number}",) for number in range(parses))]


def head_templates(parses: int) -> list[Template]:
    templates = vote_templates(parses)
    for number in range(parses):
        templates += _templates(f"kin{number} label{number} side, kin{number} d.tag h.tag, kin{number} distance")
    return templates + _templates(_HEADS)


def label_templates(parses: int) -> list[Template]:
    return [(f"label{number}", f"kin{number}") for number in range(parses)] + _templates(_LABELS)


def feature_key(template: Template, values: Sequence[str]) -> int:
    """`Arcs.keys` gives the same for many at once."""
    return sum((_HASH[name] | 1) * _HASH[value] for name, value in zip(template, values, strict=True)) % 2**64


class Arcs:
    """The candidate arcs of a batch, one to a row, in the order of their words. Words count on through the batch."""

    def __init__(self, batch: Sequence[Proposals]) -> None:
        self.parses = len(batch[0].parses)
        self.punctuation: list[set[int]] = []  # by sentence
        self._columns = {name: column for column, name in enumerate(fact_names(self.parses))}
        self._word_facts: list[Sequence[str]] = []  # with one for the root of each sentence
        self._arc_facts: list[list[str]] = []
        self._ends: list[tuple[int, int]] = []  # the places of each arc's two ends among the word facts
        words, heads = [], []
        earlier_words = 0
        for proposals in batch:
            candidates, root = Candidates(proposals), len(self._word_facts)
            self.punctuation.append(candidates.punctuation)
            self._word_facts += map(candidates.word_facts, range(candidates.size + 1))
            for word in range(1, candidates.size + 1):
                for head in candidates.heads_for(word):
                    words.append(earlier_words + word - 1)
                    heads.append(head)
                    self._ends.append((root + word, root + head))
                    self._arc_facts.append(candidates.arc_facts(word, head))
            earlier_words += candidates.size
        self.word: Numbers = numpy.array(words)
        self.head: Numbers = numpy.array(heads)
        self.proposed = [arcs for proposals in batch for arcs in zip(*proposals.parses, strict=True)]  # by word
        self._hashes = self._hashed()

    def _hashed(self) -> NDArray[uint64]:
        """A row for each fact, and a column for each arc."""
        of_words, of_arcs = _hashes(self._word_facts), _hashes(self._arc_facts)
        dependents, heads = numpy.array(self._ends).T
        hashes = numpy.hstack([of_words[dependents], of_words[heads], of_arcs]).T.copy()
        hashes *= numpy.array([[_HASH[name] | 1] for name in self._columns], uint64)
        return hashes

    def keys(self, templates: Sequence[Template], rows: Numbers) -> NDArray[uint64]:
        """A row for each of these arcs, and a column for each template."""
        hashes = self._hashes[:, rows]
        sums = [hashes[[self._columns[name] for name in template]].sum(axis=0) for template in templates]
        return numpy.stack(sums, axis=1)

    def values(self, template: Template, row: int) -> list[str]:
        dependent, head = self._ends[row]
        facts = [*self._word_facts[dependent], *self._word_facts[head], *self._arc_facts[row]]
        return [facts[self._columns[name]] for name in template]

    def trust_indexes(self, rows: Numbers) -> Numbers:
        """For each arc and parse, which weight that parse's label gets: it has one for its own head, one for others."""
        heads = numpy.array([[arc.head for arc in self.proposed[word]] for word in self.word[rows].tolist()])
        indexes: Numbers = 2 * numpy.arange(self.parses) + (heads == self.head[rows, None])
        return indexes


def _hashes(rows: Sequence[Sequence[str]]) -> NDArray[uint64]:
    values = numpy.fromiter(map(_HASH.__getitem__, chain.from_iterable(rows)), uint64)
    return values.reshape(len(rows), -1)
