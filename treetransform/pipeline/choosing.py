"""Lets a chooser pick each sentence's tree from the plain parse and those of the views."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from ..edits.repair import Repairs
from ..evaluation.vote import side_by_side
from ..models.candidates import Arc, Proposals
from ..treebank.cells import DEPREL, HEAD
from ..treebank.reader import Source
from ..treebank.sentence import Sentence

if TYPE_CHECKING:
    from ..models.chooser import Chooser

_AT_ONCE = 200  # sentences


def arcs_of(sentence: Sentence) -> list[Arc]:
    return [Arc(int(word[HEAD]), word[DEPREL]) for word in sentence.words]


def set_arcs(sentence: Sentence, arcs: list[Arc], several_roots: bool) -> None:
    for word, arc in zip(sentence.words, arcs, strict=True):
        word[HEAD], word[DEPREL] = str(arc.head), arc.label
    Repairs(several_roots, {}, Counter()).root_labels(sentence.words)


def choose(chooser: "Chooser", tagged: Source, parses: Sequence[Source], several_roots: bool) -> Iterator[str]:
    """The sentences of the plain parse, which is the first. `tagged` has the tags that the rules saw."""
    remaining = zip(tagged.sentences(), side_by_side(parses), strict=True)
    while batch := list(islice(remaining, _AT_ONCE)):
        proposals = [
            Proposals(sentence.words, list(map(arcs_of, [parsed.first, *parsed.others]))) for sentence, parsed in batch
        ]
        for (_, parsed), arcs in zip(batch, chooser.predict(proposals, several_roots), strict=True):
            sentence = parsed.first_as_saved()
            set_arcs(sentence, arcs, several_roots)
            yield parsed.columns.write(sentence.comments, sentence.rows) + "\n\n"
