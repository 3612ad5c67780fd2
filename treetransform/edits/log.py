"""The backup log: its records, and reading and writing it safely. docs/formats.md describes it."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import starmap
from typing import IO, Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from .. import limits
from ..errors import DataError, TreetransformError
from ..treebank.columns import STANDARD
from ..treebank.streams import abandon
from .carry import Restore
from .kinds import Edit
from .numbering import Runs

FORMAT = 2
TAGGER = -1  # in place of the number of a rule
Way = Literal["training", "blind", "oracle"]
Count = Annotated[int, Meta(ge=1)]
Cell = tuple[str, Annotated[int, Meta(ge=1)], str]  # ID, column, value


class Inverse(Struct, omit_defaults=True):
    """All that a merge needs of one rule."""

    name: str
    restore: Restore | None = None
    rules: list[dict[str, Any]] = []


class Header(Struct, omit_defaults=True):
    treetransform_log: int
    way: Way
    rules_digest: str
    columns: tuple[str, ...] = STANDARD
    encoding: str = "utf-8"
    fingerprint: str = ""  # of all that the output depends on besides the input, if that is known
    inverses: list[Inverse] = []
    several_roots: bool = False
    labels: dict[str, str] = {}
    hidden_misc: list[str] = []  # keys that inverse rules must not read
    entity_fields: str = ""  # for the records that have none of their own
    filled: list[int] = []  # columns that a tagger fills in the sentences that lack them
    # To make the output again, when someone has corrected it in place:
    input: str = ""  # the name of the file, as it was given
    rules: dict[str, Any] = {}  # as in a rule file, unless they are large


class Step(Struct, omit_defaults=True, gc=False):
    """What one rule did to a sentence on its way to a parser."""

    rule: int
    cells: list[Cell] = []  # the new values
    edits: list[Edit] = []


class Record(Struct, omit_defaults=True, gc=False):
    """One sentence or turn of the input."""

    crc: int = 0  # of the sentences that were written for this one
    count: Count = 1
    copies: list[int] | None = None
    # For training: how to get the input from those sentences.
    cells: list[Cell] | None = None  # the old values
    text: str | None = None
    pieces: list[Runs] | None = None
    dropped: list[str] | None = None
    inserted: list[str] | None = None  # words and range lines
    comments: list[str] | None = None  # all the old ones, if a rule set any
    # The input itself, where that is needed.
    whole: str | None = None
    crlf: bool = False
    saved: str | None = None
    # For a parser: how to get those sentences from the input.
    steps: list[Step] | None = None
    order: list[int] | None = None  # the numbers of the pieces as they were written, unless they count up
    skipped: list[int] | None = None  # rules that did not run, so neither do their inverses
    doubted: tuple[str, ...] = ()  # removed words that a detector was not sure of
    entity_fields: str = ""


class End(Struct, omit_defaults=True):
    end: int
    input: str
    output: str
    tail: str = ""  # the blank lines of a file with no sentence
    log: str = ""


encode_lines = msgspec.json.Encoder(enc_hook=str).encode_lines  # Text from a rule file is a subclass of str.
decode_records = msgspec.json.Decoder(Record).decode_lines


class _Count(Struct, gc=False):
    count: Count = 1


_decode_counts = msgspec.json.Decoder(_Count).decode_lines


class Encoded(NamedTuple):
    """A record that stays encoded until it reaches the process that restores it."""

    line: bytes
    sentences: int  # that were written for it


def with_counts(lines: list[bytes]) -> Iterator[Encoded]:
    counts = [item.count for item in _decode_counts(b"\n".join(lines))]
    return starmap(Encoded, zip(lines, counts, strict=True))


class LogWriter:
    def __init__(self, file: IO[bytes], header: bytes) -> None:
        self._file = file
        self._digest = sha256()
        self.write(header)

    def write(self, lines: bytes) -> None:
        self._digest.update(lines)
        self._send(lines)

    def close(self, end: End) -> None:
        self._digest.update(encode_lines([end]))
        end.log = self._digest.hexdigest()
        self._send(encode_lines([end]))

    def _send(self, data: bytes) -> None:
        """Whoever closes an output early has seen enough, but half a log is of no use."""
        try:
            self._file.write(data)
            self._file.flush()
        except BrokenPipeError:
            abandon(self._file)
            raise TreetransformError("the pipe of the log was closed before the log was complete.") from None


class LogReader:
    """Checks the whole log before it gives out any record. The file must be seekable."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file = file
        self.name = name
        chunks = self._chunks()
        first = next(chunks, b"")
        self.header_line = first.partition(b"\n")[0]
        self._check_version()
        digest, last = sha256(), first
        for chunk in chunks:
            digest.update(last)
            last = chunk
        body, newline, end_line = last.rstrip(b"\n").rpartition(b"\n")
        try:
            self.end = msgspec.json.decode(end_line, type=End)
        except (ValueError, RecursionError):
            raise self.damaged("it is cut off: its end record is missing") from None
        digest.update(body + newline + encode_lines([msgspec.structs.replace(self.end, log="")]))
        if digest.hexdigest() != self.end.log:
            raise self.damaged("it was edited or damaged: its digest does not match")
        try:
            self.header = msgspec.json.decode(self.header_line, type=Header)
            "".encode(self.header.encoding)
        except (ValueError, LookupError, RecursionError) as error:
            raise self.damaged(f"its header is wrong ({error})") from None

    def damaged(self, cause: str) -> DataError:
        return DataError(f"{self.name}: cannot use this log; {cause}. Use the log as apply wrote it.")

    def _check_version(self) -> None:
        try:
            version = msgspec.json.decode(self.header_line)["treetransform_log"]
        except (ValueError, LookupError, TypeError, RecursionError):
            raise self.damaged("its first line is not the header of a treetransform log") from None
        if version not in range(1, FORMAT + 1):
            raise DataError(
                f"{self.name}: the log has format {str(version)[:20]}, and this version reads up to format {FORMAT}. "
                "Upgrade treetransform to read a newer format."
            )

    def _chunks(self) -> Iterator[bytes]:
        """Whole lines, without what an editor or Git on Windows adds."""
        self._file.seek(0)
        while chunk := self._file.read(1 << 17):
            rest = self._file.readline(limits.BYTES_IN_LOG_LINE)
            if len(rest) == limits.BYTES_IN_LOG_LINE:
                raise self.damaged(f"a line is over the limit of {limits.BYTES_IN_LOG_LINE:,} bytes")
            if chunk := (chunk + rest).replace(b"\r", b"").removeprefix(b"\xef\xbb\xbf").lstrip(b"\n"):
                yield chunk

    def records(self) -> Iterator[Encoded]:
        skip, left = 1, self.end.end
        for chunk in self._chunks():
            lines = chunk.splitlines()[skip : skip + left]
            skip, left = 0, left - len(lines)
            try:
                yield from with_counts(lines)
            except (ValueError, RecursionError) as error:
                raise self.damaged(f"a record is wrong ({error})") from None
