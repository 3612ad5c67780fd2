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
    figures, known = describe(Source(first, args.encoding))
    report = {first: figures} | {path: describe(Source(path, args.encoding), known)[0] for path in others}
    options.print_json(report) if args.json else print(as_text(stats_table(report)))
