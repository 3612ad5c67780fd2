"""The backup log: its records, and reading and writing it safely. docs/formats.md describes it."""

from collections.abc import Iterator
from hashlib import sha256
from typing import IO, Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from .. import limits
from ..errors import DataError
from ..treebank.columns import STANDARD
from .draft import KnownArc

FORMAT = 1
Way = Literal["training", "blind", "oracle"]
Count = Annotated[int, Meta(ge=1)]
Cell = tuple[str, Annotated[int, Meta(ge=1)], str]  # ID, column, value


class Restore(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How removed words, folded words and pieces come back onto a parser's tree."""

    attach: Literal["root", "prev", "next", "clause"] = "root"
    deprel: str = ""  # by default `dep` for a word and `parataxis` for a piece
    head_model: list[str] = []
    label_model: list[str] = []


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
    inverses: list[Inverse] = []
    several_roots: bool = False
    labels: dict[str, str] = {}
    hidden_misc: list[str] = []  # keys that inverse rules must not read
    entity_fields: str = ""
    filled: list[int] = []  # columns that the input lacked and a tagger filled


class Step(Struct, omit_defaults=True, gc=False):
    """What one rule did to a sentence on its way to a parser. The tagger is rule -1."""

    rule: int
    cells: list[Cell] = []  # the new values
    pieces: list[list[int]] = []
    arcs: list[KnownArc] = []


class Record(Struct, omit_defaults=True, gc=False):
    crc: int = 0  # of the sentences that were written for this one
    count: Count = 1
    copies: list[int] | None = None
    cells: list[Cell] | None = None  # the old values
    text: str | None = None
    pieces: list[list[int]] | None = None
    dropped: list[str] | None = None
    whole: str | None = None
    crlf: bool = False
    saved: str | None = None
    steps: list[Step] | None = None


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


decode_counts = msgspec.json.Decoder(_Count).decode_lines


class LogWriter:
    def __init__(self, file: IO[bytes], header: bytes) -> None:
        self._file = file
        self._digest = sha256()
        self.write(header)

    def write(self, lines: bytes) -> None:
        self._digest.update(lines)
        self._file.write(lines)

    def close(self, end: End) -> None:
        self._digest.update(encode_lines([end]))
        end.log = self._digest.hexdigest()
        self._file.write(encode_lines([end]))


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
        if version != FORMAT:
            raise DataError(
                f"{self.name}: the log has format {str(version)[:20]}, and this version reads format {FORMAT}. "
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

    def records(self) -> Iterator[tuple[bytes, int]]:
        """Each record, still encoded, and the number of sentences that were written for it."""
        skip, left = 1, self.end.end
        for chunk in self._chunks():
            lines = chunk.splitlines()[skip : skip + left]
            skip, left = 0, left - len(lines)
            try:
                yield from zip(lines, [item.count for item in decode_counts(b"\n".join(lines))], strict=True)
            except (ValueError, RecursionError) as error:
                raise self.damaged(f"a record is wrong ({error})") from None
