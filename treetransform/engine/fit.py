"""`fit`: lets each rule learn from a treebank, as the rules before it have left it."""

from collections.abc import Callable, Sequence
from itertools import chain

from msgspec import structs

from ..edits.draft import Draft
from ..errors import DataError
from ..percent import percent
from ..rulefiles.ruleset import RuleSet
from ..ruletypes.base import Rule
from ..ruletypes.training_data import FitReport, TrainingData, tag_columns
from ..treebank.cells import FORM
from ..treebank.reader import Source, peek
from .loader import Loader
from .plan import Plan, together_for
from .runner import RuleRunner
from .summary import RuleCounts

LANGUAGE_MODEL_WORDS = 500_000  # for the model that `apply` makes by itself


def fit(ruleset: RuleSet, source: Source, transcripts: Sequence[str] = ()) -> tuple[RuleSet, FitReport]:
    """The fitted rules, and how well each part did on held-out sentences."""
    drafts = _load(ruleset, source)
    if not drafts:
        raise DataError(f"{source.name} has no sentences to learn from.")
    rules, report = _fit_rules(ruleset.rules, drafts, lambda rule: True, transcripts)
    kept = []
    for number, rule in enumerate(rules):
        skipped = [number in draft.history.skipped for draft in drafts]
        if rule is None:
            continue
        if not ruleset.settings.retrain:
            kept.append(rule)
        elif not all(skipped):
            # A parser that is trained on these rules must meet the same ones later, whatever the columns then.
            kept.append(rule if any(skipped) else structs.replace(rule, if_absent="error"))
    # An earlier chooser knew other rules.
    return ruleset.with_rules(kept).with_settings(chooser=None), report


def lacks_language_model(rule: Rule) -> bool:
    """What a rule needs only on a treebank can be made from that same treebank."""
    return rule.needs_tree and rule.lacks_fit()


def with_language_models(ruleset: RuleSet, source: Source) -> RuleSet:
    last = max(number for number, rule in enumerate(ruleset.rules) if lacks_language_model(rule))
    drafts = _load(ruleset, source, LANGUAGE_MODEL_WORDS)
    rules, _ = _fit_rules(ruleset.rules[: last + 1], drafts, learns=lacks_language_model)
    return ruleset.with_rules([rule for rule in rules if rule] + ruleset.rules[last + 1 :])


def _load(ruleset: RuleSet, source: Source, most_words: int | None = None) -> list[Draft]:
    first, batches = peek(source.batches(together_for(ruleset, "training")))
    if first is None:
        return []
    loader = Loader(ruleset, Plan("training", first.columns.names, tagged=source.is_tagged, hidden=True))
    drafts: list[Draft] = []
    words = 0
    for loaded in chain.from_iterable(map(loader.load, batches)):
        for draft in loaded.drafts:
            draft.history.index = len(drafts)
            drafts.append(draft)
            words += len(draft.words)
            if most_words and words >= most_words:
                return drafts
    return drafts


def _fit_rules(
    rules: list[Rule], drafts: list[Draft], learns: Callable[[Rule], bool], transcripts: Sequence[str] = ()
) -> tuple[list[Rule | None], FitReport]:
    """None stands for a rule that is to be left out."""
    fitted: list[Rule | None] = []
    report: FitReport = []
    columns = tag_columns(drafts)
    for number, rule in enumerate(rules):
        usable = [draft for draft in drafts if number not in draft.history.skipped]
        data = TrainingData(usable, columns, report, transcripts)
        if not data.drafts:
            fitted.append(None if rule.lacks_fit() else rule)
            continue
        learned = rule.fitted(data) if learns(rule) else rule
        fitted.append(learned)
        if learned and (number < len(rules) - 1 or learned.merges_forms):
            drafts = _advance(number, learned, drafts, data)
    return fitted, report


def _advance(number: int, rule: Rule, drafts: list[Draft], data: TrainingData) -> list[Draft]:
    """The treebank as the next rule gets it."""
    running = rule.for_later_rules()
    if running is None:
        return drafts
    before = _distinct_forms(drafts) if rule.merges_forms else 0
    drafts = RuleRunner([(number, running)], has_tree=True).run(drafts, RuleCounts())
    drafts = [draft for draft in drafts if not draft.is_copy]
    for draft in drafts:
        draft.history.journal.clear()  # Nothing will be undone, and it would fill the memory.
    if rule.merges_forms and (after := _distinct_forms(drafts)) != before:
        data.note(rule.name, "distinct forms", before=before, after=after, fewer=percent(before - after, before))
    return drafts


def _distinct_forms(drafts: list[Draft]) -> int:
    return len({word[FORM] for draft in drafts for word in draft.words})
