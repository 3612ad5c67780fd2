"""Holding data out: folds that keep twins together, and how much of a test the training data gives away.

Twins are sentences with the same forms, whatever their comments, tags and trees.
"""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

from ..errors import UsageError
from .corpus import Corpus, source_of

Forms = tuple[str, ...]
SHORT = 3  # words
TOLERATED_PERCENT = 10  # of the words


class Fold(NamedTuple):
    train: Corpus
    held_out: Corpus


class Overlap(NamedTuple):
    """The held-out sentences that have a twin in the training data."""

    sentences: int
    sentences_percent: float
    words_percent: float

    def warning(self, name: str) -> str | None:
        """By words, as scores are: speech is full of "yes", which hardly moves them."""
        if self.words_percent <= TOLERATED_PERCENT:
            return None
        return f"warning: {self.sentences:,} sentences of {name} are also in the training data; its scores are too high"


def _forms(corpus: Corpus) -> list[Forms]:
    return [tuple(sentence.forms()) for sentence in source_of(corpus).sentences()]


def overlap(parts: Iterable[Fold]) -> Overlap:
    held_out: list[Forms] = []
    seen: list[Forms] = []
    for part in parts:
        known, sentences = set(_forms(part.train)), _forms(part.held_out)
        held_out += sentences
        seen += [forms for forms in sentences if forms in known]
    return Overlap(
        sentences=len(seen),
        sentences_percent=round(100 * len(seen) / len(held_out), 2),
        words_percent=round(100 * sum(map(len, seen)) / sum(map(len, held_out)), 2),
    )


def folds(corpus: Corpus, count: int) -> list[Fold]:
    """Each part as the held-out one, beside the rest."""
    found = []
    for indexes in fold_indexes(corpus, count):
        held_out = set(indexes)
        rest = [text for index, text in enumerate(corpus) if index not in held_out]
        found.append(Fold(rest, [corpus[index] for index in indexes]))
    return found


def fold_indexes(corpus: Corpus, count: int) -> list[list[int]]:
    """Parts of about one size. They are unbroken, except that a sentence joins the first of its twins."""
    if not 2 <= count <= len(corpus):
        raise UsageError(f"{len(corpus)} sentences cannot be cut into {count} folds.")
    groups = _groups(corpus)
    if len(groups) < count:  # Twins have to part, and the overlap will show it.
        groups = [[index] for index in range(len(corpus))]
    ends = list(accumulate(map(len, groups)))
    cuts = [0]
    for part in range(1, count):
        even = bisect_right(ends, len(corpus) * part // count)
        earliest, latest = cuts[-1] + 1, len(groups) - (count - part)  # No part may be empty.
        cuts.append(min(max(even, earliest), latest))
    cuts.append(len(groups))
    return [sorted(index for group in groups[start:end] for index in group) for start, end in pairwise(cuts)]


def _groups(corpus: Corpus) -> list[list[int]]:
    """The sentences that go into one fold together, in the order of the first of each group.

    A short utterance that keeps coming, such as "yes", is no copy: new text is full of it too. In one fold it
    would crowd out the rest, and be tested on a parser that had never met it. So each stays where it is.
    """
    twins: dict[Forms, list[int]] = {}
    for index, forms in enumerate(_forms(corpus)):
        twins.setdefault(forms, []).append(index)
    usual_copies = median(map(len, twins.values()))  # 2 if a file was given twice
    groups = []
    for forms, indexes in twins.items():
        if len(forms) <= SHORT and len(indexes) > 2 * usual_copies:
            groups += [[index] for index in indexes]
        else:
            groups.append(indexes)
    return sorted(groups)
