"""Makes one sentence of the sentences of a turn."""

from collections.abc import Sequence

from ..treebank.cells import ID, Row
from ..treebank.sentence import Sentence
from .numbering import renumber


def concatenate(sentences: Sequence[Sentence]) -> tuple[list[Row], list[Row]]:
    """Number the sentences on from one another, and return all their rows and words."""
    rows: list[Row] = []
    words: list[Row] = []
    for sentence in sentences:
        offset = len(words)
        names = {word[ID]: str(offset + number) for number, word in enumerate(sentence.words, 1)}
        # Empty nodes before the first word come after those that ended the last sentence.
        trailing = int(rows[-1][ID].partition(".")[2] or 0) if rows else 0
        leading = [row[ID] for row in sentence.rows if row[ID].startswith("0.")]
        names |= {name: f"{offset}.{trailing + rank}" for rank, name in enumerate(leading, 1)}
        renumber(sentence.rows, names)
        rows += sentence.rows
        words += sentence.words
    return rows, words
