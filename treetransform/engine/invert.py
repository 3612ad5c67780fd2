"""`invert`: the inverses of the rules, last to first, on trees that have no log."""

from typing import IO

from msgspec import structs

from ..errors import UsageError
from ..rulefiles.ruleset import RuleSet
from ..ruletypes.base import Rule
from ..ruletypes.tree_rule import inverse_rules
from ..treebank.reader import Source
from .apply import Progress
from .job import start
from .parallel import ALONE, Workers, ordered_map
from .summary import Idle, RuleNote, Summary
from .transform import BatchTransform


def _inverses_of(rule: Rule) -> list[Rule]:
    """They take the rule's name, so that errors and the summary speak of something that the user wrote."""
    inverses = inverse_rules(rule.way_back().rules)
    if rule.if_absent == "skip":
        inverses = [structs.replace(inverse, if_absent="skip") for inverse in inverses]
    return [structs.replace(inverse, name=rule.name) for inverse in inverses]


def invert(
    ruleset: RuleSet, source: Source, output: IO[bytes], *, workers: Workers = ALONE, progress: Progress | None = None
) -> Summary:
    inverses = [inverse for rule in reversed(ruleset.rules) for inverse in _inverses_of(rule)]
    if not inverses:
        raise UsageError(
            "none of these rules has an inverse. Give a rule an 'inverse', or learn one for labels with "
            "'treetransform fit'. Words that a rule removed or replaced come back only with restore and the log."
        )
    inverted = RuleSet(inverses, structs.replace(ruleset.settings, needs=[]))
    with start(inverted, source, "training") as job:
        transform = BatchTransform(job.ruleset, job.plan)
        summary = transform.new_summary()
        for result in ordered_map(transform, job.batches, workers):
            output.write(result.output)
            summary.add(result.summary)
            if progress:
                progress(len(result.output))
    summary.way = "inverted"
    summary.notes = {rule.name: _note_on(rule, summary) for rule in reversed(ruleset.rules)}
    return summary


def _note_on(rule: Rule, summary: Summary) -> RuleNote:
    if rule.name not in summary.notes:
        return RuleNote("", "", Idle.NO_INVERSE)
    return summary.notes[rule.name]._replace(did="changes by its inverse")
