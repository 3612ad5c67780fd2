"""Makes several sentences of one.

- type: split
  match: {deprel: parataxis}
  blind: {prev: {form: ";"}}
  restore: {deprel: parataxis}
"""

from itertools import accumulate, pairwise

from ..edits.draft import Draft
from ..patterns.matches import Matches
from ..treebank.cells import DEPREL, HEAD, ID, Row
from ..treebank.trees import nearest_above
from .detecting import Detecting


class Split(Detecting, tag="split"):
    """Makes each matching subtree a sentence. Blind, a piece starts at each matching word."""

    did = "pieces split off"

    def edit(self, draft: Draft, words: Matches) -> int:
        pieces = _subtrees(draft, words) if self.uses_tree(draft.has_tree) else _stretches(draft, words)
        if len(pieces) > 1:
            draft.split(pieces)
        return len(pieces) - 1

    def targets(self, draft: Draft) -> list[Row]:
        """Where a piece starts and no piece goes on across. A clause inside a clause cannot be cut blind."""
        pieces = _subtrees(draft, self.pattern_for(True).find(draft))
        crossing = [0] * (len(draft.words) + 1)
        starts = []
        for piece in pieces:
            places = [draft.positions[word[ID]] for word in piece if word[DEPREL] != "punct"]
            if places:
                crossing[places[0] + 1] += 1
                crossing[places[-1] + 1] -= 1
                starts.append(places[0])
        open_pieces = list(accumulate(crossing))
        return [draft.words[start] for start in sorted(starts)[1:] if not open_pieces[start]]

    def loosen(self, draft: Draft, words: list[Row]) -> list[Row]:
        everything, pieces = draft.words, _stretches(draft, words)
        if len(pieces) == 1:
            return []
        draft.split(pieces)
        return [word for word in everything if word[HEAD] == "0"]


def _subtrees(draft: Draft, tops: list[Row]) -> list[list[Row]]:
    nearest = nearest_above(draft, {word[ID] for word in tops if word[HEAD] != "0"})
    pieces: dict[str, list[Row]] = {}
    for word in draft.words:
        pieces.setdefault(nearest[word[ID]], []).append(word)
    return list(pieces.values())


def _stretches(draft: Draft, starts: list[Row]) -> list[list[Row]]:
    cuts = sorted({0, len(draft.words), *(draft.positions[word[ID]] for word in starts)})
    return [draft.words[start:end] for start, end in pairwise(cuts)]
