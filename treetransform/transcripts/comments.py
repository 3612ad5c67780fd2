"""Speakers, times and other fields, made fit to stand in CoNLL-U comments."""

import re
from collections.abc import Container

from .masks import plain

_OURS = ("speaker", "start", "end")
_RESERVED = re.compile(r"sent_id$|text$|newdoc|newpar|global\.|treetransform")
_CLOCK = re.compile(r"(?:(?:(\d{1,4}):)?(\d{1,4}):)?(\d{1,12}(?:[.,]\d+)?)s?")


def comment_key(name: str, taken: Container[str] = ()) -> str:
    """The key for a field that is not the speaker or a time."""
    key = re.sub(r"[ =]+", "_", plain(name)).strip("_") or "field"
    if key in _OURS or _RESERVED.match(key):
        key = f"source_{key}"
    result, number = key, 1
    while result in taken:
        number += 1
        result = f"{key}_{number}"
    return result


def milliseconds(time: str) -> int | None:
    """Of seconds, or of a time such as 1:02:03,5."""
    if not (match := _CLOCK.fullmatch(time)):
        return None
    hours, minutes, rest = match.groups("0")
    return (int(hours) * 60 + int(minutes)) * 60_000 + round(float(rest.replace(",", ".")) * 1000)


def seconds(time: int) -> str:
    return f"{time / 1000:.3f}".rstrip("0").rstrip(".")


def who_and_when(speaker: str, begins: int | None, ends: int | None) -> dict[str, str]:
    comments = {"speaker": speaker} if speaker else {}
    if begins is not None:
        comments["start"] = seconds(begins)
    if ends is not None:
        comments["end"] = seconds(ends)
    return comments
