"""What the benchmarks share: where the treebanks are, and where trained models are kept."""

import argparse
import sys
from pathlib import Path

from treetransform.training.builder import ModelBuilder
from treetransform.training.corpus import Corpus, read_corpus

HERE = Path(__file__).resolve().parent


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("treebanks", type=Path, help="the folder with the files that docs/results.md lists")
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache/treetransform", help="for trained models")
    parser.add_argument("-j", "--jobs", type=int)
    return parser


def treebank(args: argparse.Namespace, *names: str) -> Corpus:
    return read_corpus([args.treebanks / f"{name}.conllu.gz" for name in names])


def model_builder(args: argparse.Namespace) -> ModelBuilder:
    return ModelBuilder(args.cache, args.jobs, lambda message: print(message, file=sys.stderr, flush=True))
