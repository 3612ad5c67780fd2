"""`fit`: lets each rule learn from a treebank, as the rules before it have left it."""

from collections.abc import Callable
from itertools import chain
from typing import Any

from msgspec import structs

from ..edits.draft import Draft
from ..errors import DataError
from ..models.training_data import FOLDS, TrainingData, percent, scratch
from ..rulefiles.ruleset import RuleSet
from ..ruletypes.base import Rule
from ..ruletypes.detecting import Detecting
from ..ruletypes.join import Join
from ..ruletypes.substitute import Substitute
from ..ruletypes.tree_rule import TreeRule
from ..treebank.cells import FORM
from ..treebank.reader import Source, peek
from .apply import Tagging, start
from .stages import Recall
from .transform import lacking

LANGUAGE_MODEL_WORDS = 500_000  # for the model that `apply` makes by itself


def fit(ruleset: RuleSet, source: Source, tagging: Tagging | None = None) -> tuple[RuleSet, list[dict[str, Any]]]:
    """The fitted rules, and how well each part did on held-out sentences."""
    return _fit(ruleset, source, tagging, lambda rule: True, None)


def with_language_models(ruleset: RuleSet, source: Source, tagging: Tagging | None) -> RuleSet:
    sample, _ = peek(source.batches(), 1)
    if sample and not sample[0].has_heads():
        return ruleset
    if not sample:  # Nothing to scramble.
        return ruleset.with_rules([rule for rule in ruleset.rules if not (rule.needs_tree and rule.lacks_fit())])
    return _fit(ruleset, source, tagging, lambda rule: rule.needs_tree and rule.lacks_fit(), LANGUAGE_MODEL_WORDS)[0]


def _fit(
    ruleset: RuleSet,
    source: Source,
    tagging: Tagging | None,
    learns: Callable[[Rule], bool],
    most_words: int | None,
) -> tuple[RuleSet, list[dict[str, Any]]]:
    joining: list[Rule] = [rule for rule in ruleset.rules[:1] if isinstance(rule, Join)]
    drafts: list[Draft] = []
    words = 0
    with start(ruleset.with_rules(joining), source, "training", tagging, hidden=True) as job:
        for draft in chain.from_iterable(map(job.transformer.drafts, job.batches)):
            drafts.append(draft)
            words += len(draft.words)
            if most_words and words >= most_words:
                break
        plan = job.transformer.plan
    if not drafts:
        raise DataError(f"{source.name} has no sentences to learn from.")
    data = TrainingData(drafts)
    last = max((index for index, rule in enumerate(ruleset.rules) if learns(rule)), default=-1)
    rules = []
    for index, rule in enumerate(ruleset.rules[: last + 1]):
        # A parser that is trained on these rules must meet the same ones later, whatever the columns then.
        if lacking(rule, plan):
            rules += [] if rule.lacks_fit() or ruleset.settings.retrain else [rule]
        elif fitted := (rule.fitted(data) if learns(rule) else rule):
            rules.append(structs.replace(fitted, if_absent="error") if ruleset.settings.retrain else fitted)
            _measure_inverse(fitted, data)
            if index < last or isinstance(fitted, Substitute):
                _advance(fitted, data)
    return ruleset.with_rules(rules + ruleset.rules[last + 1 :]), data.report


def _advance(rule: Rule, data: TrainingData) -> None:
    """Later rules learn from what a detector really leaves, mistakes and all."""
    if isinstance(rule, Detecting) and rule.detector:
        rule = structs.replace(rule, train_on="blind")
    find = rule.finder(True)
    if find is None or getattr(rule, "mode", "") == "add":  # Copies would only count twice.
        return
    before = len({word[FORM] for draft in data.drafts for word in draft.words})
    data.advance(lambda draft: (words := find(draft)) and rule.edit(draft, words))
    after = len({word[FORM] for draft in data.drafts for word in draft.words})
    if after != before and isinstance(rule, Substitute):
        data.note(rule.name, "distinct forms", before=before, after=after, fewer=percent(before - after, before))


def _measure_inverse(rule: Rule, data: TrainingData) -> None:
    if not isinstance(rule, TreeRule) or any(line["rule"] == rule.name for line in data.report):
        return
    recall = Recall(rule)
    for gold in data.drafts[-len(data.drafts) // FOLDS :]:
        draft = scratch(gold)
        rule.run(draft)
        recall.add(gold, draft)
    data.note(rule.name, "inverse", brought_back=percent(recall.back, recall.changed), of=recall.changed)
