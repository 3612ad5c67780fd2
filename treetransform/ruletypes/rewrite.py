"""Several steps on the named words of one match.

- type: rewrite
  match: {lower: because, next: {name: of, lower: of}, parent: {name: noun}}
  do:
    - {set: word, upos: ADP, deprel: case}
    - {attach: of, to: word, deprel: fixed}
    - {set: noun, deprel: obl}
"""

from functools import cached_property
from typing import NamedTuple

from ..declared import StepSpecs
from ..edits.carry import Restore
from ..edits.checkpoint import Checkpoint
from ..edits.draft import Draft
from ..edits.log import Inverse
from ..errors import RuleError
from ..patterns.matches import MATCHED, Matches
from ..patterns.values import Value
from ..treebank.cells import DEPS, ID
from .base import TREE
from .steps.base import Needs, Step, named
from .steps.kinds import build_steps
from .steps.work import CannotFinish, Work
from .tree_rule import TreeRule, inverse_rules


class _Program(NamedTuple):
    steps: list[Step]
    needs: Needs


class Rewrite(TreeRule, tag="rewrite"):
    """Does several steps on the named words of each match: all of them, or none."""

    do: StepSpecs = []
    restore: Restore = Restore()

    did = "matches rewritten"

    @property
    def needs_tree(self) -> bool:
        return not self._on_tree.needs.changes_words

    @property
    def changes_words(self) -> bool:
        return self._on_tree.needs.changes_words or self.adds_copies

    def check(self) -> None:
        if not self.do:
            raise RuleError("rewrite needs 'do', a list of steps such as {set: word, upos: NOUN}.")
        Value(self.restore.deprel or "dep", "deprel")
        super().check()
        self.reads(has_tree=False)  # Building the steps checks them.

    @cached_property
    def _on_tree(self) -> _Program:
        return self._program(has_tree=True)

    @cached_property
    def _blind(self) -> _Program:
        return self._program(has_tree=False)

    def _program(self, has_tree: bool) -> _Program:
        needs = Needs(self.pattern_for(has_tree).names, has_tree, str(self.restore.deprel) or "fixed")
        return _Program(build_steps(self.do, needs), needs)

    def reads(self, has_tree: bool) -> set[int]:
        if has_tree:
            return super().reads(True) | self._on_tree.needs.reads
        if self.waits(has_tree):
            return super().reads(False)
        # The inverse reads the parser's tree, which does not keep the rule from working blind.
        of_inverse = {column for rule in inverse_rules(self.inverse) for column in rule.reads(True)} - TREE - {DEPS}
        return self.blind_pattern.reads | self._blind.needs.reads | of_inverse

    def way_back(self) -> Inverse:
        return Inverse(str(self.name), self.restore, super().way_back().rules)

    def edit(self, draft: Draft, words: Matches) -> int:
        steps, needs = self._on_tree if draft.has_tree else self._blind
        matches = _without_overlaps(words, needs)
        start = Checkpoint(draft)
        while matches:
            try:
                work = Work(draft, matches, [read(draft, matches) for read in needs.readers])
                for step in steps:
                    step.run(work)
                work.check_tree()
                break
            except CannotFinish as failure:
                start.go_back()
                matches = matches.without(failure.indexes)
        draft.left_out += len(words) - len(matches)
        return _count_changed(draft, start, matches, needs)


def _without_overlaps(matches: Matches, needs: Needs) -> Matches:
    """Nor those that lack a word for a step. Of two matches that would change the same word, the first stays."""
    if needs.used <= {MATCHED}:
        return matches
    taken: set[str] = set()
    left_out = set()
    for index, binding in enumerate(matches.bindings):
        if not needs.used <= binding.keys():
            left_out.add(index)
        elif taken.isdisjoint(changed := [binding[name][ID] for name in needs.changed]):
            taken.update(changed)
        else:
            left_out.add(index)
    return matches.without(left_out) if left_out else matches


def _count_changed(draft: Draft, start: Checkpoint, matches: Matches, needs: Needs) -> int:
    """A match whose cells were as the steps want them is not counted."""
    if len(draft.history.edits) > start.edits:
        return len(matches)
    changed = {row[ID] for row, _, _ in draft.history.journal[start.changes :]}
    names = needs.changed or needs.used
    if len(names) == 1:
        [name] = names
        return len([word for word in named(matches, name) if word[ID] in changed])
    return len([binding for binding in matches.bindings if any(binding[name][ID] in changed for name in names)])
