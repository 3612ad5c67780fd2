"""Reads the sentences that a language model learns from: a treebank, or lines of tokenised text."""

import re
from collections.abc import Iterable, Iterator

from ..treebank.cells import COLUMNS, HEAD
from ..treebank.columns import DECLARATION
from ..treebank.reader import Source, rereadable
from .kneser_ney import END, START

_ID = re.compile(r"[0-9]+([-.][0-9]+)?\s")


def sentences_of(source: Source) -> Iterator[list[str]]:
    """The forms of a treebank, or the words between the spaces of each line of text."""
    with rereadable(source) as again:
        if _is_treebank(again.lines()):
            for sentence in again.sentences():
                yield sentence.forms()
        else:
            for line in again.lines():
                yield from filter(None, _unmarked(line.split()))


def _is_treebank(lines: Iterable[str]) -> bool:
    """One unmistakable line is enough, wherever it is, and so are mostly lines that look like words.

    The reader then refuses a damaged treebank, with the place. Read as text, its tags would be learnt as words.
    """
    like_words = others = 0
    for line in lines:
        if DECLARATION.match(line):
            return True
        if not line or line.startswith("#"):
            continue
        if not _ID.match(line):
            others += 1
        elif _are_cells(line.split("\t")):
            return True
        elif line.count("\t") > 1 or ("_" in line and _are_cells(line.split())):
            like_words += 1
        else:
            others += 1
    return like_words > others


def _are_cells(cells: list[str]) -> bool:
    return len(cells) == len(COLUMNS) and (cells[HEAD] == "_" or cells[HEAD].isdecimal())


def _unmarked(words: list[str]) -> Iterator[list[str]]:
    """The sentences of a line, without the <s> and </s> that other toolkits want around each.

    Anywhere else, a marker is a word like any other.
    """
    lowered = [word.lower() for word in words]
    first = 1 if lowered[:1] == [START] else 0
    last = len(words) - 1 if lowered[-1:] == [END] else len(words)
    for index in range(first, last - 1):
        if lowered[index] == END and lowered[index + 1] == START:
            yield words[first:index]
            first = index + 2
    yield words[first:last]
