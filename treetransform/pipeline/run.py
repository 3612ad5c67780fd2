"""`run`: the pipeline over a file of any size."""

from typing import IO

from ..engine.apply import Progress
from ..engine.summary import Summary
from ..transcripts.utterance import Transcript
from ..treebank.reader import Source
from .pipeline import Pipeline
from .storage import on_disk


def run(pipeline: Pipeline, given: Source | Transcript, output: IO[bytes], progress: Progress | None = None) -> Summary:
    with on_disk(progress) as storage:
        if isinstance(given, Source):
            return pipeline.parse(given, storage, output)
        return pipeline.parse_text(given.utterances(), storage, output)
