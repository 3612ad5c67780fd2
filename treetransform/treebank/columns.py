"""Which columns a file has, and how they map to the ten that the rest of the package sees."""

import re
from collections.abc import Iterable

from mypy_extensions import mypyc_attr

from ..errors import SentenceError
from .cells import COLUMNS, ID, Row

STANDARD = tuple(name.upper() for name in COLUMNS)
DECLARATION = re.compile(r"#\s*global\.columns\s*=(.*)")
REST = "REST"  # As the last column, it holds any number of cells.


@mypyc_attr(serializable=True)
class Columns:
    """A file's own columns follow the ten standard ones; a standard one that it lacks reads as `_`."""

    def __init__(self, names: tuple[str, ...] = STANDARD) -> None:
        self.names = names
        self.standard = names == STANDARD
        self.declaration = "# global.columns = " + " ".join(names)
        self.inner = STANDARD + tuple(name for name in names if name not in STANDARD)
        self.missing = frozenset(index for index, name in enumerate(STANDARD) if name not in names)
        self.most_cuts = len(names) - 1 if names[-1] == REST else -1  # for splitting a line at its tabs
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

    def with_columns(self, wanted: Iterable[int]) -> "Columns":
        """These columns, and those of the `wanted` that they lack."""
        lacking = [STANDARD[index] for index in sorted(self.missing.intersection(wanted))]
        if not lacking:
            return self
        if self.names[-1] == REST:
            return Columns((*self.names[:-1], *lacking, REST))
        return Columns((*self.names, *lacking))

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


def other_format(cells: list[str]) -> str:
    """What to do about a line that looks like another CoNLL format, if it does."""
    if cells[0] != "1":
        return ""
    if len(cells) >= 14 and all(head == "_" or head.isdigit() for head in cells[8:10]):
        name, columns = "CoNLL 2009", f"ID FORM LEMMA PLEMMA XPOS PPOS FEATS PFEAT HEAD PHEAD DEPREL PDEPREL {REST}"
    elif len(cells) == 7 and (cells[5] == "_" or cells[5].isdigit()) and not cells[6].isdigit():
        name, columns = "CoreNLP's CoNLL output", "ID FORM LEMMA XPOS NER HEAD DEPREL"
    else:
        return ""
    return f"This looks like {name}. To read it, put this line at the top of the file:\n# global.columns = {columns}"
