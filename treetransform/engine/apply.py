"""`apply`: from an input to its transformed version and the log."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from hashlib import sha256
from itertools import chain
from typing import IO, NamedTuple

from ..edits.log import End, Header, LogWriter, Way, encode_lines
from ..errors import UsageError
from ..rulefiles.ruleset import RuleSet
from ..treebank.batch import Batch
from ..treebank.columns import TEN
from ..treebank.reader import Source, Together, peek, rereadable
from .parallel import ALONE, Workers, ordered_map
from .summary import Summary
from .transform import SAMPLE, Plan, Transformer, entity_fields, together_for

# Gives a source's batches with a tagger's tags on them.
Tagging = Callable[[Source, Together | None], AbstractContextManager[Iterator[Batch]]]
Progress = Callable[[int], object]  # told how many bytes were done


def way_of(blind: bool, oracle: bool) -> Way | None:
    if blind and oracle:
        raise UsageError("choose either blind or oracle.")
    return "blind" if blind else "oracle" if oracle else None


class Job(NamedTuple):
    transformer: Transformer
    header: Header
    source: Source
    batches: Iterator[Batch]


@contextmanager
def start(
    ruleset: RuleSet, source: Source, way: Way | None = None, tagging: Tagging | None = None, hidden: bool = False
) -> Iterator[Job]:
    """Look at the start of the input and make the plan. `way` None lets the first sentence choose."""
    digest = ruleset.digest  # of the rules as given, before any language model is made for them
    with ExitStack() as stack:
        if way != "blind" and any(rule.needs_tree and rule.lacks_fit() for rule in ruleset.rules):
            from .fit import with_language_models

            source = stack.enter_context(rereadable(source))
            ruleset = with_language_models(ruleset, source, tagging)
        together = together_for(ruleset, way)
        batches = stack.enter_context(tagging(source, together)) if tagging else source.batches(together)
        sample, first = peek(batches, SAMPLE)
        plan = Plan.of(way, first[0].columns if first else TEN, sample, tagged=bool(tagging), hidden=hidden)
        plan, filled = plan.with_tags(first) if tagging else (plan, frozenset())
        entities = entity_fields(sample) if plan.way != "training" else ""
        transformer = Transformer(ruleset, plan)
        header = transformer.header(digest, encoding=source.encoding, filled=sorted(filled), entity_fields=entities)
        yield Job(transformer, header, source, chain(first, batches))


def apply(
    job: Job,
    output: IO[bytes],
    log: IO[bytes] | None,
    workers: Workers = ALONE,
    progress: Progress | None = None,
) -> Summary:
    summary = summary_for(job.transformer)
    writer = LogWriter(log, encode_lines([job.header])) if log else None
    digest = sha256()
    blank = b""

    def batches() -> Iterator[Batch]:
        nonlocal blank
        for batch in job.batches:
            blank = blank if summary.totals["records"] else blank + batch.data
            yield batch
            if progress:
                progress(len(batch.data))

    for result in ordered_map(job.transformer, batches(), workers):
        output.write(result.output)
        if writer:
            digest.update(result.output)
            writer.write(result.log)
        summary.totals.update(result.totals)
        summary.rules.update(result.counts)
    if writer:
        records = summary.totals["records"]
        writer.close(End(records, job.source.digest, digest.hexdigest(), "" if records else blank.decode()))
    return summary


def summary_for(transformer: Transformer) -> Summary:
    summary = Summary()
    summary.way = transformer.plan.way
    summary.totals.update(sentences_read=0)
    summary.notes = {rule.name: transformer.idle.get(rule.name, rule.did) for rule in transformer.ruleset.rules}
    summary.idle = set(transformer.idle)
    return summary


def transformed(ruleset: RuleSet, source: Source, way: Way | None, *, hidden: bool = False) -> bytes:
    """The output alone, in memory."""
    from io import BytesIO

    output = BytesIO()
    with start(ruleset, source, way, hidden=hidden) as job:
        apply(job, output, None)
    return output.getvalue()
