"""Apply the rules blind, parse, and restore: the input's words with the parser's trees.

PARSER is udpipe:FILE, spacy:NAME, stanza:LANG, stanza:FOLDER, or a command line in which {input} and {output}
stand for files; without them it is a filter. UDPipe and spaCy use all cores. With -j N, so many copies of a
command run side by side.

example:
  treetransform run test.conllu -r speech/universal --parser udpipe:written.udpipe -o parsed.conllu
  treetransform run calls.vtt -r speech/english --parser spacy:en_core_web_sm --mark -o calls.conllu
  treetransform run interviews/ --from lines --model my-model -o parsed/
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..engine.parallel import Workers
from ..engine.restore import columns_to_take
from ..engine.summary import Summary
from ..errors import UsageError
from ..parsers import load_parser
from ..pipeline.pipeline import Options, Pipeline
from ..pipeline.resuming import Unfinished
from ..pipeline.run import run
from ..pipeline.view import make_view
from ..transcripts.opening import Reading, opened
from ..treebank.files import protect, writing
from ..treebank.reader import Source
from . import many_files, options, views


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", nargs="+", metavar="INPUT", help="a file, or several files or folders")
    options.add(parser, "-r")
    views.add_option(parser)
    parser.add_argument("--parser", help="see above")
    parser.add_argument("--model", help="a folder from train or tune, in place of -r and --parser")
    parser.add_argument("--text", action="store_true", help="the input is plain text, an utterance to a line")
    options.add(parser, "--from --column --sentences")
    parser.add_argument(
        "--mark", action="store_true", help="write Removed=RULE in MISC on the words that clean takes out"
    )
    options.add(parser, "-o --tagger --take --retrained --second-pass --timeout --encoding -j --scheduler --plugin")


def main(args: Namespace) -> None:
    pipeline, reading = _pipeline(args), Reading(args.from_format, args.column, args.text)
    pairs = many_files.treebanks_or_transcripts(args, reading) or [(args.input[0], args.output)]
    outputs = [output for _, output in pairs]
    protect([*(path for path, _ in pairs), *_files_used(pipeline, args.model)], outputs)
    unfinished = Unfinished(pipeline, (reading, args.encoding), outputs)
    summary = Summary()
    try:
        with options.progress(args, "parse", []) as progress:
            for path, output in pairs:
                if unfinished.has_file(path, output):
                    summary.totals["files_skipped"] += 1
                    continue
                with opened(Source(path, args.encoding), reading) as given, writing(output, hold=True) as (file,):
                    summary.add(run(pipeline, given, file, progress, unfinished))
                if len(pairs) > 1:
                    unfinished.keep_file(path, output)
        unfinished.remove()
    finally:
        if unfinished.folder.is_dir():
            options.say(args)(f"What is finished is kept in {unfinished.folder}. The same command goes on from there.")
    options.say(args)(summary)


def _pipeline(args: Namespace) -> Pipeline:
    if args.model:
        from ..training.model import open_model

        if args.rules or args.view:
            raise UsageError("a model folder has its own rules. Give either --model or -r.")
        options.load_plugins(args)
        found, tagger, plain = open_model(Path(args.model), args.parser, args.tagger, args.timeout)
    elif args.parser:
        rulesets, tagger, plain = views.rulesets(args).values(), options.tagger(args), None
        parser = load_parser(args.parser, args.timeout)  # once for all the views
        found = [make_view(ruleset, parser, args.retrained) for ruleset in rulesets]
    else:
        raise UsageError("name a parser with --parser, or a model folder with --model.")
    take, workers = columns_to_take(args.take), Workers(args.jobs, args.scheduler)
    pipeline = Pipeline(found, Options(tagger, args.second_pass, take, workers, plain, args.sentences, args.mark))
    for parser in pipeline.parsers:
        parser.use_processes(args.jobs or 1)
    return pipeline


def _files_used(pipeline: Pipeline, model: str | None) -> list[Path]:
    files = [file for parser in pipeline.parsers for file in parser.files]
    files += [file for view in pipeline.all_views for file in view.ruleset.files]
    return [*files, *Path(model).rglob("*")] if model else files
