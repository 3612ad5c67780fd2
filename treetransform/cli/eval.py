"""Score a parse against gold trees. UAS, LAS and CLAS are those of the official UD scorer.

example:
  treetransform eval gold.conllu with-rules.conllu --against plain.conllu --by deprel --by '{form: "?"}'
"""

from argparse import ArgumentParser, Namespace

from ..evaluation.score import BREAKDOWNS, report
from ..render.tables import score_tables
from ..treebank.reader import Source
from . import options


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD")
    parser.add_argument("system", metavar="SYSTEM")
    parser.add_argument("--against", metavar="BASELINE", help="another parse, to give the difference and its interval")
    parser.add_argument(
        "--by",
        action="append",
        default=[],
        help=f"break scores down by {', '.join(BREAKDOWNS)}, all, or a pattern",
    )
    options.add(parser, "--seed --json --encoding")


def main(args: Namespace) -> None:
    gold, system = Source(args.gold, args.encoding), Source(args.system, args.encoding)
    against = Source(args.against, args.encoding) if args.against else None
    by: list[str] = []
    for key in args.by:
        if key == "all":
            by += BREAKDOWNS
        else:
            by.append(key)
    scores = report(gold, system, against, by, abs(args.seed))
    if args.json:
        options.print_json(scores)
    else:
        print(score_tables(scores))
