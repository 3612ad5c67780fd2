"""`run`: apply blind, parse, restore. The corpus passes through files, so memory stays flat and no pipe can block."""

import shlex
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import IO, NamedTuple

from ..edits.log import Way
from ..engine.apply import Progress, apply, start
from ..engine.on_disk import open_log
from ..engine.parallel import ALONE, Workers
from ..engine.restore import restore
from ..engine.summary import Summary
from ..errors import DataError, ParserError
from ..parsers.base import Parser
from ..parsers.command import with_messages
from ..parsers.tagging import tagging_with, tokenized
from ..treebank.reader import Source, rereadable
from .view import View


class RunOptions(NamedTuple):
    tagger: Parser | None = None
    text: bool = False
    second_pass: bool = False
    take: frozenset[int] = frozenset()
    workers: Workers = ALONE
    progress: Progress | None = None


def run(views: Sequence[View], source: Source, output: IO[bytes], options: RunOptions) -> Summary:
    """Several views vote."""
    with tempfile.TemporaryDirectory(prefix="treetransform-") as name:
        folder = Path(name)
        if options.text:
            with (folder / "tokens.conllu").open("wb") as file:
                file.writelines(
                    f"{text}\n\n".encode() for text in tokenized(source.lines(), options.tagger or views[0].parser)
                )
            source, options = (
                Source(folder / "tokens.conllu", name=source.name),
                options._replace(tagger=None),
            )
        if len(views) == 1 and not options.second_pass:
            return _pass(views[0], source, "blind", output, folder, options)
        from ..evaluation.vote import vote

        summary = Summary()
        results = [folder / f"view-{number}.conllu" for number in range(len(views))]
        with rereadable(source) as again:
            for view, result in zip(views, results, strict=True):
                with result.open("wb") as file:
                    done = _passes(view, again, file, folder, options)
                summary = summary if summary.way else done
        several_roots = views[0].ruleset.settings.several_roots
        output.writelines(text.encode() for text in vote([Source(result) for result in results], several_roots))
        return summary


def _passes(view: View, source: Source, output: IO[bytes], folder: Path, options: RunOptions) -> Summary:
    if not options.second_pass:
        return _pass(view, source, "blind", output, folder, options)
    first = folder / "first-pass.conllu"
    with first.open("wb") as file:
        _pass(view.first_pass(), source, "blind", file, folder, options)
    summary = _pass(view, Source(first), "oracle", output, folder, options)
    summary.way = "second pass"
    return summary


def _pass(view: View, source: Source, way: Way, output: IO[bytes], folder: Path, options: RunOptions) -> Summary:
    given, log, parsed = (folder / name for name in ("for-parser.conllu", "log.jsonl", "parsed.conllu"))
    parsed.unlink(missing_ok=True)
    with (
        start(view.ruleset, source, way, tagging_with(options.tagger)) as job,
        given.open("wb") as file,
        log.open("wb") as log_file,
    ):
        summary = apply(job, file, log_file, options.workers)
    if not summary.totals["records"]:
        return summary
    said = ""
    try:
        said = view.parser.on_file("parse", given, parsed, options.progress)
        with open_log(log) as reader:
            returned = Source(parsed, name="the parser's output")
            summary.add(restore(returned, reader, output, options.take, must_merge=True, workers=options.workers))
    except DataError as error:
        message = with_messages(str(error), said)
        raise ParserError(message + _keep(given, log, parsed)) from None
    return summary


def _keep(given: Path, log: Path, parsed: Path) -> str:
    """Parsing may have taken hours, so whatever it finished is not thrown away."""
    if not parsed.exists() or not parsed.stat().st_size:
        return ""
    kept = Path(tempfile.mkdtemp(prefix="treetransform-unfinished-"))
    for file in (given, log, parsed):
        shutil.move(file, kept)
    place = shlex.quote(str(kept))
    return (
        f"\nThe parser's input and output are kept in {kept}. Complete or correct {parsed.name} there, then run:\n"
        f"  treetransform restore {place}/{parsed.name} --log {place}/{log.name} -o OUT"
    )
