"""Drops words.

- type: remove
  match: {deprel: [reparandum, "discourse:filler"]}
  blind: {lower: [uh, um]}
  restore: {attach: clause, deprel: discourse}
"""

from math import log

from ..edits.draft import Draft
from ..patterns.matches import Matches
from ..treebank.cells import HEAD, ID, Row
from .detecting import Detecting

_SURE = log(0.8 / 0.2)  # the log odds of a probability of 0.8


class Remove(Detecting, tag="remove"):
    """Drops a matching word with its subtree, but never a root or a whole sentence."""

    subtree: bool = True
    set_off_by: list[str] = []

    did = "words removed"

    def edit(self, draft: Draft, words: Matches) -> int:
        if not self.uses_tree(draft.has_tree):
            if self.stand_down and words.log_odds:
                scored = zip(words, words.log_odds, strict=True)
                draft.history.doubted += tuple(word[ID] for word, log_odds in scored if log_odds <= _SURE)
            # A detector judges each mark for itself.
            return draft.remove(words, () if words.log_odds else self.set_off_by)
        draft.left_out += sum([word[HEAD] == "0" for word in words])
        return draft.remove(self._with_subtrees(draft, words), self.set_off_by)

    def _with_subtrees(self, draft: Draft, words: list[Row]) -> list[Row]:
        found = [word for word in words if word[HEAD] != "0"]
        seen = {word[ID] for word in found}
        if self.subtree and any(word[HEAD] in seen for word in draft.words):
            for word in found:
                below = [child for child in draft.children.get(word[ID], ()) if child[ID] not in seen]
                seen.update(child[ID] for child in below)
                found += below
        return found

    def targets(self, draft: Draft) -> list[Row]:
        return self._with_subtrees(draft, self.pattern_for(True).find(draft))

    def loosen(self, draft: Draft, words: list[Row]) -> list[Row]:
        return [word for word in words if word[HEAD] != "0"] if draft.remove(words) else []
