"""Streams SRT and WebVTT as cues, keeping every character.

The subtitle libraries load a whole file, write it back in their own spelling, and pass over broken cues or refuse
common ones. So the blocks are found here.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import DataError
from ..treebank.reader import Source
from .comments import milliseconds
from .saved import BOM, saved_lines

_TIME = r"(?:\d{1,4}:)?\d{1,2}:\d{1,2}(?:[.,]\d+)?"
_TIMING = re.compile(rf"[\s\ufeff]*({_TIME})\s*-->\s*({_TIME})(?!\S)")
_BROKEN_TIMING = re.compile(r"\s*(?:-?\d+:\S*\s*-->|-->\s*\d+:|\d+:\d+:\d+[.,]\d+(?:\W*$|\W+\d+:\d))")
_NOT_A_CUE = re.compile(r"\ufeff*(?:WEBVTT|NOTE|STYLE|REGION)(?!\S)")


class Cue(NamedTuple):
    head: str  # its id and times
    lines: list[str]  # its text, and the blank lines after it
    begins: int
    ends: int


def blocks(source: Source) -> Iterator[Cue | str]:
    """The cues, and as strings whatever stands between them."""
    cue: Cue | None = None
    lines: list[str] = []  # since the last times
    first, is_vtt = 1, False
    for number, line in enumerate(saved_lines(source), 1):
        if number == 1 and line.startswith(BOM):
            yield BOM
            line = line[1:]
        if timing := _TIMING.match(line):
            split = _start_of_id(lines, is_vtt, is_first=cue is None)
            yield from _finished(cue, lines[:split], is_vtt, source.name, first)
            begins, ends = (milliseconds(time) or 0 for time in timing.groups())
            cue = Cue("".join([*lines[split:], line]), [], begins, ends)
            lines, first = [], number + 1
        elif _BROKEN_TIMING.match(line):
            raise DataError(
                f"{source.name}:{number}: these times cannot be read. Write them as 00:01:02.500 --> 00:01:04.000."
            )
        else:
            is_vtt = is_vtt or (cue is None and line.lstrip().startswith("WEBVTT"))
            lines.append(line)
    yield from _finished(cue, lines, is_vtt, source.name, first)


def _is_number(line: str) -> bool:
    return line.lstrip(BOM).strip().isdigit()


def _start_of_id(lines: list[str], is_vtt: bool, is_first: bool) -> int:
    """Of the cue whose times follow these lines. It may have none."""
    last = len(lines) - 1
    while last >= 0 and not lines[last].strip():
        last -= 1
    if last < 0:
        return len(lines)
    is_adjacent, is_alone = last == len(lines) - 1, last > 0 and not lines[last - 1].strip()
    if is_vtt:
        is_id = is_adjacent and (is_alone or _is_number(lines[last]))
    else:
        is_id = _is_number(lines[last]) and (is_adjacent or is_alone or is_first)
    return last if is_id else len(lines)


def _finished(cue: Cue | None, lines: list[str], is_vtt: bool, file: str, first: int) -> Iterator[Cue | str]:
    """Text after a blank line still belongs to the cue, unless it is a note or a cue that lost its times."""
    end = len(lines) if cue else 0
    in_note, has_text = False, False
    for index, line in enumerate(lines):
        if not line.strip():
            in_note = False
            continue
        starts_block = not lines[index - 1].strip() if index else cue is None
        if starts_block and is_vtt and _NOT_A_CUE.match(line.lstrip()):
            in_note, end = True, min(end, index)
        elif not in_note and (index >= end or (starts_block and has_text and _is_number(line))):
            raise DataError(
                f"{file}:{first + index}: this text belongs to no cue. A cue starts with its times, "
                "such as 00:01:02.500 --> 00:01:04.000."
            )
        has_text = True
    if cue:
        yield cue._replace(lines=lines[:end])
    if lines[end:]:
        yield "".join(lines[end:])
