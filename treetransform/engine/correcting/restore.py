"""Reads the log, the file that `apply` wrote and the corrected file side by side, and writes the corrected original."""

import codecs
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice, starmap
from typing import IO

from ...edits.log import LogReader, decode_records
from ...edits.undo import undo
from ...errors import DataError, SentenceError
from ...treebank.batch import sent_id
from ...treebank.columns import Columns
from ...treebank.reader import Source
from ..apply import Progress
from ..restore import MISFITS
from ..summary import Summary
from .carry import Corrector
from .original import Original
from .piece import Place, Refusal
from .written import Clues, what_apply_wrote

REFUSALS_SHOWN = 20


def restore_corrected(
    edited: Source, log: LogReader, output: IO[bytes], clues: Clues, progress: Progress | None = None
) -> Summary:
    """If it raises, what it has written so far is of no use."""
    if log.header.treetransform_log == 1:
        raise DataError(
            f"{log.name}: this log has format 1, which holds too little to carry corrections back. Run apply again, "
            "with the same input and rules but to another file, and use the new log with your corrected file."
        )
    summary = Summary(log.header.way)
    summary.totals.update(sentences_restored=0, sentences_corrected=0)
    encoder = codecs.getincrementalencoder(log.header.encoding)()
    try:
        with what_apply_wrote(log, clues) as written:
            for text in _corrected(edited, written, log, summary):
                data = encoder.encode(text)
                output.write(data)
                if progress:
                    progress(len(data))
    except UnicodeEncodeError as error:
        letters = error.object[error.start : error.end]
        raise DataError(
            f"{edited.name}: a correction has {letters!r}, which the original's encoding {log.header.encoding} lacks. "
            "Take it out, restore, and save the result as UTF-8 before you make it again."
        ) from None
    except MISFITS as error:
        raise log.damaged(f"it does not fit what apply wrote ({error})") from error
    return summary


def _corrected(edited: Source, written: Source, log: LogReader, summary: Summary) -> Iterator[str]:
    columns, corrector, digest = Columns(log.header.columns), Corrector(log.header, summary.corrections), sha256()
    written_places, edited_places = starmap(Place, written.places()), starmap(Place, edited.places())
    for encoded in log.records():
        [record] = decode_records(encoded.line)
        ours, theirs = list(islice(written_places, record.count)), list(islice(edited_places, record.count))
        _check_they_go_together(ours, theirs, edited.name)
        saved = undo(record, [sentences.as_saved(index).rstrip("\n") for sentences, index in ours], columns)
        digest.update(saved.encode())
        if record.saved is None and [place.text for place in ours] == [place.text for place in theirs]:
            summary.totals["sentences_restored"] += 1
            yield saved
            continue
        original = Original(saved, columns)
        for old, new in zip(original.as_saved(), corrector.correct(record, original, ours, theirs), strict=True):
            summary.totals["sentences_restored" if old == new else "sentences_corrected"] += 1
            yield new
    if extra := next(edited_places, None):
        cause = SentenceError("an extra sentence. Remove it, and add it to the restored treebank.")
        raise extra.sentences.error(extra.number, cause)
    if corrector.refusals:
        raise _all_refused(corrector.refusals)
    digest.update(log.end.tail.encode())
    if digest.hexdigest() != log.end.input:
        raise log.damaged("what it restores is not the input that it was written for")
    if log.end.tail:
        yield log.end.tail


def _check_they_go_together(ours: list[Place], theirs: list[Place], name: str) -> None:
    if len(theirs) < len(ours):
        missing = sent_id(ours[len(theirs)].text)
        since = f", from sent_id {missing[:80]} on" if missing else ""
        raise DataError(f"{name}: sentences are missing at the end{since}. Keep all the sentences that apply wrote.")
    wanted, got = ours[0].sentences.columns, theirs[0].sentences.columns
    if wanted.inner != got.inner or not got.missing <= wanted.missing:
        raise DataError(
            f"{name} has the columns {' '.join(got.names)}, but apply wrote {' '.join(wanted.names)}. "
            "Save it with those."
        )


def _all_refused(refusals: list[Refusal]) -> DataError:
    refusals = list(dict.fromkeys(refusals))
    count = len(refusals)
    lines = [f"{count:,} correction{'s' if count > 1 else ''} cannot be carried back, so nothing was written."]
    lines += map(str, refusals[:REFUSALS_SHOWN])
    if count > REFUSALS_SHOWN:
        lines.append(f"... and {count - REFUSALS_SHOWN:,} more.")
    lines.append("Take each of these out of the corrected file, restore, and then make it in the restored treebank.")
    return DataError("\n".join(lines))
