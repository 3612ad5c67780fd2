"""Bring the input back: byte for byte if the file is unchanged, or with the trees that a parser gave it.

example:
  treetransform restore parsed.conllu --log for-parser.conllu.log.jsonl -o result.conllu
  treetransform restore parsed/ --logs for-parser/ -o result/
"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..engine.on_disk import check_all_parsed_or_none, log_name, restore_file
from ..engine.parallel import Workers
from ..engine.restore import columns_to_take
from ..engine.summary import Summary
from ..errors import UsageError
from ..treebank.reader import Source
from . import options
from .apply import files


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", nargs="+", metavar="INPUT", help="a file, or several files or folders")
    parser.add_argument("--log", help="the log that apply wrote (default: INPUT.log.jsonl)")
    parser.add_argument("--logs", metavar="FOLDER", help="for many files: the folder that apply wrote")
    options.add(parser, "-o --take --encoding -j --scheduler --plugin")


def main(args: Namespace) -> None:
    options.load_plugins(args)
    take, many = columns_to_take(args.take), files(args)
    if args.logs and not many:
        raise UsageError("--logs is for several files. Name the log of one file with --log.")
    pairs = many or [(args.input[0], args.output)]
    sources = [Source(path, args.encoding) for path, _ in pairs]
    logs = [_log_for(args, path, output) for path, output in pairs]
    if len(pairs) > 1:
        check_all_parsed_or_none(list(zip(sources, logs, strict=True)))
    workers = Workers(args.jobs, args.scheduler)
    summary = Summary()
    with options.progress(args, "restore", [path for path, _ in pairs]) as progress:
        for source, log, (_, output) in zip(sources, logs, pairs, strict=True):
            summary.add(restore_file(source, output, log, take, workers=workers, progress=progress))
    options.say(args)(summary)
    if args.logs:
        for path in sorted(set(Path(args.logs).rglob("*.log.jsonl")) - set(map(Path, logs))):
            options.say(args)(f"no file was given for the log {path}")


def _log_for(args: Namespace, path: str, output: str) -> str:
    if args.logs:
        return log_name(Path(args.logs, os.path.relpath(output, args.output)))
    return args.log or log_name(path)
