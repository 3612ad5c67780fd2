"""Describes a treebank."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from ..models.training_data import percent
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
            yield "".join(
                letter for _, letter in sorted(zip((places["nsubj"], places["obj"], int(head)), "SOV", strict=True))
            )


def is_question(sentence: Sentence) -> bool:
    """It ends in a question mark, perhaps before other punctuation."""
    for word in reversed(sentence.words):
        if any(mark in word[FORM] for mark in QUESTION_MARKS):
            return True
        if word[FORM][-1].isalnum():
            break
    return False


def _shares(counts: Iterable[tuple[str, int]]) -> dict[str, float]:
    pairs = list(counts)
    return {name: round(percent(count, sum(count for _, count in pairs)), 2) for name, count in pairs}


def _binned(counts: Counter[int], edges: tuple[int, ...]) -> dict[str, float]:
    bins: Counter[str] = Counter(dict.fromkeys((bin_of(edge, edges)[1] for edge in edges), 0))
    for number, count in counts.items():
        bins[bin_of(number, edges)[1]] += count
    return _shares(bins.items())


def _mean(counts: Counter[int]) -> float:
    return round(sum(number * count for number, count in counts.items()) / max(1, counts.total()), 2)


def describe(source: Source, known: set[str] | None = None) -> tuple[dict[str, Any], set[str]]:
    """The figures, in percent where they are shares, and the forms. Forms outside `known` count as unseen."""
    lengths, arcs = Counter[int](), Counter[int]()
    forms, tags, labels, before, orders = (Counter[str]() for _ in range(5))
    questions = crossing = 0
    for sentences, index in source.places():
        sentence = sentences.parsed(index)
        lengths[len(sentence.words)] += 1
        forms.update(sentence.forms())
        tags.update([word[UPOS] for word in sentence.words])
        questions += is_question(sentence)
        if sentence.has_heads():
            sentences.check_tree(index, sentence)
            labels.update([word[DEPREL] for word in sentence.words])
            gaps = [(word[DEPREL], int(word[HEAD]) - int(word[ID])) for word in sentence.words if word[HEAD] != "0"]
            arcs.update([abs(gap) for _, gap in gaps])
            before.update([label for label, gap in gaps if gap > 0])
            orders.update(clause_orders(sentence))
            crossing += non_projective(sentence)
    unseen = (
        {}
        if known is None
        else {
            "unseen_forms_percent": round(
                percent(sum(count for form, count in forms.items() if form not in known), forms.total()), 2
            )
        }
    )
    return {
        "sentences": lengths.total(),
        "words": forms.total(),
        "distinct_forms": len(forms),
        **unseen,
        "mean_sentence_length": _mean(lengths),
        "mean_arc_length": _mean(arcs),
        "crossing_arcs": crossing,
        "crossing_arcs_percent": round(percent(crossing, labels.total()), 2),
        "questions_percent": round(percent(questions, lengths.total()), 2),
        "clauses_with_subject_and_object": orders.total(),
        "orders_percent": _shares((order, orders[order]) for order in ORDERS),
        "sentence_lengths_percent": _binned(lengths, SENTENCE_LENGTHS),
        "arc_lengths_percent": _binned(arcs, ARC_LENGTHS),
        "upos_percent": _shares(tags.most_common()),
        "labels_percent": _shares(labels.most_common()),
        "precedes_head_percent": {
            label: round(percent(before[label], count), 2) for label, count in labels.most_common() if label != "root"
        },
    }, set(forms)
