"""Changes labels.

- type: relabel
  match: {deprel: Obj, parent: {lemma: být}}
  to: Adv
  inverse:
    - {type: relabel, match: {deprel: Adv, feats.Case: Dat, parent: {lemma: být}}, to: Obj}
"""

from functools import cached_property

from msgspec import structs

from ..declared import Table
from ..edits.draft import Draft, scratch
from ..errors import RuleError
from ..models.folds import hold_out_last_fold
from ..models.labels import Case, LabelTable
from ..patterns.matches import Matches
from ..patterns.values import Value, ValueSpec
from ..percent import percent
from ..treebank.cells import DEPREL, UNIVERSAL
from ..treebank.memo import Memo
from .base import Rule
from .training_data import TrainingData
from .tree_rule import TreeRule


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
    def _table(self) -> LabelTable | None:
        return LabelTable.load(self.table) if self.table else None

    @cached_property
    def _mapped(self) -> Memo[str]:
        return Memo(lambda label: str(self.map.get(label) or (UNIVERSAL[label] if self.strip_subtypes else label)))

    def reads(self, has_tree: bool) -> set[int]:
        return super().reads(has_tree) | (self._to.reads if self._to and has_tree else set())

    def edit(self, draft: Draft, words: Matches) -> int:
        journal = draft.history.journal
        start = len(journal)
        if self.to is None and not self.table:
            draft.translate(words, DEPREL, self._mapped)
        else:
            for word, label in zip(words, self._in_context(draft, words), strict=True):
                if label:
                    draft.set(word, DEPREL, label)
        return len(journal) - start

    def _in_context(self, draft: Draft, words: Matches) -> list[str | None]:
        """All the labels are chosen before any is written."""
        if self._to:
            return self._to.for_matches(draft, words)
        assert self._table
        return self._table.predict((draft, word) for word in words)

    def fitted(self, data: TrainingData) -> Rule:
        """With a table as its inverse, unless it has an inverse."""
        if self.inverse or self.adds_copies or not self.fit:
            return super().fitted(data)
        cases = []
        for gold in data.sample():
            draft = scratch(gold)
            self.run(draft)
            cases += [Case(draft, word, old[DEPREL]) for word, old in zip(draft.words, gold.words, strict=True)]
        seen, held_out = hold_out_last_fold(cases)
        changed = [case for case in held_out if case.word[DEPREL] != case.wanted]
        guesses = LabelTable.fit(seen).predict((case.sentence, case.word) for case in changed)
        back = sum(guess == case.wanted for guess, case in zip(guesses, changed, strict=True))
        data.note(self.name, "inverse", brought_back=percent(back, len(changed)), of=len(changed))
        table = LabelTable.fit(cases).save()
        return structs.replace(self, inverse=[{"type": "relabel", "table": table}] if table else [])
