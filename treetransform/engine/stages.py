"""A sentence as each rule leaves it, for the commands that look at what rules do."""

from collections.abc import Iterator
from typing import NamedTuple

from ..edits.draft import Draft
from ..models.training_data import scratch
from ..ruletypes.base import Rule
from ..ruletypes.tree_rule import inverse_rules
from ..treebank.sentence import Sentence
from .apply import Job
from .transform import Transformer


class Stage(NamedTuple):
    """Words have the same IDs before and after. `after` is `before` if the rule found nothing."""

    rule: Rule
    before: list[Draft]
    after: list[Draft]


def _snapshot(pieces: list[Draft]) -> list[Draft]:
    copies = list(map(scratch, pieces))
    for copy, piece in zip(copies, pieces, strict=True):
        copy.is_copy = piece.is_copy
    return copies


def _stages(transformer: Transformer, draft: Draft) -> list[Stage]:
    state = _snapshot([draft])
    states: dict[int, list[Draft]] = {}
    counts = [0] * len(transformer.ruleset.rules)
    transformer.edit(draft, counts, lambda index, pieces: states.update({index: _snapshot(pieces)}))
    found = []
    for index, _, _ in transformer.active:
        found.append(Stage(transformer.ruleset.rules[index], state, states[index] if counts[index] else state))
        state = found[-1].after
    return found


def stages(job: Job) -> Iterator[list[Stage]]:
    for batch in job.batches:
        for draft in job.transformer.drafts(batch):
            yield _stages(job.transformer, draft)


class Recall:
    """How much of what a rule did to trees its inverse brings back, with no log."""

    def __init__(self, rule: Rule) -> None:
        self._inverse = inverse_rules(rule.way_back().rules)
        self.changed = self.back = self.spoiled = 0

    def add(self, before: Sentence, after: Sentence) -> None:
        undone = scratch(after)
        for rule in self._inverse:
            rule.run(undone)
        for old, new, back in zip(before.words, after.words, undone.words, strict=True):
            self.changed += new != old
            self.back += new != old == back
            self.spoiled += new == old != back
