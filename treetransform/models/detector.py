"""Scores words, without a tree, by how likely they are to be of the kind that it was shown on trees."""

from collections.abc import Collection, Container, Sequence
from itertools import repeat
from typing import Self

from ..declared import ModelTable
from ..treebank.cells import FEATS, FORM, ID, ITEMS, UPOS
from ..treebank.memo import Memo
from ..treebank.sentence import Sentence
from .folds import FOLDS, by_sentence, word_folds
from .linear import Features, Scorer

Marked = Container[str]  # some words of a sentence, by ID
DETAIL = Memo(lambda feats: ITEMS[feats].get("VerbForm", "") + ITEMS[feats].get("Case", ""))
_VERBS = ("VERB", "AUX")
_LINKS = ("SCONJ", "CCONJ", "PUNCT")


def _towards_verb(forms: list[str], tags: list[str], kinds: list[str]) -> list[tuple[str, str]]:
    """For each word, the nearest verb before it with its distance, and any conjunction in between."""
    found = []
    verb, distance, link = "none", 0, ""
    for form, tag, kind in zip(forms, tags, kinds, strict=True):
        found.append((f"{verb}{min(distance, 4)}", f"{verb} {link}"))
        distance += 1
        if tag in _VERBS:
            verb, distance, link = kind, 0, ""
        elif tag in _LINKS:
            link = form
    return found


def word_features(sentence: Sentence, hinted: Marked, reads_tags: bool) -> list[Features]:
    forms = [word[FORM].lower() for word in sentence.words]
    tags = kinds = ["_"] * len(forms)
    if reads_tags:
        tags = [word[UPOS] for word in sentence.words]
        kinds = [word[UPOS] + DETAIL[word[FEATS]] for word in sentence.words]
    before = _towards_verb(forms, tags, kinds)
    after = _towards_verb(forms[::-1], tags[::-1], kinds[::-1])[::-1]
    # One letter each for the padded forms, tags and kinds, so that a feature fits on a line.
    f, t, k = (["^", "^", *column, "$", "$", "$", "$", "$", "$"] for column in (forms, tags, kinds))
    found = []
    for position, word in enumerate(sentence.words):
        left, left_link = before[position]
        right, right_link = after[position]
        i = position + 2
        form, tag, kind = f[i], t[i], k[i]
        features = [
            "bias",
            f"form {form}",
            f"kind {kind}",
            f"form-1 {f[i - 1]}",
            f"form+1 {f[i + 1]}",
            f"form+2 {f[i + 2]}",
            f"forms-1,0 {f[i - 1]} {form}",
            f"forms0,1 {form} {f[i + 1]}",
            f"form,tag-1 {form} {t[i - 1]}",
            f"form,tag+1 {form} {t[i + 1]}",
            f"tag,form-1 {tag} {f[i - 1]}",
            f"tag,form+1 {tag} {f[i + 1]}",
            f"kinds-1,0 {k[i - 1]} {kind}",
            f"kinds0,1 {kind} {k[i + 1]}",
            f"tags-2,-1,0 {t[i - 2]} {t[i - 1]} {tag}",
            f"tags-1,0,1 {t[i - 1]} {tag} {t[i + 1]}",
            f"tags0,1,2 {tag} {t[i + 1]} {t[i + 2]}",
            f"verb-before {left} {tag}",
            f"verb-after {right} {tag}",
            f"verbs {left_link} {right_link} {tag in _VERBS}",
            f"verb-distances {left} {right}",
            f"length {min(len(form), 4)} {f[i + 1].startswith(form)} {f[i + 2].startswith(form)}",
        ]
        if form in f[i + 1 : i + 7]:
            gap = f.index(form, i + 1) - i
            features += (
                f"again {gap} {f[i + 1] == f[i + gap + 1]} {f[i - 1] == f[i + gap - 1]}",
                f"again {tag}",
            )
        if f[i - 1] in f[i + 1 : i + 4]:
            features.append(f"previous-again {f.index(f[i - 1], i + 1) - i}")
        if word[ID] in hinted:
            features.append("blind-pattern")
        found.append(features)
    return found


class Detector:
    """`hints` are the words that some simpler test has found in each sentence. It learns how far to trust that."""

    def __init__(self, table: ModelTable) -> None:
        self._table = table
        self._scorer = Scorer(table)
        self.reads = self._scorer.reads

    @classmethod
    def fit(
        cls, sentences: Sequence[Sentence], hints: Sequence[Marked], wanted: Sequence[Marked], reads: Collection[int]
    ) -> tuple[Self, list[list[float]]]:
        """The detector, and the scores that each sentence gets from one that has not seen it."""
        import numpy

        from .estimate import Examples, log_odds

        features: list[Features] = []
        is_wanted: list[bool] = []
        for sentence, hinted, names in zip(sentences, hints, wanted, strict=True):
            features += word_features(sentence, hinted, UPOS in reads)
            is_wanted += [word[ID] in names for word in sentence.words]
        examples, answers, folds = Examples(features, reads), numpy.array(is_wanted), numpy.array(word_folds(sentences))
        scores = numpy.zeros(len(answers))
        for fold in range(FOLDS):
            weights = log_odds(examples.matrix[folds != fold], answers[folds != fold])
            scores[folds == fold] = (examples.matrix[folds == fold] @ weights)[:, 0]
        table = examples.table(["yes"], log_odds(examples.matrix, answers))
        return cls(table), by_sentence(scores.tolist(), sentences)

    @classmethod
    def load(cls, table: ModelTable) -> Self:
        return cls(table)

    def save(self) -> ModelTable:
        return self._table

    def predict(self, sentences: Sequence[Sentence], hints: Sequence[Marked]) -> list[list[float]]:
        """The log odds of each word."""
        features = map(word_features, sentences, hints, repeat(UPOS in self.reads))
        return [list(map(self._scorer.score, words)) for words in features]
