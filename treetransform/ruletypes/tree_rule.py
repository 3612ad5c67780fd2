"""What rules that only change trees share: they wait for the parser, and have rules as their inverse."""

from typing import Any

from ..edits.log import Inverse
from ..patterns.located import fail
from .base import Rule
from .build import build_rule


class TreeRule(Rule):
    inverse: list[Any] = []

    needs_tree = True
    changes_words = False

    def check(self) -> None:
        super().check()
        if isinstance(self.blind, dict):
            fail(
                self.blind,
                "a rule that only changes trees takes no 'blind' pattern: it waits for the parser.",
            )
        inverse_rules(self.inverse)

    def reads(self, has_tree: bool) -> set[int]:
        """Without a tree the rule waits, and only its inverse runs."""
        if has_tree:
            return super().reads(True)
        return {column for rule in inverse_rules(self.inverse) for column in rule.reads(True)}

    def way_back(self) -> Inverse:
        return Inverse(str(self.name), rules=[rule.spec() for rule in inverse_rules(self.inverse)])


def inverse_rules(specs: list[Any]) -> list[Rule]:
    rules = [build_rule(spec) for spec in specs]
    for spec, rule in zip(specs, rules, strict=True):
        if rule.changes_words:
            fail(spec, "an inverse rule may only change trees: relabel, reattach or projectivize.")
    return rules
