"""Finds the expressions that nearly always have one structure."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from ..patterns.phrases import Phrase, Phrases, phrase_words
from ..treebank.cells import DEPREL, HEAD, ID, UNIVERSAL, Row
from ..treebank.sentence import Sentence
from ..treebank.trees import head_of_run

LONGEST = 4
Structure = tuple[str, str]  # heads and labels, as a rule file writes them


class ExpressionSettings(Struct, forbid_unknown_fields=True, omit_defaults=True):
    at_least: Annotated[int, Meta(ge=1)] = 5
    share: Annotated[float, Meta(gt=0, le=1)] = 0.9
    deprels: list[str] = []


def right_guesses(expressions: dict[Phrase, Structure], sentences: Sequence[Sentence], column: int) -> list[bool]:
    """For each time that one of the expressions occurs, whether it has its listed structure."""
    found = _occurrences(sentences, column, Phrases(expressions))
    return [structure == expressions[phrase] for phrase, structure in found]


def learn_expressions(
    sentences: Sequence[Sentence], column: int, settings: ExpressionSettings
) -> dict[Phrase, Structure]:
    whole: Counter[tuple[Phrase, Structure]] = Counter()
    for sentence in sentences:
        for run in _candidates(sentence, settings.deprels):
            if structure := _structure(sentence, run):
                whole[tuple(phrase_words(run, column)), structure] += 1
    frequent = {key: count for key, count in whole.items() if count >= settings.at_least}
    phrases = Phrases(phrase for phrase, _ in frequent)
    seen = Counter(phrase for phrase, _ in _occurrences(sentences, column, phrases))
    return {
        phrase: structure for (phrase, structure), count in frequent.items() if count >= settings.share * seen[phrase]
    }


def _candidates(sentence: Sentence, deprels: list[str]) -> Iterator[list[Row]]:
    """Each head with the dependents that bind to it, or with no labels given, each short run of words."""
    words, positions = sentence.words, sentence.positions
    if not deprels:
        for length in range(2, LONGEST + 1):
            yield from (words[start : start + length] for start in range(len(words) - length + 1))
        return
    bound: dict[str, list[int]] = {}
    for word in words:
        if word[HEAD] != "0" and (word[DEPREL] in deprels or UNIVERSAL[word[DEPREL]] in deprels):
            bound.setdefault(word[HEAD], [positions[word[HEAD]]]).append(positions[word[ID]])
    yield from (words[min(run) : max(run) + 1] for run in bound.values() if max(run) - min(run) < len(run))


def _occurrences(
    sentences: Sequence[Sentence], column: int, phrases: Phrases
) -> Iterator[tuple[Phrase, Structure | None]]:
    for sentence in sentences:
        for start, phrase in phrases.find(phrase_words(sentence.words, column)):
            yield phrase, _structure(sentence, sentence.words[start : start + len(phrase)])


def _structure(sentence: Sentence, run: list[Row]) -> Structure | None:
    numbers = {word[ID]: str(number) for number, word in enumerate(run, 1)}
    tops = [word for word in run if word[HEAD] not in numbers]
    if len(tops) > 1 or head_of_run(sentence, run, tops[0]) is None:
        return None
    heads = " ".join(numbers.get(word[HEAD], "0") for word in run)
    return heads, " ".join("_" if word is tops[0] else word[DEPREL] for word in run)
