"""Estimate a modified Kneser-Ney language model, in ARPA format, from CoNLL-U or from tokenised lines of text.

example:
  treetransform lm corpus.txt --order 3 -o corpus.arpa
"""

from argparse import ArgumentParser, Namespace
from itertools import chain

from ..models.kneser_ney import estimate
from ..models.lm_corpus import sentences_of
from ..treebank.files import protect, writing
from ..treebank.reader import Source
from . import options


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("text", nargs="+", metavar="TEXT")
    parser.add_argument(
        "--order", type=int, choices=range(2, 7), default=3, metavar="N", help="from 2 to 6 (default: 3)"
    )
    options.add(parser, "-o --encoding")


def main(args: Namespace) -> None:
    protect(args.text, [args.output])
    sentences = chain.from_iterable(sentences_of(Source(path, args.encoding)) for path in args.text)
    with writing(args.output) as (file,):
        file.writelines(f"{line}\n".encode() for line in estimate(sentences, args.order))
