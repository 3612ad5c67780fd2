"""Draw trees. With -r, draw before and after for the sentences that the rules change.

example:
  treetransform show dev.conllu -r speech/no-disfl --limit 3
  treetransform show dev.conllu -r speech/best --steps --html changes.html
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from itertools import islice

from ..engine.job import start
from ..render.arcs import trees_page
from ..render.figures import Card, card, changes
from ..render.terminal import print_cards
from ..treebank.files import protect, write_text
from ..treebank.reader import Source
from . import options

PAGE_LIMIT = 1000


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", metavar="INPUT")
    options.add(parser, "-r --blind")
    parser.add_argument("--steps", action="store_true", help="draw the sentence after each rule")
    parser.add_argument("--html", metavar="FILE", help="write one self-contained page of arc diagrams")
    parser.add_argument("--limit", type=options.positive, metavar="N", help=f"draw N sentences (a page: {PAGE_LIMIT})")
    options.add(parser, "--from --column --sentences --tagger --timeout --encoding --plugin")


def main(args: Namespace) -> None:
    source = Source(args.input, args.encoding)
    ruleset = options.ruleset(args) if args.rules else None
    rule_files = ruleset.files if ruleset else []
    protect([args.input, *rule_files], [args.html or "-"])
    with options.preparing(args, ruleset, [args.input])(source) as treebank:
        if ruleset is None:
            _draw(args, map(card, treebank.sentences()))
            return
        with start(ruleset, treebank, "blind" if args.blind else None) as job:
            _draw(args, changes(job, args.steps))


def _draw(args: Namespace, cards: Iterable[Card]) -> None:
    if args.html:
        title = f"{args.input} under {', '.join(args.rules)}" if args.rules else args.input
        write_text(args.html, trees_page(title, cards, args.limit or PAGE_LIMIT))
        return
    drawn = print_cards(islice(cards, args.limit))
    if args.rules and not drawn:
        options.say(args)("The rules change no sentence.")
