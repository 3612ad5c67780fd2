"""Combine restored parses of one text into the best tree for each sentence. The first file wins ties.

example:
  treetransform vote a.conllu b.conllu c.conllu -o voted.conllu
"""

from argparse import ArgumentParser, Namespace

from ..evaluation.vote import vote
from ..treebank.files import protect, writing
from ..treebank.reader import Source
from . import options


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("parsed", nargs="+", metavar="PARSED")
    parser.add_argument("--several-roots", action="store_true", help="for schemes such as the Prague one")
    options.add(parser, "-o --encoding")


def main(args: Namespace) -> None:
    protect(args.parsed, [args.output])
    sources = [Source(path, args.encoding) for path in args.parsed]
    with writing(args.output) as (file,):
        file.writelines(text.encode() for text in vote(sources, args.several_roots))
