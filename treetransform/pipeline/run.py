"""`run`: the pipeline over a file of any size.

A parser inside a library gets the file in parts, each of which goes the whole way in one worker. Any other gets it
all at once, since it may take long to start.
"""

import time
from collections import deque
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import IO, NamedTuple

from ..engine.apply import Progress
from ..engine.parallel import Workers, cores, ordered_map
from ..engine.plan import together_for
from ..engine.summary import Summary
from ..transcripts.utterance import Transcript, Utterance
from ..treebank.batch import Batch
from ..treebank.columns import STANDARD
from ..treebank.reader import OneBatch, Source, peek, rereadable
from .pipeline import Pipeline
from .resuming import Unfinished
from .storage import InMemory, on_disk

UTTERANCES_IN_PART = 200
Part = Batch | list[Utterance]


class _Parsed(NamedTuple):
    output: bytes
    summary: Summary


def run(
    pipeline: Pipeline,
    given: Source | Transcript,
    output: IO[bytes],
    progress: Progress | None = None,
    unfinished: Unfinished | None = None,
) -> Summary:
    in_parts = pipeline.options.workers.scheduler or all(parser.works_in_processes for parser in pipeline.parsers)
    if not isinstance(given, Source):
        if in_parts:
            return _in_parts(pipeline, _parts_of_transcript(given), output, progress, unfinished)
        with on_disk(progress) as storage:
            return pipeline.parse_text(given.utterances(), storage, output)
    with rereadable(given) as source:
        if in_parts and _can_be_cut(pipeline, source):
            batches = source.batches(together_for(pipeline.views[0].ruleset, "blind"))
            return _in_parts(pipeline, batches, output, progress, unfinished)
        with on_disk(progress) as storage:
            return pipeline.parse(source, storage, output)


def _can_be_cut(pipeline: Pipeline, source: Source) -> bool:
    """Only the start of a file names its columns, and views may join different sentences."""
    first, _ = peek(source.batches())
    rules = [view.ruleset.rules[0] for view in pipeline.views if view.ruleset.rules]
    joins = any(rule.turn_keys(has_tree=True) for rule in rules)
    is_simple = len(pipeline.views) == 1 and not pipeline.options.second_pass
    return first is not None and first.columns.names == STANDARD and (is_simple or not joins)


def _parts_of_transcript(transcript: Transcript) -> Iterator[Part]:
    utterances = transcript.utterances()
    yield list(islice(utterances, UTTERANCES_IN_PART))  # Even an empty one has a summary.
    while part := list(islice(utterances, UTTERANCES_IN_PART)):
        yield part


class _PartParser:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline.in_one_process

    def __call__(self, part: Part | _Parsed) -> _Parsed:
        if isinstance(part, _Parsed):
            return part
        output = BytesIO()
        if isinstance(part, Batch):
            summary = self._pipeline.parse(OneBatch(part), InMemory(), output)
        else:
            summary = self._pipeline.parse_text(part, InMemory(), output)
        return _Parsed(output.getvalue(), summary)


def _in_parts(
    pipeline: Pipeline,
    parts: Iterator[Part],
    output: IO[bytes],
    progress: Progress | None,
    unfinished: Unfinished | None,
) -> Summary:
    under_way: deque[bytes] = deque()

    def work() -> Iterator[Part | _Parsed]:
        started = time.monotonic()
        for part in parts:
            for parser in pipeline.parsers:
                parser.check_time(started)
            under_way.append(part.data if isinstance(part, Batch) else repr(part).encode())
            earlier = unfinished.part(under_way[-1]) if unfinished else None
            yield part if earlier is None else _from_earlier_run(earlier)

    jobs, scheduler = pipeline.options.workers
    summary = Summary()
    # A part takes a parser long enough to be worth a process, so the number of jobs is stated.
    for parsed in ordered_map(_PartParser(pipeline), work(), Workers(jobs or cores(), scheduler)):
        given = under_way.popleft()
        output.write(parsed.output)
        summary.add(parsed.summary)
        if unfinished:
            unfinished.keep_part(given, parsed.output)
        if progress:
            progress(len(given))
    return summary


def _from_earlier_run(output: bytes) -> _Parsed:
    summary = Summary()
    summary.totals["sentences_resumed"] = output.count(b"\n\n")
    return _Parsed(output, summary)
