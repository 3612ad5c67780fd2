"""Describe one treebank, or several side by side. Unseen forms are those that the first one lacks.

example:
  treetransform stats train.conllu test.conllu
"""

from argparse import ArgumentParser, Namespace

from ..evaluation.stats import describe
from ..render.tables import as_text, stats_table
from ..treebank.reader import Source
from . import options


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", nargs="+", metavar="INPUT")
    options.add(parser, "--json --encoding")


def main(args: Namespace) -> None:
    first, *others = args.input
    description = describe(Source(first, args.encoding))
    report = {first: description.figures}
    for path in others:
        report[path] = describe(Source(path, args.encoding), description.forms).figures
    if args.json:
        options.print_json(report)
    else:
        print(as_text(stats_table(report)))
