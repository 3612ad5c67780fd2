"""Describes a treebank."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..percent import percent
from ..treebank.cells import DEPREL, FORM, HEAD, ID, UNIVERSAL, UPOS
from ..treebank.reader import Source
from ..treebank.sentence import Sentence
from ..treebank.trees import non_projective
from .score import ARC_LENGTHS, SENTENCE_LENGTHS, bin_of

ORDERS = ("SOV", "SVO", "VSO", "VOS", "OVS", "OSV")
QUESTION_MARKS = "?؟？\u037e՞፧"


def clause_orders(sentence: Sentence) -> Iterator[str]:
    """The order of each predicate that has a nominal subject and an object."""
    for head, children in sentence.children.items():
        places = {UNIVERSAL[child[DEPREL]]: int(child[ID]) for child in reversed(children)}
        if head in sentence.by_id and "nsubj" in places and "obj" in places:
            roles = {"S": places["nsubj"], "O": places["obj"], "V": int(head)}
            yield "".join(sorted(roles, key=roles.__getitem__))


def is_question(sentence: Sentence) -> bool:
    """It ends in a question mark, perhaps before other punctuation."""
    for word in reversed(sentence.words):
        if any(mark in word[FORM] for mark in QUESTION_MARKS):
            return True
        if word[FORM][-1].isalnum():
            break
    return False


def _percent(part: int, whole: int) -> float:
    return round(percent(part, whole), 2)


def _shares(counts: Mapping[str, int]) -> dict[str, float]:
    total = sum(counts.values())
    return {name: _percent(count, total) for name, count in counts.items()}


def _binned(counts: Counter[int], edges: tuple[int, ...]) -> dict[str, float]:
    bins = {bin_of(edge, edges).name: 0 for edge in edges}
    for number, count in counts.items():
        bins[bin_of(number, edges).name] += count
    return _shares(bins)


def _mean(counts: Counter[int]) -> float:
    return round(sum(number * count for number, count in counts.items()) / max(1, counts.total()), 2)


class _Counts:
    def __init__(self) -> None:
        self.sentence_lengths: Counter[int] = Counter()
        self.forms: Counter[str] = Counter()
        self.tags: Counter[str] = Counter()
        self.questions = 0
        self.arc_lengths: Counter[int] = Counter()
        self.labels: Counter[str] = Counter()
        self.labels_before_head: Counter[str] = Counter()
        self.orders: Counter[str] = Counter()
        self.crossing_arcs = 0

    def add_words(self, sentence: Sentence) -> None:
        self.sentence_lengths[len(sentence.words)] += 1
        self.forms.update(sentence.forms())
        self.tags.update([word[UPOS] for word in sentence.words])
        if is_question(sentence):
            self.questions += 1

    def add_tree(self, sentence: Sentence) -> None:
        self.labels.update([word[DEPREL] for word in sentence.words])
        for word in sentence.words:
            if word[HEAD] == "0":
                continue
            distance = int(word[HEAD]) - int(word[ID])
            self.arc_lengths[abs(distance)] += 1
            if distance > 0:
                self.labels_before_head[word[DEPREL]] += 1
        self.orders.update(clause_orders(sentence))
        self.crossing_arcs += non_projective(sentence)


class Description(NamedTuple):
    figures: dict[str, Any]  # in percent where they are shares
    forms: set[str]


def describe(source: Source, known: set[str] | None = None) -> Description:
    """Forms outside `known` count as unseen. Figures on trees are over the sentences that have one."""
    counts = _Counts()
    for sentences, index in source.places():
        sentence = sentences.parsed(index)
        counts.add_words(sentence)
        if sentence.is_parsed():
            sentences.check_tree(index, sentence)
            counts.add_tree(sentence)
    return Description(_figures(counts, known), set(counts.forms))


def _figures(counts: _Counts, known: set[str] | None) -> dict[str, Any]:
    sentences, words = counts.sentence_lengths.total(), counts.forms.total()
    figures: dict[str, Any] = {"sentences": sentences, "words": words, "distinct_forms": len(counts.forms)}
    if known is not None:
        unseen = sum(count for form, count in counts.forms.items() if form not in known)
        figures["unseen_forms_percent"] = _percent(unseen, words)
    labels = dict(counts.labels.most_common())
    precedes_head = {
        label: _percent(counts.labels_before_head[label], count) for label, count in labels.items() if label != "root"
    }
    return figures | {
        "mean_sentence_length": _mean(counts.sentence_lengths),
        "mean_arc_length": _mean(counts.arc_lengths),
        "crossing_arcs": counts.crossing_arcs,
        "crossing_arcs_percent": _percent(counts.crossing_arcs, counts.labels.total()),
        "questions_percent": _percent(counts.questions, sentences),
        "clauses_with_subject_and_object": counts.orders.total(),
        "orders_percent": _shares({order: counts.orders[order] for order in ORDERS}),
        "sentence_lengths_percent": _binned(counts.sentence_lengths, SENTENCE_LENGTHS),
        "arc_lengths_percent": _binned(counts.arc_lengths, ARC_LENGTHS),
        "upos_percent": _shares(dict(counts.tags.most_common())),
        "labels_percent": _shares(labels),
        "precedes_head_percent": precedes_head,
    }
