"""The options of the commands that take several views, or train parsers."""

from argparse import ArgumentParser, Namespace
from typing import Any

from ..rulefiles.load import load_ruleset
from ..rulefiles.ruleset import RuleSet
from ..treebank.reader import Source
from . import options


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
    return {f"view {number}": load_ruleset([*args.rules, view]) for number, view in enumerate(args.view, 1)}


def add_training_options(parser: ArgumentParser, output: str) -> None:
    from ..parsers.registry import TRAINERS

    trainable = " or ".join(TRAINERS)
    parser.add_argument("-o", "--output", required=True, metavar=output)
    parser.add_argument(
        "--parser",
        required=True,
        help=f"{trainable}, to train it; a command with {{model}}, beside --trainer; or a finished parser",
    )
    parser.add_argument("--trainer", metavar="COMMAND", help="trains on the treebank {input} and writes {model}")
    parser.add_argument(
        "--options", default="", help=f"for training {trainable}, such as 'iterations=5' or 'steps=500'"
    )
    parser.add_argument(
        "--tagger", help=f"{trainable}, to train one; or a finished tagger. Rules and parser learn from its tags"
    )
    parser.add_argument("--cache", metavar="FOLDER", help="keep trained models here, and use them again")
    parser.add_argument(
        "--no-chooser",
        dest="chooser",
        action="store_false",
        help="use the rules, or the vote of the views, as they are",
    )
    options.add(parser, "--like --from --column --retrained --timeout --encoding -j --plugin")


def training_keywords(args: Namespace) -> dict[str, Any]:
    """Those options, as the functions of the API take them."""
    names = ("output", "parser", "trainer", "options", "tagger", "cache", "retrained", "timeout", "jobs", "quiet")
    return {name: getattr(args, name) for name in (*names, "chooser")} | like_keywords(args)


def like_keywords(args: Namespace) -> dict[str, Any]:
    return {"like": args.like and treebanks(args, args.like), "format": args.from_format, "column": args.column}


def treebanks(args: Namespace, paths: list[str]) -> list[Source]:
    """Not Paths, which would lose `-` for standard input and the spelling that reports show."""
    return [Source(path, args.encoding) for path in paths]
