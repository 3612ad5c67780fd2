"""An utterance to a line, perhaps after a time and a speaker: `[00:01:05] Ana: uh, yes`."""

import re
from collections.abc import Iterator

from ..treebank.reader import Source
from .comments import milliseconds, who_and_when
from .masks import cut_saved, plain
from .records import InRecords, Record
from .saved import saved_lines
from .speakers import has_labels, label_end, label_of
from .utterance import Cut, Utterance

_TIME = r"\d+:\d\d(?::\d\d)?(?:[.,]\d+)?"
_STAMP = re.compile(rf"[\s\ufeff]*\[({_TIME})(?: *(?:-->|-) *({_TIME}))?\]")


class Lines(InRecords):
    def __init__(self, source: Source) -> None:
        self._source = source
        self._labelled = has_labels(plain(_STAMP.sub("", line, 1)) for line in saved_lines(source))

    def records(self) -> Iterator[Record]:
        speaker = ""
        for number, line in enumerate(saved_lines(self._source), 1):
            start, name, stamp = self._front(line)
            speaker = name or speaker
            if not (text := plain(line[start:])):
                yield Record(line)
                continue
            begins, ends = map(milliseconds, stamp.groups("")) if stamp else (None, None)
            yield Record(line, Utterance(number, text, who_and_when(speaker, begins, ends)))

    def cut(self, saved: str, text: str, cuts: list[Cut]) -> str:
        start, _, _ = self._front(saved)
        line = saved.rstrip("\r\n")
        speech = cut_saved(line[start:], text, cuts)
        return line[:start] + (speech if speech.strip() else "") + saved[len(line) :]

    def _front(self, line: str) -> tuple[int, str, re.Match[str] | None]:
        """Where the speech starts, and the name and time before it."""
        stamp = _STAMP.match(line)
        start = stamp.end() if stamp else 0
        name = label_of(plain(line[start : start + 200])) if self._labelled else ""
        return label_end(line, start) if name else start, name, stamp
