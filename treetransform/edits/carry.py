"""Carries a parser's arcs back across one rule's edits: joins pieces, cuts turns and hangs words back."""

from collections.abc import Sequence
from typing import Protocol

from ..treebank.cells import DEPREL, HEAD, ID, UPOS, Row, is_punctuation
from ..treebank.sentence import Sentence
from ..treebank.trees import best_root, main_root, nearest_above
from .draft import KnownArc
from .log import Restore
from .repair import Repairs


class AttachmentModel(Protocol):
    def attach(self, sentence: Sentence, loose: list[Row]) -> None: ...


class Carrier:
    def __init__(self, restore: Restore, model: AttachmentModel | None = None) -> None:
        self._restore = restore
        self._model = model

    def carry(
        self, before: Sequence[Sentence], after: Sequence[Sentence], arcs: list[KnownArc], repairs: Repairs
    ) -> None:
        """The words of `after` have trees. Give trees to the sentences that they came from."""
        piece_of = {word[ID]: index for index, piece in enumerate(after) for word in piece.words}
        known = {arc[0]: arc for arc in arcs}
        for sentence in before:
            missing = [word for word in sentence.words if word[ID] not in piece_of]
            for word in missing:
                word[HEAD] = "_"
            if len(after) < len(before):
                _cut_out(sentence, repairs)
            elif len(after) > len(before):
                self._join(sentence, piece_of, repairs)
            for word in missing:
                if word[ID] in known:
                    _unfold(sentence, word, known[word[ID]], repairs)
            if loose := [word for word in missing if word[ID] not in known]:
                self._hang(sentence, loose, repairs)
            sentence.forget_tree()

    def _join(self, sentence: Sentence, piece_of: dict[str, int], repairs: Repairs) -> None:
        roots = [word for word in sentence.words if word[HEAD] == "0"]
        first = min(roots, key=lambda word: (is_punctuation(word), piece_of[word[ID]]))
        others = [word for word in roots if piece_of[word[ID]] != piece_of[first[ID]]]
        if others and self._model:
            self._attach_by_model(self._model, sentence, roots, repairs)
            return
        for word in others:
            word[HEAD], word[DEPREL] = first[ID], repairs.hanging_label(word, self._restore.deprel or "parataxis")

    def _hang(self, sentence: Sentence, loose: list[Row], repairs: Repairs) -> None:
        if self._model:
            self._attach_by_model(self._model, sentence, loose, repairs)
            return
        way, label = self._restore.attach, repairs.label(self._restore.deprel or "dep")
        if way == "root":
            sentence.forget_tree()
            root = main_root(sentence)[ID]
            heads = {word[ID]: root for word in loose}
        else:
            heads = _kept_neighbours(sentence.words[::-1] if way == "prev" else sentence.words)
        if way == "clause":
            sentence.forget_tree()
            tops = {word[ID] for word in sentence.words if word[UPOS] == "VERB" or word[HEAD] == "0"}
            clause = nearest_above(sentence, tops)
            heads = {name: clause[neighbour] for name, neighbour in heads.items()}
        for word in loose:
            word[HEAD], word[DEPREL] = heads[word[ID]], label

    @staticmethod
    def _attach_by_model(model: AttachmentModel, sentence: Sentence, loose: list[Row], repairs: Repairs) -> None:
        model.attach(sentence, loose)
        for word in loose:
            word[DEPREL] = repairs.label(word[DEPREL])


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


def _unfold(sentence: Sentence, word: Row, arc: KnownArc, repairs: Repairs) -> None:
    _, anchor, label, beside = arc
    outside = sentence.by_id[anchor][HEAD]
    word[HEAD] = outside if beside and outside != "0" else anchor
    word[DEPREL] = repairs.label(label)


def _cut_out(sentence: Sentence, repairs: Repairs) -> None:
    """Of the words that hang outside this part of a turn, the one that heads most words is its root."""
    sentence.forget_tree()
    tops = [word for word in sentence.words if word[HEAD] not in sentence.by_id]
    root = best_root(sentence, [word for word in tops if word[HEAD] == "0"] or tops)
    for word in tops:
        if word[HEAD] == "0":
            continue
        if word is root:
            word[HEAD], word[DEPREL] = "0", "root"
        else:
            word[HEAD] = "0" if repairs.several_roots else root[ID]
