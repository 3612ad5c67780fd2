"""What every format of transcript is read into."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol


class TimedWord(NamedTuple):
    start: int  # places in the utterance's text
    end: int
    begins: int  # milliseconds
    ends: int


class Disfluency(NamedTuple):
    """A stretch of the text that the transcriber has marked."""

    start: int
    end: int
    kind: Literal["Filler", "Retraced"]


class Utterance(NamedTuple):
    number: int  # its `sent_id`: of its line in a file of lines, and else counted from 1
    text: str  # never empty; in NFC, with single spaces and no markup
    comments: Mapping[str, str] = {}  # speaker, start, end and other fields, each fit to stand in a comment
    times: Sequence[TimedWord] = ()
    disfluencies: Sequence[Disfluency] = ()


class Cut(NamedTuple):
    """A stretch of an utterance's text, and what takes its place: nothing, a space, or a letter's capital."""

    start: int
    end: int
    replacement: str = ""


# Gives each utterance's cuts, in order and not overlapping. It reads some utterances ahead.
Cutter = Callable[[Iterable[Utterance]], Iterator[list[Cut]]]


class Transcript(Protocol):
    """Each method reads the file anew."""

    def utterances(self) -> Iterator[Utterance]: ...

    def rewritten(self, cutter: Cutter) -> Iterator[str]:
        """The file with the cuts made, in its own format if that can be written, and else as lines."""


def with_cuts(text: str, cuts: Iterable[Cut]) -> str:
    parts: list[str] = []
    place = 0
    for cut in cuts:
        parts += (text[place : cut.start], cut.replacement)
        place = cut.end
    return "".join([*parts, text[place:]])


def utterances_of(lines: Iterable[str]) -> Iterator[Utterance]:
    """Each line that is not blank, as it is."""
    for number, line in enumerate(lines, 1):
        if text := " ".join(line.split()):
            yield Utterance(number, text)
