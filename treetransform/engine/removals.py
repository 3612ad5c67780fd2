"""Finds the words that fluent text leaves out: those that the rules for `clean` remove, and their marks."""

from collections.abc import Sequence

from ..edits.draft import Draft
from ..edits.kinds import Fold, Remove
from ..edits.marks import emptied_brackets, quoted_whole, stranded_marks
from ..errors import RuleError, SentenceError
from ..rulefiles.ruleset import RuleSet
from ..ruletypes.base import Rule
from .missing_tags import TagCheck
from .runner import Locate, RuleRunner
from .summary import Summary
from .transform import note_on

Removed = dict[int, str]  # the name of a rule, by the place of its word


class Removals:
    def __init__(self, ruleset: RuleSet) -> None:
        self.ruleset = ruleset.for_cleaning()
        self._rules = self.ruleset.rules
        self._runner = RuleRunner(enumerate(self._rules), has_tree=False, keeps_steps=True)
        self._tag_check = TagCheck(self.ruleset, has_tree=False)
        self._has_plugins = any(rule.is_plugin for rule in self._rules)
        self._find_asides = {rule.name for rule in self._rules if _finds_asides(rule)}

    def __reduce__(self) -> tuple[object, ...]:
        return Removals, (self.ruleset,)

    def new_summary(self) -> Summary:
        return Summary("clean", {rule.name: note_on(rule, has_tree=False) for rule in self._rules})

    def of(self, drafts: Sequence[Draft], summary: Summary, locate: Locate) -> list[Removed]:
        """The drafts have no trees, and their words are numbered from 1. Each gets its index in its history."""
        forms = [draft.forms() for draft in drafts]
        for index, draft in enumerate(drafts):
            draft.history.index = index
            self._prepare(draft, summary, locate)
        summary.totals["records"] += len(drafts)
        at_once = self.ruleset.at_once
        for start in range(0, len(drafts), at_once):
            self._runner.run(list(drafts[start : start + at_once]), summary.rules, locate)
        return list(map(self._removed, drafts, forms))

    def _prepare(self, draft: Draft, summary: Summary, locate: Locate) -> None:
        try:
            draft.history.skipped = self._tag_check.skipped_rules(draft.words)
        except (RuleError, SentenceError) as error:
            raise locate(draft, error) from None
        for number in draft.history.skipped:
            summary.rules.skipped[self._rules[number].name] += 1
        if self._has_plugins:
            draft.use_words()

    def _removed(self, draft: Draft, forms: list[str]) -> Removed:
        removed: Removed = {}
        for step in draft.history.steps:
            if any(isinstance(edit, Fold) for edit in step.edits):  # Those words live on in another.
                continue
            places = [int(name) - 1 for edit in step.edits if isinstance(edit, Remove) for name in edit.words]
            # A word with a higher number was inserted.
            removed |= {place: self._rules[step.rule].name for place in places if place < len(forms)}
        if removed:
            for place in quoted_whole(forms, removed):
                del removed[place]
            removed |= {mark: removed[word] for mark, word in emptied_brackets(forms, removed).items()}
            asides = {place for place, name in removed.items() if name in self._find_asides}
            removed |= {mark: removed[word] for mark, word in stranded_marks(forms, removed, asides).items()}
        return removed


def _finds_asides(rule: Rule) -> bool:
    """Fillers and noises, as opposed to false starts. The label that they would come back with tells."""
    restore = rule.way_back().restore
    return restore is not None and restore.deprel.startswith(("discourse", "punct"))
