"""The command line. Each command is a module with `arguments(parser)` and `main(args)`."""

import argparse
import errno
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from ..errors import TreetransformError, suggest
from ..printable import printable_lines
from ..render.text import Terminal
from ..treebank.streams import abandon
from ..version import __version__
from . import options

COMMANDS = {
    "apply": "transform a treebank or a parser's input, and write the backup log",
    "restore": "bring the input back, exactly or with new trees, tags or corrections",
    "invert": "run only the inverses of the rules, on trees that have no log",
    "run": "apply blind, parse and restore",
    "clean": "write the fluent text of a transcript",
    "fit": "learn word lists, detectors and inverses from a treebank",
    "train": "fit, apply and train a parser into a model folder",
    "tune": "train, choosing the rules on held-out data",
    "experiment": "measure, blind, what rules do for a parser",
    "eval": "score a parse against gold trees",
    "vote": "combine several parses of one text",
    "lm": "estimate a language model for scrambling",
    "show": "draw trees, or what rules do to them",
    "find": "select sentences, or count what a pattern matches",
    "diff": "compare two versions of a treebank",
    "stats": "describe treebanks",
    "check": "check trees, a rule set's round trip, and consistency",
    "rules": "list, show and test rule sets",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable_lines(message))  # It may quote a file's name.


def command_parser(name: str, parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    """A command is imported only when it is wanted, so that starting is quick."""
    module = import_module(f"{__name__}.{name}")
    parser.description, parser.formatter_class = module.__doc__, argparse.RawDescriptionHelpFormatter
    module.arguments(parser)
    options.add(parser, "-q")
    parser.set_defaults(main=module.main)
    return parser


def top_parser(with_options: bool) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="treetransform",
        description="Simplify dependency treebanks by rules, and put everything back.",
        epilog="'treetransform COMMAND --help' has an example.",
    )
    parser.add_argument("--version", action="version", version=f"treetransform {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        if with_options:
            command_parser(name, command)
    return parser


def _terminated(number: int, _: object) -> NoReturn:
    raise SystemExit(128 + number)  # As an exception, it lets unfinished files be removed.


def program() -> NoReturn:
    """`main`, in a process that is ours to set up."""
    if "_ARGCOMPLETE" in os.environ:
        import argcomplete

        argcomplete.autocomplete(top_parser(with_options=True))
    gc.set_threshold(100_000, 50, 100)  # Sentences are many small lists, and hold no cycles.
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _terminated)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        if sys.stdout.isatty():
            sys.stdout = Terminal(sys.stdout.buffer)
    status = main(sys.argv[1:])
    gc.freeze()  # A last collection would only delay the exit.
    sys.exit(status)


def main(argv: Sequence[str]) -> int:
    if not argv or argv[0].startswith("-"):
        top_parser(with_options=False).parse_args(argv[:1])  # It exits: with help, the version or an error.
    name, *rest = argv
    if name not in COMMANDS:
        return _failed(f"unknown command '{name}'. {suggest(name, COMMANDS)}", 2)
    args = command_parser(name, _Parser(f"treetransform {name}")).parse_intermixed_args(rest)
    try:
        status: int = args.main(args) or 0
        sys.stdout.flush()
        return status
    except TreetransformError as error:
        return _failed(str(error), error.exit_status)
    except BrokenPipeError:
        abandon(sys.stdout)
        return 0
    except OSError as error:
        missing = isinstance(error, FileNotFoundError | IsADirectoryError | NotADirectoryError)
        cause = error.strerror or str(error)
        if error.filename:
            cause = f"{error.filename}: {error.strerror}"
        if error.errno == errno.ENOSPC:
            abandon(sys.stdout)
        return _failed(f"{cause}.", 2 if missing else 1)
    except MemoryError:
        return _failed("out of memory.", 1)
    except KeyboardInterrupt:
        return _failed("interrupted.", 130)


def _failed(message: str, status: int) -> int:
    print("treetransform: error:", printable_lines(message), file=sys.stderr)
    return status
