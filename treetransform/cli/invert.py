"""Run only the inverses of the rules, last to first, on trees that have no log. Words stay as they are.

example:
  treetransform invert parsed.conllu -r ud/function-heads -o content-heads.conllu
"""

from argparse import ArgumentParser, Namespace

from ..engine.invert import invert
from ..engine.parallel import Workers
from ..treebank.files import protect, writing
from ..treebank.reader import Source
from . import options


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", metavar="INPUT")
    options.add(parser, "-r -o --encoding -j --scheduler --plugin")


def main(args: Namespace) -> None:
    ruleset, source = options.ruleset(args), Source(args.input, args.encoding)
    protect([args.input, *ruleset.files], [args.output])
    with options.progress(args, "invert", [args.input]) as progress, writing(args.output) as (file,):
        summary = invert(ruleset, source, file, workers=Workers(args.jobs, args.scheduler), progress=progress)
    options.say(args)(summary)
