"""Transform a treebank, or the input of a parser, and write the log that brings it back.

example:
  treetransform apply train.conllu -r speech/no-disfl -o train.simple.conllu
  treetransform apply corpus/ -r speech/universal --blind -o for-parser/
"""

from argparse import ArgumentParser, Namespace

from ..engine.on_disk import apply_file, is_finished
from ..engine.parallel import Workers
from ..engine.plan import way_of
from ..engine.summary import Summary
from ..transcripts.opening import Reading
from ..treebank.reader import Source
from . import many_files, options


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", nargs="+", metavar="INPUT", help="a file, or several files or folders")
    options.add(parser, "-r -o")
    parser.add_argument("--log", help="the backup log (default: OUT.log.jsonl)")
    options.add(parser, "--blind")
    parser.add_argument(
        "--oracle", action="store_true", help="for a parser, but with the input's trees guiding the rules"
    )
    options.add(parser, "--from --column --sentences --tagger --timeout --encoding -j --scheduler --force --plugin")


def main(args: Namespace) -> None:
    ruleset, way = options.ruleset(args), way_of(args.blind, args.oracle)
    many = many_files.treebanks_or_transcripts(args, Reading(args.from_format, args.column))
    pairs = many or [(args.input[0], args.output)]
    tagging = options.preparing(args, ruleset, [path for path, _ in pairs])
    may_skip = many and not args.force and not args.tagger  # There is no telling whether a tagger has changed.
    workers = Workers(args.jobs, args.scheduler)
    summary = Summary()
    with options.progress(args, "apply", [path for path, _ in pairs]) as progress:
        for path, output in pairs:
            source = Source(path, args.encoding)
            if may_skip and is_finished(ruleset, source, output, way):
                summary.totals["files_skipped"] += 1
                continue
            done = apply_file(
                ruleset,
                source,
                output,
                args.log,
                way,
                tagging=tagging,
                force=args.force,
                workers=workers,
                progress=progress,
            )
            summary.add(done)
    options.say(args)(summary)
    if ruleset.settings.chooser and summary.way != "training":
        options.say(args)("These rules have a chooser, which only run and the hook can use. Alone, they may do harm.")
