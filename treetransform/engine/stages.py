"""A sentence as each rule leaves it, for the commands that look at what rules do."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ..edits.draft import Draft, scratch
from ..edits.kinds import Edit
from ..ruletypes.base import Rule
from .job import Job
from .loader import Loader
from .runner import RuleRunner
from .summary import RuleCounts


class Stage(NamedTuple):
    """Words have the same IDs before and after. `after` is `before` if the rule did nothing."""

    rule: Rule
    before: list[Draft]
    after: list[Draft]
    edits: list[Edit]


def stages(job: Job) -> Iterator[list[Stage]]:
    """For each sentence, a stage for each rule that runs."""
    loader = Loader(job.ruleset, job.plan)
    runner = RuleRunner(enumerate(job.ruleset.rules), job.plan.has_tree)
    for loaded in chain.from_iterable(map(loader.load, job.batches)):
        for draft in loaded.drafts:
            found, pieces, before = [], [draft], _snapshot([draft])
            for active in runner.active:
                counts, earlier_edits = RuleCounts(), len(draft.history.edits)
                pieces = runner.run_rule(active, pieces, counts, loaded.error)
                after = _snapshot(pieces) if counts.done.total() else before
                found.append(Stage(active.rule, before, after, draft.history.edits[earlier_edits:]))
                before = after
            yield found


def _snapshot(pieces: list[Draft]) -> list[Draft]:
    copies = list(map(scratch, pieces))
    for copy, piece in zip(copies, pieces, strict=True):
        copy.is_copy, copy.spelling, copy.rows = piece.is_copy, piece.spelling, [row.copy() for row in piece.rows]
    return copies
