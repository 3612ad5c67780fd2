"""Moves words to other heads.

- type: reattach
  match: {deprel: punct}
  to: prev
- type: reattach
  match: {deprel: case}
  swap: true          # the preposition heads its noun
"""

from collections.abc import Sequence

from ..declared import PatternSpec
from ..edits.draft import Draft
from ..errors import RuleError, suggest
from ..patterns.located import fail
from ..patterns.matches import Matches
from ..patterns.values import Value
from ..treebank.cells import DEPREL, HEAD, ID, Row
from .places import PLACES, words_at
from .tree_rule import TreeRule

Moves = dict[str, tuple[str, str]]


class Reattach(TreeRule, tag="reattach"):
    """Moves a word to another head, or swaps it with its head, unless that adds a root or a cycle."""

    to: str = ""
    swap: bool = False
    deprel: str = ""
    carry: PatternSpec | None = None

    did = "words reattached"

    def check(self) -> None:
        super().check()
        if bool(self.to) == self.swap:
            raise RuleError("reattach needs either 'to' or 'swap: true'.")
        if self.to and self.to not in (known := {*PLACES, *self.pattern.names}):
            fail(self.to, f"'{self.to}' is no place or named word. {suggest(self.to, known)}")
        if self.carry is not None and not self.swap:
            fail(self.carry, "'carry' goes with 'swap: true'.")
        if self.deprel:
            Value(self.deprel, "deprel")

    def edit(self, draft: Draft, words: Matches) -> int:
        moves = self._swaps(draft, words) if self.swap else self._moves(draft, words)
        return draft.attach(moves) if moves else 0

    def _moves(self, draft: Draft, words: Matches) -> Moves:
        moves = {}
        for word, head in zip(words, self._new_heads(draft, words), strict=True):
            if head is None or word[HEAD] == "0":
                draft.left_out += 1
            elif (arc := (head[ID], str(self.deprel) or word[DEPREL])) != (word[HEAD], word[DEPREL]):
                moves[word[ID]] = arc
        return moves

    def _new_heads(self, draft: Draft, words: Matches) -> Sequence[Row | None]:
        if self.to in self.pattern.names:
            return words.named(self.to)
        return words_at(self.to, draft, words)

    def _swaps(self, draft: Draft, words: list[Row]) -> Moves:
        """The word takes its head's arc. The head hangs on it, as `deprel` or under the word's old label."""
        pairs: dict[str, Row] = {}
        busy: set[str] = set()
        for word in words:
            if word[HEAD] != "0" and busy.isdisjoint((word[ID], word[HEAD])):
                pairs[word[HEAD]] = word
                busy.update((word[ID], word[HEAD]))
        draft.left_out += len(words) - len(pairs)
        carry = self.other_patterns.get("carry")
        carried = {word[ID] for word in carry.find(draft)} if carry else set()

        def arc(word: Row) -> tuple[str, str]:
            moves_along = word[ID] in carried and word[HEAD] in pairs
            return pairs[word[HEAD]][ID] if moves_along else word[HEAD], word[DEPREL]

        moves = {word[ID]: arc(word) for word in draft.words if word[ID] in carried and word[HEAD] in pairs}
        for head, word in pairs.items():
            moves[word[ID]] = arc(draft.by_id[head])
            moves[head] = word[ID], str(self.deprel) or word[DEPREL]
        return moves
