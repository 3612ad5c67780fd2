"""Tells `Name:` at the start of a line from other words before a colon."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

TITLES = "Dr|Mr|Mrs|Ms|Mx|Prof|Rev|Sen|Sgt|St|Sr|Sra|Mme"
_SAMPLE = 500  # lines

_LABEL = re.compile(
    r"\[?(?P<name>[^\W\d_][^\s:：,;!?\"()\[\]/]{0,30}(?: [^\s:：,;!?\"()\[\]/]{1,30}){0,3})\]?"
    r"(?: ?\([^():：]{1,30}\))?"  # (on the phone)
    r" ?(?:：|:(?= |$)|(?<=[A-Z]):(?=[^\W\d_]))"
)
_SURE = re.compile(rf"(?i:speaker|spk)[ _-]?(?:\d+|[A-Z])|(?:{TITLES})\.? .+")
_PARTICLES = {"al", "bin", "da", "de", "del", "der", "di", "la", "le", "van", "von"}
_HEADINGS = re.compile(
    r"(?:note|nb|n\.b|ps|p\.s|re|fw|fwd|todo|warning|caution|important|error|example|update|edit|tip|hint|source|"
    r"subject|title|date|summary|problem|solution|result|reason|step|chapter|section|figure|table|https?|mailto)\b",
    re.IGNORECASE,
)


def label_of(text: str) -> str:
    """The name that a plain text starts with, if it could be a speaker's. The label ends at the first colon."""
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
    return min(place for colon in ":：" if (place := saved.find(colon, start)) >= 0) + 1


def is_surely_a_name(name: str) -> bool:
    return name.isupper() or bool(_SURE.fullmatch(name))


def has_labels(texts: Iterable[str]) -> bool:
    """Whether most of a file's first lines have a label, or speakers come back as they do in a dialogue."""
    labels = [label_of(text) for text in islice(filter(None, texts), _SAMPLE)]
    counts = Counter(filter(None, labels))
    if counts.total() * 2 > len(labels):
        return True
    sure = sum(count for name, count in counts.items() if is_surely_a_name(name))
    recurring = [count for count in counts.values() if count > 1]
    evidence = max(sure, sum(recurring) if len(recurring) > 1 else 0)
    return evidence * 2 >= len(labels) > 0 or (evidence > 1 and evidence * 20 >= len(labels))
