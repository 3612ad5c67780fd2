"""The heads that a rule can give without naming them in its pattern."""

from collections.abc import Sequence

from ..treebank.cells import Row
from ..treebank.sentence import Sentence
from ..treebank.trees import main_root

PLACES = ("prev", "next", "root", "grandparent")


def words_at(place: str, sentence: Sentence, words: Sequence[Row]) -> list[Row | None]:
    if place == "root":
        return [main_root(sentence)] * len(words)
    if place == "grandparent":
        return [sentence.head(parent) if parent else None for parent in map(sentence.head, words)]
    return [sentence.neighbour(word, -1 if place == "prev" else 1) for word in words]
