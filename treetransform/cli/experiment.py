"""Train a plain and a transformed parser, parse the test files blind, restore, and score against the gold.

FOLDER gets results.json, results.csv, results.tex and report.html. Trained models stay in FOLDER/models, so
the same command resumes after an interruption.

example:
  treetransform experiment --train train.conllu --test test.conllu -r ud/simplify --parser udpipe -o results
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..api.training import experiment
from ..render.tables import as_text, results_table
from . import options, views


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--train", action="extend", nargs="+", metavar="FILE", help="trained on together")
    test = parser.add_mutually_exclusive_group(required=True)
    test.add_argument("--test", action="extend", nargs="+", metavar="FILE", help="each scored on its own")
    test.add_argument(
        "--folds", type=options.positive, metavar="K", help="test on each of K parts of the training data"
    )
    options.add(parser, "-r")
    views.add_option(parser)
    views.add_training_options(parser, "FOLDER")
    parser.add_argument("--incremental", action="store_true", help="also add the rules one at a time")
    parser.add_argument("--repeats", type=options.positive, default=1, metavar="N", help="average over N reshufflings")
    parser.add_argument(
        "--gold-transformed",
        action="store_true",
        help="also score on a test file simplified by its gold trees, labelled so",
    )
    options.add(parser, "--second-pass --json")


def main(args: Namespace) -> None:
    options.load_plugins(args)
    results = experiment(
        views.treebanks(args, args.train) if args.train else None,
        views.treebanks(args, args.test) if args.test else None,
        rules=args.rules,
        view=args.view,
        folds=args.folds,
        incremental=args.incremental,
        repeats=args.repeats,
        gold_transformed=args.gold_transformed,
        second_pass=args.second_pass,
        **views.training_keywords(args),
    )
    if args.json:
        options.print_json(results)
    else:
        print(as_text(results_table(results)))
    options.say(args)(f"wrote {Path(args.output, 'report.html')}")
