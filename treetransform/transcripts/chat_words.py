"""The words of a CHAT main tier, without its codes.

rustling gives either the words without the retraced ones, or all of them with some codes left in. Neither says
which were retraced.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from .masks import plain
from .utterance import Disfluency
from .word_times import Spoken

BULLET = re.compile("[\x15•][^\x15•]*?(\\d{1,12})_(\\d{1,12})-?[\x15•]")
_TOKEN = re.compile(r"\x15[^\x15]*\x15|•[^•]*•|\[[^\]]*\]|\+[<,]|[<>,]|[^\s<>\[,\x15•]+")
_RETRACING = re.compile(r"\[/(?:/{0,2}|[-?])\]")
_SILENT = re.compile(r"[\x15•\[+#]|0(?!\d)|&[=*{}]|\([\d:.]*\)$|(?:xxx?|yyy?|www)(?:@.*|\W*)$")
_ENDING = re.compile(r"(.*?\w.*?)(\+[./\"!?]+|[.?!])")
# Repeated sounds, a form marker, and marks for pitch, voice, overlap, length and unspoken sounds
_INSIDE = re.compile(r"↫[^↫]*↫|[@$].*|[⌈⌉⌊⌋]\d?|[():^ˈˌ↑↓⇗↗→↘⇘∞≈≋≡∙∾°◉▁▔☺♋⁇∬Ϋ∮§∆∇⁎⤇⤆↻≠‹›〔〕“”\"]")
_PUNCTUATION = (".", "?", "!", ",", ";")


@dataclass(slots=True)
class _Word:
    text: str
    kind: Literal["Filler", "Retraced"] | None = None


def spoken(tier: str) -> tuple[str, list[Disfluency]]:
    text = ""
    marked: list[Disfluency] = []
    for word in _words(tier):
        end_before = len(text)
        if word.text in _PUNCTUATION and (not text or text.endswith(",")):
            if not text or word.text == ",":
                continue
            text = text[:-1]  # What stood between them was not speech.
            end_before -= 1
            if marked and marked[-1].end > len(text):
                marked[-1] = marked[-1]._replace(end=len(text))
        if text and word.text not in _PUNCTUATION:
            text += " "
        start, text = len(text), text + word.text
        if word.kind == "Retraced" and marked and marked[-1][1:] == (end_before, "Retraced"):
            marked[-1] = marked[-1]._replace(end=len(text))
        elif word.kind and word.text not in _PUNCTUATION:
            marked.append(Disfluency(start, len(text), word.kind))
    return text, marked


def _words(tier: str) -> list[_Word]:
    words: list[_Word] = []
    groups: list[int] = []  # where each open < started
    scope = 0  # where the word or group started that a code in square brackets applies to
    for token in _TOKEN.findall(tier):
        if token == "<":
            groups.append(len(words))
        elif token == ">":
            scope = groups.pop() if groups else scope
        elif _RETRACING.fullmatch(token):
            for word in words[scope:]:
                word.kind = word.kind or "Retraced"
        elif token[0] not in "[\x15•":
            if token != ",":
                scope = len(words)
            ending = _ENDING.fullmatch(token)
            words += filter(None, map(_word, ending.groups() if ending and "." not in ending[1] else [token]))
    return words


def _word(token: str) -> _Word | None:
    if token in ("‡", "„"):  # These set off a vocative or a tag.
        return _Word(",")
    if token.startswith("+") and token.endswith("?"):
        return _Word("?")
    if _SILENT.match(token):
        return None
    text = plain(re.sub("[_+]", " ", _INSIDE.sub("", re.sub("^&[-+~]?", "", token))))
    if not text or _SILENT.match(text):
        return None
    if token.startswith("&+"):
        return _Word(text.rstrip("-") + "-", "Retraced")
    return _Word(text, "Filler" if token.startswith("&") or token.endswith("@fp") else None)


def timed_words(tier: str) -> Iterator[Spoken]:
    """A bullet gives the times of what stands between it and the bullet before."""
    start = 0
    for bullet in BULLET.finditer(tier):
        yield Spoken(spoken(tier[start : bullet.start()])[0], int(bullet[1]), int(bullet[2]))
        start = bullet.end()
