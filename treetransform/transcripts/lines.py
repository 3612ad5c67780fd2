"""An utterance to a line, perhaps after a time and a speaker: `[00:01:05] Ana: uh, yes`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..treebank.reader import Source
from .comments import milliseconds, who_and_when
from .masks import cut_saved, plain
from .records import InRecords, Record
from .saved import saved_lines
from .speakers import Labels, label_end, label_of, labels_in
from .utterance import Cut, Utterance

_TIME = r"\d+:\d\d(?::\d\d)?(?:[.,]\d+)?"
_TIMES = rf"{_TIME}(?: *(?:-->|-) *{_TIME})?"
_IN_BRACKETS = re.compile(rf"\s*(?:\[{_TIMES}\]|\({_TIMES}\))")
# Without brackets it needs its seconds, or "10:30 is fine" would lose a word.
_STAMP = re.compile(rf"[\s\ufeff]*+(?:{_IN_BRACKETS.pattern}|(?=\d+:\d\d:){_TIMES}(?!\S))")
# `Ana (01:05):`, or alone on a line `Ana  1:05` or `[Ana] 10:01:05`.
_NAME_AND_TIME = re.compile(rf"([^:：]{{1,80}}?)({_IN_BRACKETS.pattern} ?:|(?:(?<=\]) |\t|  )\s*+{_TIME}\s*$)")
_BOLD_NAME = re.compile(r"\s*+\*\*([^*:：]{1,60})(?:[:：]\*\*|\*\*[:：])")  # in Markdown


class _Front(NamedTuple):
    """What stands before the speech."""

    end: int
    name: str
    stamp: str


class Lines(InRecords):
    def __init__(self, source: Source) -> None:
        self._source = source
        self._labels = labels_in(map(_without_times, saved_lines(source)))

    def records(self) -> Iterator[Record]:
        speaker, stamp = "", ""
        for number, line in enumerate(saved_lines(self._source), 1):
            front = _front(line, self._labels)
            speaker, stamp = front.name or speaker, front.stamp or stamp
            if not (text := plain(line[front.end :])):  # Its name and time are for the next line.
                yield Record(line)
                continue
            begins, ends, *_ = *map(milliseconds, re.findall(_TIME, stamp)), None, None
            stamp = ""
            yield Record(line, Utterance(number, text, who_and_when(speaker, begins, ends)))

    def cut(self, saved: str, text: str, cuts: list[Cut]) -> str:
        start = _front(saved, self._labels).end
        line = saved.rstrip("\r\n")
        speech = cut_saved(line[start:], text, cuts)
        return line[:start] + (speech if speech.strip() else "") + saved[len(line) :]


def _front(line: str, labels: Labels) -> _Front:
    stamp = _STAMP.match(line)
    start = stamp.end() if stamp else 0
    if (both := _NAME_AND_TIME.match(line, start)) and (name := label_of(f"{plain(both[1])}:")):
        return _Front(both.end(), name, both[2])
    if (bold := _BOLD_NAME.match(line, start)) and (name := label_of(f"{plain(bold[1])}:")):
        start = bold.end()
    elif name := labels.name_in(plain(line[start : start + 200])):
        start = label_end(line, start)
    if name and not stamp and (stamp := _IN_BRACKETS.match(line, start)):
        start = stamp.end()
    return _Front(start, name, stamp[0] if stamp else "")


def _without_times(line: str) -> str:
    front = _front(line, Labels())
    return f"{front.name}:" if front.name else plain(line[front.end :])
