"""Gets hold of what `apply` wrote, to compare the corrected file with. A log has only its digest.

An unedited copy serves as it is. Otherwise the rules run on the input again, and the digest vouches for the result.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ...edits.log import LogReader, decode_records
from ...edits.undo import undo
from ...errors import DataError, RuleError, UsageError
from ...rulefiles.ruleset import RuleSet
from ...treebank.columns import Columns
from ...treebank.files import is_stream
from ...treebank.reader import Source, rereadable
from ..job import start
from ..recipe import noted_rules
from ..stamp import stamp_for
from ..transform import BatchTransform


class Clues(NamedTuple):
    """What the user has said, for when the log cannot find its way alone."""

    original: Source | None = None  # the input of `apply`, or an unedited copy of its output
    ruleset: RuleSet | None = None


def clues_for(corrections: bool, take: frozenset[int], original: Source | None, rules: RuleSet | None) -> Clues | None:
    """From the options of `restore`. There are none unless it is to carry corrections back."""
    if corrections and take:
        raise UsageError("--corrections carries back every column that was changed. Leave out --take.")
    if not corrections and (original or rules):
        raise UsageError("restore needs the original and the rules only with --corrections.")
    return Clues(original, rules) if corrections else None


def files_named_by(log: LogReader) -> list[Path]:
    """Where the output and the input may be. The input's name is as it was typed, so the folder is a guess."""
    folder, name = Path(log.name).parent, log.header.input
    paths = [Path(log.name.removesuffix(".log.jsonl"))] if log.name.endswith(".log.jsonl") else []
    if name:
        paths += [Path(name), folder / name, folder.parent / name, folder / Path(name).name]
    return [path for path in dict.fromkeys(paths) if os.path.isfile(path) and not is_stream(path)]


@contextmanager
def what_apply_wrote(log: LogReader, clues: Clues) -> Iterator[Source]:
    with ExitStack() as stack:
        if clues.original:
            candidates = [stack.enter_context(rereadable(clues.original))]
        else:
            candidates = list(map(Source, files_named_by(log)))
        if unedited := _with_digest(candidates, "utf-8", log.end.output):
            yield unedited
            return
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        original = _with_digest(candidates, log.header.encoding, log.end.input)
        if clues.original and not original:
            raise UsageError(
                f"{clues.original.name} is neither the input of this log nor its unedited output. "
                "Name one of those, as it was when apply ran."
            )
        if not original and log.header.way != "training":
            original = _input_in(log, folder / "input")
        if not original:
            named = f" ({log.header.input})" if log.header.input else ""
            raise UsageError(
                f"to tell the corrections from the rest, restore needs the input that apply read{named}, and cannot "
                "find it unchanged. Name it, or an unedited copy of the output, with --original FILE."
            )
        yield _apply_again(log, clues.ruleset or _rules_in(log), original, folder / "output")


def _with_digest(candidates: list[Source], encoding: str, digest: str) -> Source | None:
    for candidate in candidates:
        source = Source(candidate.content, encoding, candidate.name)
        with suppress(DataError, PermissionError):
            for _ in source.chunks():  # Reading it through is what gives it its digest.
                pass
        if source.digest == digest:
            return source
    return None


def _input_in(log: LogReader, path: Path) -> Source:
    """The log of a parser's input has every sentence whole."""
    columns = Columns(log.header.columns)
    with path.open("wb") as file:
        for encoded in log.records():
            [record] = decode_records(encoded.line)
            file.write(undo(record, [], columns).encode())
    return Source(path, name=log.name)


def _rules_in(log: LogReader) -> RuleSet:
    remedy = "Name the rules that apply ran with -r, or an unedited copy of its output with --original FILE."
    try:
        ruleset = noted_rules(log.header)
    except RuleError as error:
        raise UsageError(f"{log.name}: cannot use the rules in this log: {error} {remedy}") from None
    if ruleset is None:
        raise UsageError(f"{log.name}: the rules were too large to be kept in this log. {remedy}")
    return ruleset


def _apply_again(log: LogReader, ruleset: RuleSet, original: Source, path: Path) -> Source:
    digest = sha256()
    remedy = (
        "Name the rules as they were then with -r. If it ran with --tagger or in another version, "
        "run it again in the same way to another file, and name that with --original FILE."
    )
    try:
        with start(ruleset, original, log.header.way) as job, path.open("wb") as file:
            transform = BatchTransform(job.ruleset, job.plan, stamp_for(log.header) if job.plan.for_parser else "")
            for batch in job.batches:
                output = transform(batch).output
                digest.update(output)
                file.write(output)
    except RuleError as error:
        raise UsageError(f"the rules do not give what apply wrote. {remedy}\n{error}") from None
    if digest.hexdigest() != log.end.output:
        raise UsageError(f"the rules do not give what apply wrote. {remedy}")
    return Source(path, name="the output of apply")
