"""Write the fluent text of a transcript: without fillers, noises, repetitions and false starts. It needs no parser.

Lines, tables and subtitles keep their format and their other fields. The other formats give lines.

example:
  treetransform clean calls.vtt -r speech/english -o fluent.vtt
  treetransform clean calls.csv --column utterance -r speech/english -o fluent.csv
"""

from argparse import ArgumentParser, Namespace

from ..engine.parallel import Workers
from ..pipeline.transcripts import clean_file
from ..transcripts.opening import Reading
from ..treebank.reader import Source
from . import options


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", metavar="INPUT")
    options.add(parser, "-r -o --from --column --tagger --timeout --encoding -j --plugin")


def main(args: Namespace) -> None:
    ruleset, tagger = options.ruleset(args), options.tagger(args)
    source, reading = Source(args.input, args.encoding), Reading(args.from_format, args.column)
    summary = clean_file(ruleset, source, reading, args.output, tagger, Workers(args.jobs))
    options.say(args)(summary)
