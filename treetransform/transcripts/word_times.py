"""Finds timed words in the text that they belong to."""

from collections.abc import Iterable
from typing import NamedTuple

from .utterance import TimedWord

_REACH = 60  # characters of words that have no times


class Spoken(NamedTuple):
    text: str
    begins: int
    ends: int


def located(text: str, words: Iterable[Spoken]) -> list[TimedWord]:
    """Aligners change case and skip words. A word that is not found gets no time."""
    lower = _lower(text)
    found, place = [], 0
    for word in words:
        wanted = _lower(word.text)
        limit = place + _REACH + len(wanted)
        start = lower.find(wanted, place, limit) if wanted else -1
        while start >= 0 and (_is_inside(text, start) or _is_inside(text, start + len(wanted))):
            start = lower.find(wanted, start + 1, limit)
        if start >= 0:
            place = start + len(wanted)
            if " " not in wanted:  # A phrase's times are not those of its words.
                found.append(TimedWord(start, place, word.begins, word.ends))
    return found


def _lower(text: str) -> str:
    return text.replace("İ", "i").lower()  # the one letter whose small form is longer


def _is_inside(text: str, place: int) -> bool:
    """Scripts with no case often have no spaces either, so there a word may end anywhere."""
    return 0 < place < len(text) and all(letter.lower() != letter.upper() for letter in text[place - 1 : place + 1])
