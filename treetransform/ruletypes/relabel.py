"""Changes labels.

- type: relabel
  match: {deprel: Obj, parent: {lemma: být}}
  to: Adv
  inverse:
    - {type: relabel, match: {deprel: Adv, feats.Case: Dat, parent: {lemma: být}}, to: Obj}
"""

from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import structs

from ..edits.draft import Draft
from ..errors import RuleError
from ..patterns.located import Table
from ..patterns.values import Value, ValueSpec
from ..treebank.cells import DEPREL, UNIVERSAL, Memo, Row
from .base import Rule
from .tree_rule import TreeRule

if TYPE_CHECKING:
    from ..models.labels import LabelTable
    from ..models.training_data import TrainingData


class Relabel(TreeRule, tag="relabel"):
    """Maps, merges or strips labels, in context."""

    to: ValueSpec | None = None
    map: dict[str, str] = {}
    strip_subtypes: bool = False
    table: Table = []
    fit: bool = True

    did = "labels changed"

    def check(self) -> None:
        super().check()
        for label in self.map.values():
            Value(label, "deprel")
        if bool(self._to) + bool(self._table) + bool(self.map or self.strip_subtypes) != 1:
            raise RuleError("relabel needs one of 'to', 'table', or 'map' and 'strip_subtypes'.")

    @cached_property
    def _to(self) -> Value | None:
        return None if self.to is None else Value(self.to, "deprel", self.pattern.names)

    @cached_property
    def _table(self) -> "LabelTable | None":
        if not self.table:
            return None
        from ..models.labels import LabelTable

        return LabelTable(self.table)

    @cached_property
    def _mapped(self) -> Memo[str]:
        """The new label, or nothing for one that stays."""

        def mapped(label: str) -> str:
            new = str(self.map.get(label) or (UNIVERSAL[label] if self.strip_subtypes else label))
            return "" if new == label else new

        return Memo(mapped)

    def reads(self, has_tree: bool) -> set[int]:
        return super().reads(has_tree) | (self._to.reads if self._to and has_tree else set())

    def edit(self, draft: Draft, words: list[Row]) -> int:
        start = len(draft.journal)
        if self.to is None and not self.table:
            mapped = self._mapped
            for word in words:
                if new := mapped[word[DEPREL]]:
                    draft.set(word, DEPREL, new)
        else:
            for word, label in zip(words, self._in_context(draft, words), strict=True):
                if label:
                    draft.set(word, DEPREL, label)
        return len(draft.journal) - start

    def _in_context(self, draft: Draft, words: list[Row]) -> list[str | None]:
        """All the labels are chosen before any is written."""
        if self._to:
            return self._to.for_words(draft, words, self.pattern)
        assert self._table
        return [self._table.label(draft, word) for word in words]

    def fitted(self, data: "TrainingData") -> Rule:
        if self.inverse or not self.fit:
            return self
        from ..models.labels import learn_table

        table = learn_table(data, self)
        return structs.replace(self, inverse=[{"type": "relabel", "table": table}] if table else [])
