"""Finds the marks that only set off words which are removed."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from ..treebank.cells import FORM, HEAD, ID, Row, is_punctuation

_BREAK = re.compile(r"[,،，、…–—]+|\.{2,}|-+")
_COMMAS = frozenset(",،，、")
END_MARK = re.compile(r"[.。।]|[?!？！؟]+")  # Dots in a row are a pause, after which the sentence may go on.


def marks_around(words: list[Row], gone: set[str], forms: Collection[str]) -> dict[str, str]:
    """For each such mark, the ID of its word.

    The mark after a word goes. The one before may also end a clause, so it goes only if no word would follow it.
    """
    marks = {}
    word_follows = False
    for place in reversed(range(len(words))):
        word = words[place]
        if word[ID] in gone:
            continue
        if word[FORM] in forms and word[HEAD] != "0":
            if place > 0 and words[place - 1][ID] in gone:
                marks[word[ID]] = words[place - 1][ID]
            elif not word_follows and place + 1 < len(words) and words[place + 1][ID] in gone:
                marks[word[ID]] = words[place + 1][ID]
        if word[ID] not in marks:
            word_follows = not is_punctuation(word)
    return dict(reversed(marks.items()))


def stretches(places: Collection[int]) -> list[range]:
    """The unbroken runs among some places."""
    runs = [[place for _, place in run] for _, run in groupby(enumerate(sorted(places)), lambda at: at[1] - at[0])]
    return [range(run[0], run[-1] + 1) for run in runs]


def stranded_marks(forms: Sequence[str], gone: Collection[int], asides: Collection[int]) -> Mapping[int, int]:
    """The further marks that fluent text must lose, each with the place of a word that it goes with.

    `asides` are among the words that are `gone`. They have a comma on both sides, where a false start has one after it.
    """
    marks = {}
    for stretch in stretches(gone):
        first, last = stretch[0], stretch[-1]
        before = first - 1
        while before in marks or before in gone:
            before -= 1
        previous = forms[before] if before >= 0 else ""
        following = forms[last + 1] if last + 1 < len(forms) else ""
        if not previous or END_MARK.fullmatch(previous):
            if _BREAK.fullmatch(following) or END_MARK.fullmatch(following):
                marks[last + 1] = last
        elif _BREAK.fullmatch(following) and last + 2 < len(forms):
            if _BREAK.fullmatch(previous) or (forms[last][0].isalnum() and last not in asides):
                marks[last + 1] = last
        elif previous in _COMMAS:
            ends_here = not following or END_MARK.fullmatch(following)
            parts_numbers = before > 0 and forms[before - 1][-1].isdigit() and following[:1].isdigit()
            if ends_here or (first in asides and _COMMAS.intersection(forms[first : last + 1]) and not parts_numbers):
                marks[before] = first
    return marks
