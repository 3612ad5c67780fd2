"""Runs of words: listed phrases, and phrases that are said twice."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import eq

from ..treebank.cells import FORM, Row, lower
from ..treebank.memo import Memo

Phrase = tuple[str, ...]
_IN_PHRASE = Memo(lambda cell: "_".join(lower(cell).split()) or "_")


def as_phrase(text: str) -> Phrase:
    return tuple(lower(text).split())


def phrase_words(words: list[Row], column: int = FORM) -> list[str]:
    """Words as a phrase spells them: in lower case, and with _ for a space inside one."""
    return [_IN_PHRASE[word[column]] for word in words]


class Phrases:
    """Finding takes no longer with ten thousand phrases than with ten."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._phrases = set(phrases)
        self._beginnings = {phrase[:length] for phrase in self._phrases for length in range(2, len(phrase) + 1)}
        self._single = any(len(phrase) == 1 for phrase in self._phrases)

    def find(self, words: list[str]) -> Iterator[tuple[int, Phrase]]:
        """Each phrase with its start; from left to right, and the longest first."""
        beginnings = self._beginnings
        if self._single:
            starts: Iterable[int] = range(len(words))
        elif beginnings.isdisjoint(pairwise(words)):
            return
        else:
            starts = [at for at, pair in enumerate(pairwise(words)) if pair in beginnings]
        for start in starts:
            end = start + 1
            while end < len(words) and tuple(words[start : end + 1]) in beginnings:
                end += 1
            for stop in range(end, start, -1):
                if (phrase := tuple(words[start:stop])) in self._phrases:
                    yield start, phrase


def repeated(words: list[str], longest: int) -> set[int]:
    """The positions in phrases of up to `longest` words that are repeated at once. The last saying is not one."""
    found: set[int] = set()
    if len(set(words)) == len(words):
        return found
    for length in range(1, min(longest, len(words) // 2) + 1):
        run = 0
        for index, same in enumerate(map(eq, words, words[length:])):
            run = run + 1 if same else 0
            if run == length:
                found.update(range(index - length + 1, index + 1))
                run = 0
    return found
