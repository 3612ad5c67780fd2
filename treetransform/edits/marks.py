"""Finds the marks that only set off words which are removed."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from ..treebank.cells import FORM, HEAD, ID, Row, is_punctuation

_BREAK = re.compile(r"[,،，、…–—]+|\.{2,}|-+")
_COMMAS = frozenset(",،，、")
_CLOSING = {"(": ")", '"': '"', "“": "”", "„": "“”", "«": "»"}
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


def _opens(forms: Sequence[str], place: int) -> bool:
    """Whether it is the first of a pair of brackets or quotation marks."""
    if forms[place] == '"':
        may_be_inches = place > 0 and forms[place - 1][-1].isdigit()
        return forms[:place].count('"') % 2 == 0 and not may_be_inches
    return forms[place] in _CLOSING and not (forms[place] == "“" and "„" in forms[:place])


def quoted_whole(forms: Sequence[str], gone: Collection[int]) -> list[int]:
    """Of the words that are `gone`, those that are all of a quotation. They are meant, as in: he said "um"."""
    quoted: list[int] = []
    for stretch in stretches(gone):
        before = stretch.start - 1
        if before >= 0 and forms[before] != "(" and _opens(forms, before):
            following = next((form for form in forms[stretch.stop :] if not _is_stop(form)), None)
            if following in tuple(_CLOSING[forms[before]]):
                quoted += stretch
    return quoted


def _is_stop(form: str) -> bool:
    return bool(_BREAK.fullmatch(form) or END_MARK.fullmatch(form))


def emptied_brackets(forms: Sequence[str], gone: Collection[int]) -> Mapping[int, int]:
    """The round brackets with nothing left between them, each with the place of a word that it goes with."""
    brackets: dict[int, int] = {}
    for stretch in stretches(gone):
        before, after = stretch.start - 1, stretch.stop
        if before >= 0 and after < len(forms) and (forms[before], forms[after]) == ("(", ")"):
            brackets |= {before: stretch[0], after: stretch[-1]}
    return brackets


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
        if not previous or END_MARK.fullmatch(previous) or _opens(forms, before):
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
