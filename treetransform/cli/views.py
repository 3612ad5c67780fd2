"""The options of the commands that take several views, or train parsers."""

import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ..rulefiles.load import load_ruleset
from ..rulefiles.ruleset import RuleSet
from . import options

if TYPE_CHECKING:
    from ..training.workshop import Recipe, Workshop


def add_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--view",
        action="append",
        default=[],
        metavar="RULES",
        help="one of several rule sets that vote; each follows any -r",
    )


def rulesets(args: Namespace) -> dict[str, RuleSet]:
    if not args.view:
        return {" + ".join(args.rules): options.ruleset(args)}
    options.load_plugins(args)
    names = [
        view if args.view.index(view) == place else f"{view} ({place + 1})" for place, view in enumerate(args.view)
    ]
    return {name: load_ruleset([*args.rules, view]) for name, view in zip(names, args.view, strict=True)}


def add_training_options(parser: ArgumentParser, output: str) -> None:
    parser.add_argument("-o", "--output", required=True, metavar=output)
    parser.add_argument(
        "--parser",
        required=True,
        help="udpipe, to train it; a command with {model}, beside --trainer; or a finished parser",
    )
    parser.add_argument("--trainer", metavar="COMMAND", help="trains on the treebank {input} and writes {model}")
    parser.add_argument("--options", default="", help="for training UDPipe's parser, such as 'iterations=5'")
    parser.add_argument(
        "--tagger", help="udpipe, to train one; or a finished tagger. Rules and parser learn from its tags"
    )
    parser.add_argument("--cache", metavar="FOLDER", help="keep trained models here, and use them again")
    options.add(parser, "--retrained --timeout --encoding -j --plugin -q")


def recipe(args: Namespace) -> "Recipe":
    from ..training.workshop import Recipe

    return Recipe(args.parser, args.trainer, args.options, args.timeout, args.retrained).check()


@contextmanager
def workshop(args: Namespace, default: Path | None = None) -> Iterator["Workshop"]:
    from ..training.workshop import Workshop

    with tempfile.TemporaryDirectory(prefix="treetransform-", ignore_cleanup_errors=True) as temporary:
        yield Workshop(Path(args.cache or default or temporary), args.jobs, options.say(args))
