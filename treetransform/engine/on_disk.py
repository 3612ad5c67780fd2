"""`apply` and `restore` between files: default names, guards against overwriting, and whole folders."""

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..edits.log import LogReader, Way
from ..errors import DataError, UsageError
from ..rulefiles.ruleset import RuleSet
from ..treebank.files import (
    PathLike,
    files_under,
    is_stream,
    protect,
    reading,
    writing,
)
from ..treebank.reader import Source, peek, rereadable
from .apply import Progress, apply
from .job import guess_way
from .parallel import ALONE, Workers
from .summary import Summary

if TYPE_CHECKING:
    from .correcting.written import Clues

Tagging = Callable[[Source], AbstractContextManager[Source]]  # gives a source a tagger's tags, or makes it CoNLL-U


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


def _is_output_of(log: LogReader, output: PathLike) -> bool:
    return not is_stream(output) and os.path.isfile(output) and log.end.output == _digest(output)


def _is_log_of(log: LogReader, ruleset: RuleSet, source: Source, way: Way | None) -> bool:
    if source.path is None or is_stream(source.path):
        return False
    first, _ = peek(source.batches())
    same_rules = log.header.rules_digest == ruleset.digest and log.header.way == (way or guess_way(first))
    return same_rules and log.end.input == _digest(source.path, source.encoding)


def _check_log_is_free(log: PathLike, output: PathLike, source: Source, ruleset: RuleSet, way: Way | None) -> None:
    """A log may be the only way back for its file, so it is replaced only along with that file."""
    if is_stream(log) or not os.path.isfile(log) or not os.path.getsize(log):
        return
    if not is_stream(output) and os.path.isfile(output) and os.path.realpath(log) == os.path.realpath(log_name(output)):
        return
    with suppress(DataError), open_log(log) as old:
        if _is_output_of(old, output) or _is_log_of(old, ruleset, source, way):
            return
    raise UsageError(f"{log} exists and is not the log of {output}. Name another log, or use --force to replace it.")


def _check_output_is_free(output: PathLike, log: PathLike) -> None:
    """An earlier output that differs from what its log says holds somebody's work."""
    if is_stream(output) or not os.path.isfile(output):
        return
    unchanged = []
    for path in {os.fspath(log), log_name(output)}:
        if not is_stream(path):
            with suppress(DataError, OSError), open_log(path) as old:
                unchanged.append(_is_output_of(old, output))
    if unchanged and not any(unchanged) and any(b"\t" in chunk for chunk in Source(output).chunks()):
        raise UsageError(
            f"{output} has been parsed or changed since apply wrote it. Move it away, or use --force to replace it."
        )


def apply_file(
    ruleset: RuleSet,
    source: Source,
    output: PathLike,
    log: PathLike | None = None,
    way: Way | None = None,
    *,
    tagging: Tagging = nullcontext,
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
        _check_output_is_free(output, log)
    with tagging(source) as tagged, writing(output, log) as (output_file, log_file):
        return apply(ruleset, tagged, output_file, log_file, way, workers=workers, progress=progress)


def is_finished(ruleset: RuleSet, source: Source, output: PathLike, way: Way | None) -> bool:
    """Whether `apply` without a tagger would write what is there already."""
    with suppress(DataError, OSError), open_log(log_name(output)) as log:
        same_setup = log.header.fingerprint == ruleset.fingerprint != "" and log.header.encoding == source.encoding
        return same_setup and _is_output_of(log, output) and _is_log_of(log, ruleset, source, way)
    return False


def check_all_parsed_or_none(files: list[tuple[Source, PathLike]]) -> None:
    """Each file comes with its log. Among parsed files, an unparsed one would come back with its gold trees."""
    parsed: list[str] = []
    unparsed: list[str] = []
    for source, path in files:
        if source.path is None or is_stream(source.path):  # Looking would use it up.
            continue
        first, _ = peek(source.batches())
        with open_log(_existing_log(path)) as log:
            if first and log.header.way != "training":
                (parsed if first.parsed(0).is_parsed() else unparsed).append(source.name)
    if parsed and unparsed:
        raise DataError(
            f"{unparsed[0]} has not been parsed, though {parsed[0]} has. Parse all the files, or restore them apart."
        )


def _existing_log(log: PathLike) -> PathLike:
    if not os.path.exists(log) and log != "-":
        raise UsageError(f"there is no log {log}. Name the log that apply wrote with --log.")
    return log


def restore_file(
    returned: Source,
    output: PathLike,
    log: PathLike | None = None,
    take: frozenset[int] = frozenset(),
    *,
    workers: Workers = ALONE,
    progress: Progress | None = None,
) -> Summary:
    from .restore import restore  # `apply` starts sooner without it.

    with _open_log_of(returned, log, output) as reader, writing(output, hold=True) as (file,):
        return restore(returned, reader, file, take, workers=workers, progress=progress)


def _open_log_of(returned: Source, log: PathLike | None, output: PathLike) -> AbstractContextManager[LogReader]:
    log = log or log_name(returned.path or "-")
    if returned.path == log == "-":
        raise UsageError("the file and its log cannot both come from standard input.")
    protect([log, *filter(None, [returned.path])], [output])
    return open_log(_existing_log(log))


def restore_corrected_file(
    edited: Source, output: PathLike, log: PathLike | None, clues: "Clues", *, progress: Progress | None = None
) -> Summary:
    from .correcting.restore import restore_corrected
    from .correcting.written import files_named_by

    with _open_log_of(edited, log, output) as reader:
        # Without the original, the next round of corrections could not be carried back.
        inputs: list[PathLike] = [*files_named_by(reader), *(clues.ruleset.files if clues.ruleset else ())]
        if clues.original and clues.original.path:
            inputs.append(clues.original.path)
        protect(inputs, [output])
        with writing(output, hold=True) as (file,):
            return restore_corrected(edited, reader, file, clues, progress)


def pair_files(
    inputs: list[str], folder: PathLike, suffixes: Collection[str], new_suffix: Callable[[Path], str], advice: str = ""
) -> list[tuple[Path, Path]]:
    """Each input file, or file with one of the `suffixes` in an input folder, with its place in the output folder.

    `new_suffix` says what to add to the name of a file whose output has another format. `advice` is for
    a user whose folders have no such files.
    """
    if is_stream(folder) or os.path.isfile(folder):
        raise UsageError(f"with several inputs or a folder, the output must be a folder; {folder} is not.")
    names = []
    for path in map(Path, inputs):
        if path.is_dir():
            names += [(file, file.relative_to(path)) for file in _files_in(path, suffixes, Path(folder))]
        else:
            names.append((path, Path(path.name)))
    if not names:
        raise UsageError(f"no files ending in {', '.join(suffixes)} in {', '.join(inputs)}.{advice}")
    pairs = [(file, Path(folder, f"{name}{new_suffix(file)}")) for file, name in names]
    protect([source for source, _ in pairs], [name for _, target in pairs for name in (target, log_name(target))])
    return pairs


def _files_in(folder: Path, suffixes: Collection[str], output_folder: Path) -> Iterator[Path]:
    """Earlier outputs, in a folder inside this one, are no inputs."""
    outputs = output_folder.resolve()
    for file in files_under(folder, suffixes):
        if outputs == folder.resolve() or outputs not in file.resolve().parents:
            yield file
