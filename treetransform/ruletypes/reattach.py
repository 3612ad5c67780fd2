"""Moves words to other heads.

- type: reattach
  match: {deprel: punct}
  to: prev
- type: reattach
  match: {deprel: case}
  swap: true          # the preposition heads its noun
"""

from functools import cached_property

from ..edits.draft import Draft
from ..errors import RuleError, suggest
from ..patterns.located import fail
from ..patterns.pattern import Pattern, PatternSpec
from ..patterns.values import Value
from ..treebank.cells import DEPREL, HEAD, ID, Row
from ..treebank.trees import main_root
from .tree_rule import TreeRule

PLACES = ("prev", "next", "root", "grandparent")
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
        if self._carried and not self.swap:
            fail(self.carry, "'carry' goes with 'swap: true'.")
        if self.deprel:
            Value(self.deprel, "deprel")

    @cached_property
    def _carried(self) -> Pattern | None:
        return None if self.carry is None else Pattern(self.carry)

    def reads(self, has_tree: bool) -> set[int]:
        carried = self._carried.reads if self._carried and has_tree else set()
        return super().reads(has_tree) | carried

    def edit(self, draft: Draft, words: list[Row]) -> int:
        words = [word for word in words if word[HEAD] != "0"]
        moves = self._swaps(draft, words) if self.swap else self._moves(draft, words)
        return draft.attach(moves) if moves else 0

    def _moves(self, draft: Draft, words: list[Row]) -> Moves:
        heads: list[Row | None]
        if self.to in self.pattern.names:
            heads = [named.get(self.to) for named in self.pattern.named(draft, words)]
        elif self.to == "root":
            heads = [main_root(draft)] * len(words)
        elif self.to == "grandparent":
            heads = [draft.head(draft.by_id[word[HEAD]]) for word in words]
        else:
            heads = [draft.neighbour(word, -1 if self.to == "prev" else 1) for word in words]
        arcs = [
            (word, (head[ID], str(self.deprel) or word[DEPREL]))
            for word, head in zip(words, heads, strict=True)
            if head
        ]
        return {word[ID]: arc for word, arc in arcs if arc != (word[HEAD], word[DEPREL])}

    def _swaps(self, draft: Draft, words: list[Row]) -> Moves:
        """The word takes its head's arc. The head hangs on it, as `deprel` or under the word's old label."""
        pairs: dict[str, Row] = {}
        busy: set[str] = set()
        for word in words:
            if busy.isdisjoint((word[ID], word[HEAD])):
                pairs[word[HEAD]] = word
                busy.update((word[ID], word[HEAD]))
        carried = {word[ID] for word in self._carried.find(draft)} if self._carried else set()

        def arc(word: Row) -> tuple[str, str]:
            moves_along = word[ID] in carried and word[HEAD] in pairs
            return pairs[word[HEAD]][ID] if moves_along else word[HEAD], word[DEPREL]

        moves = {word[ID]: arc(word) for word in draft.words if word[ID] in carried and word[HEAD] in pairs}
        for head, word in pairs.items():
            moves[word[ID]] = arc(draft.by_id[head])
            moves[head] = word[ID], str(self.deprel) or word[DEPREL]
        return moves
