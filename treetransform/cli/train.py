"""Fit the rules, transform the treebank, and train a parser on it. `run --model` uses the result.

example:
  treetransform train train.conllu -r ud/simplify --parser udpipe -o my-model
"""

from argparse import ArgumentParser, Namespace

from ..api.training import train
from . import options, views


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("train", nargs="+", metavar="TRAIN")
    options.add(parser, "-r --force")
    views.add_option(parser)
    views.add_training_options(parser, "MODEL")


def main(args: Namespace) -> None:
    options.load_plugins(args)
    treebanks = views.treebanks(args, args.train)
    train(treebanks, rules=args.rules, view=args.view, force=args.force, **views.training_keywords(args))
    options.say(args)(f"wrote {args.output}; parse with: treetransform run INPUT --model {args.output}")
