"""Writes a guess at each word's role into FEATS, as a hint for the parser. `fit` learns the guesser.

- type: supertag
  feature: Role        # Role=NsubjR: probably a subject, with its head to the right
"""

from collections.abc import Sequence
from functools import cached_property

from msgspec import structs

from ..declared import ModelTable
from ..edits.draft import Draft
from ..models.folds import HeldOut
from ..models.roles import RoleGuesser, role
from ..patterns.matches import Matches
from ..patterns.values import Value
from ..percent import percent
from ..treebank.cells import FEATS, ID, LEMMA, UPOS, with_item
from .base import Finder, Rule
from .training_data import TrainingData


class Supertag(Rule, tag="supertag"):
    """Adds a feature with the word's likely label and the side of its head, guessed without a tree."""

    feature: str = "Role"
    model: ModelTable = []
    held_out: ModelTable = []

    did = "roles guessed"

    def check(self) -> None:
        super().check()
        Value(self.feature, "feats.name")

    @cached_property
    def _model(self) -> RoleGuesser:
        return RoleGuesser.load(self.model)

    @cached_property
    def _held_out(self) -> HeldOut:
        return HeldOut(self.held_out)

    def reads(self, has_tree: bool) -> set[int]:
        return super().reads(has_tree) | (self._model.reads if self.model else set())

    def lacks_fit(self) -> bool:
        return not self.model

    def fitted(self, data: TrainingData) -> Rule:
        drafts = data.sample()
        model, guesses = RoleGuesser.fit(drafts, data.columns & {LEMMA, UPOS})
        right = [
            guess == role(draft, word)
            for draft, own in zip(drafts, guesses, strict=True)
            for word, guess in zip(draft.words, own, strict=True)
        ]
        data.note(self.name, "roles", accuracy=percent(sum(right), len(right)), of=len(right))
        return structs.replace(self, model=model.save(), held_out=HeldOut.table(drafts, guesses))

    def finder(self, has_tree: bool) -> Finder:
        find = super().finder(has_tree)

        def with_roles(drafts: Sequence[Draft]) -> list[Matches]:
            found = find(drafts)
            for draft, words, roles in zip(drafts, found, self._roles(drafts), strict=True):
                if words:
                    words.guesses = [roles[draft.positions[word[ID]]] for word in words]
            return found

        return with_roles

    def _roles(self, drafts: Sequence[Draft]) -> list[list[str]]:
        remembered = [self._held_out.get(draft) if draft.has_tree else None for draft in drafts]
        unseen = [draft for draft, roles in zip(drafts, remembered, strict=True) if roles is None]
        predicted = iter(self._model.predict(unseen))
        return [roles or next(predicted) for roles in remembered]

    def edit(self, draft: Draft, words: Matches) -> int:
        for word, guess in zip(words, words.guesses, strict=True):
            draft.set(word, FEATS, with_item(word[FEATS], self.feature, guess, sort=True))
        return len(words)
