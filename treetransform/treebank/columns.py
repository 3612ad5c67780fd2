"""Which columns a file has, and how they map to the ten that the rest of the package sees."""

import re

from ..errors import SentenceError
from .cells import COLUMNS, DEPREL, HEAD, ID, Row

STANDARD = tuple(name.upper() for name in COLUMNS)
DECLARATION = re.compile(r"#\s*global\.columns\s*=(.*)")


class Columns:
    """A file's own columns follow the ten standard ones; a standard one that it lacks reads as `_`."""

    def __init__(self, names: tuple[str, ...] = STANDARD) -> None:
        self.names = names
        self.standard = names == STANDARD
        self.declaration = "# global.columns = " + " ".join(names)
        self.inner = STANDARD + tuple(name for name in names if name not in STANDARD)
        self.missing = frozenset(index for index, name in enumerate(STANDARD) if name not in names)
        self._sources = [names.index(name) if name in names else -1 for name in self.inner]
        self._targets = [self.inner.index(name) for name in names]

    @classmethod
    def of(cls, first_sentence: str) -> "Columns":
        for index, line in enumerate(first_sentence.split("\n")):
            if declared := DECLARATION.match(line):
                names = tuple(declared[1].split())
                if "FORM" not in names or len(set(names)) < len(names):
                    raise SentenceError("global.columns must name FORM, and no column twice.", index)
                return cls(names)
            if not line.startswith("#"):
                # Many CoNLL-X files leave out the last two columns.
                return cls(STANDARD[:8] if index == 0 and line.count("\t") == 7 else STANDARD)
        return cls()

    def with_tree(self, *others: int) -> "Columns":
        """These columns, and any that are lacking to hold a tree and the `others`."""
        lacking = [STANDARD[index] for index in sorted({ID, HEAD, DEPREL, *others} & self.missing)]
        return Columns((*self.names, *lacking)) if lacking else self

    def read(self, rows: list[list[str]]) -> list[Row]:
        words = [[row[index] if index >= 0 else "_" for index in self._sources] for row in rows]
        if ID in self.missing:
            for number, word in enumerate(words, 1):
                word[ID] = str(number)
        return words

    def write(self, comments: list[str], rows: list[Row]) -> str:
        if not self.standard:
            rows = [[row[index] for index in self._targets] for row in rows]
            if any(row[0].startswith("#") for row in rows):
                raise SentenceError("a word would start with # and read as a comment. Make ID the first column.")
        return "\n".join([*comments, *map("\t".join, rows)])


TEN = Columns()
