"""What `remove` and `split` share: a way back, and a detector that `fit` can learn."""

from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from ..edits.draft import Draft
from ..edits.log import Inverse, Restore
from ..errors import RuleError
from ..patterns.values import Value
from ..treebank.cells import Row
from .base import TREE, Finder, Rule

if TYPE_CHECKING:
    from ..models.detector import Detector
    from ..models.training_data import TrainingData


class Detecting(Rule):
    restore: Restore = Restore()
    # `detector`: use one even if the blind pattern scores better. `drop`: another rule's detector does this work.
    fit: bool | Literal["detector", "drop"] = True
    detector: list[str] = []
    held_out: list[str] = []
    threshold: Annotated[float, Meta(gt=0, lt=1)] = 0.5
    train_on: Literal["trees", "blind"] = "trees"

    def check(self) -> None:
        super().check()
        Value(self.restore.deprel or "dep", "deprel")
        if not self.match and not isinstance(self.blind, dict):
            raise RuleError("this rule needs 'match'.")

    def targets(self, draft: Draft) -> list[Row]:
        """The words that a perfect detector would find."""
        raise NotImplementedError

    def loosen(self, draft: Draft, words: list[Row]) -> list[Row]:
        """Edit as if `words` had been found blind, and return the words whose arcs the parser will not see."""
        raise NotImplementedError

    @cached_property
    def hint(self) -> Finder | None:
        """A blind pattern is one of the things that a detector weighs."""
        return None if self.blind_pattern.reads & TREE else self.blind_pattern.find

    @cached_property
    def _detector(self) -> "Detector":
        from ..models.detector import Detector

        return Detector(self.detector, self.held_out, self.threshold, self.hint)

    def on_tree(self, draft: Draft) -> bool:
        return draft.has_tree and self.train_on == "trees"

    def reads(self, has_tree: bool) -> set[int]:
        if has_tree and self.train_on == "trees":
            return super().reads(True)
        if self.detector:
            return self._detector.reads | (self.blind_pattern.reads if self.hint else set())
        return super().reads(False)

    def finder(self, has_tree: bool) -> Finder | None:
        has_tree = has_tree and (self.train_on == "trees" or self.blind == "skip")
        found = super().finder(has_tree)
        return self._detector.find if found and self.detector and not has_tree else found

    def way_back(self) -> Inverse:
        return Inverse(str(self.name), self.restore)

    def fitted(self, data: "TrainingData") -> Rule | None:
        if self.fit == "drop":
            return None
        if not self.fit or self.blind == "skip":
            return self
        from ..models.detector import learn_rule

        return learn_rule(self, data)
