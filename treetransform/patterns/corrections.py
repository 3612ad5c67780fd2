"""Words that the speaker takes back, with the words that say so: "to Boston, I mean, to Denver".

corrected: {by: {phrase: i mean}, ignoring: {form: ","}, restart: {lower: [to, from]}, at_most: 4}
"""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from ..errors import suggest
from ..treebank.cells import ID, is_punctuation
from ..treebank.sentence import Sentence
from .located import fail
from .phrases import phrase_words
from .repeats import Find, phrase_length

KEYS = ("by", "ignoring", "restart", "alike", "at_most")


class Corrections:
    def __init__(self, spec: Any, compile_pattern: Callable[[Any], Find]) -> None:
        if not isinstance(spec, dict) or "by" not in spec or not spec.keys() & {"restart", "alike"}:
            fail(spec, "'corrected' needs 'by', and 'restart' or 'alike'.")
        for key in spec:
            if key not in KEYS:
                fail(key, f"unknown key '{key}'. {suggest(key, KEYS)}")
        if not isinstance(spec.get("alike", []), list):
            fail(spec, "'alike' takes a list of patterns.")
        self._by = compile_pattern(spec["by"])
        self._ignoring = compile_pattern(spec["ignoring"]) if "ignoring" in spec else None
        self._restart = compile_pattern(spec["restart"]) if "restart" in spec else None
        self._alike = list(map(compile_pattern, spec.get("alike", [])))
        self._longest = phrase_length("at_most", spec.get("at_most", 4))

    def positions(self, sentence: Sentence) -> set[int]:
        """From the first word that is taken back up to the correction."""
        signals = _matching(self._by, sentence)
        if not signals:
            return set()
        between = signals | _matching(self._ignoring, sentence)
        restarts = _matching(self._restart, sentence)
        kinds = [_matching(find, sentence) for find in self._alike]
        forms = phrase_words(sentence.words)
        found: set[int] = set()
        for is_between, group in groupby(range(len(forms)), between.__contains__):
            run = list(group)
            gap = range(run[0], run[-1] + 1)
            if not is_between or signals.isdisjoint(gap) or gap.stop == len(forms):
                continue
            if gap.stop in restarts:
                start = self._same_start(sentence, forms, gap)
            else:
                start = min((_start_of_alike(forms, gap, kind) for kind in kinds), default=gap.start)
            if start < gap.start:
                found.update(range(start, gap.stop))
        return found

    def _same_start(self, sentence: Sentence, forms: list[str], gap: range) -> int:
        """Where the word after the gap was said before it; or the start of the gap."""
        for place in reversed(range(max(0, gap.start - self._longest), gap.start)):
            if forms[place] == forms[gap.stop]:
                return place
            if is_punctuation(sentence.words[place]):
                break
        return gap.start


def _start_of_alike(forms: list[str], gap: range, kind: set[int]) -> int:
    """Where as many other words of this kind start before the gap as follow it; or the start of the gap."""
    start, end = gap.start, gap.stop
    while start - 1 in kind:
        start -= 1
    while end in kind:
        end += 1
    wrong, right = forms[start : gap.start], forms[gap.stop : end]
    return start if len(wrong) == len(right) and wrong != right else gap.start


def _matching(find: Find | None, sentence: Sentence) -> set[int]:
    return {sentence.positions[word[ID]] for word in find(sentence)} if find else set()
