"""Finds where the sentences of an utterance end, from its punctuation alone."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..edits.marks import END_MARK
from ..treebank.memo import Memo
from .tokens import OPENING

_IS_END = Memo(END_MARK.fullmatch)
_CLOSING = frozenset(")]”»’")
# An initial, an ordinal, a word with a dot inside, or one without a vowel, such as "Mr" and "npr".
_ABBREVIATION = re.compile(
    r"[^\W\d_]|\d{1,2}|\w{1,2}(\.\w{1,2})+|[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{1,3}"
)


def sentence_ranges(forms: Sequence[str]) -> list[range]:
    """In doubt there is no end: a parser copes better with two sentences than with half of one."""
    ends = [place for place, form in enumerate(forms[:-1]) if _IS_END[form]]
    if not ends:
        return [range(len(forms))]
    starts, quotes, counted = [0], 0, 0
    for end in ends:
        quotes += forms[counted:end].count('"')
        counted = end
        start = _after_closing_marks(forms, end + 1, in_quotes=quotes % 2 == 1)
        has_a_word = any(form[:1].isalnum() for form in forms[max(starts[-1], end - 5) : end])
        if has_a_word and _may_start(forms[start : start + 2]) and not _is_abbreviation(forms, end):
            starts.append(start)
    return [range(start, end) for start, end in pairwise([*starts, len(forms)])]


def _after_closing_marks(forms: Sequence[str], place: int, in_quotes: bool) -> int:
    while place < len(forms) and (forms[place] in _CLOSING or (in_quotes and forms[place] == '"')):
        in_quotes = in_quotes and forms[place] != '"'
        place += 1
    return place


def _may_start(forms: Sequence[str]) -> bool:
    """An opening mark or a noise in brackets may come first."""
    first = next((form[:1] for form in forms if form[:1] not in OPENING), "")
    return first.isalpha() and not first.islower()


def _is_abbreviation(forms: Sequence[str], end: int) -> bool:
    return forms[end] == "." and bool(_ABBREVIATION.fullmatch(forms[end - 1]))
