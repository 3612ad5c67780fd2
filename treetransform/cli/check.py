"""Check that trees are well formed, and list like constructions that have different labels.

With -r, also check that the rules round-trip on this file, and say how much their inverses bring back with
no log. The exit status is 1 if a sentence is malformed.

example:
  treetransform check train.conllu -r ud/projectivize
"""

from argparse import ArgumentParser, Namespace

from ..evaluation.check import check_rules, check_trees
from ..render.tables import check_text
from ..treebank.reader import Source, rereadable
from . import options


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", metavar="INPUT")
    parser.add_argument("--several-roots", action="store_true", help="for schemes such as the Prague one")
    parser.add_argument(
        "--limit", type=options.positive, default=20, metavar="N", help="constructions to list (default: 20)"
    )
    options.add(parser, "-r --json --encoding --plugin")


def main(args: Namespace) -> int:
    ruleset = options.ruleset(args) if args.rules else None
    with rereadable(Source(args.input, args.encoding)) as source:
        report = check_trees(source, args.several_roots or bool(ruleset and ruleset.settings.several_roots))
        del report["inconsistent"][args.limit :]
        if ruleset and not report["malformed"]:
            report |= check_rules(source, ruleset, report["has_trees"])
    if args.json:
        options.print_json(report)
    else:
        print(check_text(report))
    return 1 if report["malformed"] else 0
