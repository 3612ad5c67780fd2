"""CSV and TSV, with a header and an utterance to a row."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from .. import limits
from ..errors import DataError
from ..treebank.reader import Source
from .columns import SAMPLE, Fields, folded, is_text_name, text_column
from .masks import cut_saved, plain
from .records import InRecords, Record
from .saved import BOM, saved_lines
from .utterance import Cut, Utterance

_DELIMITERS = ",;\t|"
_TITLE_LINES = 20
_FORMULA_STARTS = ("=", "+", "-", "@")


class _Row(NamedTuple):
    line: int
    saved: str
    cells: list[str]


class Table(InRecords):
    def __init__(self, source: Source, column: str | None, delimiter: str) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), limits.BYTES_IN_LINE))
        self._source = source
        self._above, self._delimiter = _find_header(list(islice(saved_lines(source), _TITLE_LINES)), column, delimiter)
        self._quoted = True
        if self._delimiter == "\t":
            self._quoted = self._quotes_pair_up()
        rows = list(islice((row for row in self._rows() if any(map(plain, row.cells))), SAMPLE))
        self._names = _unique(rows[0].cells) if rows else []
        self._index = self._choose(rows[0], rows[1:], column) if rows else 0

    def _rows(self) -> Iterator[_Row]:
        """From the header on."""
        taken: list[str] = []

        def feed() -> Iterator[str]:
            for line in islice(saved_lines(self._source), self._above, None):
                taken.append(line)
                yield line.lstrip(BOM)

        quote = '"' if self._quoted else None
        line = self._above + 1
        try:
            for cells in csv.reader(
                feed(), delimiter=self._delimiter, quotechar=quote, skipinitialspace=True, strict=True
            ):
                yield _Row(line, "".join(taken), cells)
                line += len(taken)
                taken.clear()
        except csv.Error as error:
            raise DataError(
                f"{self._source.name}:{line}: this row cannot be read ({error}). A cell that starts with a quotation "
                "mark must end with one, and those inside it must be doubled."
            ) from None

    def _quotes_pair_up(self) -> bool:
        """Spreadsheets quote the cells of TSV as in CSV. For most other tools, a quotation mark is just text."""
        try:
            return not any(
                "\t" in cell and "\n" in cell for row in self._rows() if '"' in row.saved for cell in row.cells
            )
        except DataError:
            return False

    def _choose(self, header: _Row, rows: list[_Row], column: str | None) -> int:
        columns = {
            name: [plain(row.cells[index]) for row in rows if index < len(row.cells)]
            for index, name in enumerate(self._names)
        }
        if column is None and not any(map(is_text_name, columns)) and _is_data(columns):
            raise DataError(
                f"{self._source.name}:{header.line}: this row does not look like a header. Add a row of names, with "
                "'text' above the utterances. If it is the header, name the column with --column."
            )
        return self._names.index(text_column(self._source.name, columns, column))

    def records(self) -> Iterator[Record]:
        yield from map(Record, islice(saved_lines(self._source), self._above))
        index, width = self._index, len(self._names)
        others = self._names[:index] + self._names[index + 1 :]
        fields = Fields(others, in_milliseconds=self._is_from_whisper())
        rows = self._rows()
        for header in rows:
            yield Record(header.saved)
            if any(map(plain, header.cells)):
                break
        number = 0
        for row in rows:
            cells = row.cells
            if len(cells) != width:
                self._check_width(row)
            if index < len(cells) and (text := plain(cells[index])):
                number += 1
                comments = fields.comments(zip(others, cells[:index] + cells[index + 1 :], strict=False))
                yield Record(row.saved, Utterance(number, text, comments))
            else:
                yield Record(row.saved)

    def _is_from_whisper(self) -> bool:
        """Its TSV has these three columns, and whole milliseconds."""
        if self._delimiter != "\t" or self._names != ["start", "end", "text"]:
            return False
        times = [time for row in islice(self._rows(), 1, SAMPLE) for time in row.cells[:2] if time]
        return all(map(str.isdigit, times)) and any(len(time) > 3 for time in times)

    def _check_width(self, row: _Row) -> None:
        width = len(self._names)
        lacks_text = len(row.cells) <= self._index and any(map(plain, row.cells))
        if lacks_text or any(map(plain, row.cells[width:])):
            raise DataError(
                f"{self._source.name}:{row.line}: the header has {width} cell(s), and this row has {len(row.cells)}. "
                f"A cell with {self._delimiter!r} or a line break in it needs quotation marks around it."
            )

    def cut(self, saved: str, text: str, cuts: list[Cut]) -> str:
        start, end = self._place_of_text(saved)
        cell = saved[start:end]
        has_quotes = self._quoted and cell.startswith('"')
        cell = cut_saved(cell[1:-1].replace('""', '"') if has_quotes else cell, text, cuts)
        if cuts[0].start == 0 and plain(cell).startswith(_FORMULA_STARTS):
            cell = "'" + cell  # A spreadsheet would run it.
        is_blank_row = len(self._names) == 1 and not cell
        if has_quotes or (self._quoted and (cell.lstrip().startswith('"') or is_blank_row)):
            cell = '"' + cell.replace('"', '""') + '"'
        return saved[:start] + cell + saved[end:]

    def _place_of_text(self, saved: str) -> tuple[int, int]:
        """The csv module does not say where a cell was, and would quote the whole row in its own way."""
        quoted = r'"[^"]*+(?:""[^"]*+)*+"|' if self._quoted else ""
        delimiter = re.escape(self._delimiter)
        cell = rf"{quoted}[^{delimiter}\r\n]*+"
        match = re.match(rf"\ufeff*(?: *+(?:{cell}){delimiter}){{{self._index}}} *+({cell})", saved)
        assert match
        return match.span(1)


def _find_header(lines: list[str], column: str | None, usual: str) -> tuple[int, str]:
    """How many lines stand above the header, and the delimiter."""
    lines = [line.lstrip(BOM) for line in lines]
    delimiters, first = usual + _DELIMITERS, 0
    if lines and (declared := re.fullmatch(r'"?sep=([^\w" ])"?[,;\t]*', lines[0].rstrip("\r\n "), re.IGNORECASE)):
        delimiters, first = declared[1], 1
    filled = [number for number in range(first, len(lines)) if lines[number].strip()]
    for delimiter in delimiters:
        widest = 0  # A title is narrower than the header.
        for number in filled:
            names = _names_in(lines[number], delimiter)
            named = any(folded(name) == folded(column) if column else is_text_name(name) for name in names)
            if named and len(names) > widest:
                return number, delimiter
            widest = max(widest, len(names))
    if not filled:
        return first, usual
    return filled[0], max(delimiters, key=lambda delimiter: len(_names_in(lines[filled[0]], delimiter)))


def _names_in(line: str, delimiter: str) -> list[str]:
    with suppress(csv.Error):
        return [cell for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) if cell.strip()]
    return []


def _unique(cells: Iterable[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = plain(cell) or f"column_{number}"
        while name in names:
            name = f"{name}_{number}"
        names[name] = None
    return list(names)


def _is_data(columns: dict[str, list[str]]) -> bool:
    """Whether the supposed names are numbers, sentences, or values that come again below."""
    return any(
        re.fullmatch(r"[\d.,:]+|.*[.?!]", name) or name.count(" ") > 2 or name in cells
        for name, cells in columns.items()
    )
