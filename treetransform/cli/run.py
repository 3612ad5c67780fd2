"""Apply the rules blind, parse, and restore: the input's words with the parser's trees.

PARSER is udpipe:FILE, spacy:NAME, stanza:LANG, stanza:FOLDER, or a command line in which {input} and {output}
stand for files; without them it is a filter.

example:
  treetransform run test.conllu -r speech/universal --parser udpipe:written.udpipe -o parsed.conllu
  treetransform run calls.vtt -r speech/english --parser spacy:en_core_web_sm --mark -o calls.conllu
  treetransform run calls.txt --model my-model -o parsed.conllu
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..engine.parallel import Workers
from ..engine.restore import columns_to_take
from ..errors import UsageError
from ..pipeline.pipeline import Options, Pipeline
from ..pipeline.run import run
from ..pipeline.view import make_view
from ..transcripts.opening import Reading, opened
from ..treebank.files import protect, writing
from ..treebank.reader import Source
from . import options, views


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", metavar="INPUT")
    options.add(parser, "-r")
    views.add_option(parser)
    parser.add_argument("--parser", help="see above")
    parser.add_argument("--model", help="a folder from train or tune, in place of -r and --parser")
    parser.add_argument("--text", action="store_true", help="the input is plain text, an utterance to a line")
    options.add(parser, "--from --column --sentences")
    parser.add_argument(
        "--mark", action="store_true", help="write Removed=RULE in MISC on the words that clean takes out"
    )
    options.add(parser, "-o --tagger --take --retrained --second-pass --timeout --encoding -j --plugin")


def main(args: Namespace) -> None:
    if args.model:
        from ..training.model import open_model

        if args.rules or args.view:
            raise UsageError("a model folder has its own rules. Give either --model or -r.")
        options.load_plugins(args)
        found, tagger, plain = open_model(Path(args.model), args.parser, args.tagger, args.timeout)
    elif args.parser:
        plain = None
        rulesets, tagger = views.rulesets(args).values(), options.tagger(args)
        found = [make_view(ruleset, args.parser, args.retrained, args.timeout) for ruleset in rulesets]
    else:
        raise UsageError("name a parser with --parser, or a model folder with --model.")
    used = [args.input, *(tagger.files if tagger else ())]
    for view in found:
        used += [*view.ruleset.files, *view.parser.files]
    if args.model:
        used += Path(args.model).rglob("*")
    protect(used, [args.output])
    take, workers = columns_to_take(args.take), Workers(args.jobs)
    pipeline = Pipeline(found, Options(tagger, args.second_pass, take, workers, plain, args.sentences, args.mark))
    with (
        opened(Source(args.input, args.encoding), Reading(args.from_format, args.column, args.text)) as given,
        options.progress(args, "parse", []) as progress,
        writing(args.output, hold=True) as (output,),
    ):
        summary = run(pipeline, given, output, progress)
    options.say(args)(summary)
