"""Select the sentences that meet all the conditions given, or count the matches of a pattern in groups.

example:
  treetransform find dev.conllu '{deprel: obj, parent: {after: word}}' --length 3-12 --format trees
  treetransform find a.conllu --agree b.conllu --mean-length 12 -o agreed.conllu
  treetransform find train.conllu dev.conllu '{deprel: obj, parent: {name: verb}}' --by verb.lemma feats.Case
"""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from contextlib import ExitStack

from ..errors import UsageError
from ..evaluation import select
from ..evaluation.counting import count_by
from ..evaluation.stats import ORDERS
from ..render.tables import as_csv, as_text, groups_table
from ..render.text import as_json
from ..treebank.files import protect, write_text, writing
from ..treebank.reader import Source
from . import options

FORMATS = ("conllu", "trees", "count")
TABLE_FORMATS = ("table", "csv", "json")


def _lengths(text: str) -> range | None:
    try:
        return select.as_lengths(text)
    except UsageError as error:
        raise ArgumentTypeError(str(error)) from None


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("input", nargs="+", metavar="INPUT", help="a file; with --by, one or more")
    parser.add_argument(
        "pattern", nargs="?", metavar="PATTERN", help="some word must match it; written as in a rule file"
    )
    parser.add_argument("--length", type=_lengths, metavar="MIN-MAX", help="in words")
    parser.add_argument(
        "--order",
        action="extend",
        nargs="+",
        type=str.upper,
        choices=ORDERS,
        default=[],
        help="of some clause",
    )
    parser.add_argument(
        "--agree", action="append", default=[], metavar="FILE", help="this other parse has the same tree"
    )
    parser.add_argument(
        "--disagree", action="append", default=[], metavar="FILE", help="this other parse has another tree"
    )
    parser.add_argument(
        "--mean-length", type=float, metavar="WORDS", help="drop sentences until this is their mean length"
    )
    parser.add_argument("--sample", type=options.positive, metavar="N", help="N of them, at random")
    parser.add_argument("--limit", type=options.positive, metavar="N", help="the first N")
    parser.add_argument(
        "--by",
        action="extend",
        nargs="+",
        default=[],
        metavar="FIELD",
        help="count the matches by these fields, such as upos, feats.Case or NAME.lemma",
    )
    parser.add_argument(
        "--format",
        choices=[*FORMATS, *TABLE_FORMATS],
        help="conllu (the default), trees or count; with --by, table (the default), csv or json",
    )
    options.add(parser, "-o --from --column --sentences --seed --json --encoding")


def main(args: Namespace) -> None:
    inputs, pattern = _inputs_and_pattern(args)
    protect([*inputs, *args.agree, *args.disagree], [args.output])
    _check_format(args)
    criteria = select.Criteria(
        pattern=select.as_pattern(pattern, [args.output]),
        lengths=args.length,
        orders=args.order,
        agree=[Source(path, args.encoding) for path in args.agree],
        disagree=[Source(path, args.encoding) for path in args.disagree],
        mean_length=args.mean_length,
        sample=args.sample,
        limit=args.limit,
        seed=args.seed,
    )
    prepared = options.preparing(args, None, inputs)
    with ExitStack() as stack:
        sources = {path: stack.enter_context(prepared(Source(path, args.encoding))) for path in inputs}
        if args.by:
            _count_by(args, sources, criteria)
        else:
            _write(args, select.find(sources[inputs[0]], criteria))


def _write(args: Namespace, found: Iterable[select.Found]) -> None:
    if args.json:
        options.print_json(_counts(found))
    elif args.format == "count":
        print(", ".join(f"{count} {what}" for what, count in _counts(found).items()))
    elif args.format == "trees":
        from ..render.figures import card
        from ..render.terminal import print_cards

        print_cards(card(item.sentence, item.matches) for item in found)
    else:
        with writing(args.output) as (file,):
            file.writelines(text.encode() for text in select.as_conllu(found))


def _inputs_and_pattern(args: Namespace) -> tuple[list[str], str | None]:
    """argparse gives them all to INPUT. Among several files, a pattern is known by its braces or its colon."""
    *others, last = args.input
    if not args.by and len(others) > 1:
        raise UsageError("several files need --by. If this is one pattern, put it in quotes.")
    if any("{" in field for field in args.by or ()):
        raise UsageError("put the pattern before --by, which takes all that follows it as fields.")
    looks_like_one = not last or (("{" in last or ":" in last) and not os.path.exists(last))
    if others and (looks_like_one or not args.by):
        return others, last
    return args.input, None


def _check_format(args: Namespace) -> None:
    if args.by and args.format in FORMATS:
        raise UsageError(f"--by gives counts, as --format {', '.join(TABLE_FORMATS)}.")
    if not args.by and args.format in TABLE_FORMATS:
        raise UsageError(f"--format {args.format} is for counts in groups. Name their fields with --by.")
    if not args.by and args.output != "-" and (args.format in ("trees", "count") or args.json):
        raise UsageError("-o writes CoNLL-U. Trees and counts go to standard output.")


def _count_by(args: Namespace, sources: dict[str, Source], criteria: select.Criteria) -> None:
    groups = count_by(sources, criteria, args.by)
    table = groups_table(groups, args.by, list(sources))
    if args.json or args.format == "json":
        text = as_json(groups) + "\n"
    elif args.format == "csv":
        text = as_csv(table)
    else:
        text = as_text(table) + "\n"
    write_text(args.output, text)


def _counts(found: Iterable[select.Found]) -> dict[str, int]:
    counts = {"sentences": 0, "words": 0, "matches": 0}
    for item in found:
        counts["sentences"] += 1
        counts["words"] += len(item.sentence.words)
        counts["matches"] += len(item.matches)
    return counts
