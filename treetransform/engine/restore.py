"""`restore`: from a file and its log back to the input, exactly or with a parser's trees."""

import codecs
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from hashlib import sha256
from itertools import chain
from typing import IO, TYPE_CHECKING, Any, NamedTuple
from zlib import crc32

from ..edits.log import Header, LogReader, Record, decode_records
from ..edits.undo import undo
from ..errors import DataError, RuleError, SentenceError, UsageError, suggest
from ..treebank.batch import Batch, Sentences, sent_id
from ..treebank.cells import COLUMNS, MISC, TAGS
from ..treebank.columns import Columns
from ..treebank.reader import Source, as_text, peek
from .parallel import ALONE, Workers, ordered_map
from .summary import Summary

if TYPE_CHECKING:
    from .apply import Progress
    from .merge import Merger

Records = Iterator[tuple[bytes, int]]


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


class Restorer:
    def __init__(self, header: Header, merging: bool, take: frozenset[int] = frozenset()) -> None:
        self.header, self.merging, self.take = header, merging, take
        self._columns = Columns(header.columns)

    def __reduce__(self) -> tuple[Any, ...]:
        return Restorer, (self.header, self.merging, self.take)

    @cached_property
    def _merger(self) -> "Merger":
        from .merge import Merger

        return Merger(self.header, self.take)

    def __call__(self, share: Share) -> tuple[bytes, Counter[str], int]:
        """The restored text, the repairs, and the number of sentences."""
        restored: list[str] = []
        repairs: Counter[str] = Counter()
        sentences, start = share.sentences, 0
        try:
            for record in decode_records(share.records):
                end = start + record.count
                if self.merging:
                    copies = {start + index for index in record.copies or ()}
                    indexes = [index for index in range(start, end) if index not in copies]
                    restored += self._merger.merge(record, sentences, indexes, repairs)
                else:
                    restored.append(undo(record, self._unchanged(record, sentences, start), self._columns))
                start = end
            return (as_text(restored) if self.merging else "".join(restored)).encode(), repairs, len(restored)
        except (LookupError, ValueError, StopIteration, RecursionError, SentenceError, RuleError) as error:
            raise DataError(f"the log does not fit {sentences.place(start)}: {error}. It is damaged.") from error

    def _unchanged(self, record: Record, sentences: Sentences, start: int) -> list[str]:
        texts = sentences.texts[start : start + record.count]
        if crc32("\n\n".join(texts).encode()) == record.crc:
            return texts
        # A rule may have written something that reading tidies, such as an accent apart from its letter.
        texts = [sentences.as_saved(index).rstrip("\n") for index in range(start, start + record.count)]
        if crc32("\n\n".join(texts).encode()) == record.crc:
            return texts
        if self.header.way == "training":
            remedy = (
                "It was changed, or the log belongs to another file. This log was written with the gold trees, "
                "so it cannot take a parser's: for that, run apply with --blind and parse its output."
            )
        elif any(sentences.parsed(index).has_heads() for index in range(start, start + record.count)):
            remedy = "It has a tree, but the first sentence has none. Every sentence must be parsed, or none."
        else:
            remedy = "It was changed but has no tree, or the log belongs to another file."
        raise DataError(f"{sentences.place(start)}: this is not the sentence that apply wrote. {remedy}")

    def chunks(
        self, records: Records, batches: Iterable[Batch], summary: Summary, workers: Workers = ALONE
    ) -> Iterator[bytes]:
        mismatch: list[DataError] = []
        key = "sentences_merged" if self.merging else "sentences_restored"
        summary.totals[key] += 0
        for chunk, repairs, count in ordered_map(self, _shares(records, batches, mismatch), workers):
            summary.repairs.update(repairs)
            summary.totals[key] += count
            yield chunk
        if mismatch:  # Only now, so that an earlier difference is the one reported.
            raise mismatch[0]


def _shares(records: Records, batches: Iterable[Batch], mismatch: list[DataError]) -> Iterator[Share]:
    waiting = next(records, None)
    rest = Batch(b"")
    seen = 0
    for batch in batches:
        if rest.data:
            batch = Batch(rest.data + batch.data, batch.source, rest.line, batch.columns)
        sentences = batch.split()
        lines, used = [], 0
        while waiting and used + waiting[1] <= len(sentences.texts):
            lines.append(waiting[0])
            used += waiting[1]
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
        name = _name_in(waiting[0])
        left = len(rest.split().texts)
        missing = waiting[1] - left + sum(count for _, count in records)
        mismatch.append(
            DataError(
                f"the file ends after {seen + left:,} sentences, and {missing:,} are missing"
                f"{f', from sent_id {name} on' if name else ''}. It was cut off, or the log belongs to another file."
            )
        )


def _name_in(line: bytes) -> str | None:
    try:
        [record] = decode_records(line)
    except (ValueError, RecursionError):
        return None
    return sent_id(record.whole or record.saved or "")


def restore(
    returned: Source,
    log: LogReader,
    output: IO[bytes],
    take: frozenset[int] = frozenset(),
    *,
    must_merge: bool = False,
    workers: Workers = ALONE,
    progress: "Progress | None" = None,
) -> Summary:
    summary = Summary()
    summary.way = log.header.way
    batches = returned.batches()
    sample, first = peek(batches, 1) if log.header.way != "training" else ([], [])
    merging = must_merge or bool(sample and sample[0].has_heads())
    chunks = Restorer(log.header, merging, take).chunks(log.records(), chain(first, batches), summary, workers)
    digest = sha256()
    encoder = None if merging or log.header.encoding == "utf-8" else codecs.getincrementalencoder(log.header.encoding)()
    for chunk in chunks if merging else chain(chunks, [log.end.tail.encode()]):
        if not merging:
            digest.update(chunk)
        if chunk:
            output.write(encoder.encode(chunk.decode()) if encoder else chunk)
        if progress:
            progress(len(chunk))
    if not merging and digest.hexdigest() != log.end.input:
        raise log.damaged("what it restores is not the input that it was written for")
    return summary
