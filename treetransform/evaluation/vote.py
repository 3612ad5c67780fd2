"""The best tree from several parses of one text (Sagae and Lavie, 2006)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ..edits.hiding import drop_other_trees
from ..edits.repair import Repairs
from ..errors import DataError, SentenceError
from ..treebank.batch import Sentences
from ..treebank.cells import DEPREL, HEAD, Row, is_punctuation
from ..treebank.columns import Columns
from ..treebank.decoder import ROOT, best_tree
from ..treebank.forms import check_forms, check_heads
from ..treebank.reader import Source
from ..treebank.sentence import Sentence


class Parses(NamedTuple):
    """One sentence in each of several sources, and its place in the first of them."""

    first: Sentence
    others: list[Sentence]
    batch: Sentences
    place: int

    @property
    def columns(self) -> Columns:
        return self.batch.columns

    def first_as_saved(self) -> Sentence:
        return self.batch.verbatim(self.place, self.first)


def side_by_side(sources: Sequence[Source], trees: bool = False) -> Iterator[Parses]:
    """Where there are several sources, each must have the same words, with a head for each."""
    for places in zip_longest(*(source.places() for source in sources)):
        if None in places:
            batch, index = next(filter(None, places))
            raise DataError(f"{sources[places.index(None)].name} ends before {batch.place(index)}.")
        first, *others = [batch.parsed(index, tree=trees) for batch, index in places]
        if others:
            for parse, (batch, index) in zip([first, *others], places, strict=True):
                try:
                    check_forms(first.words, parse)
                    check_heads(parse)
                except SentenceError as error:
                    raise batch.error(index, error) from None
        yield Parses(first, others, *places[0])


def vote(sources: Sequence[Source], several_roots: bool = False) -> Iterator[str]:
    """The sentences of the first source, with the trees that most of the sources agree on."""
    repairs = Repairs(several_roots, {}, Counter())
    entity_fields = ""
    for parses in side_by_side(sources, trees=len(sources) == 1):
        sentence = parses.first_as_saved()
        entity_fields = sentence.meta("global.Entity") or entity_fields  # It holds from where it is declared.
        _elect([sentence, *parses.others], repairs)
        drop_other_trees(sentence, entity_fields)
        yield parses.columns.write(sentence.comments, sentence.rows) + "\n\n"


def _elect(parses: list[Sentence], repairs: Repairs) -> None:
    """Give the first parse the winning heads and labels."""
    words = parses[0].words
    ballots = [_Ballot() for _ in words]
    for rank, parse in enumerate(parses):
        # One vote, and a bonus for ties that is larger than those of all later parses together.
        weight = 2 ** len(parses) + 2 ** (len(parses) - 1 - rank)
        for ballot, word in zip(ballots, parse.words, strict=True):
            ballot.add(int(word[HEAD]), word[DEPREL], weight)
    heads = best_tree(
        [ballot.scores() for ballot in ballots],
        several_roots=repairs.several_roots,
        punctuation=_punctuation(words),
    )
    for word, ballot, head in zip(words, ballots, heads, strict=True):
        word[HEAD] = str(head)
        word[DEPREL] = _label(word, ballot, head)
    repairs.root_labels(words)


def _punctuation(words: list[Row]) -> set[int]:
    return {number for number, word in enumerate(words, 1) if is_punctuation(word)}


class _Ballot:
    """The votes on one word."""

    def __init__(self) -> None:
        self.heads: dict[int, int] = {}
        self.arcs: dict[tuple[int, str], int] = {}

    def add(self, head: int, label: str, weight: int) -> None:
        self.heads[head] = self.heads.get(head, 0) + weight
        self.arcs[head, label] = self.arcs.get((head, label), 0) + weight

    def scores(self) -> dict[int, int]:
        """Of roots with equal votes, one that is labelled so wins, by less than any vote."""
        scores = {head: 2 * weight for head, weight in self.heads.items()}
        if ROOT in scores and self.label_under(ROOT).lower() == "root":
            scores[ROOT] += 1
        return scores

    def favours_root(self) -> bool:
        return self.heads.get(ROOT) == max(self.heads.values())

    def label_under(self, chosen: int) -> str:
        """Each parse that agrees on whether the word is a root has a say; one that chose this head has more."""
        labels: dict[str, int] = {}
        for (head, label), weight in self.arcs.items():
            if (head == ROOT) == (chosen == ROOT):
                say = 3 * weight if head == chosen else weight
                labels[label] = labels.get(label, 0) + say
        return max(labels, key=labels.__getitem__, default="_")


def _label(word: Row, ballot: _Ballot, head: int) -> str:
    if head == ROOT or not ballot.favours_root():
        return ballot.label_under(head)
    if is_punctuation(word):
        return "punct"
    if len(ballot.heads) > 1:
        return ballot.label_under(head)
    # All parses made it a root. A label of another scheme, such as PRED, is still true of it.
    label = ballot.label_under(ROOT)
    return "parataxis" if label.lower() == "root" else label
