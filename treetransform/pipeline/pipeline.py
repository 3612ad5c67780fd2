"""The one way through a parser: tag, transform, parse, merge and vote. `run` and the hook both take it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import lru_cache, partial
from itertools import islice
from typing import IO, NamedTuple

from ..edits.log import Encoded, End, Header, LogWriter, Way, encode_lines, with_counts
from ..engine.job import start
from ..engine.parallel import ALONE, Workers, ordered_map
from ..engine.plan import Plan
from ..engine.restore import BatchMerge, restore_batches
from ..engine.summary import Summary
from ..engine.transform import BatchTransform, header_for
from ..errors import DataError, ParserError
from ..evaluation.vote import vote
from ..parsers.base import Parser
from ..parsers.command import with_messages
from ..rulefiles.ruleset import RuleSet
from ..treebank.cells import UPOS
from ..treebank.reader import Source, rereadable
from .storage import Storage
from .tagging import TaggedSource, tag
from .utterances import tokenized
from .view import View

_GIVEN, _PARSED, _RECORDS = "for-parser.conllu", "parsed.conllu", "records.jsonl"


class Options(NamedTuple):
    tagger: Parser | None = None
    second_pass: bool = False
    take: frozenset[int] = frozenset()
    workers: Workers = ALONE


class _Compiled(NamedTuple):
    header: Header
    transform: BatchTransform
    merge: BatchMerge


class Pipeline:
    """It keeps nothing between calls but compiled rules, so threads may share it."""

    def __init__(self, views: Sequence[View], options: Options) -> None:
        self.views = list(views)
        self.options = options
        self._first_passes = [view.first_pass() for view in views]
        self._compiled = lru_cache(maxsize=32)(self._compile)
        for view in views:  # Rules that cannot work blind fail now, before any tagging or parsing.
            with start(view.ruleset, Source(b""), "oracle" if options.second_pass else "blind") as job:
                self._compiled(job.ruleset, job.plan)

    def __reduce__(self) -> tuple[object, ...]:
        return Pipeline, (self.views, self.options)

    def _compile(self, ruleset: RuleSet, plan: Plan) -> _Compiled:
        header = header_for(ruleset, plan)
        return _Compiled(header, BatchTransform(ruleset, plan), BatchMerge(header, self.options.take))

    def parse_text(self, lines: Iterable[str], storage: Storage, output: IO[bytes]) -> Summary:
        """Each line that is not blank is an utterance."""
        tagger = self.options.tagger
        with storage.writing("tokens.conllu") as file:
            file.writelines(text.encode() for text in tokenized(lines, tagger or self.views[0].parser))
        source = storage.source("tokens.conllu", "the tokenised text")
        # A tagger with a tokeniser of its own has tagged the text already.
        if tagger and any(sentence.words[0][UPOS] == "_" for sentence in source.sentences()):
            source = tag(source, tagger, storage)
        return self._vote(source, storage, output)

    def parse(self, source: Source, storage: Storage, output: IO[bytes]) -> Summary:
        with ExitStack() as stack:
            if self.options.tagger or self.options.second_pass or len(self.views) > 1:
                source = stack.enter_context(rereadable(source))
            if self.options.tagger:
                source = tag(source, self.options.tagger, storage)
            return self._vote(source, storage, output)

    def _vote(self, source: Source, storage: Storage, output: IO[bytes]) -> Summary:
        """Returns the summary of the first view."""
        if len(self.views) == 1:
            return self._through_view(0, source, storage, output)
        parses, summaries = [], []
        for number in range(len(self.views)):
            name = f"view-{number + 1}.conllu"
            with storage.writing(name) as file:
                summaries.append(self._through_view(number, source, storage, file))
            parses.append(storage.source(name, name))
        several_roots = self.views[0].ruleset.settings.several_roots
        output.writelines(text.encode() for text in vote(parses, several_roots))
        return summaries[0]

    def _through_view(self, number: int, source: Source, storage: Storage, output: IO[bytes]) -> Summary:
        if not self.options.second_pass:
            return self._there_and_back(self.views[number], source, "blind", storage, output)
        with storage.writing("first-pass.conllu") as file:
            self._there_and_back(self._first_passes[number], source, "blind", storage, file)
        parsed = storage.source("first-pass.conllu", "the first parse")
        if isinstance(source, TaggedSource):
            parsed = TaggedSource(parsed, source.tags)
        summary = self._there_and_back(self.views[number], parsed, "oracle", storage, output)
        summary.way = "second pass"
        return summary

    def _there_and_back(self, view: View, source: Source, way: Way, storage: Storage, output: IO[bytes]) -> Summary:
        workers = self.options.workers
        with (
            start(view.ruleset, source, way) as job,
            storage.writing(_GIVEN) as given,
            storage.writing(_RECORDS) as records,
        ):
            header, transform, merge = self._compiled(job.ruleset, job.plan)
            summary = transform.new_summary()
            for result in ordered_map(transform, job.batches, workers):
                given.write(result.output)
                records.write(result.records)
                summary.add(result.summary)
        if not summary.totals["records"]:
            return summary
        messages = ""
        try:
            parsed, messages = storage.ask(view.parser, "parse", _GIVEN, _PARSED)
            with storage.reading(_RECORDS) as file:
                output.writelines(restore_batches(merge, _records_in(file), parsed.batches(), summary, workers))
        except DataError as error:
            end = End(summary.totals["records"], input=job.source.digest, output="")
            kept = storage.rescue(_GIVEN, _PARSED, partial(_write_log, header, storage, end))
            raise ParserError(with_messages(str(error), messages) + kept) from None
        return summary


def _records_in(file: IO[bytes]) -> Iterator[Encoded]:
    while lines := list(islice(file, 200)):
        yield from with_counts([line.rstrip() for line in lines])


def _write_log(header: Header, storage: Storage, end: End, log: IO[bytes]) -> None:
    writer = LogWriter(log, encode_lines([header]))
    with storage.reading(_RECORDS) as records:
        for line in records:
            writer.write(line)
    writer.close(end)
