"""Tells a transcript's format, and opens it."""

from collections.abc import Iterator
from itertools import tee

from ..treebank.reader import Source
from .utterance import Cutter, Transcript, Utterance, with_cuts

FORMATS = ("conllu", "lines")


class _Lines:
    def __init__(self, source: Source) -> None:
        self._source = source

    def utterances(self) -> Iterator[Utterance]:
        for number, line in enumerate(self._source.lines(), 1):
            if line:
                yield Utterance(number, " ".join(line.split()))

    def rewritten(self, cutter: Cutter) -> Iterator[str]:
        ours, theirs = tee(self.utterances())
        for utterance, cuts in zip(ours, cutter(theirs), strict=True):
            yield with_cuts(utterance.text, cuts) + "\n"


def open_transcript(
    source: Source, name: str | None = None, column: str | None = None, *, text: bool = False, only: bool = False
) -> Transcript | None:
    """None for CoNLL-U. The arguments are `--from`, `--column` and `--text`.

    `only` is for a command that takes nothing but transcripts: a file with no known extension is then lines.
    """
    return _Lines(source) if text or only or name == "lines" else None
