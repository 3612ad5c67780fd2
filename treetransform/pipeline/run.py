"""`run`: the pipeline over a file of any size."""

from typing import IO

from ..engine.apply import Progress
from ..engine.summary import Summary
from ..treebank.reader import Source
from .pipeline import Pipeline
from .storage import on_disk


def run(
    pipeline: Pipeline, source: Source, output: IO[bytes], *, text: bool = False, progress: Progress | None = None
) -> Summary:
    """With `text`, the source is plain text with an utterance on each line."""
    with on_disk(progress) as storage:
        if text:
            return pipeline.parse_text(source.lines(), storage, output)
        return pipeline.parse(source, storage, output)
