"""`restore`: from a file and its log back to the input, exactly or with a parser's trees."""

import codecs
from collections.abc import Iterable, Iterator
from functools import cached_property
from hashlib import sha256
from itertools import accumulate, chain
from typing import IO, NamedTuple
from zlib import crc32

from ..edits import format_1
from ..edits.log import Encoded, Header, LogReader, Record, decode_records
from ..edits.undo import undo
from ..errors import DataError, RuleError, SentenceError, UsageError, suggest
from ..treebank.batch import Batch, Sentences, sent_id
from ..treebank.cells import COLUMNS, MISC, TAGS
from ..treebank.columns import Columns
from ..treebank.reader import Source, as_text, peek
from ..treebank.sentence import PLACEHOLDERS
from .apply import Progress
from .merge import Merger
from .parallel import ALONE, Workers, ordered_map
from .stamp import check_sent_id, check_stamp
from .summary import Summary
from .taking import Taker

# What a record can set off if it does not fit its sentences, although the digest of its log is right.
MISFITS = (LookupError, ValueError, StopIteration, RecursionError, SentenceError, RuleError)


def columns_to_take(names: str | Iterable[str]) -> frozenset[int]:
    known = {COLUMNS[column]: column for column in (*TAGS, MISC)}
    wanted = [name.lower() for name in (names.replace(",", " ").split() if isinstance(names, str) else names)]
    for name in wanted:
        if name not in (*known, "head", "deprel"):
            raise UsageError(f"cannot take the column '{name}' from a parser. {suggest(name, known)}")
    return frozenset(known[name] for name in wanted if name in known)


class Share(NamedTuple):
    """Whole records, and the returned sentences that were written for them."""

    records: bytes
    sentences: Sentences


class Restored(NamedTuple):
    output: bytes
    summary: Summary


class _BatchRestore:
    """It keeps nothing between batches, so they can go to any thread or process."""

    def __init__(self, header: Header) -> None:
        self._header = header
        self._columns = Columns(header.columns)

    def __call__(self, share: Share) -> Restored:
        try:
            if self._header.treetransform_log == 1:
                records = format_1.decode_records(share.records, self._columns)
            else:
                records = decode_records(share.records)
            starts = accumulate([record.count for record in records], initial=0)
            return self._restore(list(zip(records, starts, strict=False)), share.sentences)
        except MISFITS as error:
            place = share.sentences.place(0)
            raise DataError(f"the log does not fit the sentences from {place} on: {error}. It is damaged.") from error

    def _restore(self, records: list[tuple[Record, int]], returned: Sentences) -> Restored:
        """Each record comes with the index of the first sentence that was written for it."""
        raise NotImplementedError


class BatchUndo(_BatchRestore):
    """For a file that is as `apply` wrote it."""

    def _restore(self, records: list[tuple[Record, int]], returned: Sentences) -> Restored:
        texts = [undo(record, self._unchanged(record, returned, start), self._columns) for record, start in records]
        summary = Summary()
        summary.totals["sentences_restored"] = len(texts)
        return Restored("".join(texts).encode(), summary)

    def _unchanged(self, record: Record, sentences: Sentences, start: int) -> list[str]:
        texts = sentences.texts[start : start + record.count]
        if crc32("\n\n".join(texts).encode()) == record.crc:
            return texts
        # A rule may have written something that reading tidies, such as an accent apart from its letter.
        texts = [sentences.as_saved(index).rstrip("\n") for index in range(start, start + record.count)]
        if crc32("\n\n".join(texts).encode()) == record.crc:
            return texts
        if self._header.way == "training":
            remedy = (
                "It was changed, or the log belongs to another file. To carry someone's changes back to the "
                "original, add --corrections. This log was written with the gold trees, so it cannot take a "
                "parser's trees or a tagger's tags: for that, run apply with --blind and give them its output."
            )
        elif any(sentences.parsed(index).is_parsed() for index in range(start, start + record.count)):
            remedy = "It has a tree, but the first sentence has none. Every sentence must be parsed, or none."
        else:
            remedy = (
                "It was changed but has no tree, or the log belongs to another file. For a tagger's columns, add "
                "--take with some of lemma, upos, xpos, feats and misc; for someone's changes, add --corrections. "
                f"{PLACEHOLDERS}"
            )
        raise DataError(f"{sentences.place(start)}: this is not the sentence that apply wrote. {remedy}")


class BatchMerge(_BatchRestore):
    """For a file with a parser's trees. If the parser `kept_comments`, they must be those of the log."""

    def __init__(self, header: Header, take: frozenset[int], kept_comments: bool = False) -> None:
        super().__init__(header)
        self._take = take
        self._kept_comments = kept_comments

    def __reduce__(self) -> tuple[object, ...]:
        return BatchMerge, (self._header, self._take, self._kept_comments)

    @cached_property
    def _merger(self) -> Merger:
        return Merger(self._header, self._take)

    def _restore(self, records: list[tuple[Record, int]], returned: Sentences) -> Restored:
        summary = Summary()
        replays = []
        for record, start in records:
            replays.append(self._merger.replay(record, returned, start, summary.repairs))
            if self._kept_comments:
                check_sent_id(replays[-1].inputs[0].meta("sent_id"), returned, start)
        texts = self._merger.merge(replays, summary.repairs)
        summary.totals["sentences_merged"] = len(texts)
        return Restored(as_text(texts).encode(), summary)


