"""A file's text as it was saved, so that whatever is not cut can be written back unchanged."""

from collections.abc import Iterator
from itertools import chain

from .. import limits
from ..errors import DataError
from ..treebank.batch import not_utf8
from ..treebank.reader import Source

BOM = "\ufeff"


def saved_lines(source: Source) -> Iterator[str]:
    """With their line ends, and the byte order mark if there is one."""
    rest, number = b"", 0
    for chunk in chain(filter(None, source.chunks()), [b""]):
        lines = (rest + chunk).splitlines(keepends=True)
        rest = lines.pop() if chunk else b""
        if len(rest) > limits.BYTES_IN_LINE:
            raise DataError(f"{source.name}:{number + 1}: the line is over {limits.BYTES_IN_LINE:,} bytes.")
        for line in lines:
            number += 1
            yield decoded(line, source.name, number)


def whole_text(source: Source) -> str:
    """For the formats that cannot be streamed. A line may be of any length, and ends in a line feed."""
    return with_line_feeds(decoded(b"".join(source.chunks()), source.name))


def with_line_feeds(text: str) -> str:
    return text.lstrip(BOM).replace("\r\n", "\n").replace("\r", "\n")


def decoded(data: bytes, name: str, line: int = 1) -> str:
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        line += data.count(b"\n", 0, error.start)
        raise not_utf8(f"{name}:{line}") from None
    if "\0" in text:
        line += data.count(b"\n", 0, data.index(0))
        raise not_utf8(f"{name}:{line}")
    return text
