"""Fluent text, and the transcripts that it is made from."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..errors import UsageError
from ..pipeline.cleaning import Cleaned, Cleaner
from ..transcripts.opening import Reading, opened_transcript
from ..transcripts.utterance import Cut, Utterance, with_cuts
from ..treebank.files import PathLike
from ..treebank.reader import Source

_LINE = re.compile(r"\S(?:[^\n\r]*\S)?")


class Removal(NamedTuple):
    """Some words that went. `start` and `end` are their place in the text that was given."""

    start: int
    end: int
    text: str
    rule: str


class Fluent(NamedTuple):
    text: str
    removed: list[Removal]

    def __str__(self) -> str:
        return self.text


def read_transcript(
    path: PathLike, *, format: str | None = None, column: str | None = None, encoding: str = "utf-8"
) -> list[Utterance]:
    """The utterances of a transcript, as `clean` and the hook take them. `format` is what `--from` takes."""
    with opened_transcript(Source(path, encoding), Reading(format, column)) as transcript:
        return list(transcript.utterances())


def fluent(cleaner: Cleaner, items: Iterable[str | Utterance]) -> list[Fluent]:
    """In a string, each line is an utterance."""
    texts, lines, utterances = [], [], []
    for item in items:
        if not isinstance(item, str | Utterance):
            raise UsageError(f"clean takes text or utterances, not {type(item).__name__}. For a file, use clean_file.")
        if isinstance(item, str):
            found = list(_LINE.finditer(item))
            utterances += [Utterance(number, line[0]) for number, line in enumerate(found, 1)]
            lines.append([line.start() for line in found])
        else:
            utterances.append(item)
            lines.append([0])
        texts.append(item if isinstance(item, str) else item.text)
    cleaned = cleaner.clean(utterances, cleaner.new_summary())
    return [
        _fluent(text, {start: next(cleaned) for start in starts}) for text, starts in zip(texts, lines, strict=True)
    ]


def _fluent(text: str, lines: dict[int, Cleaned]) -> Fluent:
    """`lines` are by the place where they start."""
    cuts, removed = [], []
    for offset, line in lines.items():
        cuts += [Cut(offset + start, offset + end, replacement) for start, end, replacement in line.cuts]
        for (start, end), rule in line.spans:
            removed.append(Removal(offset + start, offset + end, text[offset + start : offset + end], rule))
    return Fluent(with_cuts(text, cuts), removed)
