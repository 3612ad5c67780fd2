"""How patterns nest: the words that each relation leads to."""

from collections.abc import Callable, Iterable, Iterator

from ..treebank.cells import HEAD, ID, Row
from ..treebank.sentence import Sentence
from ..treebank.trees import nearest_above


def _one(word: Row | None) -> tuple[Row, ...]:
    return () if word is None else (word,)


def _ancestors(sentence: Sentence, word: Row) -> Iterator[Row]:
    head = sentence.head(word)
    while head is not None:
        yield head
        head = sentence.head(head)


RELATIONS: dict[str, Callable[[Sentence, Row], Iterable[Row]]] = {
    "parent": lambda sentence, word: _one(sentence.head(word)),
    "child": lambda sentence, word: sentence.children.get(word[ID], ()),
    "sibling": lambda sentence, word: (other for other in sentence.children[word[HEAD]] if other is not word),
    "ancestor": _ancestors,
    "descendant": lambda sentence, word: sentence.subtrees([word])[1:],
    "prev": lambda sentence, word: _one(sentence.neighbour(word, -1)),
    "next": lambda sentence, word: _one(sentence.neighbour(word, 1)),
    "earlier": lambda sentence, word: reversed(sentence.words[: sentence.positions[word[ID]]]),
    "later": lambda sentence, word: sentence.words[sentence.positions[word[ID]] + 1 :],
}
IN_TREE = frozenset(("parent", "child", "sibling", "ancestor", "descendant"))


def _ids(words: Iterable[Row]) -> set[str]:
    return {word[ID] for word in words}


def _with_ancestor(sentence: Sentence, found: list[Row]) -> set[str]:
    nearest = nearest_above(sentence, _ids(found))
    return _ids(word for word in sentence.words if nearest[word[HEAD]] != "0")


def _with_descendant(sentence: Sentence, found: list[Row]) -> set[str]:
    above = {word[HEAD] for word in found}
    for word in reversed(sentence.top_down()):
        if word[ID] in above:
            above.add(word[HEAD])
    return above


def _with_sibling(sentence: Sentence, found: list[Row]) -> set[str]:
    first = {word[HEAD]: word for word in reversed(found)}
    last = {word[HEAD]: word for word in found}
    return _ids(
        word for word in sentence.words if word[HEAD] in first and not first[word[HEAD]] is word is last[word[HEAD]]
    )


# The same relations backwards, for all words at once: from the words that match to those related to one.
# Row by word they would take quadratic time on a long sentence.
RELATED_TO: dict[str, Callable[[Sentence, list[Row]], set[str]]] = {
    "child": lambda _, found: {word[HEAD] for word in found},
    "sibling": _with_sibling,
    "ancestor": _with_ancestor,
    "descendant": _with_descendant,
    "earlier": lambda sentence, found: _ids(RELATIONS["later"](sentence, found[0])),
    "later": lambda sentence, found: _ids(RELATIONS["earlier"](sentence, found[-1])),
}
