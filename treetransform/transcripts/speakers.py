"""Tells `Name:` at the start of a line from other words before a colon."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from .masks import plain

TITLES = "Dr|Mr|Mrs|Ms|Mx|Prof|Rev|Sen|Sgt|St|Sr|Sra|Mme"
_SAMPLE = 500  # lines

_LABEL = re.compile(
    r"\[?(?P<name>[^\W\d_][^\s:：,;!?\"()\[\]/]{0,30}(?: [^\s:：,;!?\"()\[\]/]{1,30}){0,3})\]?"
    r"(?: ?\([^():：]{1,30}\))?"  # (on the phone)
    r" ?(?:：|:(?= |$)|(?<=[A-Z]):(?=[^\W\d_]))"
)
_NUMBERED = r"(?i:speaker|spk)[ _-]?(?:\d+|[A-Z])"
_SURE = re.compile(rf"{_NUMBERED}|(?:{TITLES})\.? .+")
_WITHOUT_COLON = re.compile(rf"\[(?P<name>{_NUMBERED})\](?! ?[:：])")
_SCREEN_NAME = re.compile(r"(?P<name>[^:：]{1,60}?)(?: ?\([^():：]{1,30}\))? ?:(?= |$)")
_PARTICLES = {"al", "bin", "da", "de", "del", "der", "di", "la", "le", "van", "von"}
_HEADINGS = re.compile(
    r"(?:note|nb|n\.b|ps|p\.s|re|fw|fwd|todo|warning|caution|important|error|example|update|edit|tip|hint|source|"
    r"subject|title|date|summary|problem|solution|result|reason|step|chapter|section|figure|table|https?|mailto)\b",
    re.IGNORECASE,
)


def label_of(text: str) -> str:
    """The name that a plain text starts with, if it could be a speaker's."""
    if bracketed := _WITHOUT_COLON.match(text):
        return bracketed["name"]
    if (":" not in text and "：" not in text) or not (match := _LABEL.match(text)) or _HEADINGS.match(match["name"]):
        return ""
    name = match["name"]
    words = name.split()
    if len(words) == 1 or _SURE.fullmatch(name) or (len(words) == 2 and words[1].isdigit()):
        return name
    if words[0][0].islower() or any(word[0].islower() and word not in _PARTICLES for word in words):
        return ""
    return name


def label_end(saved: str, start: int = 0) -> int:
    """After the first colon, or the bracket of `[Speaker 1]`."""
    marks = ":：]" if "]" in saved and _WITHOUT_COLON.search(plain(saved[start:])) else ":："
    return min(place for mark in marks if (place := saved.find(mark, start)) >= 0) + 1


def is_surely_a_name(name: str) -> bool:
    return name.isupper() or bool(_SURE.fullmatch(name))


class Labels(NamedTuple):
    """How a file names its speakers."""

    are_usual: bool = False
    are_free: bool = False  # Nearly every line has one, so it need not look like a name: `ben's iPhone:`.

    def name_in(self, text: str) -> str:
        if not self.are_usual:
            return ""
        return label_of(text) or (_screen_name(text) if self.are_free else "")


def labels_in(texts: Iterable[str]) -> Labels:
    sample = list(islice(filter(None, texts), _SAMPLE))
    counts = Counter(filter(None, map(_screen_name, sample)))
    recurring = sum(count for count in counts.values() if count > 1)
    are_free = recurring >= 4 and recurring * 2 > len(sample) and counts.total() >= 0.9 * len(sample)
    return Labels(are_free or _are_usual(list(map(label_of, sample))), are_free)


def _screen_name(text: str) -> str:
    match = _SCREEN_NAME.match(text)
    return match["name"] if match and not _HEADINGS.match(text) else ""


def _are_usual(labels: list[str]) -> bool:
    """Whether most of a file's first lines have a label, or speakers come back as they do in a dialogue."""
    counts = Counter(filter(None, labels))
    if counts.total() * 2 > len(labels):
        return True
    sure = sum(count for name, count in counts.items() if is_surely_a_name(name))
    recurring = [count for count in counts.values() if count > 1]
    evidence = max(sure, sum(recurring) if len(recurring) > 1 else 0)
    return evidence * 2 >= len(labels) > 0 or (evidence > 1 and evidence * 20 >= len(labels))
