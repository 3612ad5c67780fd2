"""Train a plain and a transformed parser, parse the test files blind, restore, and score against the gold.

FOLDER gets results.json, results.csv, results.tex and report.html. Trained models stay in FOLDER/models, so
the same command resumes after an interruption.

example:
  treetransform experiment --train train.conllu --test test.conllu -r ud/simplify --parser udpipe -o results
"""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import UsageError, require
from ..render.report import report_page
from ..render.tables import as_csv, as_latex, as_text, results_table
from ..training.corpus import folds, read_corpus
from ..training.experiment import Design, Split, experiment
from ..treebank.files import check_folder_is_free, protect, write_text
from . import options, views

FILES = ("results.json", "results.csv", "results.tex", "report.html")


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
    require("matplotlib", "plot")
    design = Design(
        views.rulesets(args),
        views.recipe(args),
        args.tagger,
        args.incremental,
        args.repeats,
        args.second_pass,
        args.gold_transformed,
    )
    if not args.train and (design.recipe.trains or args.folds):
        raise UsageError("name the training data with --train.")
    folder = Path(args.output)
    check_folder_is_free(folder, force=True)
    rule_files = [file for ruleset in design.views.values() for file in ruleset.files]
    protect([*(args.train or ()), *(args.test or ()), *rule_files], [folder / name for name in FILES])
    train = read_corpus(args.train or (), args.encoding)
    if args.folds:
        splits = [Split(rest, {f"{args.folds} folds": part}) for rest, part in folds(train, args.folds)]
    else:
        splits = [Split(train, {path: read_corpus([path], args.encoding) for path in args.test})]
    folder.mkdir(parents=True, exist_ok=True)
    with views.workshop(args, folder / "models") as workshop:
        report = {"train": ", ".join(args.train or ())} | experiment(design, splits, workshop)
    table = results_table(report)
    texts = (
        json.dumps(report, indent=1, ensure_ascii=False) + "\n",
        as_csv(table),
        as_latex(table),
        report_page(report),
    )
    for name, text in zip(FILES, texts, strict=True):
        write_text(folder / name, text)
    options.print_json(report) if args.json else print(as_text(table))
    options.say(args)(f"wrote {folder / FILES[-1]}")
