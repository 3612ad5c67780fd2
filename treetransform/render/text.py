"""JSON and data on their way to a terminal."""

import codecs
import io
import re
from typing import Any, BinaryIO, cast

from ..printable import CONTROL, printable_lines


def as_json(report: object) -> str:
    """Letters stay readable. JSON itself would escape only the first 32 control characters."""
    import json  # Every command loads this module, and few write JSON.

    lines = json.dumps(report, indent=2, ensure_ascii=False).split("\n")
    return "\n".join(re.sub(CONTROL, lambda found: f"\\u{ord(found[0]):04x}", line) for line in lines)


class Terminal(io.TextIOWrapper):
    """Standard output when it is a terminal. Data, which is written to `buffer`, is made printable on its way.

    Text is left alone: reports escape what they quote, and have colours of their own.
    """

    def __init__(self, stream: BinaryIO) -> None:
        super().__init__(stream, encoding="utf-8", errors="backslashreplace", line_buffering=True)
        self._data = _PrintableData(stream)

    @property
    def buffer(self) -> BinaryIO:
        return cast(BinaryIO, self._data)


class _PrintableData(io.BufferedIOBase):
    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        # A write may end in the middle of a character, or of a Windows line end.
        characters = codecs.getincrementaldecoder("utf-8")("backslashreplace")
        self._decoder = io.IncrementalNewlineDecoder(characters, translate=True)

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._stream.write(printable_lines(self._decoder.decode(bytes(data))).encode())
        return len(data)

    def flush(self) -> None:
        if not self._stream.closed:
            self._stream.flush()
