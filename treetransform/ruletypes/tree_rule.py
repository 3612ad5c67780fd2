"""What rules that only change trees share: they wait for the parser, and have rules as their inverse."""

from ..declared import RuleSpecs
from ..edits.draft import scratch
from ..edits.log import Inverse
from ..models.folds import FOLDS
from ..patterns.located import fail
from ..percent import percent
from ..treebank.sentence import Sentence
from .base import Rule
from .build import build_rule
from .training_data import TrainingData


class TreeRule(Rule):
    inverse: RuleSpecs = []

    @property
    def needs_tree(self) -> bool:
        return True

    @property
    def changes_words(self) -> bool:
        return self.adds_copies

    def check(self) -> None:
        super().check()
        if self.needs_tree and isinstance(self.blind, dict):
            fail(self.blind, "a rule that only changes trees takes no 'blind' pattern: it waits for the parser.")
        inverse_rules(self.inverse)

    def reads(self, has_tree: bool) -> set[int]:
        """Without a tree the rule waits, and only its inverse runs."""
        if has_tree:
            return super().reads(True)
        return {column for rule in inverse_rules(self.inverse) for column in rule.reads(True)}

    def way_back(self) -> Inverse:
        """A rule that edits copies leaves the input's own sentences as they are, with nothing to turn back."""
        rules = [] if self.adds_copies else inverse_rules(self.inverse)
        return Inverse(str(self.name), rules=[rule.spec() for rule in rules])

    def fitted(self, data: TrainingData) -> Rule:
        """There is nothing to learn, but the report says how well the inverse does."""
        if self.changes_words:
            return self
        recall = Recall(self)
        for gold in data.drafts[-len(data.drafts) // FOLDS :]:
            draft = scratch(gold)
            self.run(draft)
            recall.add(gold, draft)
        data.note(self.name, "inverse", brought_back=percent(recall.back, recall.changed), of=recall.changed)
        return self


def inverse_rules(specs: RuleSpecs) -> list[Rule]:
    rules = [build_rule(spec) for spec in specs]
    for spec, rule in zip(specs, rules, strict=True):
        if rule.changes_words:
            fail(spec, "an inverse rule may only change trees: no words, tags, tokens or comments, and no copies.")
    return rules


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
            if new != old:
                self.changed += 1
                self.back += back == old
            else:
                self.spoiled += back != old
