"""Learn from a treebank what the rules need: lemma classes, expressions, inverse tables, detectors.

example:
  treetransform fit train.conllu -r speech/universal -o fitted
  treetransform apply test.conllu -r fitted --blind -o for-parser.conllu
"""

from argparse import ArgumentParser, Namespace

from ..engine.fit import fit
from ..render.tables import fit_table
from ..rulefiles.save import save_ruleset
from ..training.corpus import read_corpus, source_of
from ..training.fitted_folder import fitted_files
from ..treebank.files import check_folder_is_free, writing_folder
from . import options


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("train", nargs="+", metavar="TRAIN")
    parser.add_argument("-o", "--output", required=True, metavar="FOLDER")
    options.add(parser, "-r --tagger --timeout --encoding --force --json --plugin -q")


def main(args: Namespace) -> None:
    ruleset = options.ruleset(args)
    check_folder_is_free(args.output, args.force)
    fitted, report = fit(ruleset, source_of(read_corpus(args.train, args.encoding)), options.tagging(args))
    with writing_folder(args.output, [*args.train, *ruleset.files], fitted_files) as folder:
        save_ruleset(fitted, folder, report)
    if args.json:
        options.print_json(report)
    else:
        options.say(args)(fit_table(report))
