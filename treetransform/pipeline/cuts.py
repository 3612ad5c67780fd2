"""Turns the words that go from a text into cuts, which leave its spacing and its capitals right."""

import re
from collections.abc import Collection, Sequence

from ..edits.marks import END_MARK, stretches
from ..transcripts.utterance import Cut
from .tokens import OPENING, Span

_NEEDS_NO_SPACE = re.compile(r"—+|…+|\.{3,}|--+")


def cuts_for(text: str, spans: Sequence[Span], gone: Collection[int]) -> list[Cut]:
    """`spans` are those of all the words, and `gone` has the places of some."""
    cuts = []
    for stretch in stretches(gone):
        start, end = spans[stretch[0]].start, spans[stretch[-1]].end
        before = spans[stretch[0] - 1] if stretch[0] > 0 else None
        after = spans[stretch.stop] if stretch.stop < len(spans) else None
        if after is None:
            cuts.append(Cut(before.end if before else start, end))
            continue
        cuts.append(_between(text, before, Span(start, end), after) if before else Cut(start, after.start))
        starts_sentence = before is None or END_MARK.fullmatch(text, *before) or _opens(text, before)
        if starts_sentence and text[start].isupper() and text[after.start : after.end].islower():
            cuts.append(Cut(after.start, after.start + 1, text[after.start].title()))
    return cuts


def _between(text: str, before: Span, gone: Span, after: Span) -> Cut:
    space_before, space_after = before.end < gone.start, gone.end < after.start
    closes = not space_after and not text[after.start].isalnum() and text[after.start] not in "([“„«¿¡"
    if closes or (not space_before and _opens(text, before)):
        return Cut(before.end, after.start)
    if space_before:
        return Cut(gone.start, after.start)
    return Cut(gone.start, gone.end, "" if space_after or _NEEDS_NO_SPACE.fullmatch(text, *before) else " ")


def _opens(text: str, word: Span) -> bool:
    """Whether it is a bracket or quotation mark at the start of something."""
    return text[word.start : word.end] in OPENING and not text[word.start - 1 : word.start].strip()
