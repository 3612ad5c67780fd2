"""One sentence: its cells, its comments and the ways to walk its tree."""

import re
from typing import Final, NoReturn

from mypy_extensions import mypyc_attr

from .. import limits
from ..errors import SentenceError
from .cells import DEPREL, FORM, HEAD, ID, Row, numerals
from .columns import DECLARATION, TEN, Columns, other_format

PLACEHOLDERS = "Heads without labels count as no tree if they only count up, or are all 0."
_RANGE: Final = re.compile(r"([1-9][0-9]{0,8})-([1-9][0-9]{0,8})")


@mypyc_attr(allow_interpreted_subclasses=True)
class Sentence:
    """`rows` holds every line but the comments; `words` leaves out range lines and empty nodes.

    While a sentence is edited its words keep the IDs that they were read with, so an ID is a name and
    not a position.
    """

    __slots__ = ("_by_id", "_children", "_positions", "comments", "rows", "words")

    def __init__(self, comments: list[str], rows: list[Row], words: list[Row]) -> None:
        self.comments = comments
        self.rows = rows
        self.words = words
        self._by_id: dict[str, Row] | None = None
        self._positions: dict[str, int] | None = None
        self._children: dict[str, list[Row]] | None = None

    @property
    def by_id(self) -> dict[str, Row]:
        if self._by_id is None:
            self._by_id = {word[ID]: word for word in self.words}
        return self._by_id

    @property
    def positions(self) -> dict[str, int]:
        if self._positions is None:
            self._positions = {word[ID]: index for index, word in enumerate(self.words)}
        return self._positions

    @property
    def children(self) -> dict[str, list[Row]]:
        """Dependents in order, by the ID of their head. Leaves have no entry; roots are under "0"."""
        if self._children is None:
            self._children = {}
            for word in self.words:
                self._children.setdefault(word[HEAD], []).append(word)
        return self._children

    def forget_tree(self) -> None:
        self._children = None

    def replace_words(self, words: list[Row]) -> None:
        self.words = words
        self._by_id = self._positions = self._children = None

    def head(self, word: Row) -> Row | None:
        return self.by_id.get(word[HEAD])

    def neighbour(self, word: Row, step: int) -> Row | None:
        index = self.positions[word[ID]] + step
        return self.words[index] if 0 <= index < len(self.words) else None

    def subtrees(self, tops: list[Row]) -> list[Row]:
        """The given words and all below them, heads before dependents. No top may lie below another."""
        found, children = list(tops), self.children
        for word in found:
            found += children.get(word[ID], ())
        return found

    def top_down(self) -> list[Row]:
        return self.subtrees(self.children.get("0", []))

    def forms(self) -> list[str]:
        return [word[FORM] for word in self.words]

    def meta(self, key: str) -> str | None:
        return comment_value(self.comments, key)

    def is_parsed(self) -> bool:
        """Whether it is parsed, well or not. Some tools fill HEAD with placeholders, which have no labels."""
        if all(word[HEAD] == "_" for word in self.words):
            return False
        if any(word[DEPREL] != "_" for word in self.words):
            return True
        heads, count = [word[HEAD] for word in self.words], len(self.words)
        return heads not in (["0"] * count, numerals(count), ["0", *numerals(count - 1)])

    def line_of(self, row: Row) -> int:
        return len(self.comments) + next(index for index, other in enumerate(self.rows) if other is row)

    def to_conllu(self) -> str:
        comments = [line for line in self.comments if not DECLARATION.match(line)]
        return TEN.write(comments, [row[:10] for row in self.rows]) + "\n\n"


def comment_key(line: str) -> str:
    return line[1:].partition("=")[0].strip()


def comment_index(comments: list[str], key: str) -> int | None:
    for index, line in enumerate(comments):
        if key in line and "=" in line and line[1 : line.index("=")].strip() == key:
            return index
    return None


def comment_value(comments: list[str], key: str) -> str | None:
    index = comment_index(comments, key)
    return None if index is None else comments[index].partition("=")[2].strip()


def parse(text: str, columns: Columns = TEN) -> tuple[list[str], list[Row], list[Row]]:
    """Split one clean sentence into the comments, rows and words that `Sentence` takes."""
    lines = text.split("\n")
    start = 0
    for line in lines:
        if line[0] != "#":
            break
        start += 1
    comments = lines[:start]
    if len(text) > limits.WORDS_IN_SENTENCE:
        _check_size(lines)
    most_cuts = columns.most_cuts
    rows = [line.split("\t", most_cuts) for line in lines[start:]]
    width = len(columns.names)
    ids = [row[ID] for row in rows if len(row) == width]
    if not 0 < len(ids) == len(rows):
        _check_declaration(comments, columns)
        _refuse_shape(rows, start, width)
    if "global.columns" in text:
        _check_declaration(comments, columns)
    if not columns.standard:
        if any(row[0].startswith("#") for row in rows):  # Without an ID column, nothing else would notice.
            _refuse_shape(rows, start, width)
        rows = columns.read(rows)
        ids = [row[ID] for row in rows]
    if ids == numerals(len(ids)):
        return comments, rows, rows
    return comments, rows, _words_among(rows, start)


