"""Writes a guess at each word's role into FEATS, as a hint for the parser. `fit` learns the guesser.

- type: supertag
  feature: Role        # Role=NsubjR: probably a subject, with its head to the right
"""

from functools import cached_property

from msgspec import structs

from ..edits.draft import Draft
from ..models.linear import Classifier
from ..models.roles import learn_roles, role_features
from ..models.training_data import HeldOut, TrainingData
from ..patterns.values import Value
from ..treebank.cells import FEATS, ID, Row, with_item
from .base import Rule


class Supertag(Rule, tag="supertag"):
    """Adds a feature with the word's likely label and the side of its head, guessed without a tree."""

    feature: str = "Role"
    model: list[str] = []
    held_out: list[str] = []

    did = "roles guessed"

    def check(self) -> None:
        super().check()
        Value(self.feature, "feats.name")

    @cached_property
    def _model(self) -> Classifier:
        return Classifier(self.model)

    @cached_property
    def _held_out(self) -> HeldOut:
        return HeldOut(self.held_out)

    def reads(self, has_tree: bool) -> set[int]:
        return super().reads(has_tree) | (self._model.reads if self.model else set())

    def lacks_fit(self) -> bool:
        return not self.model

    def fitted(self, data: TrainingData) -> Rule:
        model, held_out = learn_roles(self.name, data)
        return structs.replace(self, model=model, held_out=held_out)

    def edit(self, draft: Draft, words: list[Row]) -> int:
        roles = self._held_out.get(draft) or self._model.predict(role_features(draft))
        for word in words:
            draft.set(word, FEATS, with_item(word[FEATS], self.feature, roles[draft.positions[word[ID]]], sort=True))
        return len(words)
