"""A word is a list of text cells. This module names them and reads FEATS and MISC."""

import re
from collections.abc import Callable, Iterable
from typing import Final
from unicodedata import category

from ..errors import SentenceError
from .memo import Memo

Row = list[str]  # a word, a range line or an empty node

ID: Final = 0
FORM: Final = 1
LEMMA: Final = 2
UPOS: Final = 3
XPOS: Final = 4
FEATS: Final = 5
HEAD: Final = 6
DEPREL: Final = 7
DEPS: Final = 8
MISC: Final = 9
COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
TAGS: Final = (LEMMA, UPOS, XPOS, FEATS)
NO_SPACE: Final = "SpaceAfter=No"
UD_TAGS: Final = frozenset("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split())  # noqa: SIM905


def _parse_items(cell: str) -> dict[str, str]:
    return {} if cell == "_" else dict(item.partition("=")[::2] for item in cell.split("|"))


ITEMS: Final = Memo(_parse_items)  # FEATS or MISC as a dict. The dicts are shared: do not change them.
UNIVERSAL: Final = Memo(lambda label: re.split("[:@]", label)[0] or label)  # SUD starts some subtypes with @.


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
    if misc == "_":
        return False
    return misc == NO_SPACE or (NO_SPACE in misc and NO_SPACE in misc.split("|"))


_NUMERALS: Final = [str(number) for number in range(300)]


def numerals(count: int) -> list[str]:
    """The IDs of a sentence of `count` words."""
    return _NUMERALS[1 : count + 1] if count < len(_NUMERALS) else list(map(str, range(1, count + 1)))
