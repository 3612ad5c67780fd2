"""Parts the speech in a cue from its tags, entities, dashes and speakers' names."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from unicodedata import normalize

from .comments import milliseconds
from .cues import Cue
from .joining import Piece, sentence_starts
from .masks import HIDDEN, LABEL, TAIL, mask_of, plain, shown
from .speakers import Labels, is_surely_a_name, label_end, label_of
from .word_times import Spoken

# Those of WebVTT, and of the HTML that players accept. Others, such as <unk> or <laughs>, stand for what was heard.
_TAGS = "a|b|big|c|center|div|em|font|i|lang|mark|p|rp|rt|ruby|s|small|span|strike|strong|sub|sup|u|v"
_MARKUP = re.compile(
    r"(?P<space>(?i:<br ?/?>)|\\[Nh])|(?P<entity>&#?\w{1,32};)"
    rf"|<rt>[^<]*|</?(?i:{_TAGS})(?:[\s./][^<>]*)?>|< */? *[biu] *>"
    r"|<\d[\d:.,]*>|\{(?:\\|[A-Za-z]:)[^{}]*\}"
)
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
STAMP = re.compile(r"<(\d[\d:.,]*)>")
_NOTE = "[♪♫♩♬🎵🎶]"
_NOTES = re.compile(rf"{_NOTE}\ufe0f?{TAIL}*")
_DASH = r"[-‐–—]+(?![\d-])"
_ARROWS = re.compile(rf"(?:>{TAIL}*){{2,}}")
_OPENING = re.compile(rf"[\s\0]*(?:{_DASH}|{_ARROWS.pattern}|{_NOTE}\ufe0f?)[\s{TAIL}]*")
_SECOND_DASH = re.compile(rf"[.?!…][\0\"”]*\s[\s\0]*(?={_DASH})")


@dataclass(slots=True)
class Part(Piece):
    """A stretch of one line of a cue. The parts of a line make up all of it."""

    saved: str = ""
    mask: str = ""
    starts_line: bool = True
    original: "Part | None" = None  # the part that this one shows again, in rolling captions
    fates: list[str] | None = None  # of its characters, once the cuts are known
    keeps_label: bool = False


def masked(line: str) -> str:
    return _MARKUP.sub(_masked_markup, mask_of(line))


def _masked_markup(match: re.Match[str]) -> str:
    if match["space"]:
        return " ".ljust(len(match[0]), TAIL)
    if match["entity"] and (meaning := mask_of(html.unescape(match[0]))).strip(HIDDEN):
        return meaning.ljust(len(match[0]), TAIL)
    return HIDDEN * len(match[0])


def unmarked(line: str) -> str:
    """The line's text from where a name would stand."""
    mask = masked(line)
    opening = _OPENING.match(mask)
    return shown(mask[opening.end() :] if opening else mask)


def parts_of(cue: Cue, labels: Labels) -> list[list[Part]]:
    """For each line."""
    lines: list[list[Part]] = []
    speaker, starts_turn, starts_cue = "", False, True
    for line in cue.lines:
        lines.append([])
        if line.isspace():
            continue
        line = normalize("NFC", line.rstrip("\r\n"))
        mask = masked(line)
        own = labels if starts_cue else Labels(labels.are_usual)
        for start, end in pairwise(_bounds(line, mask, own)):
            part = Part("", cue.begins, cue.ends, saved=line[start:end], mask=mask[start:end], starts_line=start == 0)
            _take_marks(part, own if part.starts_line or _OPENING.match(part.mask) else Labels())
            if part.starts_turn or part.speaker:
                speaker, starts_turn = part.speaker, part.starts_turn
            if part.text:
                part.speaker, part.starts_turn, part.starts_cue = speaker, starts_turn, starts_cue
                starts_turn = starts_cue = False
            lines[-1].append(part)
    return lines


def _bounds(line: str, mask: str, labels: Labels) -> list[int]:
    """Where another speaker or sentence starts, and the two ends of the line."""
    places = {0, len(line), *sentence_starts(mask)}
    places.update(match.start() for match in _VOICE.finditer(line))
    places.update(match.start() for match in _ARROWS.finditer(mask))
    if _OPENING.match(mask):
        places.update(match.end() for match in _SECOND_DASH.finditer(mask))
    # The stop in `Dr. Lee:` ends no sentence.
    if len(places) > 2 and labels._replace(are_usual=True).name_in(unmarked(line)):
        places.difference_update(sentence_starts(mask[: label_end(mask)]))
    return sorted(places)


def _take_marks(part: Part, labels: Labels) -> None:
    mask = part.mask
    if voice := _VOICE.search(part.saved):
        part.speaker = plain(html.unescape(voice[1]))
    if opening := _OPENING.match(mask):
        mask = _as_label(mask, opening.end())
        part.starts_turn = True
    text = shown(mask)
    usual = labels.name_in(text)
    name = usual or label_of(text)
    # In captions that are all in capitals, capitals do not make a name.
    if usual or (is_surely_a_name(name) and (opening or not text.isupper() or " " not in name)):
        end = label_end(mask)
        mask = _as_label(mask, len(mask) - len(mask[end:].lstrip(" \t" + TAIL)))
        part.speaker = part.speaker or name
    part.mask = _NOTES.sub(lambda note: HIDDEN * len(note[0]), mask)
    part.text = shown(part.mask)


def _as_label(mask: str, end: int) -> str:
    return re.sub("[^\0]", LABEL, mask[:end]) + mask[end:]


def stamped_words(cue: Cue, parts: list[Part]) -> Iterator[Spoken]:
    """The text between stamps such as <00:00:01.200>, with its times."""
    saved, mask = " ".join(part.saved for part in parts), " ".join(part.mask for part in parts)
    stamps = [(match.start(), milliseconds(match[1])) for match in STAMP.finditer(saved)]
    if stamps:
        for (start, begins), (end, ends) in pairwise([(0, cue.begins), *stamps, (len(saved), cue.ends)]):
            if begins is not None and ends is not None:
                yield Spoken(shown(mask[start:end]), begins, ends)
