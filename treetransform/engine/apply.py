"""`apply`: from an input to its transformed version and the log."""

from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import IO

from ..edits.log import End, LogWriter, Way, encode_lines
from ..rulefiles.ruleset import RuleSet
from ..treebank.batch import Batch
from ..treebank.reader import Source
from .job import start
from .parallel import ALONE, Workers, ordered_map
from .recipe import note_recipe
from .stamp import stamp_for
from .summary import Summary
from .transform import BatchTransform, header_for

Progress = Callable[[int], object]  # told how many bytes were done


def apply(
    ruleset: RuleSet,
    source: Source,
    output: IO[bytes],
    log: IO[bytes],
    way: Way | None = None,
    *,
    workers: Workers = ALONE,
    progress: Progress | None = None,
) -> Summary:
    with start(ruleset, source, way) as job:
        header = header_for(job.ruleset, job.plan)
        header.rules_digest, header.encoding = ruleset.digest, source.encoding
        header.fingerprint = "" if source.is_tagged else ruleset.fingerprint
        note_recipe(header, ruleset, source)
        transform = BatchTransform(job.ruleset, job.plan, stamp_for(header) if job.plan.for_parser else "")
        summary, writer, digest = transform.new_summary(), LogWriter(log, encode_lines([header])), sha256()
        blank: list[bytes] = []  # all of a file that has no sentences

        def batches() -> Iterator[Batch]:
            for batch in job.batches:
                if not summary.totals["records"]:
                    blank.append(batch.data)
                yield batch
                if progress:
                    progress(len(batch.data))

        for result in ordered_map(transform, batches(), workers):
            output.write(result.output)
            digest.update(result.output)
            writer.write(result.records)
            summary.add(result.summary)
        records = summary.totals["records"]
        tail = "" if records else b"".join(blank).decode()
        writer.close(End(records, job.source.digest, digest.hexdigest(), tail))
    return summary


def transformed(ruleset: RuleSet, source: Source, way: Way | None, *, hidden: bool = False) -> bytes:
    """The output alone, in memory."""
    with start(ruleset, source, way, hidden=hidden) as job:
        transform = BatchTransform(job.ruleset, job.plan)
        return b"".join([transform(batch).output for batch in job.batches])
