"""One view's way through its parser: transform, parse, merge."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import IO, NamedTuple

from ..edits.log import Encoded, End, Header, LogWriter, Way, encode_lines, with_counts
from ..engine.job import start
from ..engine.parallel import Workers, ordered_map
from ..engine.plan import Plan
from ..engine.restore import BatchMerge, restore_batches
from ..engine.summary import Summary
from ..engine.transform import BatchTransform, Transformed, header_for
from ..errors import DataError, ParserError
from ..parsers.command import with_messages
from ..rulefiles.ruleset import RuleSet
from ..treebank.reader import Source
from .storage import Storage
from .view import View

_GIVEN, _PARSED, _RECORDS = "for-parser.conllu", "parsed.conllu", "records.jsonl"
Selection = Callable[[Transformed], Transformed]  # leaves out the sentences that need no parse


class RescuedParse(ParserError):
    """Its message says how to restore what the parser had finished."""


class _Compiled(NamedTuple):
    header: Header
    transform: BatchTransform
    merge: BatchMerge


class Parsing:
    """It keeps nothing between calls but compiled rules, so threads may share it."""

    def __init__(self, take: frozenset[int], workers: Workers) -> None:
        self._take = take
        self._workers = workers
        self._compiled = lru_cache(maxsize=64)(self._compile)

    def _compile(self, ruleset: RuleSet, plan: Plan) -> _Compiled:
        header = header_for(ruleset, plan)
        return _Compiled(header, BatchTransform(ruleset, plan), BatchMerge(header, self._take))

    def check(self, view: View, way: Way) -> None:
        """Rules that cannot work this way fail now, before any tagging or parsing."""
        with start(view.ruleset, Source(b""), way) as job:
            self._compiled(job.ruleset, job.plan)

    def there_and_back(
        self,
        view: View,
        source: Source,
        storage: Storage,
        output: IO[bytes],
        way: Way = "blind",
        select: Selection | None = None,
    ) -> Summary:
        with (
            start(view.ruleset, source, way) as job,
            storage.writing(_GIVEN) as given,
            storage.writing(_RECORDS) as records,
        ):
            header, transform, merge = self._compiled(job.ruleset, job.plan)
            summary, is_empty = transform.new_summary(), True
            results: Iterable[Transformed] = ordered_map(transform, job.batches, self._workers)
            if select:
                results = map(select, results)
            for result in results:
                given.write(result.output)
                records.write(result.records)
                summary.add(result.summary)
                is_empty = is_empty and not result.records
        if is_empty:
            return summary
        messages = ""
        try:
            parsed, messages = storage.ask(view.parser, "parse", _GIVEN, _PARSED)
            with storage.reading(_RECORDS) as file:
                output.writelines(restore_batches(merge, _records_in(file), parsed.batches(), summary, self._workers))
        except DataError as error:
            message = with_messages(str(error), messages)
            if select is None:  # A selection could not be restored to the whole input.
                end = End(summary.totals["records"], input=job.source.digest, output="")
                if note := storage.rescue(_GIVEN, _PARSED, partial(_write_log, header, storage, end)):
                    raise RescuedParse(message + note) from None
            raise ParserError(message) from None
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
