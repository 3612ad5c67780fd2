"""A word is a list of text cells. This module names them and reads FEATS and MISC."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar
from unicodedata import category

from ..errors import SentenceError

Row = list[str]  # a word, a range line or an empty node

ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)
COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
TAGS = (LEMMA, UPOS, XPOS, FEATS)
NO_SPACE = "SpaceAfter=No"
UD_TAGS = frozenset("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())  # noqa: SIM905

Value = TypeVar("Value")


class Memo(dict[str, Value]):
    """Works out a function once for each distinct cell. A hit costs one dict lookup, not a call."""

    def __init__(self, function: Callable[[str], Value]) -> None:
        self.function = function

    def __missing__(self, cell: str) -> Value:
        if len(self) > 20_000:  # Memory must not grow with the corpus.
            self.clear()
        value = self[cell] = self.function(cell)
        return value


def _parse_items(cell: str) -> dict[str, str]:
    return {} if cell == "_" else dict(item.partition("=")[::2] for item in cell.split("|"))


ITEMS = Memo(_parse_items)  # FEATS or MISC as a dict. The dicts are shared: do not change them.
UNIVERSAL = Memo(lambda label: re.split("[:@]", label)[0] or label)  # SUD starts some subtypes with @.


def filter_items(cell: str, keep: Callable[[str], bool]) -> str:
    return "|".join([item for item in cell.split("|") if keep(item.partition("=")[0])]) or "_"


def without_items(keys: Iterable[str]) -> Memo[str]:
    """FEATS or MISC cells without these keys."""
    dropped = set(keys)
    return Memo(lambda cell: filter_items(cell, lambda key: key not in dropped))


def with_item(cell: str, key: str, value: str, *, sort: bool = False) -> str:
    """The cell with `key` set to `value`, or without `key` if the value is `_`."""
    items = [item for item in cell.split("|") if item != "_" and item.partition("=")[0] != key]
    if value != "_":
        items.append(f"{key}={value}")
    return "|".join(sorted(items, key=str.lower) if sort else items) or "_"


def lower(text: str) -> str:
    """Python alone would make the Turkish capital İ an i with a second dot."""
    return text.replace("İ", "i").lower()


def check_cell(value: object, also_not: str = "") -> None:
    if not isinstance(value, str) or not value or any(char in value for char in "\t\n\r\0" + also_not):
        banned = " or ".join(["a tab", "a line break", *also_not])
        raise SentenceError(f"cannot write {value!r} into a cell. It must be text, not empty, and without {banned}.")


def is_punctuation(word: Row) -> bool:
    """By its tag, or by its form if it has no tag of UD's."""
    if word[UPOS] in UD_TAGS:
        return word[UPOS] == "PUNCT"
    return word[FORM] != "_" and all(category(char)[0] == "P" for char in word[FORM])


def lemma_of(word: Row) -> str:
    """The lemma, or the nearest thing to it in a file that has none."""
    return word[FORM].lower() if word[LEMMA] == "_" else word[LEMMA]


def is_glued(misc: str) -> bool:
    return NO_SPACE in misc and NO_SPACE in misc.split("|")


_numerals = [str(number) for number in range(300)]


def numerals(count: int) -> list[str]:
    """The IDs of a sentence of `count` words."""
    return _numerals[1 : count + 1] if count < len(_numerals) else list(map(str, range(1, count + 1)))
