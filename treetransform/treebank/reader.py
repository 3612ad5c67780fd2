"""Streams a treebank in batches that end between sentences."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from copy import copy
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import IO, cast
from unicodedata import normalize

from stringzilla import contains

from .. import limits
from ..errors import DataError, SentenceError, UsageError
from .batch import BLANK_LINES, Batch, Sentences, comments_of, has_words, not_utf8, sent_id
from .columns import TEN, Columns
from .coreference import declared_entity_fields
from .files import PathLike, is_stream, reading
from .sentence import Sentence, comment_value

BATCH_BYTES = 1 << 17
PIECE_MARK = "~"  # A piece or copy of the sentence `a` is called `a~2`.
_BOUNDARY = re.compile(BLANK_LINES + rb"(?=[^\r\n])")

_WHOLE_SEARCH_AT = (1, 2, 4, 8, 16, 32, 64, 127)  # sizes of the buffer, in batches

Together = Callable[[str, str], bool]


class Source:
    """A file, or text in memory. After a pass over it, `digest` is the SHA-256 of its text as UTF-8."""

    is_tagged = False  # whether its batches come with a tagger's tags

    def __init__(self, content: PathLike | bytes, encoding: str = "utf-8", name: str | None = None) -> None:
        self.content = content
        self.path = None if isinstance(content, bytes) else content
        self.name = name or ("input" if self.path in (None, "-") else str(self.path))
        try:
            "".encode(encoding)
        except LookupError:
            raise UsageError(f"unknown encoding {encoding!r}. Try utf-16, cp1250 or latin-1.") from None
        self.encoding = codecs.lookup(encoding).name
        self.digest = ""

    def _open(self) -> AbstractContextManager[IO[bytes]]:
        if isinstance(self.content, bytes):
            return nullcontext(io.BytesIO(self.content))
        return reading(self.content)

    def chunks(self) -> Iterator[bytes]:
        digest = sha256()
        with self._open() as file:
            chunks = _blocks(file)
            for chunk in chunks if self.encoding == "utf-8" else self._as_utf8(chunks):
                digest.update(chunk)
                yield chunk
        self.digest = digest.hexdigest()

    def _as_utf8(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        decoder = codecs.getincrementaldecoder(self.encoding)()
        encoder = codecs.getincrementalencoder(self.encoding)()
        read, rewritten, line = sha256(), sha256(), 1
        try:
            for chunk in chunks:
                text = decoder.decode(chunk)
                read.update(chunk)
                rewritten.update(encoder.encode(text))
                line += text.count("\n")
                yield text.encode()
            decoder.decode(b"", final=True)
        except UnicodeError as error:
            raise DataError(f"{self.name}: not {self.encoding} text, at or after line {line}: {error}") from None
        if read.digest() != rewritten.digest():
            raise DataError(
                f"{self.name} would not come back byte for byte from {self.encoding}. "
                "Name the encoding exactly (utf-16-be, not utf-16), or save the file as UTF-8."
            )

    def lines(self) -> Iterator[str]:
        """Plain text, a line at a time, in its clean form."""
        rest, number = b"", 0
        for chunk in _then_end(self.chunks()):
            lines = (rest + chunk).splitlines(keepends=True)
            rest = lines.pop() if chunk else b""
            if len(rest) > limits.BYTES_IN_LINE:
                raise DataError(f"{self.name}:{number + 1}: the line is over {limits.BYTES_IN_LINE:,} bytes.")
            for line in lines:
                number += 1
                try:
                    text = line.decode()
                except UnicodeDecodeError:
                    text = "\0"
                if "\0" in text:
                    raise not_utf8(f"{self.name}:{number}")
                yield normalize("NFC", text.replace("\ufeff", "")).strip()

    def batches(self, together: Together | None = None) -> Iterator[Batch]:
        """`together` says of two neighbouring sentences whether they must share a batch."""
        buffer, line, entity_fields = b"", 1, ""
        columns: Columns | None = None
        for chunk in _then_end(self.chunks()):
            buffer += chunk
            if chunk and len(buffer) < BATCH_BYTES:
                continue
            cut = _last_cut(buffer, together) if chunk else len(buffer)
            if cut:
                batch = Batch(buffer[:cut], self.name, line)
                batch.columns = columns = columns or _columns_of(batch)
                batch.entity_fields = entity_fields
                if contains(batch.data, b"global.Entity"):
                    entity_fields = declared_entity_fields(batch.data.decode(errors="replace")) or entity_fields
                line += batch.lines()
                buffer = buffer[cut:]
                yield batch
            elif len(buffer) > limits.BYTES_IN_SENTENCE:
                raise DataError(
                    f"{self.name}:{line}: a sentence or turn is over the limit of "
                    f"{limits.BYTES_IN_SENTENCE:,} bytes. Is this CoNLL-U, with blank lines between sentences?"
                )

    def sentences(self, *, tree: bool = False) -> Iterator[Sentence]:
        for sentences, index in self.places():
            yield sentences.parsed(index, tree=tree)

    def places(self) -> Iterator[tuple[Sentences, int]]:
        for batch in self.batches():
            sentences = batch.split()
            for index in range(len(sentences.texts)):
                yield sentences, index


class OneBatch(Source):
    """A batch of a larger file, whose errors name their places in that file."""

    def __init__(self, batch: Batch) -> None:
        super().__init__(batch.data, name=batch.source)
        self._batch = batch

    def batches(self, together: Together | None = None) -> Iterator[Batch]:
        yield copy(self._batch)


@contextmanager
def rereadable(source: Source) -> Iterator[Source]:
    """The same source, or a copy of it on disk if it is a pipe."""
    if source.path is None or not is_stream(source.path):
        yield source
        return
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        saved = Path(folder, "input")
        with reading(source.path) as stream, saved.open("wb") as file:
            file.writelines(_blocks(stream))
        yield Source(saved, source.encoding, source.name)


def as_text(sentences: Iterable[str]) -> str:
    return "".join([text + "\n\n" for text in sentences])


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    """`read` would fill a block in C, where Ctrl-C goes unnoticed until a stalled pipe gives more."""
    read_once, block = cast(io.BufferedIOBase, file).read1, b""
    while part := read_once(BATCH_BYTES - len(block)):
        block += part
        if len(block) == BATCH_BYTES:
            yield block
            block = b""
    if block:
        yield block


def _then_end(chunks: Iterator[bytes]) -> Iterator[bytes]:
    yield from filter(None, chunks)
    yield b""


def _start_of(batch: Batch) -> Sentences:
    """Its first sentences. Splitting all of it would be work done twice."""
    for boundary in _BOUNDARY.finditer(batch.data, 2000):
        start = batch.data[: boundary.end()]
        if has_words(start.decode(errors="replace")):
            return Batch(start, batch.source, batch.line, batch.columns).split()
    return batch.split()


def _columns_of(batch: Batch) -> Columns:
    sentences = _start_of(batch)
    try:
        return Columns.of(sentences.texts[0]) if sentences.texts else TEN
    except SentenceError as error:
        raise sentences.error(0, error) from None


def _last_cut(buffer: bytes, together: Together | None) -> int:
    """The last place where a batch may end, or 0. Both sentences around it must be complete to judge."""
    for reach in (1 << 12, 1 << 14, BATCH_BYTES):
        start = max(0, len(buffer) - reach)
        if reach == BATCH_BYTES and len(buffer) // BATCH_BYTES in _WHOLE_SEARCH_AT:
            start = 0  # Look at it all only now and then, or a huge sentence would take quadratic time.
        ends = [boundary.end() for boundary in _BOUNDARY.finditer(buffer, start)]
        if start == 0:
            ends.insert(0, 0)
        for index in range(len(ends) - 2, 0, -1):
            before = _roughly(buffer[ends[index - 1] : ends[index]])
            after = _roughly(buffer[ends[index] : ends[index + 1]])
            if not has_words(before) or not has_words(after):  # Stray comments stay with a sentence.
                continue
            if not _is_piece(before, after) and not (together and together(before, after)):
                return ends[index]
    return 0


def _roughly(saved: bytes) -> str:
    """Clean enough to read its comments."""
    return b"\n".join(saved.strip().splitlines()).decode(errors="replace").replace("\ufeff", "")


def _is_piece(before: str, after: str) -> bool:
    """Pieces from an earlier pass stay beside their sentence, so that new pieces can avoid their names."""
    whole, mark, _ = (sent_id(after) or "").partition(PIECE_MARK)
    return bool(mark) and (sent_id(before) or "").partition(PIECE_MARK)[0] == whole


def turns(texts: list[str], together: Together | None) -> Iterable[range]:
    """The indexes of the sentences that are edited as one."""
    starts = list(range(len(texts)))
    if together:
        starts = [index for index in starts if index == 0 or not together(texts[index - 1], texts[index])]
    return map(range, starts, [*starts[1:], len(texts)])


def same_turn(keys: list[str], before: str, after: str) -> bool:
    first, second = comments_of(before), comments_of(after)
    if any(line[1:].split()[:1] == ["newdoc"] for line in second):
        return False
    for key in keys:
        if (speaker := comment_value(first, key)) is not None:
            return speaker == comment_value(second, key)
    return False


def peek(batches: Iterator[Batch]) -> tuple[Sentences | None, Iterator[Batch]]:
    """Some sentences from the start, if there are any, and all the batches again."""
    taken = []
    for batch in batches:
        taken.append(batch)
        if (sentences := _start_of(batch)).texts:
            return sentences, chain(taken, batches)
    return None, iter(taken)
