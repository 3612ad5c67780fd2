"""The things about a word that a rule can read: columns, features, MISC items and comments."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from ..errors import suggest
from ..treebank.cells import DEPREL, FEATS, FORM, ITEMS, LEMMA, MISC, UNIVERSAL, UPOS, XPOS, Row, lower
from ..treebank.sentence import Sentence
from .located import fail

COMMENT = -1


class Field(NamedTuple):
    column: int
    view: Callable[[str], str] | None = None  # from the cell to the value
    key: str = ""

    def read(self, sentence: Sentence, word: Row) -> str:
        if self.column == COMMENT:
            return sentence.meta(self.key) or "_"
        return self.view(word[self.column]) if self.view else word[self.column]


FIELDS = {
    "form": Field(FORM),
    "lower": Field(FORM, lower),
    "lemma": Field(LEMMA),
    "upos": Field(UPOS),
    "xpos": Field(XPOS),
    "feats": Field(FEATS),
    "deprel": Field(DEPREL),
    "udeprel": Field(DEPREL, UNIVERSAL.__getitem__),
    "misc": Field(MISC),
}
KEYED = {"feats": FEATS, "misc": MISC, "meta": COMMENT}


def find_field(name: str) -> Field | None:
    kind, _, key = name.partition(".")
    if key and kind in KEYED:
        return Field(KEYED[kind], lambda cell: ITEMS[cell].get(key, "_"), key)
    return FIELDS.get(name)


def get_field(name: str, *other_keys: str) -> Field:
    field = find_field(name)
    if field is None:
        key = name.partition(".")[2] or "KEY"
        known = [*FIELDS, *(f"{kind}.{key}" for kind in KEYED), *other_keys]
        hint = "Did you mean 'upos' or 'xpos'?" if name.lower() == "pos" else suggest(name, known)
        fail(name, f"unknown key '{name}'. {hint}")
    return field


def compile_regex(source: Any) -> re.Pattern[str]:
    if not isinstance(source, str):
        fail(source, "a regular expression must be text. Put it in quotes.")
    try:
        return re.compile(str(source))
    except (re.error, OverflowError, RecursionError, ValueError) as error:
        fail(source, f"bad regular expression {source[:80]!r}: {error}.")
