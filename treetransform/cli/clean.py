"""Write the fluent text of a transcript: without fillers, noises, repetitions and false starts. It needs no parser.

Lines, tables and subtitles keep their format and their other fields. The other formats give lines.

example:
  treetransform clean calls.vtt -r speech/english -o fluent.vtt
  treetransform clean calls.csv --column utterance -r speech/english -o fluent.csv
  treetransform clean interviews/ -r speech/french -o fluent/
"""

from argparse import ArgumentParser, Namespace

from ..engine.parallel import Workers
from ..engine.summary import Summary
from ..pipeline.transcripts import clean_file
from ..transcripts.opening import Reading
from ..treebank.reader import Source
from . import many_files, options


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", nargs="+", metavar="INPUT", help="a file, or several files or folders")
    options.add(parser, "-r -o --from --column --tagger --timeout --encoding -j --plugin")


def main(args: Namespace) -> None:
    ruleset, tagger = options.ruleset(args), options.tagger(args)
    reading, summary = Reading(args.from_format, args.column), Summary()
    for path, output in many_files.transcripts(args) or [(args.input[0], args.output)]:
        summary.add(clean_file(ruleset, Source(path, args.encoding), reading, output, tagger, Workers(args.jobs)))
    options.say(args)(summary)
