"""Search rule sets and their settings on held-out data, then train the best on all of it.

With a finished parser, only rules that need no retraining are tried.

example:
  treetransform tune train.conllu --parser udpipe --budget 30 --views 5 -o my-model
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..render.tables import as_csv, as_text, tuning_table
from ..training.corpus import folds, read_corpus, tagged
from ..training.model import train
from ..training.tune import SEARCH, Tuner, read_search
from ..treebank.files import check_folder_is_free
from . import options, views


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("train", nargs="+", metavar="TRAIN")
    views.add_training_options(parser, "MODEL")
    held_out = parser.add_mutually_exclusive_group()
    held_out.add_argument("--dev", help="judge on this file (default: the last fifth of TRAIN)")
    held_out.add_argument("--folds", type=options.positive, metavar="K", help="judge across K folds of TRAIN")
    parser.add_argument(
        "--budget", type=options.seconds, default=30, metavar="MINUTES", help="for all the work (default: 30)"
    )
    parser.add_argument(
        "--views", type=options.positive, default=1, metavar="N", help="let up to N views vote (default: 1)"
    )
    parser.add_argument(
        "--search", default=SEARCH, metavar="FILE", help="what to try (default: the shipped search.yaml)"
    )
    options.add(parser, "--force --json")


def main(args: Namespace) -> None:
    options.load_plugins(args)
    recipe = views.recipe(args)
    search = read_search(Path(args.search), recipe)
    check_folder_is_free(args.output, args.force)
    corpus = read_corpus(args.train, args.encoding)
    dev = read_corpus([args.dev], args.encoding) if args.dev else []
    with views.workshop(args) as workshop:
        tuner = Tuner(search, recipe, workshop, 60 * args.budget, args.views)
        seen, tagger = workshop.with_tags(corpus, args.tagger)
        if dev:
            splits = [(seen, tagged(dev, tagger) if tagger else dev)]
        else:
            splits = folds(seen, args.folds) if args.folds else folds(seen, 5)[-1:]
        rulesets, trials = tuner.choose(splits)
        table = tuning_table(trials)
        inputs = [*args.train, *filter(None, [args.dev])]
        train(
            rulesets,
            corpus + dev,
            recipe,
            args.tagger,
            workshop,
            Path(args.output),
            inputs,
            {"tuning.csv": as_csv(table)},
        )
    options.print_json(trials) if args.json else print(as_text(table))
    if not rulesets[0].rules:
        options.say(args)("Nothing beat the plain parser on the held-out data, so the model keeps the plain one.")
    options.say(args)(f"wrote {args.output}; parse with: treetransform run INPUT --model {args.output}")
