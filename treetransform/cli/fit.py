"""Learn from a treebank what the rules need: lemma classes, expressions, inverse tables, detectors.

example:
  treetransform fit train.conllu -r speech/universal -o fitted
  treetransform apply test.conllu -r fitted --blind -o for-parser.conllu
"""

from argparse import ArgumentParser, Namespace

from ..engine.fit import fit
from ..render.tables import fit_table
from ..rulefiles.save import save_folder
from ..training.corpus import read_corpus, source_of
from ..treebank.files import check_folder_is_free
from . import options


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("train", nargs="+", metavar="TRAIN")
    parser.add_argument("-o", "--output", required=True, metavar="FOLDER")
    options.add(parser, "-r --tagger --timeout --encoding --force --json --plugin")


def main(args: Namespace) -> None:
    ruleset = options.ruleset(args)
    check_folder_is_free(args.output, args.force)
    with options.tagging(args)(source_of(read_corpus(args.train, args.encoding))) as source:
        fitted, report = fit(ruleset, source)
    save_folder(fitted, report, args.output, args.train)
    if args.json:
        options.print_json(report)
    else:
        options.say(args)(fit_table(report))
