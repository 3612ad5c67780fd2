"""Tells from a sentence's forms alone that a pattern cannot match there, which is far quicker than trying it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from ..treebank.cells import FORM, Row
from ..treebank.memo import Memo
from .relations import RELATIONS

Accepts = Callable[[str], object]
FormTest = Callable[[str, Any], Accepts]  # from a key of a pattern and its value to a test of forms
Condition = Callable[[int], bool]  # on the bits of the tests that some word of the sentence passes


class Screen:
    """It takes a pattern that has been checked, and never turns away a sentence with a match."""

    def __init__(self, spec: dict[str, Any], form_test: FormTest) -> None:
        self._form_test = form_test
        self._tests: list[Accepts] = []
        self._holds = lru_cache(maxsize=4096)(self._condition(spec))
        self._bits = Memo(self._bits_of)
        self.is_useful = not self._holds(0)

    def passes(self, words: list[Row]) -> bool:
        bits, of_form = 0, self._bits
        for word in words:
            bits |= of_form[word[FORM]]
        return self._holds(bits)

    def _bits_of(self, form: str) -> int:
        bits = 0
        for number, test in enumerate(self._tests):
            if test(form):
                bits |= 1 << number
        return bits

    def _condition(self, spec: Any) -> Condition:
        if isinstance(spec, str):  # in a sequence
            spec = {"lower": spec}
        parts = [part for key, value in spec.items() for part in self._conditions(key, value)]
        return lambda bits: all(part(bits) for part in parts)

    def _conditions(self, key: str, value: Any) -> list[Condition]:
        """What is not understood here asks for nothing."""
        if key in ("form", "lower") and (not isinstance(value, dict) or "regex" in value):
            return [self._some_word(key, value)]
        if key in RELATIONS:
            return [self._condition(value)]
        if key in ("all", "sequence", "starts"):
            return list(map(self._condition, value))
        if key == "any":
            branches = list(map(self._condition, value))
            return [lambda bits: any(branch(bits) for branch in branches)]
        if key == "phrase":
            phrases = [value] if isinstance(value, str) else value
            last_words = [phrase.split()[-1] for phrase in phrases]
            return [] if any("_" in word for word in last_words) else [self._some_word("lower", last_words)]
        if key in ("repeated", "corrected") and isinstance(value, dict):
            return [self._condition(value[part]) for part in ("across", "by") if part in value]
        return []

    def _some_word(self, key: str, value: Any) -> Condition:
        bit = 1 << len(self._tests)
        self._tests.append(self._form_test(key, value))
        return lambda bits: bool(bits & bit)
