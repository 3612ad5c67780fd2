"""Bring the input back: byte for byte if the file is unchanged, or with new trees, tags or corrections.

example:
  treetransform restore parsed.conllu --log for-parser.conllu.log.jsonl -o result.conllu
  treetransform restore parsed/ --logs for-parser/ -o result/
  treetransform restore tagged.conllu --log for-tagger.conllu.log.jsonl --take lemma,upos -o result.conllu
  treetransform restore simple.conllu --corrections -o corrected.conllu
"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..engine.correcting.written import clues_for
from ..engine.on_disk import check_all_parsed_or_none, log_name, restore_corrected_file, restore_file
from ..engine.parallel import Workers
from ..engine.restore import columns_to_take
from ..engine.summary import Summary
from ..errors import UsageError
from ..treebank.reader import Source
from . import many_files, options


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", nargs="+", metavar="INPUT", help="a file, or several files or folders")
    parser.add_argument("--log", help="the log that apply wrote (default: INPUT.log.jsonl)")
    parser.add_argument("--logs", metavar="FOLDER", help="for many files: the folder that apply wrote")
    options.add(parser, "-o --take --encoding -j --scheduler --plugin")
    parser.add_argument(
        "--corrections", action="store_true", help="carry back the cells and comments that someone has changed"
    )
    parser.add_argument(
        "--original",
        metavar="FILE",
        help="if --corrections asks for it: the input of apply, or an unedited copy of its output",
    )
    parser.add_argument(
        "-r", "--rules", action="append", default=[], help="if --corrections asks for them: the rules that apply ran"
    )


def main(args: Namespace) -> None:
    options.load_plugins(args)
    take, many = columns_to_take(args.take), many_files.treebanks(args)
    if args.logs and not many:
        raise UsageError("--logs is for several files. Name the log of one file with --log.")
    if args.original and many:
        raise UsageError("--original is for one file. Restore the files one by one.")
    original = Source(args.original) if args.original else None
    clues = clues_for(args.corrections, take, original, options.ruleset(args) if args.rules else None)
    pairs = many or [(args.input[0], args.output)]
    sources = [Source(path, args.encoding) for path, _ in pairs]
    logs = [_log_for(args, path, output) for path, output in pairs]
    if len(pairs) > 1 and not clues:
        check_all_parsed_or_none(list(zip(sources, logs, strict=True)))
    workers = Workers(args.jobs, args.scheduler)
    summary = Summary()
    with options.progress(args, "restore", [path for path, _ in pairs]) as progress:
        for source, log, (_, output) in zip(sources, logs, pairs, strict=True):
            if clues:
                summary.add(restore_corrected_file(source, output, log, clues, progress=progress))
            else:
                summary.add(restore_file(source, output, log, take, workers=workers, progress=progress))
    options.say(args)(summary)
    if args.logs:
        for path in sorted(set(Path(args.logs).rglob("*.log.jsonl")) - set(map(Path, logs))):
            options.say(args)(f"no file was given for the log {path}")


def _log_for(args: Namespace, path: str, output: str) -> str:
    if args.logs:
        return log_name(Path(args.logs, os.path.relpath(output, args.output)))
    return args.log or log_name(path)
