"""Does a rule set help? Parses the test data blind, with and without it, and scores against the untouched gold."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ..engine.apply import transformed
from ..errors import UsageError
from ..evaluation.alignment import Trees
from ..evaluation.score import Marks
from ..evaluation.vote import vote
from ..parsers.base import Parser
from ..parsers.trainer import Trainer
from ..pipeline.pipeline import Options, Pipeline
from ..rulefiles.ruleset import RuleSet
from ..treebank.reader import Source
from ..version import __version__
from .builder import FittedRules, ModelBuilder, TrainedView, imitating_rules
from .choosing import Verdict, Winner, fit_chooser, with_chooser
from .corpus import Corpus, parsed, parsed_by, source_of, tagged
from .folds import Fold, overlap
from .results import GOLD_TRANSFORMED, Parses, ResultRow, Results, blind_rows, mean_row

PLAIN = "plain"


class Split(NamedTuple):
    train: Corpus
    tests: dict[str, Corpus]  # Tests of one name in several splits are scored together, as folds are.


class Design(NamedTuple):
    views: dict[str, RuleSet]
    trainer: Trainer
    tagger: Trainer | None = None
    incremental: bool = False
    repeats: int = 1
    second_pass: bool = False
    gold_transformed: bool = False
    chooser: bool = True


class _Role(Enum):
    BASELINE = auto()
    STEP = auto()  # the first rules of the first view
    VIEW = auto()
    CONTROL = auto()  # a reshuffled plain model, which only votes


@dataclass(frozen=True, eq=False)
class _System:
    role: _Role
    name: str
    ruleset: RuleSet
    place: int = 0  # among the members of its vote


class _Run(NamedTuple):
    """One parser to train."""

    system: _System
    repeat: int
    split: int


def run_experiment(design: Design, splits: Sequence[Split], builder: ModelBuilder, train_name: str = "") -> Results:
    if design.repeats > 1 and not design.trainer.trains:
        raise UsageError("--repeats reshuffles the training data, so it needs a parser that can be trained.")
    if builder.retrained and not design.trainer.trains:
        raise UsageError("a parser that was trained on the rules is no plain baseline. Let experiment train both.")
    if not design.chooser:
        views = {name: ruleset.with_settings(chooser=None) for name, ruleset in design.views.items()}
        design = design._replace(views=views)
    overlaps = {}
    if splits[0].train:
        for test in splits[0].tests:
            overlaps[test] = overlap(Fold(split.train, split.tests[test]) for split in splits)
            if warning := overlaps[test].warning(test):
                builder.say(warning)
    experiment = _Experiment(design, splits, builder)
    rows = [row for test in splits[0].tests for row in experiment.rows(test)]
    for row in rows:
        if seen := overlaps.get(row["test"]):
            row["seen_sentences_percent"] = seen.sentences_percent
            row["seen_words_percent"] = seen.words_percent
    return Results(
        train=train_name,
        version=__version__,
        parser=design.trainer.name,
        options=design.trainer.options,
        tagger=design.tagger.name if design.tagger else None,
        repeats=design.repeats,
        splits=len(splits),
        results=rows,
    )


def _systems(design: Design) -> list[_System]:
    first = next(iter(design.views.values()))
    systems = [_System(_Role.BASELINE, PLAIN, first.plain())]
    if design.incremental:
        for count, rule in enumerate(first.rules[:-1], 1):
            systems.append(_System(_Role.STEP, f"+ {rule.name}", first.with_rules(first.rules[:count])))
    for place, (name, ruleset) in enumerate(design.views.items()):
        systems.append(_System(_Role.VIEW, f"./{name}" if name == PLAIN else name, ruleset, place))
    if design.trainer.trains:
        for place in range(1, len(design.views)):
            systems.append(_System(_Role.CONTROL, PLAIN, first.plain(), place))
    return systems


def _tagged_tests(split: Split, tagger: Parser | None) -> dict[str, Corpus]:
    return {name: tagged(test, tagger) for name, test in split.tests.items()}


class _Experiment:
    """Trains all its systems as it is made."""

    def __init__(self, design: Design, splits: Sequence[Split], builder: ModelBuilder) -> None:
        self._design = design
        self._builder = builder
        self._gold = splits
        self._splits = [self._with_tags(split) for split in splits]  # as the rules and the parser see them
        self._systems = _systems(design)
        self._own_splits = {system: self._splits_of(system) for system in self._systems}
        self._models = self._train_all()
        self._verdicts = [self._fit_chooser(split) for split in self._splits]

    def _with_tags(self, split: Split) -> Split:
        train = self._builder.with_tags(split.train, self._design.tagger)
        return Split(train.corpus, _tagged_tests(split, train.tagger))

    def _splits_of(self, system: _System) -> list[Split]:
        """Rules that imitate other text come with a tagger that has learned from them."""
        trainer = self._design.tagger
        if not (trainer and trainer.trains and imitating_rules(system.ruleset)):
            return self._splits
        splits = []
        for gold, split in zip(self._gold, self._splits, strict=True):
            tagger = trainer.load(self._builder.train_tagger(gold.train, trainer, [system.ruleset]))
            splits.append(Split(split.train, _tagged_tests(gold, tagger)))
        return splits

    def _train_all(self) -> dict[_Run, TrainedView]:
        design, builder = self._design, self._builder

        def prepare(run: _Run) -> FittedRules:
            split = self._splits[run.split]
            blind_tests = {} if design.second_pass else split.tests
            ruleset = builder.with_taggers_habits(run.system.ruleset, self._gold[run.split].train, design.tagger)
            return builder.prepare(ruleset, split.train, design.trainer, blind_tests)

        def train(run: _Run) -> TrainedView:
            seed = run.repeat * len(design.views) + run.system.place
            rules = fitted[run._replace(repeat=0)]
            return builder.train_parser(rules, self._splits[run.split].train, design.trainer, seed)

        # All the rules first: if one is refused, no time is lost.
        first_runs = [_Run(system, 0, split) for split in range(len(self._splits)) for system in self._systems]
        fitted = dict(zip(first_runs, builder.each(prepare, first_runs), strict=True))
        runs = [run._replace(repeat=repeat) for repeat in range(design.repeats) for run in first_runs]
        return dict(zip(runs, builder.each(train, runs), strict=True))

    def _fit_chooser(self, split: Split) -> Verdict | None:
        design = self._design
        if not design.chooser or design.second_pass:
            return None
        verdict = fit_chooser(list(design.views.values()), split.train, design.trainer, self._builder)
        if verdict:
            self._builder.say(str(verdict))
        return verdict

    def rows(self, test: str) -> list[ResultRow]:
        gold = Trees(source_of([text for split in self._gold for text in split.tests[test]]), keep_sentences=True)
        parses = {system: self._parse(system, test) for system in self._systems}

        def of(*roles: _Role) -> list[Parses]:
            return [parses[system] for system in self._systems if system.role in roles]

        scored = of(_Role.BASELINE, _Role.STEP, _Role.VIEW)
        for kind, voters in (("plain models", of(_Role.BASELINE, _Role.CONTROL)), ("views", of(_Role.VIEW))):
            if len(voters) > 1:
                scored.append(self._vote(f"vote of {len(voters)} {kind}", voters))
        if any(self._verdicts):
            scored.append(self._parse_with_chooser(test))
        rows = blind_rows(test, gold, scored)
        if self._design.gold_transformed:
            rows += [self._gold_transformed_row(system, test) for system in self._systems if system.role is _Role.VIEW]
        return rows

    def _parse(self, system: _System, test: str) -> Parses:
        second_pass = self._design.second_pass and bool(system.ruleset.rules)
        repeats = []
        for repeat in range(self._design.repeats):
            parse = b""
            for number, split in enumerate(self._own_splits[system]):
                parse += parsed(self._models[_Run(system, repeat, number)].load(), split.tests[test], second_pass)
            repeats.append(parse)
        return Parses(system.name, repeats)

    def _parse_with_chooser(self, test: str) -> Parses:
        """As the model that `train` would make does it."""
        systems = [system for system in self._systems if system.role is _Role.VIEW]
        repeats = []
        for repeat in range(self._design.repeats):
            parse = b""
            for number, (split, verdict) in enumerate(zip(self._splits, self._verdicts, strict=True)):
                plain, *views = (self._models[_Run(one, repeat, number)].load() for one in [self._systems[0], *systems])
                options = Options()
                if verdict and verdict.winner is not Winner.VIEWS:
                    options = Options(plain=plain._replace(ruleset=with_chooser(plain.ruleset, verdict, split.train)))
                parse += parsed_by(Pipeline(views, options), split.tests[test])
            repeats.append(parse)
        name = systems[0].name if len(systems) == 1 else f"{len(systems)} views"
        return Parses(f"{name} with a chooser", repeats)

    def _vote(self, name: str, voters: list[Parses]) -> Parses:
        several_roots = self._systems[0].ruleset.settings.several_roots
        repeats = []
        for texts in zip(*(voter.repeats for voter in voters), strict=True):
            repeats.append("".join(vote([Source(text) for text in texts], several_roots)).encode())
        return Parses(name, repeats)

    def _gold_transformed_row(self, system: _System, test: str) -> ResultRow:
        """As published studies often do: gold trees simplify the test file, which thereby gets easier."""
        repeats = []
        for repeat in range(self._design.repeats):
            gold = parse = b""
            for number, split in enumerate(self._splits):
                model = self._models[_Run(system, repeat, number)]
                easier = transformed(model.rules.ruleset, source_of(split.tests[test]), "training")
                view = model.load()
                gold += easier
                parse += parsed(view._replace(ruleset=view.ruleset.with_rules([])), [easier.decode()])
            repeats.append(Marks(Trees(Source(gold)), Trees(Source(parse))))
        return mean_row(test, system.name, GOLD_TRANSFORMED, repeats)
