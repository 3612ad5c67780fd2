"""Finds the expressions that nearly always have one structure."""

from collections import Counter
from collections.abc import Iterator

from ..edits.draft import Draft
from ..patterns.phrases import Phrase, Phrases, phrase_words
from ..ruletypes.collapse import ExpressionSettings, head_of_run
from ..treebank.cells import DEPREL, HEAD, ID, UNIVERSAL, Row
from .training_data import TrainingData, last_fold_start, percent

LONGEST = 4
Structure = tuple[str, str]  # heads and labels, as a rule file writes them


def learn_expressions(data: TrainingData, name: str, column: int, settings: ExpressionSettings) -> list[str]:
    drafts = data.drafts
    cut = last_fold_start(len(drafts))
    trial = _reliable(drafts[:cut], column, settings)
    met = [structure == trial[phrase] for phrase, structure in _occurrences(drafts[cut:], column, Phrases(trial))]
    data.note(name, "expressions", brought_back=percent(sum(met), len(met)), of=len(met))
    found = _reliable(drafts, column, settings)
    return ["\t".join([" ".join(phrase), *structure]) for phrase, structure in sorted(found.items())]


def _reliable(drafts: list[Draft], column: int, settings: ExpressionSettings) -> dict[Phrase, Structure]:
    whole: Counter[tuple[Phrase, Structure]] = Counter()
    for draft in drafts:
        for run in _candidates(draft, settings.deprels):
            if structure := _structure(draft, run):
                whole[tuple(phrase_words(run, column)), structure] += 1
    frequent = {key: count for key, count in whole.items() if count >= settings.at_least}
    phrases = Phrases(phrase for phrase, _ in frequent)
    seen = Counter(phrase for phrase, _ in _occurrences(drafts, column, phrases))
    return {
        phrase: structure for (phrase, structure), count in frequent.items() if count >= settings.share * seen[phrase]
    }


def _candidates(draft: Draft, deprels: list[str]) -> Iterator[list[Row]]:
    """Each head with the dependents that bind to it, or with no labels given, each short run of words."""
    words, positions = draft.words, draft.positions
    if not deprels:
        for length in range(2, LONGEST + 1):
            yield from (words[start : start + length] for start in range(len(words) - length + 1))
        return
    bound: dict[str, list[int]] = {}
    for word in words:
        if word[HEAD] != "0" and (word[DEPREL] in deprels or UNIVERSAL[word[DEPREL]] in deprels):
            bound.setdefault(word[HEAD], [positions[word[HEAD]]]).append(positions[word[ID]])
    yield from (words[min(run) : max(run) + 1] for run in bound.values() if max(run) - min(run) < len(run))


def _occurrences(drafts: list[Draft], column: int, phrases: Phrases) -> Iterator[tuple[Phrase, Structure | None]]:
    for draft in drafts:
        for start, phrase in phrases.find(phrase_words(draft.words, column)):
            yield phrase, _structure(draft, draft.words[start : start + len(phrase)])


def _structure(draft: Draft, run: list[Row]) -> Structure | None:
    numbers = {word[ID]: str(number) for number, word in enumerate(run, 1)}
    tops = [word for word in run if word[HEAD] not in numbers]
    if len(tops) > 1 or head_of_run(draft, run, tops[0]) is None:
        return None
    heads = " ".join(numbers.get(word[HEAD], "0") for word in run)
    return heads, " ".join("_" if word is tops[0] else word[DEPREL] for word in run)
