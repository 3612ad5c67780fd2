"""Marks where clauses start and where the sentence ends, as written text does.

- type: punctuate
  match: {udeprel: [parataxis, advcl, ccomp]}
  between: ","
  end: "."
"""

from collections.abc import Sequence

from ..edits.draft import Draft
from ..patterns.matches import NO_MATCHES, Matches
from ..patterns.values import Value
from ..treebank.cells import FORM, HEAD, ID, Row
from .base import Finder
from .split import Split


class Punctuate(Split, tag="punctuate"):
    """Puts a mark where `split` would cut, unless one is there. An empty mark is left out."""

    between: str = ","
    end: str = "."

    did = "marks inserted"

    def check(self) -> None:
        super().check()
        for mark in filter(None, (self.between, self.end)):
            Value(mark, "form")

    def _waits_for_fit(self, has_tree: bool) -> bool:
        return not (self.uses_tree(has_tree) or self.detector or self.works_blind)

    def reads(self, has_tree: bool) -> set[int]:
        return set() if self._waits_for_fit(has_tree) else super().reads(has_tree)

    def finder(self, has_tree: bool) -> Finder:
        if self._waits_for_fit(has_tree):
            return lambda drafts: [NO_MATCHES] * len(drafts)
        find = super().finder(has_tree)

        def with_first_words(drafts: Sequence[Draft]) -> list[Matches]:
            """A sentence of one clause needs its end too."""
            return [words or Matches(draft.words[:1]) for draft, words in zip(drafts, find(drafts), strict=True)]

        return with_first_words

    def edit(self, draft: Draft, words: Matches) -> int:
        starts = self.targets(draft) if self.uses_tree(draft.has_tree) else words
        marks = {draft.positions[word[ID]]: self.between for word in starts}
        marks[len(draft.words)] = self.end
        places = [place for place, mark in marks.items() if mark and _lacks_a_mark(draft.words, place)]
        for place in sorted(places, reverse=True):
            mark, head = marks[place], _head_at(draft, place)
            draft.insert(place, mark, lemma=mark, upos="PUNCT", head=head[ID], deprel="punct")
        return len(places)

    def loosen(self, draft: Draft, words: list[Row]) -> list[Row]:
        return []


def _lacks_a_mark(words: list[Row], place: int) -> bool:
    return place > 0 and all(any(map(str.isalnum, word[FORM])) for word in words[place - 1 : place + 1])


def _head_at(draft: Draft, place: int) -> Row:
    """A mark hangs on the next word, and the last one on the root."""
    if place < len(draft.words):
        return draft.words[place]
    return next((word for word in draft.words if word[HEAD] == "0"), draft.words[0])
