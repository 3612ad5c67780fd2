"""Several inputs, or folders of them, each with an output of its own. Each function gives None for a single file."""

import os
from argparse import Namespace
from collections.abc import Callable, Collection
from pathlib import Path

from ..engine.on_disk import pair_files
from ..errors import UsageError
from ..transcripts.formats import SUFFIXES, WRITTEN_AS_LINES, suffixes_of
from ..transcripts.opening import Reading, opened
from ..treebank.files import TREEBANK_SUFFIXES, is_stream, plain_name
from ..treebank.reader import Source

Pairs = list[tuple[str, str]]  # each input, with its output


def treebanks(args: Namespace) -> Pairs | None:
    return _pairs(args, TREEBANK_SUFFIXES, lambda _: "")


def treebanks_or_transcripts(args: Namespace, reading: Reading) -> Pairs | None:
    """A folder gives its treebanks, or its files in the format of --from."""

    def new_suffix(path: Path) -> str:
        if is_stream(path):  # Looking would use it up.
            return ""
        with opened(Source(path, args.encoding), reading) as given:
            return "" if isinstance(given, Source) else ".conllu"

    name = reading.format or ("lines" if reading.text else None)
    advice = "" if name else " For transcripts, name their format with --from."
    return _pairs(args, suffixes_of(name) or TREEBANK_SUFFIXES, new_suffix, advice)


def transcripts(args: Namespace) -> Pairs | None:
    def new_suffix(path: Path) -> str:
        name = args.from_format or SUFFIXES.get(plain_name(path).suffix.lower())
        return ".txt" if name in WRITTEN_AS_LINES else ""

    return _pairs(args, suffixes_of(args.from_format) or SUFFIXES, new_suffix)


def _pairs(
    args: Namespace, suffixes: Collection[str], new_suffix: Callable[[Path], str], advice: str = ""
) -> Pairs | None:
    to_folder = os.path.isdir(args.output) or args.output.endswith(("/", os.sep))
    if len(args.input) == 1 and not os.path.isdir(args.input[0]) and not to_folder:
        return None
    if getattr(args, "log", None):
        raise UsageError("with several files, each has its own log beside it. Leave out --log.")
    pairs = pair_files(args.input, args.output, suffixes, new_suffix, advice)
    for _, output in pairs:
        output.parent.mkdir(parents=True, exist_ok=True)
    return [(str(source), str(output)) for source, output in pairs]
