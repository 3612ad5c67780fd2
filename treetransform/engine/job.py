"""Looks at the start of an input, and settles how it is to be transformed."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from ..edits.log import Way
from ..rulefiles.ruleset import RuleSet
from ..treebank.batch import Batch, Sentences
from ..treebank.columns import STANDARD
from ..treebank.reader import Source, peek, rereadable
from .fit import lacks_language_model, with_language_models
from .plan import Plan, together_for


class Job(NamedTuple):
    ruleset: RuleSet  # with any language model that had to be made for it
    plan: Plan
    source: Source
    batches: Iterator[Batch]


@contextmanager
def start(ruleset: RuleSet, source: Source, way: Way | None = None, *, hidden: bool = False) -> Iterator[Job]:
    """With no `way`, the input is a treebank if it has trees, and else the input of a parser."""
    with ExitStack() as stack:
        needs_model = way != "blind" and any(map(lacks_language_model, ruleset.rules))
        if needs_model:
            source = stack.enter_context(rereadable(source))
        first, batches = peek(source.batches(together_for(ruleset, way)))
        columns = first.columns.names if first else STANDARD
        plan = Plan(way or guess_way(first), columns, guessed=way is None, tagged=source.is_tagged, hidden=hidden)
        if needs_model and plan.has_tree:
            ruleset = with_language_models(ruleset, source)
        yield Job(ruleset, plan, source, batches)


def guess_way(first: Sentences | None) -> Way:
    return "blind" if first and not first.parsed(0).is_parsed() else "training"
