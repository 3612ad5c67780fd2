"""`--like`: transcripts of the speech that a parser is meant for."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..edits.upkeep import surface_text
from ..errors import DataError, UsageError
from ..rulefiles.ruleset import RuleSet
from ..transcripts.formats import SUFFIXES, open_transcript, suffixes_of
from ..transcripts.opening import Reading
from ..treebank.files import TREEBANK_SUFFIXES, files_under, is_named_as_treebank
from ..treebank.reader import Source, rereadable


def read_transcripts(sources: Iterable[Source], reading: Reading) -> list[str]:
    """The text of each utterance. Of CoNLL-U, too, nothing else is read."""
    texts: list[str] = []
    for source in _with_folders_opened(sources, reading):
        found = [text for text in _texts(source, reading) if text.strip()]
        if not found:
            raise DataError(f"{source.name} has no utterances to learn from.")
        texts += found
    return texts


def _with_folders_opened(sources: Iterable[Source], reading: Reading) -> Iterator[Source]:
    suffixes = suffixes_of(reading.format) or (TREEBANK_SUFFIXES if reading.format == "conllu" else SUFFIXES)
    for source in sources:
        if source.path is None or not Path(source.path).is_dir():
            yield source
        elif files := list(files_under(Path(source.path), suffixes)):
            yield from (Source(file, source.encoding) for file in files)
        else:
            raise UsageError(f"no files ending in {', '.join(suffixes)} in {source.name}.")


def _texts(source: Source, reading: Reading) -> Iterator[str]:
    is_conllu = reading.format is None and source.path is not None and is_named_as_treebank(source.path)
    with rereadable(source) as again:
        if is_conllu or reading.format == "conllu":
            transcript = None
        else:
            transcript = open_transcript(again, reading.format, reading.column, only=True)
        if transcript:
            yield from (utterance.text for utterance in transcript.utterances())
        else:
            yield from (surface_text(sentence.rows, sentence.words) for sentence in again.sentences())


def check_use(transcripts: Sequence[str], rulesets: Iterable[RuleSet], trains: bool = True) -> None:
    """Transcripts that would change nothing are refused, or the user would believe that they had."""
    if not transcripts:
        return
    if not trains:
        raise UsageError("--like makes training data, so it needs a parser that can be trained.")
    if not any(rule.learns_from_transcripts for ruleset in rulesets for rule in ruleset.rules):
        raise UsageError(
            "none of these rules learns from --like. Use -r speech/imitate; a fitted folder keeps what it has learned."
        )
