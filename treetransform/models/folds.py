"""Judging a model on sentences that it has not seen."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import islice
from typing import TypeVar

from ..treebank.sentence import Sentence

FOLDS = 5
Item = TypeVar("Item")


def _fold_of(index: int, count: int) -> int:
    """Folds are unbroken stretches, so that a held-out sentence is from other documents."""
    return index * FOLDS // count


def hold_out_last_fold(items: list[Item]) -> tuple[list[Item], list[Item]]:
    cut = sum(_fold_of(index, len(items)) < FOLDS - 1 for index in range(len(items)))
    return items[:cut], items[cut:]


def sentence_folds(sentences: Sequence[Sentence]) -> list[int]:
    return [_fold_of(index, len(sentences)) for index in range(len(sentences))]


def word_folds(sentences: Sequence[Sentence]) -> list[int]:
    """The fold of each word, which is that of its sentence."""
    return [_fold_of(index, len(sentences)) for index, sentence in enumerate(sentences) for _ in sentence.words]


def by_sentence(values: Iterable[Item], sentences: Iterable[Sentence]) -> list[list[Item]]:
    """Cut a list with a value for each word."""
    remaining = iter(values)
    return [list(islice(remaining, len(sentence.words))) for sentence in sentences]


def _key(sentence: Sentence) -> str:
    return blake2b("\t".join(sentence.forms()).encode(), digest_size=8).hexdigest()


class HeldOut:
    """What a model said of its own training sentences when it had not seen them.

    A parser must learn from predictions as unreliable as those it will meet, so these stand in for the
    model on a treebank. They must never be used blind.
    """

    def __init__(self, table: list[str]) -> None:
        self._answers = dict(row.partition("\t")[::2] for row in table)

    @staticmethod
    def table(sentences: Iterable[Sentence], answers: Iterable[list[str]]) -> list[str]:
        rows = {_key(sentence): " ".join(answer) for sentence, answer in zip(sentences, answers, strict=True)}
        return [f"{key}\t{answer}" for key, answer in rows.items()]

    def get(self, sentence: Sentence) -> list[str] | None:
        answer = self._answers.get(_key(sentence), "").split()
        return answer if len(answer) == len(sentence.words) else None
