"""How some speech differs from writing: a table that people can read and edit. The manual explains its rows."""

from collections.abc import Iterable, Iterator, Sequence
from math import isfinite
from random import Random
from typing import NamedTuple

from ..declared import Table
from ..errors import RuleError, suggest
from ..patterns.located import rows_of
from ..treebank.cells import UD_TAGS, lower

SAID = "*"  # in the text of a repair: the words that are taken back
NONE = "_"
PLACES = ("first", "inside", "last", "alone")
ASIDES = ("filler", "marker", "tag", "pause")
REPAIRS = ("repetition", "correction", "restart", "fragment")
# The details that each kind of habit takes. None stands for a number of words.
_DETAILS: dict[str, Sequence[str] | None] = {
    **dict.fromkeys(ASIDES, PLACES),
    **dict.fromkeys((*REPAIRS, "length")),
    **dict.fromkeys(("link", "unfinished", "end", "mark", "name", "whole", "phrase", "run-on"), (NONE,)),
    "capital": ("first", "inside"),
}
_NEED_TEXT = (*ASIDES, "link", "mark", "name")
MOST_PERCENT = 1000


class Habit(NamedTuple):
    kind: str
    detail: str
    text: str  # words and marks, with spaces between them
    percent: float

    def row(self) -> str:
        return f"{self.kind}\t{self.detail}\t{self.text or NONE}\t{round(self.percent, 3):g}"


class TreeWord(NamedTuple):
    upos: str
    head: int  # among the words of its phrase, from 1; 0 is outside
    deprel: str


def tree_row(text: str, tree: Iterable[TreeWord]) -> str:
    return "\t".join(["tree", " ".join(f"{word.upos}/{word.head}:{word.deprel}" for word in tree), text, NONE])


class Habits:
    def __init__(self, rows: Table) -> None:
        self._habits: dict[str, list[Habit]] = {kind: [] for kind in _DETAILS}
        self._trees: dict[str, list[TreeWord]] = {}
        for row in rows_of(rows, "habits", "a habit", "a detail", "a text", "a percentage"):
            cells = [" ".join(str(cell).split()) for cell in row]
            try:
                self._add(cells)
            except ValueError as error:
                raise RuleError(f"in the row {' '.join(cells)!r} of 'habits': {error}") from None
        self.pauses = {token for habit in self.of("pause") for token in habit.text.split()}

    def _add(self, cells: list[str]) -> None:
        if not all(cells) or "\0" in "".join(cells):
            raise ValueError("a cell is blank, or is no text. Write _ for an empty one.")
        kind, detail, text, percent = cells
        if kind == "tree":
            self._trees[lower(text)] = _tree(detail, len(text.split()))
            return
        if kind not in _DETAILS:
            raise ValueError(f"there is no habit '{kind}'. {suggest(kind, [*_DETAILS, 'tree'])}")
        details = _DETAILS[kind]
        if details is None and not (detail.isdecimal() and 0 < int(detail) <= 1000):
            raise ValueError("its detail is a number of words, from 1 to 1000.")
        if details is not None and detail not in details:
            raise ValueError(f"its detail is {' or '.join(details)}.")
        if kind in REPAIRS and not text.startswith(SAID):
            raise ValueError(f"its text starts with {SAID}, for the words that are taken back.")
        if kind in _NEED_TEXT and text == NONE:
            raise ValueError("it needs a text.")
        self._habits[kind].append(Habit(kind, detail, "" if text == NONE else text, _percent(percent)))

    def of(self, *kinds: str, detail: str | None = None) -> list[Habit]:
        return [habit for kind in kinds for habit in self._habits[kind] if detail in (None, habit.detail)]

    def share(self, kind: str, detail: str | None = None) -> float:
        return sum(habit.percent for habit in self.of(kind, detail=detail)) / 100

    def tree(self, words: list[str]) -> list[TreeWord]:
        """Without a row of its own, it is an interjection."""
        fixed = [TreeWord("INTJ", 1, "fixed")] * (len(words) - 1)
        return self._trees.get(lower(" ".join(words))) or [TreeWord("INTJ", 0, "discourse"), *fixed]


def one_of(habits: list[Habit], chance: Random) -> Habit | None:
    """Each by its percentage, and none with what is left of a hundred."""
    left = chance.random() * max(100, sum(habit.percent for habit in habits))
    for habit in habits:
        left -= habit.percent
        if left < 0:
            return habit
    return None


def some_of(habits: list[Habit], chance: Random, occasions: float = 1) -> Iterator[Habit]:
    """Each as often as its percentage of the occasions, on average."""
    for habit in habits:
        expected = habit.percent * occasions / 100
        yield from [habit] * (int(expected) + (chance.random() < expected % 1))


def _percent(text: str) -> float:
    try:
        percent = float(text.replace(",", "."))  # as a spreadsheet may write it
    except ValueError:
        percent = -1
    if not (isfinite(percent) and 0 <= percent <= MOST_PERCENT):
        raise ValueError(f"the percentage is a number from 0 to {MOST_PERCENT}.")
    return percent


def _tree(text: str, length: int) -> list[TreeWord]:
    tree = []
    for word in text.split():
        upos, _, arc = word.partition("/")
        head, _, deprel = arc.partition(":")
        if upos not in UD_TAGS or not head.isdecimal() or not deprel:
            raise ValueError("a word of a tree is written like PRON/2:nsubj.")
        tree.append(TreeWord(upos, int(head), deprel))
    reached = [0]
    for head_number in reached:
        reached += [number for number, word in enumerate(tree, 1) if word.head == head_number]
    if not len(tree) == length == len(reached) - 1 or sum(word.head == 0 for word in tree) != 1:
        raise ValueError("it needs an arc for each word of the text, and all must lead to one with the head 0.")
    return tree
