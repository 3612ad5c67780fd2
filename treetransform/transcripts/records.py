"""What the formats share in writing themselves anew."""

from collections.abc import Callable, Iterable, Iterator
from itertools import tee
from typing import NamedTuple, TypeVar

from .utterance import Cut, Cutter, Utterance, with_cuts


class Record(NamedTuple):
    """A line or a row, which holds one utterance or none."""

    saved: str
    utterance: Utterance | None = None


Thing = TypeVar("Thing")


def with_their_cuts(
    things: Iterable[Thing], utterance_of: Callable[[Thing], Utterance | None], cutter: Cutter
) -> Iterator[tuple[Thing, list[Cut]]]:
    ours, theirs = tee(things)
    cuts = cutter(filter(None, map(utterance_of, theirs)))
    for thing in ours:
        yield thing, next(cuts) if utterance_of(thing) else []
    next(cuts, None)  # The cutter may have work to finish.


class InRecords:
    """A format that is streamed a record at a time, and changes only the records that have cuts."""

    def records(self) -> Iterator[Record]:
        raise NotImplementedError

    def cut(self, saved: str, text: str, cuts: list[Cut]) -> str:
        raise NotImplementedError

    def utterances(self) -> Iterator[Utterance]:
        return (record.utterance for record in self.records() if record.utterance)

    def rewritten(self, cutter: Cutter) -> Iterator[str]:
        for (saved, utterance), cuts in with_their_cuts(self.records(), lambda record: record.utterance, cutter):
            yield self.cut(saved, utterance.text, cuts) if utterance and cuts else saved


class WrittenAsLines:
    """A format that is only read."""

    def utterances(self) -> Iterator[Utterance]:
        raise NotImplementedError

    def rewritten(self, cutter: Cutter) -> Iterator[str]:
        return as_lines(self.utterances(), cutter)


def as_lines(utterances: Iterable[Utterance], cutter: Cutter) -> Iterator[str]:
    for utterance, cuts in with_their_cuts(utterances, lambda utterance: utterance, cutter):
        if text := with_cuts(utterance.text, cuts).strip():
            speaker = utterance.comments.get("speaker")
            yield f"{speaker}: {text}\n" if speaker else f"{text}\n"
