"""JSON Lines, with an object for each utterance."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..errors import DataError
from ..treebank.reader import Source
from .columns import SAMPLE, Fields, text_column
from .masks import cut_saved, plain
from .records import InRecords, Record
from .saved import BOM, saved_lines
from .utterance import Cut, Utterance

_DECODER = json.JSONDecoder()
_BETWEEN = re.compile(r"[\s:,]*")


def parsed_json(text: str, file: str, line: int = 1, advice: str = "") -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise DataError(
            f"{file}:{line + error.lineno - 1}: this is not JSON ({error.msg}, at character {error.colno}).{advice}"
        ) from None
    except (RecursionError, ValueError):
        raise DataError(f"{file}:{line}: this JSON is nested too deeply, or has too long a number.") from None


class JsonLines(InRecords):
    def __init__(self, source: Source, column: str | None) -> None:
        self._source = source
        columns: dict[str, list[str]] = {}
        for row in islice((row for _, _, row in self._rows() if row), SAMPLE):
            for key, value in row.items():
                columns.setdefault(key, []).append(value if isinstance(value, str) else "0" if value else "")
        self._key = text_column(source.name, columns, column) if columns else ""
        self._others = [key for key in columns if key != self._key]

    def _rows(self) -> Iterator[tuple[int, str, dict[str, Any]]]:
        name, advice = self._source.name, " JSON Lines has one whole object on each line."
        for line, saved in enumerate(saved_lines(self._source), 1):
            text = saved.lstrip(BOM).rstrip()
            row = parsed_json(text, name, line, advice) if text else {}
            if not isinstance(row, dict):
                raise DataError(f"{name}:{line}: this is not a JSON object.{advice}")
            yield line, saved, row

    def records(self) -> Iterator[Record]:
        fields, number = Fields(self._others), 0
        for line, saved, row in self._rows():
            if row and self._key not in row:
                raise DataError(f"{self._source.name}:{line}: this object has no '{self._key}'.")
            value = row.pop(self._key, None)
            if value is not None and not isinstance(value, str):
                raise DataError(
                    f"{self._source.name}:{line}: '{self._key}' is not a string. Name the text's key with --column."
                )
            if value and (text := plain(value)):
                number += 1
                comments = fields.comments((key, _as_text(other)) for key, other in row.items() if other is not None)
                yield Record(saved, Utterance(number, text, comments))
            else:
                yield Record(saved)

    def cut(self, saved: str, text: str, cuts: list[Cut]) -> str:
        """Only the one string is written anew, so that numbers and spacing stay as they are."""
        members = _members(saved)
        value, start, end = members[self._key]
        written = json.dumps(cut_saved(value, text, cuts), ensure_ascii=saved.isascii())
        # Half a surrogate pair has no UTF-8, and stays an escape.
        return saved[:start] + written.encode(errors="backslashreplace").decode() + saved[end:]


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    return str(value) if type(value) in (int, float) else json.dumps(value, ensure_ascii=False)


def _members(line: str) -> dict[str, tuple[Any, int, int]]:
    """Each value of a well-formed object, and where it stands."""
    members = {}
    end = line.index("{") + 1
    while line[start := _next_token(line, end)] != "}":
        key, end = _DECODER.raw_decode(line, start)
        value, end = _DECODER.raw_decode(line, start := _next_token(line, end))
        members[key] = value, start, end
    return members


def _next_token(line: str, place: int) -> int:
    match = _BETWEEN.match(line, place)
    assert match
    return match.end()
