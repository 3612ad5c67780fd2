"""Inverse tables for labels. A row reads: this label, where this context has this value, was that label."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple, Self

from ..declared import Table
from ..errors import suggest
from ..patterns.located import fail, rows_of
from ..treebank.cells import DEPREL, FEATS, ID, UNIVERSAL, UPOS, XPOS, Row, lemma_of
from ..treebank.sentence import Sentence

ALWAYS = "*"
_FUNCTION_WORDS = ("ADP", "AUX", "SCONJ")


def _of_head(read: Callable[[Row], str]) -> Callable[[Sentence, Row], str]:
    return lambda sentence, word: read(head) if (head := sentence.head(word)) else "_"


def _markers(sentence: Sentence, word: Row | None) -> str:
    children = sentence.children.get(word[ID], ())[:20] if word else ()
    return " ".join([lemma_of(child) for child in children if child[UPOS] in _FUNCTION_WORDS]) or "_"


def _dependents(sentence: Sentence, word: Row) -> str:
    return " ".join(sorted({UNIVERSAL[child[DEPREL]] for child in sentence.children.get(word[ID], ())})) or "_"


CONTEXTS: dict[str, Callable[[Sentence, Row], str]] = {
    ALWAYS: lambda sentence, word: ALWAYS,
    "upos": lambda sentence, word: word[UPOS],
    "xpos": lambda sentence, word: word[XPOS],
    "feats": lambda sentence, word: word[FEATS],
    "lemma": lambda sentence, word: lemma_of(word),
    "markers": _markers,
    "dependents": _dependents,
    "parent.upos": _of_head(lambda head: head[UPOS]),
    "parent.feats": _of_head(lambda head: head[FEATS]),
    "parent.lemma": _of_head(lemma_of),
    "parent.deprel": _of_head(lambda head: head[DEPREL]),
    "parent.markers": lambda sentence, word: _markers(sentence, sentence.head(word)),
}


class Case(NamedTuple):
    sentence: Sentence
    word: Row
    wanted: str  # the label that the word should get


class LabelTable:
    """For each label, contexts are tried in the order in which the table first names them."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._rows: dict[str, dict[str, dict[str, str]]] = {}
        for label, context, value, old in rows_of(table, "table", "a label", "a context", "its value", "a new label"):
            if context not in CONTEXTS:
                fail(context, f"unknown context '{context}'. {suggest(context, CONTEXTS)}")
            self._rows.setdefault(label, {}).setdefault(context, {})[value] = str(old)

    @classmethod
    def fit(cls, cases: list[Case]) -> Self:
        return cls(_estimate(cases))

    @classmethod
    def load(cls, table: Table) -> Self:
        return cls(table)

    def save(self) -> Table:
        return self._table

    def predict(self, words: Iterable[tuple[Sentence, Row]]) -> list[str | None]:
        """The new label of each word, or None where it keeps its own."""
        return [self._label(sentence, word) for sentence, word in words]

    def _label(self, sentence: Sentence, word: Row) -> str | None:
        for context, labels in self._rows.get(word[DEPREL], {}).items():
            if found := labels.get(CONTEXTS[context](sentence, word)):
                return found
        return None


def _estimate(cases: list[Case]) -> Table:
    changed = {word[DEPREL] for _, word, old in cases if word[DEPREL] != old}
    table: Table = []
    for label in sorted(changed):
        own = [case for case in cases if case.word[DEPREL] == label]
        default = Counter(old for _, _, old in own).most_common(1)[0][0]
        # The context that best tells the old labels apart; then the best for the words that it left open.
        for _ in range(2):
            context = max(CONTEXTS, key=lambda name: _exceptions(own, name, default)[0])
            labels = _exceptions(own, context, default)[1]
            table += [f"{label}\t{context}\t{value}\t{old}" for value, old in sorted(labels.items())]
            own = [case for case in own if CONTEXTS[context](case.sentence, case.word) not in labels]
        if default != label:
            table.append(f"{label}\t{ALWAYS}\t{ALWAYS}\t{default}")
    return table


def _exceptions(cases: list[Case], context: str, default: str) -> tuple[int, dict[str, str]]:
    """The values for which another label beats the default, and what that gains beyond their first sighting."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence, word, old in cases:
        counts[CONTEXTS[context](sentence, word)][old] += 1
    gain, labels = 0, {}
    for value, seen in counts.items():
        old, count = seen.most_common(1)[0]
        if count > seen[default] and context != ALWAYS:
            gain += count - seen[default] - 1
            labels[value] = old
    return gain, labels if gain else {}
