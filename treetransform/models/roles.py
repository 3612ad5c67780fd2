"""Guesses each word's role, its label and the side of its head, from the whole sentence."""

import re
from collections.abc import Iterable, Sequence
from typing import Self

from ..declared import ModelTable
from ..treebank.cells import DEPREL, FEATS, FORM, HEAD, ID, ITEMS, LEMMA, UNIVERSAL, UPOS, XPOS, Row
from ..treebank.memo import Memo
from ..treebank.sentence import Sentence
from .detector import DETAIL
from .folds import FOLDS, by_sentence, word_folds
from .linear import Classifier, Features

_REACH = 15
_AGREEMENT = Memo(lambda feats: " ".join(ITEMS[feats].get(key, "") for key in ("Case", "Number", "Gender")))
_NAME = Memo(lambda label: re.sub("[^A-Za-z0-9]", "", UNIVERSAL[label]).capitalize() or "Dep")


def role(sentence: Sentence, word: Row) -> str:
    """A valid feature value: `NsubjR` is a subject whose head is to its right."""
    if word[HEAD] == "0":
        return _NAME[word[DEPREL]]
    return _NAME[word[DEPREL]] + ("R" if sentence.positions[word[HEAD]] > sentence.positions[word[ID]] else "L")


def _looking_back(side: str, words: list[Row], kinds: list[str], lemmas: list[str]) -> list[Features]:
    """What each word can see in one direction: a verb, a clause boundary, a noun that agrees with it."""
    found = []
    verb = boundary = -_REACH
    in_clause: dict[str, None] = {}
    nouns: dict[str, int] = {}
    for index, (word, kind) in enumerate(zip(words, kinds, strict=True)):
        tag, agreement = word[UPOS], _AGREEMENT[word[FEATS]]
        features = [f"{side} clause-has {kind} {other}" for other in in_clause]
        if index - boundary < _REACH:
            features.append(f"{side} boundary {kind} {lemmas[boundary]} {verb > boundary}")
        if index - verb < _REACH:
            items = ITEMS[words[verb][FEATS]]
            agrees = items.get("Number") == ITEMS[word[FEATS]].get("Number")
            features += (
                f"{side} verb {kind} {kinds[verb]} {verb > boundary}",
                f"{side} verb-lemma {kind} {lemmas[verb]}",
                f"{side} verb-agrees {kind} {verb > boundary} {agrees} {items.get('Person')}",
            )
        else:
            features.append(f"{side} no-verb {kind}")
        noun = nouns.get(agreement, -_REACH)
        near = f"{min(index - noun, 4)} {noun > boundary}" if index - noun < _REACH else "none"
        features.append(f"{side} agreeing-noun {tag} {near}")
        found.append(features)
        if tag in ("PUNCT", "SCONJ", "CCONJ"):
            boundary, in_clause = index, {}
        else:
            in_clause[kind] = None
        if tag in ("VERB", "AUX"):
            verb = index
        elif tag in ("NOUN", "PROPN"):
            nouns[agreement] = index
    return found


def role_features(sentence: Sentence) -> list[Features]:
    words = sentence.words
    kinds = [word[UPOS] + DETAIL[word[FEATS]] for word in words]
    lemmas = [(word[FORM] if word[LEMMA] == "_" else word[LEMMA]).lower() for word in words]
    left = _looking_back("left", words, kinds, lemmas)
    right = _looking_back("right", words[::-1], kinds[::-1], lemmas[::-1])[::-1]
    # One letter each for the padded tags, kinds and lemmas, so that a feature fits on a line.
    t, k, m = (["^", "^", "^", *column, "$", "$", "$"] for column in ([w[UPOS] for w in words], kinds, lemmas))
    verbs_after, verbs_before = t.count("VERB"), 0
    found = []
    for i, word in enumerate(words, 3):
        tag, kind, lemma, form = t[i], k[i], m[i], word[FORM].lower()
        verbs_after -= tag == "VERB"
        features = [
            "bias",
            f"kind {kind}",
            f"lemma {lemma} {tag}",
            f"form {form}",
            f"xpos {word[XPOS]}",
            f"ending2 {tag} {form[-2:]}",
            f"ending3 {tag} {form[-3:]}",
            f"capital {tag} {word[FORM][0].isupper()}",
            f"kinds-1,0,1 {k[i - 1]} {kind} {k[i + 1]}",
            f"tags-2,-1 {t[i - 2]} {t[i - 1]} {kind}",
            f"tags1,2 {kind} {t[i + 1]} {t[i + 2]}",
            f"tags-3..0 {t[i - 3]} {t[i - 2]} {t[i - 1]} {tag}",
            f"tags0..3 {tag} {t[i + 1]} {t[i + 2]} {t[i + 3]}",
            f"lemma,kind-1 {lemma} {k[i - 1]}",
            f"lemma,kind+1 {lemma} {k[i + 1]}",
            f"verbs {kind} {min(verbs_before, 2)} {min(verbs_after, 2)}",
            *[f"feature {tag} {item}" for item in word[FEATS].split("|")],
            *left[i - 3],
            *right[i - 3],
        ]
        for step in (-2, -1, 1, 2):
            features += (
                f"kind{step} {k[i + step]}",
                f"kinds{step} {kind} {k[i + step]}",
                f"lemma{step} {tag} {m[i + step]}",
            )
        verbs_before += tag == "VERB"
        found.append(features)
    return found


class RoleGuesser:
    def __init__(self, table: ModelTable) -> None:
        self._table = table
        self._classifier = Classifier(table)
        self.reads = self._classifier.reads

    @classmethod
    def fit(cls, sentences: Sequence[Sentence], reads: Iterable[int]) -> tuple[Self, list[list[str]]]:
        """The guesser, and the guesses that each sentence gets from one that has not seen it."""
        import numpy

        from .estimate import Examples
        from .perceptron import label_weights

        examples = Examples([word for sentence in sentences for word in role_features(sentence)], reads)
        roles = [role(sentence, word) for sentence in sentences for word in sentence.words]
        labels, answers = numpy.unique(roles, return_inverse=True)
        folds = numpy.array(word_folds(sentences))
        guesses = numpy.zeros_like(answers)
        for fold in range(FOLDS):
            weights = label_weights(examples.matrix[folds != fold], answers[folds != fold], len(labels))
            guesses[folds == fold] = (examples.matrix[folds == fold] @ weights).argmax(axis=1)
        table = examples.table(labels.tolist(), label_weights(examples.matrix, answers, len(labels)))
        return cls(table), by_sentence(labels[guesses].tolist(), sentences)

    @classmethod
    def load(cls, table: ModelTable) -> Self:
        return cls(table)

    def save(self) -> ModelTable:
        return self._table

    def predict(self, sentences: Sequence[Sentence]) -> list[list[str]]:
        features = (word for sentence in sentences for word in role_features(sentence))
        return by_sentence(self._classifier.predict(features), sentences)
