"""The treebank that `fit` learns from, as the rules so far have left it."""

from collections.abc import Callable, Iterable
from hashlib import blake2b
from typing import Any

from ..edits.draft import Draft
from ..treebank.cells import TAGS
from ..treebank.sentence import Sentence

FOLDS = 5
SAMPLE_WORDS = 40_000  # A linear model gains little from more, and fitting should take seconds.


class TrainingData:
    def __init__(self, drafts: list[Draft]) -> None:
        self.drafts = drafts
        self.report: list[dict[str, Any]] = []
        self.columns = {column for column in TAGS if any(w[column] != "_" for d in drafts for w in d.words)}

    def note(self, rule: str, measure: str, **figures: float) -> None:
        self.report.append({"rule": str(rule), "measure": measure, **{k: round(v, 2) for k, v in figures.items()}})

    def sample(self) -> list[Draft]:
        """Sentences from all over the treebank, in order."""
        share = min(1, SAMPLE_WORDS / max(1, sum(len(draft.words) for draft in self.drafts)))
        return [draft for index, draft in enumerate(self.drafts) if int((index + 1) * share) > int(index * share)]

    def advance(self, edit: Callable[[Draft], object]) -> None:
        pieces = []
        for draft in self.drafts:
            edit(draft)
            pieces += [piece for piece in (draft, *draft.offshoots) if not piece.is_copy]
            draft.offshoots = ()
            draft.journal.clear()
        self.drafts = pieces


def scratch(sentence: Sentence) -> Draft:
    """A copy to try edits on."""
    words = [word.copy() for word in sentence.words]
    return Draft(sentence.comments, words, words, True, frozenset())


def _fold_of(index: int, count: int) -> int:
    """Folds are unbroken stretches, so that a held-out sentence is from other documents."""
    return index * FOLDS // count


def last_fold_start(count: int) -> int:
    return sum(_fold_of(index, count) < FOLDS - 1 for index in range(count))


def word_folds(drafts: list[Draft]) -> list[int]:
    """The fold of each word, which is that of its sentence."""
    return [_fold_of(index, len(drafts)) for index, draft in enumerate(drafts) for _ in draft.words]


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0


def fingerprint(sentence: Sentence) -> str:
    return blake2b("\t".join(sentence.forms()).encode(), digest_size=8).hexdigest()


class HeldOut:
    """What a model said of its own training sentences when it had not seen them.

    A parser must learn from predictions as unreliable as those it will meet, so these stand in for the
    model on a treebank. They are never used blind.
    """

    def __init__(self, table: list[str]) -> None:
        self._table = table
        self._answers: dict[str, str] | None = None

    @staticmethod
    def table(sentences: Iterable[Sentence], answers: Iterable[list[str]]) -> list[str]:
        rows = {fingerprint(sentence): " ".join(answer) for sentence, answer in zip(sentences, answers, strict=True)}
        return [f"{key}\t{answer}" for key, answer in rows.items()]

    def get(self, draft: Draft) -> list[str] | None:
        if not draft.has_tree:
            return None
        if self._answers is None:
            self._answers = dict(row.partition("\t")[::2] for row in self._table)
        answer = self._answers.get(fingerprint(draft), "").split()
        return answer if len(answer) == len(draft.words) else None
