"""From saved text to an utterance's text, and from its cuts back to the saved text.

A mask is as long as the saved text, with a placeholder for each character that is not speech:

    saved   <i>uh,  R&amp;D</i>
    mask    ...uh,  R&____D....     (. for HIDDEN, _ for TAIL)
    text    uh, R&D
"""

import re
from collections.abc import Sequence
from unicodedata import normalize

from .utterance import Cut, with_cuts

HIDDEN = "\0"  # markup, which outlasts the words around it
TAIL = "\1"  # the rest of a character's spelling, which goes with that character
LABEL = "\2"  # a speaker's name or dash

_UNSEEN = re.compile("[\0-\x08\x0e-\x1b\x7f\u200b\u200e\u200f\u202a-\u202e\ud800-\udfff\ufeff]")
_BREAK = re.compile("[\r\n]")


def plain(saved: str) -> str:
    """In NFC, with single spaces and no control characters."""
    text = " ".join(saved.split())
    if not text.isprintable():
        text = " ".join(_UNSEEN.sub("", text).split())
    return normalize("NFC", text)


def mask_of(saved: str) -> str:
    return _UNSEEN.sub(HIDDEN, saved)


def shown(mask: str) -> str:
    return " ".join(mask.replace(HIDDEN, "").replace(TAIL, "").replace(LABEL, "").split())


def fates(text: str, cuts: Sequence[Cut]) -> list[str]:
    """What each character becomes. A replacement takes the last place of its cut, where a capital belongs."""
    result = list(text)
    for cut in reversed(cuts):
        if cut.start < cut.end:
            result[cut.start : cut.end] = [""] * (cut.end - cut.start - 1) + [cut.replacement]
        elif cut.start:
            result[cut.start - 1] += cut.replacement
        else:
            result[0] = cut.replacement + result[0]
    return result


def cut_saved(saved: str, text: str, cuts: Sequence[Cut]) -> str:
    """Make the cuts of `text`, which is `plain(saved)`, in `saved`."""
    before, found, after = saved.partition(text)
    if found:
        return before + with_cuts(text, cuts) + after
    saved = normalize("NFC", saved)
    mask = mask_of(saved)
    if shown(mask) != text:  # A control character stood between a letter and its accent.
        return with_cuts(text, cuts)
    return edited(saved, mask, fates(text, cuts))


def edited(saved: str, mask: str, new: Sequence[str]) -> str:
    """`new` has the fate of each character that the mask shows."""
    places = _places(mask)
    spellings = ["".join([saved[index] for index in indexes]) for indexes in places]
    written = [
        spelling + fate[1:] if fate.startswith(old) else fate
        for spelling, old, fate in zip(spellings, shown(mask), new, strict=True)
    ]
    _keep_line_breaks(spellings, written)
    result = list(saved)
    for indexes, spelling, text in zip(places, spellings, written, strict=True):
        if text != spelling:
            for index in indexes:
                result[index] = ""
            result[indexes[0]] = text
    return "".join(result)


def _places(mask: str) -> list[list[int]]:
    """Where each shown character is spelled. A space stands for all the white space between two words."""
    places: list[list[int]] = []
    gap: list[int] = []
    for index, character in enumerate(mask):
        if character == TAIL:
            (gap or places[-1]).append(index)
        elif character.isspace():
            gap.append(index)
        elif character not in (HIDDEN, LABEL):
            if gap and places:
                places.append(gap)
            places.append([index])
            gap = []
    return places


def _keep_line_breaks(spellings: list[str], written: list[str]) -> None:
    """A line break that was cut takes the place of the space beside the cut."""
    last, owed = None, ""
    for index, spelling in enumerate(spellings):
        if _BREAK.search(spelling) and written[index] != spelling:
            owed = spelling
        if written[index]:
            for beside in (last, index):
                if owed and beside is not None and written[beside].isspace():
                    if not _BREAK.search(written[beside]):
                        written[beside] = owed
                    break
            last, owed = index, ""
