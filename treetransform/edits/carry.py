"""Gives heads to the words that a parser never attached: by a rule's `restore`, or by its fitted model."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct

from ..declared import ModelTable
from ..treebank.cells import DEPREL, FORM, HEAD, ID, UNIVERSAL, UPOS, Row, is_punctuation, lower
from ..treebank.sentence import Sentence
from ..treebank.trees import main_root, nearest_above
from .repair import Repairs

_CLAUSES = ("parataxis", "advcl", "ccomp", "acl", "csubj")
_LEADING_IN = ("case", "mark", "det", "amod", "nummod", "compound")
_ASIDES = ("discourse", "punct")


class Restore(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How removed words, folded words and pieces come back onto a parser's tree."""

    attach: Literal["root", "prev", "next", "clause", "clause-head", "repair", "twin", "correction"] = "root"
    deprel: str = ""  # by default `dep` for a word and `parataxis` for a piece
    head_model: ModelTable = []
    label_model: ModelTable = []


class Loose(NamedTuple):
    """Words that need a head in their sentence. If it has no other root, one of them becomes that."""

    sentence: Sentence
    words: list[Row]


class AttachmentModel(Protocol):
    def predict(self, batch: Sequence[Loose]) -> list[list[tuple[str, str]]]:
        """The head and label of each loose word."""


class Carrier:
    """With a model, words wait until `finish`, so that it can take many sentences at once."""

    def __init__(self, restore: Restore, model: AttachmentModel | None, repairs: Repairs) -> None:
        self.repairs = repairs
        self._restore = restore
        self._model = model
        self._waiting: list[Loose] = []

    def hang(self, sentence: Sentence, loose: list[Row]) -> None:
        """For words that the parser did not see."""
        for word in loose:
            word[HEAD] = "_"
        sentence.forget_tree()
        if self._model:
            self._waiting.append(Loose(sentence, loose))
            return
        label = self.repairs.label(self._restore.deprel or "dep")
        arcs = {name: (head, label) for name, head in self._heads(sentence, loose).items()}
        if self._restore.attach == "twin":
            arcs |= _arcs_from_twins(sentence, label)
        elif self._restore.attach == "correction":
            arcs |= _arcs_from_corrections(sentence, label, self.repairs)
        for word in loose:
            word[HEAD], word[DEPREL] = arcs[word[ID]]

    def join(self, sentence: Sentence, pieces: list[list[Row]]) -> None:
        """For pieces that were parsed apart. The first that is more than punctuation keeps its root."""
        if self._model:
            self._waiting.append(Loose(sentence, [word for word in sentence.words if word[HEAD] == "0"]))
            return
        roots = [[word for word in piece if word[HEAD] == "0"] for piece in pieces]
        main_piece = min(roots, key=lambda own: all(map(is_punctuation, own)))
        main = min(main_piece, key=is_punctuation)
        for own in roots:
            if own is not main_piece:
                for word in own:
                    word[HEAD] = main[ID]
                    word[DEPREL] = self.repairs.hanging_label(word, self._restore.deprel or "parataxis")

    def finish(self) -> None:
        if not (self._model and self._waiting):
            return
        for loose, arcs in zip(self._waiting, self._model.predict(self._waiting), strict=True):
            for word, (head, label) in zip(loose.words, arcs, strict=True):
                word[HEAD], word[DEPREL] = head, self.repairs.label(label)
        self._waiting = []

    def _heads(self, sentence: Sentence, loose: list[Row]) -> dict[str, str]:
        place = self._restore.attach
        if place == "root":
            return dict.fromkeys([word[ID] for word in loose], main_root(sentence)[ID])
        if place == "repair":
            asides = {self.repairs.label(label) for label in _ASIDES}
            words = [word for word in sentence.words if word[HEAD] in ("_", "0") or _relation(word) not in asides]
            return _kept_neighbours(words)
        neighbours = _kept_neighbours(sentence.words[::-1] if place == "prev" else sentence.words)
        if place not in ("clause", "clause-head"):
            return neighbours
        clause = nearest_above(sentence, _verbs(sentence) if place == "clause" else _clause_heads(sentence))
        return {name: clause[neighbour] for name, neighbour in neighbours.items()}


