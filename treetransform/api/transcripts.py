"""The kinds of value that `like=` takes."""

import os
from collections.abc import Iterable
from typing import Any, NamedTuple

from ..errors import UsageError
from ..training.like import read_transcripts
from ..transcripts.opening import Reading
from ..treebank.files import PathLike
from ..treebank.reader import Source
from .values import Given, Input

Like = Input | Iterable[os.PathLike[str] | Source]  # A `str` is text, never a file name.


class Transcripts(NamedTuple):
    texts: list[str]
    files: list[PathLike]


def transcripts_of(like: Like | None, format: str | None, column: str | None, encoding: str = "utf-8") -> Transcripts:
    if like is None:
        if format or column:
            raise UsageError("--from and --column say how to read --like. Name the transcripts with that.")
        return Transcripts([], [])
    given: Any = [like] if isinstance(like, os.PathLike) else like
    if isinstance(given, Iterable) and not isinstance(given, str | bytes):
        given = list(given)
        if given and all(isinstance(item, os.PathLike | Source) for item in given):
            sources = [item if isinstance(item, Source) else Source(item, encoding) for item in given]
            files: list[PathLike] = [source.path for source in sources if source.path is not None]
            return Transcripts(read_transcripts(sources, Reading(format, column)), files)
    value = Given(given, encoding)
    if isinstance(given, list) and value.utterances:
        return Transcripts([utterance.text for utterance in value.utterances], [])
    if format is None and value.utterances is None and not isinstance(given, bytes):
        format = "conllu"
    return Transcripts(read_transcripts([value.source()], Reading(format, column)), [])
