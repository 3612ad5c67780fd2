"""Opens an input that may be a transcript, whether it is a file or a pipe."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..errors import UsageError
from ..treebank.files import is_stream
from ..treebank.reader import Source, rereadable
from .formats import open_transcript
from .utterance import Transcript


class Reading(NamedTuple):
    """What the user has said about an input."""

    format: str | None = None
    column: str | None = None
    text: bool = False


@contextmanager
def opened(source: Source, reading: Reading) -> Iterator[Source | Transcript]:
    """A source, if it is CoNLL-U. A pipe is taken for that unless the user says otherwise, so that it can stream."""
    if source.path is not None and is_stream(source.path) and reading in (Reading(), Reading("conllu")):
        yield source
        return
    with rereadable(source) as again:
        yield open_transcript(again, reading.format, reading.column, text=reading.text) or again


@contextmanager
def opened_transcript(source: Source, reading: Reading) -> Iterator[Transcript]:
    with rereadable(source) as again:
        transcript = open_transcript(again, reading.format, reading.column, only=True)
        if transcript is None:
            raise UsageError(f"{source.name} is to be read as a transcript, not as CoNLL-U. Leave out --from conllu.")
        yield transcript
