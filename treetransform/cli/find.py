"""Select the sentences that meet all the conditions given.

example:
  treetransform find dev.conllu '{deprel: obj, parent: {after: word}}' --length 3-12 --format trees
  treetransform find a.conllu --agree b.conllu --mean-length 12 -o agreed.conllu
"""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from .. import limits
from ..errors import UsageError
from ..evaluation.select import Criteria, Found, sample, select, to_mean_length
from ..evaluation.stats import ORDERS
from ..rulefiles.load import load_pattern
from ..treebank.columns import DECLARATION
from ..treebank.files import protect, writing
from ..treebank.reader import Source
from . import options


def _lengths(text: str) -> range:
    if not (bounds := re.fullmatch(r"([0-9]*)(-?)([0-9]*)", text)) or not text.strip("-"):
        raise ArgumentTypeError(f"{text!r} is not a range such as 5-20, 5- or 7")
    low, dash, high = bounds.groups()
    return range(int(low or 1), int(high or (limits.WORDS_IN_SENTENCE if dash else low)) + 1)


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
    agree, disagree = ([Source(path, args.encoding) for path in paths] for paths in (args.agree, args.disagree))
    criteria = Criteria(
        load_pattern(args.pattern, [args.output]) if args.pattern else None, args.length, args.order, agree, disagree
    )
    found: Iterable[Found] = select(Source(args.input, args.encoding), criteria)
    if args.mean_length:
        found = to_mean_length(found, args.mean_length, args.seed)
    found = islice(sample(found, args.sample, args.seed) if args.sample else found, args.limit)
    if args.format == "count" or args.json:
        counts = Counter(sentences=0, words=0, matches=0)
        for sentence, matches, _ in found:
            counts.update(sentences=1, words=len(sentence.words), matches=len(matches))
        options.print_json(counts) if args.json else print(
            ", ".join(f"{count} {what}" for what, count in counts.items())
        )
    elif args.format == "trees":
        from ..render.figures import card
        from ..render.terminal import print_cards

        print_cards(card(sentence, matches) for sentence, matches, _ in found)
    else:
        with writing(args.output) as (file,):
            file.writelines(text.encode() for text in _as_conllu(found))


def _as_conllu(found: Iterable[Found]) -> Iterator[str]:
    for place, (sentence, _, columns) in enumerate(found):
        if place == 0 and not columns.standard and not any(map(DECLARATION.match, sentence.comments)):
            yield columns.declaration + "\n"
        yield columns.write(sentence.comments, sentence.rows) + "\n\n"
