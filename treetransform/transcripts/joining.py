"""Joins the pieces of a sentence that runs across subtitle cues, Whisper's segments or an aligner's words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from .comments import who_and_when
from .speakers import TITLES
from .utterance import TimedWord, Utterance
from .word_times import Spoken, located

PAUSE = 1500  # milliseconds
LONG = 200  # characters, after which an utterance ends with its sentence, even inside a cue
LONGEST = 500

_STOP = re.compile(rf"(?:(?<!\w)(?P<title>{TITLES})\.|(?P<dots>\.\.\.|…)|[.?!。？！؟।])[\"'”’»)」]*$")
_NOISE = re.compile(r"\[[^\]]*\]|\([^)]*\)")
_INNER_STOP = re.compile(r"[.?!][\"'”’»\0]*\s+(?=[\0\"“¿¡]*(\w))")


@dataclass(slots=True)
class Piece:
    """Words of one speaker, within one sentence and one cue."""

    text: str
    begins: int | None
    ends: int | None
    speaker: str = ""
    starts_turn: bool = False
    starts_cue: bool = True
    times: Sequence[TimedWord] = ()


AnyPiece = TypeVar("AnyPiece", bound=Piece)


def sentence_starts(text: str) -> list[int]:
    """Where a second or later sentence may start, in a text or a mask."""
    return [match.end() for match in _INNER_STOP.finditer(text) if match[1].isupper()]


def share_times(pieces: Sequence[Piece], words: Iterable[Spoken]) -> None:
    """Give each piece of a cue the times of its own words."""
    times = located(" ".join(piece.text for piece in pieces), words)
    start = 0
    for piece in pieces:
        end = start + len(piece.text)
        piece.times = [_moved(word, -start) for word in times if start <= word.start and word.end <= end]
        if piece.times and piece is not pieces[0]:
            piece.begins = piece.times[0].begins
        if piece.times and piece is not pieces[-1]:
            piece.ends = piece.times[-1].ends
        start = end + 1


def joined(pieces: Iterable[AnyPiece], pause: int = PAUSE) -> Iterator[tuple[Utterance, list[AnyPiece]]]:
    """An utterance's text is that of its pieces, with a space between them."""
    group: list[AnyPiece] = []
    number, length, speaker = 1, 0, ""
    for piece in pieces:
        if group:
            is_over = piece.starts_turn or piece.speaker not in ("", speaker) or _is_over(group, piece, length)
            if is_over or length + len(piece.text) > LONGEST or _is_apart(group[-1], piece, pause):
                yield _utterance(number, group, speaker), group
                number, length, group = number + 1, 0, []
            if is_over:
                speaker = ""
        speaker = piece.speaker or speaker
        group.append(piece)
        length += len(piece.text) + 1
    if group:
        yield _utterance(number, group, speaker), group


def _is_over(group: Sequence[Piece], following: Piece, length: int) -> bool:
    if not following.starts_cue and length < LONG:
        return False
    last = group[-1].text
    if len(group) == 1 and _NOISE.fullmatch(last):
        return True
    stop = _STOP.search(last, max(0, len(last) - 12))
    if not stop or stop["title"]:
        return False
    return not stop["dots"] or following.text[0].isupper()


def _is_apart(last: Piece, following: Piece, pause: int) -> bool:
    if not following.starts_cue or following.begins is None or last.begins is None or last.ends is None:
        return False
    return following.begins - last.ends > pause or following.begins < last.begins


def _utterance(number: int, group: Sequence[Piece], speaker: str) -> Utterance:
    times, start = [], 0
    for piece in group:
        times += [_moved(word, start) for word in piece.times]
        start += len(piece.text) + 1
    comments = who_and_when(speaker, group[0].begins, group[-1].ends)
    return Utterance(number, " ".join(piece.text for piece in group), comments, times)


def _moved(word: TimedWord, by: int) -> TimedWord:
    return word._replace(start=word.start + by, end=word.end + by)
