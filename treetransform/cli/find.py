"""Select the sentences that meet all the conditions given.

example:
  treetransform find dev.conllu '{deprel: obj, parent: {after: word}}' --length 3-12 --format trees
  treetransform find a.conllu --agree b.conllu --mean-length 12 -o agreed.conllu
"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable

from ..errors import UsageError
from ..evaluation import select
from ..evaluation.stats import ORDERS
from ..treebank.files import protect, writing
from ..treebank.reader import Source
from . import options


def _lengths(text: str) -> range | None:
    try:
        return select.as_lengths(text)
    except UsageError as error:
        raise ArgumentTypeError(str(error)) from None


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", metavar="INPUT")
    parser.add_argument(
        "pattern", nargs="?", metavar="PATTERN", help="some word must match it; written as in a rule file"
    )
    parser.add_argument("--length", type=_lengths, metavar="MIN-MAX", help="in words")
    parser.add_argument(
        "--order",
        action="extend",
        nargs="+",
        type=str.upper,
        choices=ORDERS,
        default=[],
        help="of some clause",
    )
    parser.add_argument(
        "--agree", action="append", default=[], metavar="FILE", help="this other parse has the same tree"
    )
    parser.add_argument(
        "--disagree", action="append", default=[], metavar="FILE", help="this other parse has another tree"
    )
    parser.add_argument(
        "--mean-length", type=float, metavar="WORDS", help="drop sentences until this is their mean length"
    )
    parser.add_argument("--sample", type=options.positive, metavar="N", help="N of them, at random")
    parser.add_argument("--limit", type=options.positive, metavar="N", help="the first N")
    parser.add_argument("--format", choices=["conllu", "trees", "count"], default="conllu")
    options.add(parser, "-o --seed --json --encoding")


def main(args: Namespace) -> None:
    protect([args.input, *args.agree, *args.disagree], [args.output])
    if args.output != "-" and (args.format != "conllu" or args.json):
        raise UsageError("-o writes CoNLL-U. Trees and counts go to standard output.")
    criteria = select.Criteria(
        pattern=select.as_pattern(args.pattern, [args.output]),
        lengths=args.length,
        orders=args.order,
        agree=[Source(path, args.encoding) for path in args.agree],
        disagree=[Source(path, args.encoding) for path in args.disagree],
        mean_length=args.mean_length,
        sample=args.sample,
        limit=args.limit,
        seed=args.seed,
    )
    found = select.find(Source(args.input, args.encoding), criteria)
    if args.json:
        options.print_json(_counts(found))
    elif args.format == "count":
        print(", ".join(f"{count} {what}" for what, count in _counts(found).items()))
    elif args.format == "trees":
        from ..render.figures import card
        from ..render.terminal import print_cards

        print_cards(card(item.sentence, item.matches) for item in found)
    else:
        with writing(args.output) as (file,):
            file.writelines(text.encode() for text in select.as_conllu(found))


def _counts(found: Iterable[select.Found]) -> dict[str, int]:
    counts = {"sentences": 0, "words": 0, "matches": 0}
    for item in found:
        counts["sentences"] += 1
        counts["words"] += len(item.sentence.words)
        counts["matches"] += len(item.matches)
    return counts