def _relation(word: Row) -> str:
    return UNIVERSAL[word[DEPREL]]


def _verbs(sentence: Sentence) -> set[str]:
    return {word[ID] for word in sentence.words if word[UPOS] == "VERB" or word[HEAD] == "0"}


def _clause_heads(sentence: Sentence) -> set[str]:
    predicates = _verbs(sentence) | {word[HEAD] for word in sentence.words if _relation(word) == "cop"}
    return {
        word[ID]
        for word in sentence.words
        if word[HEAD] == "0" or _relation(word) in _CLAUSES or (_relation(word) == "conj" and word[ID] in predicates)
    }


def _arcs_from_twins(sentence: Sentence, label: str) -> dict[str, tuple[str, str]]:
    """A word without a head hangs on its next saying. A phrase gets the arcs that are inside its next saying."""
    words, positions = sentence.words, sentence.positions
    twins: dict[int, int] = {}
    nearest: dict[str, int] = {}
    for place in reversed(range(len(words))):
        form = lower(words[place][FORM])
        if words[place][HEAD] != "_":
            nearest[form] = place
        elif form in nearest:
            twins[place] = nearest[form]
    arcs = {}
    for place, twin in twins.items():
        arcs[words[place][ID]] = words[twin][ID], label
        if words[twin][HEAD] != "0":
            head = positions[words[twin][HEAD]]
            own_head = place + head - twin
            if twins.get(own_head) == head:
                arcs[words[place][ID]] = words[own_head][ID], words[twin][DEPREL]
    return arcs


def _arcs_from_corrections(sentence: Sentence, label: str, repairs: Repairs) -> dict[str, tuple[str, str]]:
    """Each run of words without heads is a mistake, and then any words that announce its correction."""
    arcs = {}
    for is_loose, group in groupby(sentence.words, lambda word: word[HEAD] == "_"):
        run = list(group)
        if not is_loose or not (right := _phrase_after(sentence, run[-1])):
            continue
        first_mark = next((place for place, word in enumerate(run) if place and is_punctuation(word)), len(right))
        wrong, rest = run[:first_mark], run[first_mark:]
        # Some schemes make a head of the preposition that both phrases start with.
        top = wrong[0] if lower(wrong[0][FORM]) == lower(right[-1][FORM]) else wrong[-1]
        labels = {lower(word[FORM]): word[DEPREL] for word in right}
        for word in wrong:
            arcs[word[ID]] = top[ID], labels.get(lower(word[FORM]), repairs.label("dep"))
        arcs[top[ID]] = right[-1][ID], label
        for word in rest:
            arcs[word[ID]] = right[-1][ID], repairs.label("punct" if is_punctuation(word) else "discourse")
    return arcs


def _phrase_after(sentence: Sentence, word: Row) -> list[Row]:
    """The words that follow, up to the head that they lead to: "to the old town". Empty at the end."""
    start = sentence.positions[word[ID]] + 1
    if start == len(sentence.words):
        return []
    end = start
    while _relation(top := sentence.words[end]) in _LEADING_IN and sentence.positions.get(top[HEAD], 0) > end:
        end = sentence.positions[top[HEAD]]
    return sentence.words[start : end + 1]


def _kept_neighbours(words: list[Row]) -> dict[str, str]:
    """For each word without a head, the next word that has one, or else the last such word."""
    found = {}
    nearest = next(word[ID] for word in reversed(words) if word[HEAD] != "_")
    for word in reversed(words):
        if word[HEAD] == "_":
            found[word[ID]] = nearest
        else:
            nearest = word[ID]
    return found
