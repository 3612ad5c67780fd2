"""Phrases that are said again, perhaps after a comma or a hesitation.

repeated: {at_most: 3, of: {lower: [i, the]}, ignoring: {form: ","}, across: {lower: uh}}
"""

from collections.abc import Callable
from itertools import compress, count
from operator import eq
from typing import Any

from ..errors import suggest
from ..treebank.cells import ID, Row
from ..treebank.sentence import Sentence
from .located import fail
from .phrases import phrase_words

Find = Callable[[Sentence], list[Row]]

LENGTH_KEYS = ("at_least", "at_most")
PATTERN_KEYS = ("of", "ignoring", "across")
LONGEST = 20


def phrase_length(key: str, value: Any) -> int:
    if not isinstance(value, str | int) or str(value) not in map(str, range(1, LONGEST + 1)):
        fail(key, f"'{key}' takes the length of a phrase, from 1 to {LONGEST}.")
    return int(value)


class Repeats:
    def __init__(self, spec: dict[str, Any], compile_pattern: Callable[[Any], Find]) -> None:
        for key in spec:
            if key not in LENGTH_KEYS + PATTERN_KEYS:
                fail(key, f"unknown key '{key}'. {suggest(key, LENGTH_KEYS + PATTERN_KEYS)}")
        if "at_most" not in spec:
            fail(spec, "'repeated' needs 'at_most', the length of the longest phrase.")
        lengths = {key: phrase_length(key, value) for key, value in spec.items() if key in LENGTH_KEYS}
        self._lengths = range(lengths["at_most"], lengths.get("at_least", 1) - 1, -1)
        if not self._lengths:
            fail(spec, "'at_least' is more than 'at_most'.")
        self._finders = {key: compile_pattern(spec[key]) for key in PATTERN_KEYS if key in spec}

    def positions(self, sentence: Sentence) -> set[int]:
        """Of all sayings but the last. From left to right, and the longest phrase first."""
        forms = phrase_words(sentence.words)
        if len(set(forms)) == len(forms):
            return set()
        hesitations = self._matching("across", sentence)
        if "across" in self._finders and not hesitations:
            return set()
        skipped = hesitations | self._matching("ignoring", sentence)
        places = [place for place in range(len(forms)) if place not in skipped]
        said = [forms[place] for place in places]
        starts = self._possible_starts(said)
        if not starts:
            return set()
        allowed = self._matching("of", sentence) if "of" in self._finders else set(places)

        def is_repeated(start: int, end: int) -> bool:
            if end >= len(said) or said[start:end] != said[end : 2 * end - start]:
                return False
            between = range(places[end - 1] + 1, places[end])
            hesitates = not hesitations.isdisjoint(between)
            return allowed.issuperset(places[start:end]) and (hesitates or "across" not in self._finders)

        found: set[int] = set()
        end = 0
        for start in starts:
            if start >= end:
                end = start + next((length for length in self._lengths if is_repeated(start, start + length)), 0)
                found.update(places[start:end])
        return found

    def _possible_starts(self, said: list[str]) -> list[int]:
        """Where a word comes again a phrase's length later. Most sentences have no such place."""
        starts: set[int] = set()
        for length in self._lengths:
            starts.update(compress(count(), map(eq, said, said[length:])))
        return sorted(starts)

    def _matching(self, key: str, sentence: Sentence) -> set[int]:
        words = self._finders[key](sentence) if key in self._finders else []
        return {sentence.positions[word[ID]] for word in words}
