"""Fit the rules, transform the treebank, and train a parser on it. `run --model` uses the result.

example:
  treetransform train train.conllu -r ud/simplify --parser udpipe -o my-model
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..training.corpus import read_corpus
from ..training.model import train
from ..treebank.files import check_folder_is_free
from . import options, views


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("train", nargs="+", metavar="TRAIN")
    options.add(parser, "-r --force")
    views.add_option(parser)
    views.add_training_options(parser, "MODEL")


def main(args: Namespace) -> None:
    rulesets, recipe = list(views.rulesets(args).values()), views.recipe(args)
    check_folder_is_free(args.output, args.force)
    corpus = read_corpus(args.train, args.encoding)
    with views.workshop(args) as workshop:
        train(rulesets, corpus, recipe, args.tagger, workshop, Path(args.output), args.train)
    options.say(args)(f"wrote {args.output}; parse with: treetransform run INPUT --model {args.output}")
