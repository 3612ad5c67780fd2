"""Compare two versions of a treebank: before and after for each sentence that differs, and counts by kind of change.

example:
  treetransform diff old.conllu new.conllu --limit 3
  treetransform diff old.conllu new.conllu --html changes.html
"""

from argparse import ArgumentParser, Namespace
from collections import deque
from itertools import islice

from ..errors import UsageError
from ..evaluation.diff import Counts, differences
from ..evaluation.pairing import ALIGNMENTS
from ..render.diff import counts_text, diff_card, diff_page
from ..render.terminal import print_cards
from ..treebank.files import protect, write_text
from ..treebank.reader import Source
from . import options
from .show import PAGE_LIMIT


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("old", metavar="A", help="the earlier version")
    parser.add_argument("new", metavar="B", help="the later version")
    parser.add_argument(
        "--align", choices=ALIGNMENTS, default="auto", help="what pairs the sentences (default: both sent_id and text)"
    )
    parser.add_argument("--counts", action="store_true", help="only the counts, and no sentences")
    parser.add_argument("--html", metavar="FILE", help="write one self-contained page of arc diagrams")
    parser.add_argument("--limit", type=options.positive, metavar="N", help=f"show N sentences (a page: {PAGE_LIMIT})")
    options.add(parser, "--json --encoding")


def main(args: Namespace) -> None:
    if args.old == args.new == "-":
        raise UsageError("only one of the two versions can come from standard input.")
    if args.html and args.json:
        raise UsageError("choose either --html or --json.")
    protect([args.old, args.new], [args.html or "-"])
    counts = Counts()
    found = differences(Source(args.old, args.encoding), Source(args.new, args.encoding), counts, args.align)
    limit = 0 if args.counts else args.limit
    if args.html:
        title = f"{args.old} and {args.new}"
        write_text(args.html, diff_page(title, found, counts, PAGE_LIMIT if limit is None else limit))
    elif args.json:
        shown = [difference.report() for difference in islice(found, limit)]
        deque(found, maxlen=0)  # The others are only counted.
        options.print_json({**counts.report(), "differences": shown})
    else:
        print_cards(map(diff_card, islice(found, limit)))
        deque(found, maxlen=0)
        print(counts_text(counts))
