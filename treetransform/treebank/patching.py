"""Writes changes into a sentence as it was saved, so that every other byte stays."""

import re
from difflib import SequenceMatcher

from .batch import BOM, has_words
from .columns import Columns
from .sentence import Sentence

_LINE = re.compile(r"([^\r\n]*+)(\r\n?|\n|\Z)")
_CELL = re.compile(f"([ {BOM}]*).*?( *)", re.DOTALL)


def patched(saved: str, columns: Columns, before: Sentence, after: Sentence) -> str:
    """`before` is what `saved` reads as. `after` has the same rows, with other cells or comments."""
    mark = BOM if saved.startswith(BOM) else ""  # It stays first, even if a comment is put on top.
    lines: list[str] = []
    ends: list[str] = []
    for line, end in _LINE.findall(saved.removeprefix(mark)):
        lines.append(line)
        ends.append(end)
    row_lines = [number for number, line in enumerate(lines) if has_words(line)]
    for number, old, new in zip(row_lines, before.rows, after.rows, strict=True):
        if old != new:
            lines[number] = _with_cells(lines[number], columns, old, new)
    comment_lines = [number for number, line in enumerate(lines) if line.lstrip(f" \t{BOM}").startswith("#")]
    texts = [line + end for line, end in zip(lines, ends, strict=True)]
    if before.comments != after.comments:
        _change_comments(texts, [*comment_lines, row_lines[0]], before.comments, after.comments, ends[0] or "\n")
    return mark + "".join(texts)


def _with_cells(line: str, columns: Columns, old: list[str], new: list[str]) -> str:
    cells = line.split("\t", columns.most_cuts)
    for place, name in enumerate(columns.names):
        column = columns.inner.index(name)
        if old[column] != new[column]:
            margins = _CELL.fullmatch(cells[place])
            assert margins
            cells[place] = margins[1] + new[column] + margins[2]
    return "\t".join(cells)


def _change_comments(lines: list[str], places: list[int], old: list[str], new: list[str], end: str) -> None:
    """`places` has the line of each old comment, and then that of the first row."""
    for kind, start, stop, new_start, new_stop in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if kind == "equal":
            continue
        for place in places[start:stop]:
            lines[place] = ""
        added = "".join([comment + end for comment in new[new_start:new_stop]])
        lines[places[start]] = added + lines[places[start]]
