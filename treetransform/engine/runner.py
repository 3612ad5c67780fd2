"""Runs rules over drafts: each rule once over all of them, so that a model can take them in one call."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

from .. import limits
from ..edits.draft import Draft
from ..errors import RuleError, SentenceError
from ..ruletypes.base import Finder, Rule
from .summary import RuleCounts

Locate = Callable[[Draft, SentenceError | RuleError], Exception]  # gives an error the place of its sentence


class ActiveRule(NamedTuple):
    number: int  # in its rule set
    rule: Rule
    find: Finder


def _unlocated(draft: Draft, error: SentenceError | RuleError) -> Exception:
    return error


class RuleRunner:
    """With `keeps_steps`, each sentence's history tells the rules apart, as a merge needs it to."""

    def __init__(self, rules: Iterable[tuple[int, Rule]], has_tree: bool, keeps_steps: bool = False) -> None:
        self._keeps_steps = keeps_steps
        self.active = [
            ActiveRule(number, rule, rule.finder(has_tree)) for number, rule in rules if not rule.waits(has_tree)
        ]

    def run(self, drafts: list[Draft], counts: RuleCounts, locate: Locate = _unlocated) -> list[Draft]:
        """The sentences that result, in order. Pieces and copies follow the draft that they came from."""
        for active in self.active:
            drafts = self.run_rule(active, drafts, counts, locate)
        return drafts

    def run_rule(self, active: ActiveRule, drafts: list[Draft], counts: RuleCounts, locate: Locate) -> list[Draft]:
        number, rule, find = active
        edit = rule.editor_with_options(find)
        candidates = [draft for draft in drafts if number not in draft.history.skipped]
        done = left_out = 0
        has_offshoots = False
        for draft, words in zip(candidates, find(candidates), strict=True):
            if not words:
                continue
            try:
                done += edit(draft, words)
            except (SentenceError, RuleError) as error:
                raise locate(draft, error) from None
            if self._keeps_steps and not draft.is_copy:
                draft.history.end_step(number)
            if draft.left_out:
                left_out += draft.left_out
                draft.left_out = 0
            if draft.offshoots:
                has_offshoots = True
        counts.done[rule.name] += done
        counts.left_out[rule.name] += left_out
        return _with_offshoots(drafts, locate) if has_offshoots else drafts


def _with_offshoots(drafts: list[Draft], locate: Locate) -> list[Draft]:
    found = []
    waiting = drafts[::-1]
    while waiting:
        draft = waiting.pop()
        found.append(draft)
        if draft.offshoots:
            waiting += reversed(draft.offshoots)
            draft.offshoots = ()
    if len(found) > limits.COPIES_OF_SENTENCE:
        _check_copies(found, locate)
    return found


def _check_copies(drafts: list[Draft], locate: Locate) -> None:
    copies: Counter[int] = Counter()
    for draft in drafts:
        copies[draft.history.index] += draft.is_copy
        if copies[draft.history.index] > limits.COPIES_OF_SENTENCE:
            cause = f"over the limit of {limits.COPIES_OF_SENTENCE:,} copies. Lower 'per_sentence'."
            raise locate(draft, SentenceError(cause))
