"""Transcript files on their way in, and out again as fluent text."""

import codecs
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from ..engine.on_disk import Tagging
from ..engine.parallel import Workers
from ..engine.summary import Summary
from ..errors import DataError
from ..parsers.base import Parser
from ..rulefiles.ruleset import RuleSet
from ..transcripts.lines import Lines
from ..transcripts.opening import Reading, opened, opened_transcript
from ..transcripts.records import as_lines
from ..transcripts.utterance import Cut, Utterance
from ..treebank.files import PathLike, plain_name, protect, writing
from ..treebank.reader import Source
from .cleaning import Cleaner
from .storage import on_disk
from .tagging import tagging_with
from .utterances import stored, tokenized


def preparing(keep_whole: Sequence[str], tagger: Parser | None, reading: Reading, apart: bool = False) -> Tagging:
    """Makes CoNLL-U of an input if it is a transcript, and tags it. The tagger tokenises too."""

    @contextmanager
    def prepared(source: Source) -> Iterator[Source]:
        with opened(source, reading) as given:
            if isinstance(given, Source):
                with tagging_with(tagger)(given) as tagged:
                    yield tagged
            else:
                with on_disk() as storage:
                    sentences = tokenized(given.utterances(), tagger or Parser(), keep_whole, apart=apart)
                    yield stored(sentences, tagger, storage, f"{source.name}, as CoNLL-U")

    return prepared


def clean_file(
    ruleset: RuleSet, source: Source, reading: Reading, output: PathLike, tagger: Parser | None, workers: Workers
) -> Summary:
    protect([*filter(None, [source.path]), *ruleset.files, *(tagger.files if tagger else ())], [output])
    cleaner = Cleaner(ruleset, tagger)
    summary = cleaner.new_summary()

    def cutter(utterances: Iterable[Utterance]) -> Iterator[list[Cut]]:
        return (cleaned.cuts for cleaned in cleaner.clean(utterances, summary, workers))

    with opened_transcript(source, reading) as transcript, writing(output) as (file,):
        if _is_txt(output) and not _is_txt(source.name) and not isinstance(transcript, Lines):
            texts = as_lines(transcript.utterances(), cutter)
        else:
            texts = transcript.rewritten(cutter)
        try:
            file.writelines(codecs.iterencode(texts, source.encoding))
        except UnicodeEncodeError as error:  # A new capital, or a letter that was spelled as an escape.
            raise DataError(
                f"the fluent text of {source.name} has {error.object[error.start]!r}, which {source.encoding} lacks. "
                "Save the file as UTF-8."
            ) from None
    return summary


def _is_txt(name: PathLike) -> bool:
    return plain_name(name).suffix.lower() == ".txt"
