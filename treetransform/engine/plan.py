"""What is settled for a whole file before any rule runs."""

from functools import partial
from typing import NamedTuple

from ..edits.hiding import Hiding
from ..edits.log import Way
from ..edits.upkeep import POSITIONAL
from ..errors import UsageError
from ..rulefiles.ruleset import RuleSet
from ..treebank.cells import MISC
from ..treebank.reader import Together, same_turn


class Plan(NamedTuple):
    way: Way
    columns: tuple[str, ...]
    guessed: bool = False  # The first sentence chose the way, so all the others must agree with it.
    tagged: bool = False  # The rules see a tagger's tags.
    hidden: bool = False  # A treebank to train a parser on: hidden like a parser's input, but with its trees.

    @property
    def has_tree(self) -> bool:
        return self.way != "blind"

    @property
    def for_parser(self) -> bool:
        return self.way != "training"


def way_of(blind: bool, oracle: bool) -> Way | None:
    if blind and oracle:
        raise UsageError("choose either blind or oracle.")
    if blind:
        return "blind"
    return "oracle" if oracle else None


def together_for(ruleset: RuleSet, way: Way | None) -> Together | None:
    """The test for two sentences that the rules edit as one, if any are."""
    keys = ruleset.rules[0].turn_keys(has_tree=way != "blind") if ruleset.rules else []
    return partial(same_turn, keys) if keys else None


def positional_keys(ruleset: RuleSet) -> list[str]:
    """MISC items that point at positions hold gold heads, so a rule that works for a parser does not get them."""
    return sorted({*POSITIONAL, *ruleset.settings.positional} - {*ruleset.settings.expose.misc})


def hiding_for(ruleset: RuleSet, plan: Plan) -> Hiding:
    expose = ruleset.settings.expose
    reads_misc = plan.hidden or any(rule.is_plugin or MISC in rule.reads(plan.has_tree) for rule in ruleset.rules)
    return Hiding(expose.comments, expose.misc, expose.feats, positional_keys(ruleset) if reads_misc else [])
