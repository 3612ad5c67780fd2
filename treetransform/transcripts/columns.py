"""Finds the text, speaker and times among the columns of a table or the keys of JSON Lines."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ..errors import UsageError, suggest
from .comments import comment_key, milliseconds, seconds
from .masks import plain

SAMPLE = 200  # rows
_TEXT = re.compile(r"(?:text|utterance|utt|transcript|transcription|sentence|content|message|speech)s?(?:text)?")
_ROLES = {
    "speaker": re.compile(r"(?:speaker|spk|participant)(?:id|name|label)?|who|role"),
    "start": re.compile(r"(?:start|begin|onset|tmin)(?:time)?(?:s|secs?|seconds|ms)?"),
    "end": re.compile(r"(?:end|stop|tmax)(?:time)?(?:s|secs?|seconds|ms)?"),
}
_TWO_WORDS = re.compile(r"[^\W\d_]\S* +[^\W\d_]")
_LETTER = re.compile(r"[^\W\d_]")


def folded(name: str) -> str:
    return re.sub(r"[\W_]", "", plain(name).lower())


def is_text_name(name: str) -> bool:
    return bool(_TEXT.fullmatch(folded(name)))


def text_column(file: str, columns: Mapping[str, Sequence[str]], wanted: str | None) -> str:
    """`columns` has the first cells of each column."""
    listing = f"Its columns are: {', '.join(columns)}."
    if wanted is not None:
        if wanted in columns:
            return wanted
        if len(found := [name for name in columns if folded(name) == folded(wanted)]) == 1:
            return found[0]
        hint = suggest(wanted, columns)
        raise UsageError(f"{file} has no column '{wanted}' for --column. {hint if hint.endswith('?') else listing}")
    named = [name for name in columns if is_text_name(name)]
    found = [name for name in named if not _is_numbers(columns[name])]  # `utterance` may count them.
    found = found or [name for name in columns if _is_prose(name, columns[name])] or named
    if len(found) == 1:
        return found[0]
    if len(columns) == 1:
        return next(iter(columns))
    cause = f"several columns of text ({', '.join(found)})" if found else "no column that is plainly the text"
    raise UsageError(f"{file} has {cause}. Name the one to read with --column. {listing}")


def _is_numbers(cells: Sequence[str]) -> bool:
    return any(cells) and not any(map(_LETTER.search, cells))


def _is_prose(name: str, cells: Sequence[str]) -> bool:
    if _ROLES["speaker"].fullmatch(folded(name)):
        return False
    return sum(bool(_TWO_WORDS.search(cell[:200])) for cell in cells) * 4 > sum(map(bool, cells))


class Fields:
    """Turns the other cells of a row into comments."""

    def __init__(self, names: Iterable[str], *, in_milliseconds: bool = False) -> None:
        self._keys: dict[str, str] = {}
        self._in_milliseconds = {"start": in_milliseconds, "end": in_milliseconds}
        for name in sorted(names, key=lambda name: folded(name) not in _ROLES):
            self._add(name)

    def _add(self, name: str) -> str:
        taken = self._keys.values()
        roles = [role for role, pattern in _ROLES.items() if role not in taken and pattern.fullmatch(folded(name))]
        key = self._keys[name] = roles[0] if roles else comment_key(name, taken)
        if key in self._in_milliseconds and folded(name).endswith("ms"):
            self._in_milliseconds[key] = True
        return key

    def comments(self, cells: Iterable[tuple[str, str]]) -> dict[str, str]:
        comments = {}
        for name, cell in cells:
            if value := plain(cell):
                key = self._keys.get(name) or self._add(name)
                if key in self._in_milliseconds:
                    if (time := milliseconds(value)) is None:
                        key = comment_key(key, self._keys.values())  # such as a date
                    else:
                        value = seconds(round(time / 1000) if self._in_milliseconds[key] else time)
                comments[key] = value
        return comments
