"""Chooses heads and labels for words that the parser never attached: removed words, and roots of pieces."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from ..declared import ModelTable
from ..edits.carry import Loose
from ..treebank.cells import DEPREL, HEAD, ID, TAGS, is_punctuation
from ..treebank.sentence import Sentence
from .forest import Forest
from .linear import Classifier, Features, Scorer

FEWEST_CHOICES = 20  # to learn from; with fewer, a plain rule does better


class Case(NamedTuple):
    loose: Loose
    gold: Sentence


class _Arc(NamedTuple):
    score: float
    word: str
    head: str


class Attachment:
    def __init__(self, head_table: ModelTable, label_table: ModelTable) -> None:
        self._tables = head_table, label_table
        self._heads = Scorer(head_table)
        self._labels = Classifier(label_table)

    @classmethod
    def fit(cls, cases: Sequence[Case], tags_may_lack: bool = False) -> Self | None:
        """None if there is too little to learn from. If `tags_may_lack`, it learns each case without them too."""
        import numpy

        from .estimate import Examples, margins, preferences

        if tags_may_lack:
            cases = [*cases, *map(_untagged, cases)]
        arcs: list[Features] = []
        better: list[int] = []
        worse: list[int] = []
        labelled, labels = [], []
        for loose, gold in cases:
            forest = Forest(loose.sentence, loose.words)
            for rank, word in enumerate(loose.words):
                wanted, candidates = gold.by_id[word[ID]], forest.candidates(rank)
                if wanted[HEAD] != "0":
                    labelled.append(forest.label_features(word, wanted[HEAD]))
                    labels.append(wanted[DEPREL])
                if wanted[HEAD] in candidates:
                    right = len(arcs) + list(candidates).index(wanted[HEAD])
                    better += [right] * (len(candidates) - 1)
                    worse += [row for row in range(len(arcs), len(arcs) + len(candidates)) if row != right]
                    arcs += [forest.head_features(word, head, way) for head, way in candidates.items()]
        if len(better) < FEWEST_CHOICES:
            return None
        heads, names = Examples(arcs), Examples(labelled)
        return cls(
            heads.table(["head"], preferences(heads.matrix, better, worse)),
            names.table(*margins(names.matrix, numpy.array(labels))),
        )

    @classmethod
    def load(cls, head_table: ModelTable, label_table: ModelTable) -> Self:
        return cls(head_table, label_table)

    def save(self) -> tuple[ModelTable, ModelTable]:
        return self._tables

    def predict(self, batch: Sequence[Loose]) -> list[list[tuple[str, str]]]:
        """The head and label of each loose word. One that becomes the root keeps its label."""
        found = []
        hanging: list[Features] = []
        for sentence, words in batch:
            own_labels = [word[DEPREL] for word in words]
            forest = Forest(sentence, words)
            heads = self._choose_heads(forest)
            found.append([(heads[word[ID]], label) for word, label in zip(words, own_labels, strict=True)])
            hanging += [forest.label_features(word, heads[word[ID]]) for word in words if heads[word[ID]] != "0"]
        labels = iter(self._labels.predict(hanging))
        return [[(head, own if head == "0" else next(labels)) for head, own in arcs] for arcs in found]

    def _choose_heads(self, forest: Forest) -> dict[str, str]:
        """Take the best arcs first, leaving out any that would close a cycle or make a second root."""
        arcs = [
            _Arc(self._heads.score(forest.head_features(word, head, way)), word[ID], head)
            for rank, word in enumerate(forest.loose)
            for head, way in forest.candidates(rank).items()
        ]
        arcs.sort(key=lambda arc: -arc.score)
        heads = {}
        if forest.roots:
            root = forest.roots[0][ID]
        else:
            root = _best_root(forest.sentence, arcs)
            heads[root] = "0"
        arcs += [_Arc(0, word[ID], root) for word in forest.loose]  # as a last resort
        joined: dict[str, str] = {}
        for _, word, head in arcs:
            if word not in heads and head != "0" and (top := _top(joined, forest.top[head])) != word:
                heads[word], joined[word] = head, top
        return heads


def _untagged(case: Case) -> Case:
    copies = {word[ID]: list(word) for word in case.loose.sentence.words}
    words = list(copies.values())
    for word in words:
        for column in TAGS:
            word[column] = "_"
    return Case(Loose(Sentence([], words, words), [copies[word[ID]] for word in case.loose.words]), case.gold)


def _best_root(sentence: Sentence, arcs: list[_Arc]) -> str:
    """The word that gains most by being the root and not taking its best head. `arcs` are best first."""
    best = {arc.word: arc.score for arc in reversed(arcs) if arc.head != "0"}
    gains = {arc.word: arc.score - best.get(arc.word, -99) for arc in arcs if arc.head == "0"}
    return max(gains, key=lambda word: (not is_punctuation(sentence.by_id[word]), gains[word], word))


def _top(joined: dict[str, str], word: str) -> str:
    """The top of the tree that a loose word has come to be in."""
    path = []
    while word in joined:
        path.append(word)
        word = joined[word]
    joined.update(dict.fromkeys(path, word))
    return word