def _check_size(lines: list[str]) -> None:
    for index, line in enumerate(lines):
        if len(line) > limits.BYTES_IN_LINE:
            raise SentenceError(f"the line is over the limit of {limits.BYTES_IN_LINE:,} characters.", index)
    if sum(line[0] != "#" for line in lines) > limits.WORDS_IN_SENTENCE:
        raise SentenceError(f"the sentence is over the limit of {limits.WORDS_IN_SENTENCE:,} words. Split it.")


def _check_declaration(comments: list[str], columns: Columns) -> None:
    for index, line in enumerate(comments):
        declared = DECLARATION.match(line)
        if declared and tuple(declared[1].split()) != columns.names:
            raise SentenceError("the columns change here. Give each part as a file of its own.", index)


def _refuse_shape(rows: list[list[str]], start: int, width: int) -> NoReturn:
    for index, row in enumerate(rows, start):
        line = "\t".join(row)
        if len(row) == width and not line.startswith("#"):
            continue
        if line.startswith("#"):
            cause = "a comment stands among the words. Move it above the first word."
        elif line[0].isdigit() and len(line.split()) >= width > len(row):
            cause = "columns are separated by spaces. Separate them by tabs."
        elif len(row) == 1 and index == start > 0:
            cause = f"{line[:60]!r} is no word. If the comment above runs on to this line, join the two lines."
        elif len(row) == 1:
            cause = f"{line[:60]!r} is no word, comment or blank line. "
            cause += "Remove it, or silence what printed it. Plain text needs run --text."
        else:
            cause = f"expected {width} tab-separated columns, found {len(row)}. "
            cause += other_format(row) or "Write _ in an empty column."
        raise SentenceError(cause, index)
    raise SentenceError("these comments have no words after them. Remove them.")


def _words_among(rows: list[Row], start: int) -> list[Row]:
    """Check the IDs of a sentence that has range lines or empty nodes, or is wrong."""
    words: list[Row] = []
    expected = numerals(len(rows))
    count = empty = range_end = range_line = 0
    word_due = False
    for index, row in enumerate(rows, start):
        name = row[ID]
        if name == expected[count]:
            words.append(row)
            count += 1
            empty = 0
            word_due = False
        elif name == f"{count}.{empty + 1}" and not word_due:
            empty += 1
        elif (span := _RANGE.fullmatch(name)) and range_end < int(span[1]) == count + 1 <= int(span[2]):
            range_end, range_line, word_due = int(span[2]), index, True
        else:
            raise SentenceError(
                f"ID {name[:20]!r} cannot stand here: word {count + 1} is next. Renumber the sentence.", index
            )
    if range_end > count:
        raise SentenceError(f"the range ends at {range_end}, after the last word. Correct it.", range_line)
    if not words:
        raise SentenceError("the sentence has no words. Remove it.", start)
    return words


_NUMBERS: Final = {str(number): number for number in range(1000)}


def is_tree(words: list[Row]) -> bool:
    """Whether words numbered from 1 all reach a root."""
    count = len(words)
    numbers = _NUMBERS if count < len(_NUMBERS) else {str(number): number for number in range(count + 1)}
    heads = [0] + [numbers.get(word[HEAD], count + 1) for word in words]
    if max(heads) > count:
        return False
    met_from = [0] * len(heads)  # for each word, the first whose way up led through it
    for start in range(1, count + 1):
        place = start
        while place and not met_from[place]:
            met_from[place] = start
            place = heads[place]
        if met_from[place] == start:
            return False
    return True


def check_tree(sentence: Sentence) -> None:
    if is_tree(sentence.words) and (sentence.words[0][DEPREL] != "_" or sentence.is_parsed()):
        return
    remedy = "Correct the tree (apply and show can ignore trees with --blind)."
    if not sentence.is_parsed():
        hint = f" {PLACEHOLDERS}" if sentence.words[0][HEAD] != "_" else ""
        raise SentenceError(f"this sentence has no tree, though a treebank is needed. {remedy}{hint}")
    for word in sentence.words:
        if word[HEAD] == "_":
            raise SentenceError(f"word {word[ID]} has no head. {remedy}", sentence.line_of(word))
        if word[HEAD] != "0" and word[HEAD] not in sentence.by_id:
            raise SentenceError(
                f"word {word[ID]} has HEAD {word[HEAD][:20]!r}, which is out of range. {remedy}",
                sentence.line_of(word),
            )
    seen = {word[ID] for word in sentence.top_down()}
    word = next(word for word in sentence.words if word[ID] not in seen)
    while word[ID] not in seen:
        seen.add(word[ID])
        word = sentence.by_id[word[HEAD]]
    raise SentenceError(f"word {word[ID]} lies on a cycle of heads. {remedy}", sentence.line_of(word))