class BatchTake(_BatchRestore):
    """For a file from a tool that fills other columns, and gives no trees."""

    def __init__(self, header: Header, take: frozenset[int], kept_comments: bool) -> None:
        super().__init__(header)
        self._take = take
        self._kept_comments = kept_comments

    def _restore(self, records: list[tuple[Record, int]], returned: Sentences) -> Restored:
        taker, summary, texts = Taker(self._header, self._take), Summary(), []
        for record, start in records:
            replay = taker.replay(record, returned, start, summary.repairs)
            if self._kept_comments:
                check_sent_id(replay.inputs[0].meta("sent_id"), returned, start)
            texts.append(taker.written(replay, undo(record, [], self._columns)))
            summary.totals["sentences_tagged"] += len(replay.inputs)
        return Restored("".join(texts).encode(), summary)


def restore_batches(
    work: _BatchRestore,
    records: Iterator[Encoded],
    batches: Iterable[Batch],
    summary: Summary,
    workers: Workers = ALONE,
) -> Iterator[bytes]:
    mismatch: list[DataError] = []
    for restored in ordered_map(work, _shares(records, batches, mismatch), workers):
        summary.add(restored.summary)
        yield restored.output
    if mismatch:  # Only now, so that an earlier difference is the one reported.
        raise mismatch[0]


def _shares(records: Iterator[Encoded], batches: Iterable[Batch], mismatch: list[DataError]) -> Iterator[Share]:
    waiting = next(records, None)
    rest = Batch(b"")
    seen = 0
    for batch in batches:
        if rest.data:
            batch = Batch(rest.data + batch.data, batch.source, rest.line, batch.columns)
        sentences = batch.split()
        lines, used = [], 0
        while waiting and used + waiting.sentences <= len(sentences.texts):
            lines.append(waiting.line)
            used += waiting.sentences
            waiting = next(records, None)
        if not waiting and used < len(sentences.texts):
            cause = "an extra sentence: all those of the log have been met. Remove it, or use the log of this file."
            mismatch.append(DataError(f"{sentences.place(used)}: {cause}"))
        rest = sentences.cut_off(used)
        seen += used
        if lines:
            yield Share(b"\n".join(lines), sentences)
        if mismatch:
            return
    if waiting:
        left = len(rest.split().texts)
        missing = waiting.sentences - left + sum(record.sentences for record in records)
        cause = f"the file ends after {seen + left:,} sentences, and {missing:,} are missing"
        if name := _name_in(waiting.line):
            cause += f", from sent_id {name} on"
        mismatch.append(DataError(f"{cause}. It was cut off, or the log belongs to another file."))


def _name_in(line: bytes) -> str | None:
    try:
        [record] = decode_records(line)
    except (ValueError, RecursionError):
        return None
    return sent_id(record.whole or record.saved or "")


def is_parsers_output(header: Header, first: Sentences | None) -> bool:
    """Whether the file is to be merged. Each later sentence is held to what its first one says."""
    return header.way != "training" and first is not None and first.parsed(0).is_parsed()


def restore(
    returned: Source,
    log: LogReader,
    output: IO[bytes],
    take: frozenset[int] = frozenset(),
    *,
    workers: Workers = ALONE,
    progress: Progress | None = None,
) -> Summary:
    summary = Summary(log.header.way)
    first, batches = peek(returned.batches())
    if first and is_parsers_output(log.header, first):
        merge = BatchMerge(log.header, take, kept_comments=check_stamp(log.header, first))
        chunks = restore_batches(merge, log.records(), batches, summary, workers)
    elif first and take and log.header.way != "training":
        taking = BatchTake(log.header, take, kept_comments=check_stamp(log.header, first))
        chunks = restore_batches(taking, log.records(), batches, summary, workers)
    else:
        summary.totals["sentences_restored"] = 0
        chunks = _as_input(restore_batches(BatchUndo(log.header), log.records(), batches, summary, workers), log)
    for chunk in chunks:
        output.write(chunk)
        if progress:
            progress(len(chunk))
    return summary


def _as_input(chunks: Iterator[bytes], log: LogReader) -> Iterator[bytes]:
    """In the input's encoding, and checked against its digest."""
    digest = sha256()
    encoder = codecs.getincrementalencoder(log.header.encoding)()
    for chunk in filter(None, chain(chunks, [log.end.tail.encode()])):
        digest.update(chunk)
        yield chunk if log.header.encoding == "utf-8" else encoder.encode(chunk.decode())
    if digest.hexdigest() != log.end.input:
        raise log.damaged("what it restores is not the input that it was written for")
