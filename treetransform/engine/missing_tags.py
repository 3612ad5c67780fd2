"""A rule that reads a column which a sentence lacks would find nothing, in silence. It stops, or is skipped."""

from collections.abc import Collection

from ..errors import RuleError
from ..rulefiles.ruleset import RuleSet
from ..ruletypes.base import Rule
from ..treebank.cells import COLUMNS, FORM, LEMMA, UPOS, XPOS, Row, is_punctuation

_NO_RULES: frozenset[int] = frozenset()


def tags_read(rule: Rule, has_tree: bool) -> set[int]:
    """FEATS may well be empty, so it is not among them."""
    if rule.waits(has_tree) and (rule.changes_words or rule.blind == "skip" or rule.use == "clean"):
        return set()
    return rule.reads(has_tree) & {LEMMA, UPOS, XPOS}


def column_names(columns: Collection[int], between: str = " and ") -> str:
    return between.join(COLUMNS[column].upper() for column in sorted(columns))


class TagCheck:
    def __init__(self, ruleset: RuleSet, has_tree: bool) -> None:
        self._rules = ruleset.rules
        self._reads = [tags_read(rule, has_tree) for rule in ruleset.rules]
        self._parser_needs = {COLUMNS.index(name) for name in ruleset.settings.needs}
        self._who_needs = "the chooser was fitted" if ruleset.settings.chooser else "the parser was trained"
        self._columns = sorted(self._parser_needs.union(*self._reads))

    def skipped_rules(self, words: list[Row]) -> frozenset[int]:
        """The rules that cannot run on this sentence. Raises a RuleError if one of them may not be skipped."""
        for column in self._columns:
            if words[0][column] == "_":
                return self._skipped_rules(words)
        return _NO_RULES

    def _skipped_rules(self, words: list[Row]) -> frozenset[int]:
        absent = {column for column in self._columns if all(word[column] == "_" for word in words)}
        skipped = [index for index, reads in enumerate(self._reads) if reads & absent]
        if all(word[FORM] == "_" or is_punctuation(word) for word in words):  # Treebanks leave some of these bare.
            return frozenset(skipped)
        if missing := self._parser_needs & absent:
            raise RuleError(
                f"{self._who_needs} with {column_names(missing)}, but this sentence has none. "
                "Tag the input with --tagger, or train a tagger into the model with --tagger udpipe."
            )
        for index in skipped:
            if self._rules[index].if_absent == "error":
                raise RuleError(
                    f"rule '{self._rules[index].name}' reads {column_names(self._reads[index] & absent)}, but this "
                    "sentence has none. Tag the input with --tagger, or write 'if_absent: skip' in the rule."
                )
        return frozenset(skipped)
