"""Learn from a treebank what the rules need: lemma classes, expressions, inverse tables, detectors.

With --parser, also learn a chooser: for each word, whether to believe the plain parse or the one through the rules.
With --encoder, detectors read words through a pretrained encoder. They find more, and need no tags.
With --like, speech/imitate learns how the speakers of some transcripts talk.

example:
  treetransform fit train.conllu -r speech/universal --parser udpipe:written.udpipe -o fitted
  treetransform run test.conllu -r fitted --parser udpipe:written.udpipe -o parsed.conllu
"""

from argparse import ArgumentParser, Namespace

from ..api.transcripts import transcripts_of
from ..parsers import load_parser
from ..render.tables import fit_table
from ..rulefiles.save import save_folder
from ..training.fit import fit_with
from ..treebank.files import check_folder_is_free
from . import options, views


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("train", nargs="+", metavar="TRAIN")
    parser.add_argument("-o", "--output", required=True, metavar="FOLDER")
    parser.add_argument("--parser", help="the finished parser that the rules will run around, as run takes it")
    parser.add_argument("--encoder", metavar="NAME", help="for the detectors: a Hugging Face name, or a folder")
    options.add(parser, "-r --like --from --column --tagger --timeout --encoding --force --json --plugin")


def main(args: Namespace) -> None:
    ruleset = options.ruleset(args)
    check_folder_is_free(args.output, args.force)
    parser = load_parser(args.parser, args.timeout) if args.parser else None
    transcripts = transcripts_of(**views.like_keywords(args))
    treebanks = views.treebanks(args, args.train)
    fitted, report = fit_with(ruleset, treebanks, options.tagger(args), parser, args.encoder, transcripts.texts)
    save_folder(fitted, report, args.output, [*args.train, *transcripts.files])
    if args.json:
        options.print_json(report)
    else:
        options.say(args)(fit_table(report))
    if fitted.settings.chooser and not fitted.settings.chooser.tables:
        options.say(args)("The rules do not help this parser, so they will stand down.")
