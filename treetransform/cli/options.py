"""Options that several commands share, and what they turn into."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import count
from typing import TYPE_CHECKING, Any

from ..errors import UsageError
from ..printable import printable_lines
from ..render.text import as_json
from ..transcripts.formats import FORMATS
from ..transcripts.opening import Reading
from ..treebank.files import is_named_as_treebank, plain_name

if TYPE_CHECKING:
    from ..engine.apply import Progress
    from ..engine.on_disk import Tagging
    from ..parsers.base import Parser
    from ..rulefiles.ruleset import RuleSet


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def seconds(text: str) -> float:
    if not 0 < float(text) < 1e8:
        raise ArgumentTypeError(f"{text!r} is not a time above 0")
    return float(text)


SHARED: dict[str, dict[str, Any]] = {
    "-r --rules": {
        "action": "append",
        "default": [],
        "help": "a rule file, fitted folder or shipped set; may be repeated",
    },
    "--plugin": {
        "action": "append",
        "default": [],
        "help": "a Python file or module with rule types of your own",
    },
    "-o --output": {"default": "-", "metavar": "OUT", "help": "where to write (default: standard output)"},
    "--encoding": {"default": "utf-8", "help": "of the input (default: utf-8)"},
    "--from": {
        "dest": "from_format",
        "choices": FORMATS,
        "metavar": "FORMAT",
        "help": f"the format of the text, if its name does not tell: {', '.join(FORMATS)}",
    },
    "--column": {"metavar": "NAME", "help": "the column of a table that has the text, or the tiers to read"},
    "--like": {
        "action": "append",
        "metavar": "TRANSCRIPTS",
        "help": "speech for the training data to imitate, with no trees; may be repeated",
    },
    "--sentences": {"action": "store_true", "help": "keep the sentences of an utterance apart"},
    "--blind": {"action": "store_true", "help": "ignore the input's trees, and write input for a parser"},
    "--tagger": {"help": "tag the input before the rules see it; takes what --parser takes"},
    "--take": {
        "default": "",
        "metavar": "COLUMNS",
        "help": "also take these from the parser: lemma,upos,xpos,feats,misc",
    },
    "--timeout": {
        "type": seconds,
        "metavar": "SECONDS",
        "help": "stop a parser, tagger or trainer that takes longer",
    },
    "--retrained": {"action": "store_true", "help": "the parser was trained on the output of these rules"},
    "--second-pass": {
        "action": "store_true",
        "help": "let the trees of a first parse guide the rules, and parse again",
    },
    "-j --jobs": {
        "type": positive,
        "metavar": "N",
        "help": "processes to use (default: all cores, where it pays)",
    },
    "--scheduler": {"metavar": "ADDRESS", "help": "do the work on this Dask cluster"},
    "--force": {"action": "store_true", "help": "replace a log, a changed output or a folder that is there already"},
    "--json": {"action": "store_true", "help": "print the report as JSON"},
    "--seed": {"type": int, "default": 0, "help": "for the random choices (default: 0)"},
    "-q --quiet": {"action": "store_true", "help": "no progress bar and no summary"},
}


def add(parser: ArgumentParser, names: str) -> None:
    for name in names.split():
        flags = next(flags for flags in SHARED if name in flags.split())
        parser.add_argument(*flags.split(), **SHARED[flags])


def load_plugins(args: Namespace) -> None:
    from importlib import import_module

    for plugin in args.plugin:
        folder, name = "", plugin
        if plugin.endswith(".py"):
            folder, name = os.path.split(plugin.removesuffix(".py"))
        sys.path.insert(0, os.path.abspath(folder))
        try:
            import_module(name)
        except (ImportError, SyntaxError, ValueError) as error:
            raise UsageError(f"cannot load the plugin {plugin}: {error}") from None


def ruleset(args: Namespace) -> "RuleSet":
    from ..rulefiles.load import load_ruleset

    if not args.rules:
        raise UsageError("name the rules with -r. 'treetransform rules list' shows the shipped sets.")
    load_plugins(args)
    return load_ruleset(args.rules)


def tagger(args: Namespace) -> "Parser | None":
    if not args.tagger:
        return None
    from ..parsers import load_parser

    return load_parser(args.tagger, args.timeout)


def preparing(args: Namespace, ruleset: "RuleSet | None", inputs: list[str]) -> "Tagging":
    """Makes CoNLL-U of an input that is a transcript, and tags it."""
    loaded, reading = tagger(args) if "tagger" in args else None, Reading(args.from_format, args.column)
    if not loaded and reading == Reading() and all(map(is_named_as_treebank, inputs)):
        return nullcontext  # The commands start sooner without what follows.
    from ..pipeline.transcripts import preparing

    return preparing(ruleset.settings.keep_whole if ruleset else [], loaded, reading, args.sentences)


def say(args: Namespace) -> Callable[[object], None]:
    """A function that tells the user something on standard error, unless they asked for quiet."""

    def tell(message: object) -> None:
        if not args.quiet:
            print(printable_lines(str(message)), file=sys.stderr, flush=True)

    return tell


def print_json(report: object) -> None:
    print(as_json(report))


def _total_size(paths: list[str]) -> int | None:
    """None if there is no telling: for no paths, a pipe or a compressed file."""
    for path in paths:
        if not os.path.isfile(path) or plain_name(path).name != os.path.basename(path):
            return None
    return sum(map(os.path.getsize, paths)) if paths else None


@contextmanager
def progress(args: Namespace, label: str, paths: list[str]) -> Iterator["Progress | None"]:
    """A bar on a terminal. With no `paths` of known size, it only counts."""
    if args.quiet or not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TimeElapsedColumn

    columns = (label, BarColumn(), DownloadColumn(), TimeElapsedColumn())
    # No refreshing thread: worker processes are forked while the bar is shown.
    with Progress(
        *columns, console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False
    ) as bar:
        task = bar.add_task(label, total=_total_size(paths))
        steps = count()

        def advance(done: int) -> None:
            bar.update(task, advance=done, refresh=next(steps) % 4 == 0)

        yield advance
