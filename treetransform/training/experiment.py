"""Does a rule set help? Parses the test data blind, with and without it, and scores against the untouched gold."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from .. import __version__
from ..engine.apply import transformed
from ..errors import UsageError
from ..evaluation.alignment import Trees
from ..evaluation.score import BREAKDOWNS, Marks, Report, breakdown, compare
from ..evaluation.vote import vote
from ..rulefiles.ruleset import RuleSet
from ..treebank.reader import Source
from .corpus import Corpus, source_of, tagged
from .workshop import Recipe, Trained, Workshop, parsed, view_of

PLAIN = "plain"
CONTROL = "\0control "  # a reshuffled plain model that only votes; no file can have this name
BLIND, GOLD_TRANSFORMED = "blind", "gold-transformed test file"
METRICS = ("UAS", "LAS", "CLAS", "LAS_subtypes")


class Split(NamedTuple):
    train: Corpus
    tests: dict[str, Corpus]  # Tests of one name in several splits are scored together, as folds are.


class Design(NamedTuple):
    views: dict[str, RuleSet]
    recipe: Recipe
    tagger: str | None = None
    incremental: bool = False
    repeats: int = 1
    second_pass: bool = False
    gold_transformed: bool = False


class _Run(NamedTuple):
    system: str
    ruleset: RuleSet
    repeat: int
    seed: int
    split: int


def _systems(design: Design) -> list[tuple[str, RuleSet, int]]:
    """Each parser to train: its name, its rules, and its place among the views of its vote."""
    rulesets = list(design.views.values())
    plain = rulesets[0].plain()
    systems = [(PLAIN, plain, 0)]
    if design.incremental:
        rules = rulesets[0].rules
        systems += [
            (f"+ {rules[count - 1].name}", rulesets[0].with_rules(rules[:count]), 0) for count in range(1, len(rules))
        ]
    systems += [(name, ruleset, place) for place, (name, ruleset) in enumerate(design.views.items())]
    return systems + [(f"{CONTROL}{place}", plain, place) for place in range(1, len(rulesets)) if design.recipe.trains]


def experiment(design: Design, splits: Sequence[Split], workshop: Workshop) -> Report:
    if design.repeats > 1 and not design.recipe.trains:
        raise UsageError("--repeats reshuffles the training data, so it needs a parser that can be trained.")
    if design.recipe.retrained and not design.recipe.trains:
        raise UsageError("a parser that was trained on the rules is no plain baseline. Let experiment train both.")
    design = design._replace(views={f"./{n}" if n == PLAIN else n: ruleset for n, ruleset in design.views.items()})
    seen = []  # the splits with the tags that the rules and the parser will see
    for split in splits:
        corpus, tagger = workshop.with_tags(split.train, design.tagger)
        _warn_of_overlap(split, workshop)
        seen.append(
            Split(corpus, {name: tagged(test, tagger) if tagger else test for name, test in split.tests.items()})
        )
    systems = _systems(design)
    runs = [
        _Run(name, ruleset, repeat, repeat * len(design.views) + place, split)
        for repeat in range(design.repeats)
        for split in range(len(splits))
        for name, ruleset, place in systems
    ]

    def train(run: _Run) -> Trained:
        split = seen[run.split]
        probe = [] if design.second_pass else next(iter(split.tests.values()))
        return workshop.trained(run.ruleset, split.train, design.recipe, run.seed, probe)

    trained = workshop.each(train, runs[::-1])[::-1]  # Rules first: if they are refused, no time is lost.
    rows = []
    for test in splits[0].tests:
        gold = Trees(source_of([text for split in splits for text in split.tests[test]]), keep_sentences=True)
        parses: dict[str, list[bytes]] = {name: [b""] * design.repeats for name, _, _ in systems}
        for run, model in zip(runs, trained, strict=True):
            view = view_of(model, design.recipe)
            second_pass = design.second_pass and bool(run.ruleset.rules)
            parses[run.system][run.repeat] += parsed(view, seen[run.split].tests[test], second_pass)
        _add_votes(design, parses)
        rows += _blind_rows(test, gold, parses)
        if design.gold_transformed:
            for name in design.views:
                own = [(run, model) for run, model in zip(runs, trained, strict=True) if run.system == name]
                rows.append(_gold_transformed_row(design, test, name, own, seen))
    settings = {"parser": design.recipe.parser, "options": design.recipe.options, "tagger": design.tagger}
    return {
        "version": __version__,
        **settings,
        "repeats": design.repeats,
        "splits": len(splits),
        "results": rows,
    }


def _warn_of_overlap(split: Split, workshop: Workshop) -> None:
    known = set(split.train)
    for name, test in split.tests.items():
        if (shared := sum(text in known for text in test)) > len(test) / 10:
            workshop.say(
                f"warning: {shared:,} sentences of {name} are also in the training data; its scores are too high"
            )


def _add_votes(design: Design, parses: dict[str, list[bytes]]) -> None:
    count = len(design.views)
    several_roots = next(iter(design.views.values())).settings.several_roots
    controls = [parses[PLAIN], *(parses.pop(name) for name in list(parses) if name.startswith(CONTROL))]
    votes = {
        f"vote of {count} plain models": controls,
        f"vote of {count} views": [parses[name] for name in design.views],
    }
    for name, voters in votes.items():
        if len(voters) > 1:
            repeats = zip(*voters, strict=True)
            parses[name] = ["".join(vote(list(map(Source, texts)), several_roots)).encode() for texts in repeats]


def _mean_scores(marks: list[Marks]) -> Report:
    scores = [mark.scores() for mark in marks]
    means = {metric: round(fmean(score[metric] for score in scores), 2) for metric in METRICS}
    return {**means, "words": scores[0]["words"], "LAS_runs": [score["LAS"] for score in scores]}


def _blind_rows(test: str, gold: Trees, parses: dict[str, list[bytes]]) -> list[Report]:
    marks = {name: [Marks(gold, Trees(Source(text))) for text in texts] for name, texts in parses.items()}
    right = {
        name: list(map(fmean, zip(*(mark.by_sentence() for mark in repeats), strict=True)))
        for name, repeats in marks.items()
    }
    return [
        {"test": test, "system": name, "scored": BLIND}
        | _mean_scores(repeats)
        | ({} if name == PLAIN else compare(right[name], right[PLAIN], gold.lengths))
        | {"by": {key: breakdown(repeats[0], None, key) for key in BREAKDOWNS}}
        for name, repeats in marks.items()
    ]


def _gold_transformed_row(
    design: Design, test: str, name: str, runs: list[tuple[_Run, Trained]], splits: list[Split]
) -> Report:
    """As published studies often do: gold trees simplify the test file, which thereby gets easier."""
    gold, parses = [b""] * design.repeats, [b""] * design.repeats
    for run, model in runs:
        easier = transformed(model.ruleset, source_of(splits[run.split].tests[test]), "training")
        view = view_of(model, design.recipe)
        gold[run.repeat] += easier
        parses[run.repeat] += parsed(view._replace(ruleset=view.ruleset.with_rules([])), [easier.decode()])
    marks = [Marks(Trees(Source(ours)), Trees(Source(theirs))) for ours, theirs in zip(gold, parses, strict=True)]
    return {"test": test, "system": name, "scored": GOLD_TRANSFORMED} | _mean_scores(marks)
