"""`apply` and `restore` between files: default names, guards against overwriting, and whole folders."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..edits.log import LogReader, Way
from ..errors import DataError, UsageError
from ..rulefiles.ruleset import RuleSet
from ..treebank.files import PathLike, is_stream, plain_name, protect, reading, writing
from ..treebank.reader import Source, rereadable
from .apply import Progress, Tagging, apply, start
from .parallel import ALONE, Workers
from .summary import Summary

SUFFIXES = (".conllu", ".conllup", ".conll", ".conllx")


def log_name(output: PathLike) -> str:
    if is_stream(output):
        raise UsageError(f"{output} has no name to give its log. Name the log with --log FILE.")
    return f"{output}.log.jsonl"


@contextmanager
def open_log(path: PathLike) -> Iterator[LogReader]:
    with ExitStack() as stack:
        copy = stack.enter_context(rereadable(Source(path)))
        assert copy.path is not None
        yield LogReader(stack.enter_context(reading(copy.path)), str(path))


def _digest(path: PathLike, encoding: str = "utf-8") -> str:
    source = Source(path, encoding)
    for _ in source.chunks():  # Reading it through is what gives it its digest.
        pass
    return source.digest


def _check_log_is_free(log: PathLike, output: PathLike, source: Source, ruleset: RuleSet, way: Way | None) -> None:
    """A log may be the only way back for its file, so it is replaced only along with that file."""
    if is_stream(log) or not os.path.isfile(log) or not os.path.getsize(log):
        return
    if not is_stream(output) and os.path.isfile(output) and os.path.realpath(log) == os.path.realpath(log_name(output)):
        return
    try:
        with open_log(log) as old:
            if not is_stream(output) and os.path.isfile(output) and old.end.output == _digest(output):
                return
            if source.path is not None and not is_stream(source.path) and _is_log_of(old, ruleset, source, way):
                return
    except DataError:
        pass
    raise UsageError(f"{log} exists and is not the log of {output}. Name another log, or use --force to replace it.")


def _is_log_of(log: LogReader, ruleset: RuleSet, source: Source, way: Way | None) -> bool:
    assert source.path is not None
    if way is None:
        first = next(source.sentences(), None)
        way = "blind" if first and not first.has_heads() else "training"
    same_rules = (log.header.rules_digest, log.header.way) == (ruleset.digest, way)
    return same_rules and log.end.input == _digest(source.path, source.encoding)


def apply_file(
    ruleset: RuleSet,
    source: Source,
    output: PathLike,
    log: PathLike | None = None,
    way: Way | None = None,
    *,
    tagging: Tagging | None = None,
    force: bool = False,
    workers: Workers = ALONE,
    progress: Progress | None = None,
) -> Summary:
    log = log or log_name(output)
    if output == log == "-":
        raise UsageError("the output and the log cannot both go to standard output.")
    protect([*ruleset.files, *filter(None, [source.path])], [output, log])
    if not force:
        _check_log_is_free(log, output, source, ruleset, way)
    with start(ruleset, source, way, tagging) as job, writing(output, log) as (output_file, log_file):
        return apply(job, output_file, log_file, workers, progress)


def is_finished(ruleset: RuleSet, source: Source, output: PathLike, way: Way | None) -> bool:
    try:
        with open_log(log_name(output)) as log:
            if log.end.output == _digest(output):
                return _is_log_of(log, ruleset, source, way)
            first = next(Source(output).sentences(), None)
    except (DataError, OSError):
        return False
    if log.header.way != "training" and first and first.has_heads():
        raise UsageError(f"{output} has been parsed since apply wrote it. Move it away, or use --force to replace it.")
    return False


def restore_file(
    returned: Source,
    output: PathLike,
    log: PathLike | None = None,
    take: frozenset[int] = frozenset(),
    *,
    workers: Workers = ALONE,
    progress: Progress | None = None,
) -> Summary:
    from .restore import restore

    log = log or log_name(returned.path or "-")
    if returned.path == log == "-":
        raise UsageError("the file and its log cannot both come from standard input.")
    if not os.path.exists(log) and log != "-":
        raise UsageError(f"there is no log {log}. Name the log that apply wrote with --log.")
    protect([log, *filter(None, [returned.path])], [output])
    with open_log(log) as reader, writing(output, hold=True) as (file,):
        return restore(returned, reader, file, take, workers=workers, progress=progress)


def pair_files(inputs: list[str], folder: PathLike) -> list[tuple[Path, Path]]:
    """Each input file, or treebank in an input folder, with its place in the output folder."""
    if is_stream(folder) or os.path.isfile(folder):
        raise UsageError(f"with several inputs or a folder, the output must be a folder; {folder} is not.")
    pairs = []
    for path in map(Path, inputs):
        if path.is_dir():
            inner = Path(folder).resolve() if path.resolve() != Path(folder).resolve() else None
            files = [
                file
                for file in sorted(path.rglob("*"))
                if plain_name(file).suffix.lower() in SUFFIXES and file.is_file() and not file.name.startswith(".")
            ]
            pairs += [(file, folder / file.relative_to(path)) for file in files if inner not in file.resolve().parents]
        else:
            pairs.append((path, Path(folder, path.name)))
    if not pairs:
        raise UsageError(f"no files ending in {', '.join(SUFFIXES)} in {', '.join(inputs)}.")
    protect([source for source, _ in pairs], [name for _, target in pairs for name in (target, log_name(target))])
    return pairs
