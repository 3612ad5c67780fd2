"""Search rule sets and their settings on held-out data, then train the best on all of it.

With a finished parser, only rules that need no retraining are tried. With --like, it tries imitating the
transcripts, scrambling, and self-training on them.

example:
  treetransform tune train.conllu --parser udpipe --budget 30 --views 5 -o my-model
"""

from argparse import ArgumentParser, Namespace

from ..api.training import tune
from ..render.tables import as_text, tuning_table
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
    parser.add_argument("--search", metavar="FILE", help="what to try (default: the shipped search.yaml)")
    options.add(parser, "--force --json")


def main(args: Namespace) -> None:
    options.load_plugins(args)
    trials = tune(
        views.treebanks(args, args.train),
        dev=views.treebanks(args, [args.dev]) if args.dev else None,
        folds=args.folds,
        budget=args.budget,
        views=args.views,
        search=args.search,
        force=args.force,
        **views.training_keywords(args),
    )
    if args.json:
        options.print_json(trials)
    else:
        print(as_text(tuning_table(trials)))
    options.say(args)(f"wrote {args.output}; parse with: treetransform run INPUT --model {args.output}")
