"""The matches of one sentence, while the steps are at work on them."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...edits.draft import Draft
from ...patterns.matches import Matches
from ...treebank.cells import HEAD, ID, Row
from ...treebank.trees import break_cycles


class CannotFinish(Exception):
    """A step cannot be done for the matches with these indexes."""

    def __init__(self, indexes: set[int]) -> None:
        self.indexes = indexes


def give_up(indexes: Iterable[int]) -> None:
    if found := set(indexes):
        raise CannotFinish(found)


class Work:
    """Every list here has an item for each match. `values` were read before the first step."""

    __slots__ = ("_attached", "_new_roots", "draft", "has_lost_words", "matches", "new_words", "values")

    def __init__(self, draft: Draft, matches: Matches, values: list[Sequence[Any]]) -> None:
        self.draft = draft
        self.matches = matches
        self.values = values
        self.new_words: dict[str, list[Row]] = {}
        self.has_lost_words = False
        self._attached: dict[str, int] = {}  # words with a new head, and the match that gave it
        self._new_roots: dict[int, int] = {}  # by match

    def words(self, name: str) -> Sequence[Row]:
        words: Any = self.new_words.get(name) or self.matches.named(name)
        if self.has_lost_words:
            give_up(index for index, word in enumerate(words) if word[ID] not in self.draft.by_id)
        return words  # type: ignore[no-any-return]  # A match that lacks a name is never begun.

    def attach(self, words: Sequence[Row], heads: Sequence[str | None]) -> None:
        """The tree may be broken until `check_tree`, as it is halfway through turning an arc round."""
        draft = self.draft
        if None in heads or self.has_lost_words:
            give_up(index for index, head in enumerate(heads) if head != "0" and head not in draft.by_id)
        for index, (word, head) in enumerate(zip(words, heads, strict=True)):
            if head and head != word[HEAD]:
                if head == "0" or word[HEAD] == "0":
                    self._new_roots[index] = self._new_roots.get(index, 0) + (1 if head == "0" else -1)
                self._attached[word[ID]] = index
                draft.set(word, HEAD, head)

    def check_tree(self) -> None:
        """No match may change the number of roots. Of the matches that close a cycle, the last gives way."""
        if not self._attached:
            return
        failed = {index for index, count in self._new_roots.items() if count}

        def cut(cycle: list[str]) -> tuple[str, str]:
            name = max(cycle, key=lambda name: self._attached.get(name, -1))
            failed.add(self._attached[name])
            return name, "0"

        if not failed:
            break_cycles({word[ID]: word[HEAD] for word in self.draft.words}, cut)
        give_up(failed)
        self._attached = {}
