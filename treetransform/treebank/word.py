"""A word as users meet it: still a list of cells, with a name for each."""

from collections.abc import Iterator, Mapping, MutableMapping
from typing import Any, Self, overload

from .cells import DEPREL, DEPS, FEATS, FORM, HEAD, ID, ITEMS, LEMMA, MISC, UPOS, XPOS, check_cell, with_item
from .sentence import Sentence


class _Text:
    """A cell that is read and set as it stands."""

    def __init__(self, column: int) -> None:
        self._column = column

    @overload
    def __get__(self, word: None, owner: type) -> Self: ...
    @overload
    def __get__(self, word: "Word", owner: type) -> str: ...
    def __get__(self, word: "Word | None", owner: type) -> Self | str:
        return self if word is None else word[self._column]

    def __set__(self, word: "Word", value: str) -> None:
        check_cell(value)
        word[self._column] = value


class Items(MutableMapping[str, str]):
    """FEATS or MISC as a dict that writes through to its cell."""

    def __init__(self, word: "Word", column: int) -> None:
        self._word = word
        self._column = column

    def __str__(self) -> str:
        return self._word[self._column]

    def __repr__(self) -> str:
        return repr(dict(self))

    def __getitem__(self, key: str) -> str:
        return ITEMS[str(self)][key]

    def __setitem__(self, key: str, value: str) -> None:
        check_cell(key, also_not="|=")
        check_cell(value, also_not="|")
        self._word[self._column] = with_item(str(self), key, value, sort=self._column == FEATS)

    def __delitem__(self, key: str) -> None:
        if key not in self:
            raise KeyError(key)
        self[key] = "_"

    def __iter__(self) -> Iterator[str]:
        return iter(ITEMS[str(self)])

    def __len__(self) -> int:
        return len(ITEMS[str(self)])

    def replace(self, items: str | Mapping[str, str]) -> None:
        if isinstance(items, str):
            check_cell(items)
            self._word[self._column] = items
        else:
            new = dict(items)  # They may be these very items.
            self._word[self._column] = "_"
            self.update(new)


class Word(list[str]):
    """An empty cell reads as `_`. `head` is 0 for a root, and None where there is no tree."""

    __slots__ = ("sentence",)
    sentence: Sentence

    form = _Text(FORM)
    lemma = _Text(LEMMA)
    upos = _Text(UPOS)
    xpos = _Text(XPOS)
    deprel = _Text(DEPREL)
    deps = _Text(DEPS)

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, value)
        if hasattr(self, "sentence"):
            self.sentence.forget_tree()

    def __repr__(self) -> str:
        return f"<Word {self[ID]} {self.form!r}>"

    def copy(self) -> "Word":
        return Word(self)

    @property
    def id(self) -> int:
        return int(self[ID])

    @property
    def head(self) -> int | None:
        return None if self[HEAD] == "_" else int(self[HEAD])

    @head.setter
    def head(self, number: int | None) -> None:
        self[HEAD] = "_" if number is None else str(int(number))

    @property
    def parent(self) -> "Word | None":
        """None for a root. Setting it to None makes a root."""
        head = self.sentence.head(self)
        return head if isinstance(head, Word) else None

    @parent.setter
    def parent(self, word: "Word | None") -> None:
        if word is not None and self.sentence.by_id.get(word[ID]) is not word:
            raise ValueError(f"{word!r} is a word of another sentence.")
        self[HEAD] = "0" if word is None else word[ID]

    @property
    def children(self) -> "list[Word]":
        return [child for child in self.sentence.children.get(self[ID], ()) if isinstance(child, Word)]

    @children.setter
    def children(self, words: "list[Word]") -> None:
        """The dependents that are no longer listed pass to this word's head."""
        for former in self.children:
            former[HEAD] = self[HEAD]
        for word in words:
            word.parent = self

    @property
    def feats(self) -> Items:
        return Items(self, FEATS)

    @feats.setter
    def feats(self, items: str | Mapping[str, str]) -> None:
        self.feats.replace(items)

    @property
    def misc(self) -> Items:
        return Items(self, MISC)

    @misc.setter
    def misc(self, items: str | Mapping[str, str]) -> None:
        self.misc.replace(items)


def name_words(sentence: Sentence) -> None:
    """Make Words of a sentence's words, if they are not yet, and tell them that they belong to it."""
    if not all(isinstance(row, Word) for row in sentence.words):
        words = {row[ID]: Word(row) for row in sentence.words}
        has_only_words = sentence.rows is sentence.words
        sentence.replace_words(list(words.values()))
        sentence.rows = sentence.words if has_only_words else [words.get(row[ID], row) for row in sentence.rows]
    for word in sentence.words:
        assert isinstance(word, Word)
        word.sentence = sentence
