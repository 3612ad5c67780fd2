"""Chooses rules for a treebank: starts from the defaults, keeps the changes that help, then picks views to vote."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations
from math import ceil
from statistics import median
from typing import NamedTuple, TypedDict, TypeVar

from ..evaluation.alignment import Trees
from ..evaluation.score import Marks
from ..evaluation.vote import vote
from ..parsers.base import Parser
from ..parsers.trainer import Trainer
from ..rulefiles.load import load_ruleset
from ..rulefiles.ruleset import RuleSet
from ..treebank.cells import UNIVERSAL
from ..treebank.reader import Source
from .builder import ModelBuilder
from .choosing import NOISE
from .corpus import parsed, source_of
from .folds import Fold, overlap
from .search import Change, Search
from .self_training import parsed_transcripts

HELD_OUT = "the held-out data"
Item = TypeVar("Item")


class TuningRow(TypedDict):
    rules: str
    LAS: float
    gain: float
    seconds: int
    chosen: bool
    seen_sentences_percent: float
    seen_words_percent: float


class Choice(NamedTuple):
    rulesets: list[RuleSet]  # the views to train
    rows: list[TuningRow]  # all that was tried
    self_training: bool = False


class SelfTraining(NamedTuple):
    tagger: Parser | None  # for the transcripts
    least_gain: float  # of LAS on the held-out data, for it to be kept


class _Candidate(NamedTuple):
    name: str
    ruleset: RuleSet
    self_training: SelfTraining | None = None


@dataclass(frozen=True, eq=False)
class _Trial:
    name: str
    ruleset: RuleSet
    parse: bytes
    las: float
    seconds: float


class _Team(NamedTuple):
    trials: list[_Trial]
    las: float  # of their vote


class _Arc(NamedTuple):
    head: int
    label: str


class Tuner:
    def __init__(
        self,
        search: Search,
        parts: list[Fold],
        trainer: Trainer,
        builder: ModelBuilder,
        deadline: float,
        views: int,
        will_choose: bool = False,
        for_tagger: Callable[[RuleSet], RuleSet] = lambda ruleset: ruleset,
    ) -> None:
        """`deadline` is by `time.monotonic`, and is for the final training too.

        If it `will_choose`, a chooser gets the last word. It can gain even from rules that lose by themselves.
        `for_tagger` suits each candidate to the tagger that has tagged the `parts`.
        """
        self._will_choose = will_choose
        self._for_tagger = for_tagger
        self._search = search
        self._parts = parts
        self._screening = trainer.screening()
        self._builder = builder
        self._deadline = deadline
        self._views = views
        self._gold = Trees(source_of([text for part in parts for text in part.held_out]))
        self._overlap = overlap(parts)
        self._trials: list[_Trial] = []

    def choose(self, self_training: SelfTraining | None = None) -> Choice:
        if warning := self._overlap.warning(HELD_OUT):
            self._builder.say(warning)
        start = _Candidate(" + ".join(self._search.start), self._search.ruleset())
        plain, best = self._try([_Candidate("plain", start.ruleset.plain()), start])
        if self._views > 1:
            for wave in self._waves([_Candidate(str(name), load_ruleset([name])) for name in self._search.views]):
                self._try(wave)
        best = self._best_with_changes(best)
        # A view, or a change that was not kept, takes its place only if it is better by more than noise.
        best = max(self._trials[1:], key=lambda trial: trial.las + NOISE if trial is best else trial.las)
        team = _Team([plain], plain.las)
        if best.las > plain.las or self._will_choose:
            team = self._best_team(best, start.ruleset.settings.several_roots)
        rulesets = [trial.ruleset for trial in team.trials]
        if self_training and (taught := self._self_trained(team.trials[0], self_training)):
            team = team._replace(trials=[taught, *team.trials[1:]])
            return Choice(rulesets, self._rows(team, plain), self_training=True)
        return Choice(rulesets, self._rows(team, plain))

    def _self_trained(self, teacher: _Trial, self_training: SelfTraining) -> _Trial | None:
        """None if there is no time for it, or if it is not to be kept."""
        for wave in self._waves([_Candidate(f"{teacher.name}, self-training", teacher.ruleset, self_training)], 2):
            [trial] = self._try(wave)
            if trial.las >= teacher.las + self_training.least_gain:
                return trial
        return None

    def _best_with_changes(self, best: _Trial) -> _Trial:
        kept: list[Change] = []
        waiting = list(self._search.changes)
        for changes in self._waves(waiting):
            trials = self._try([self._with_changes([*kept, change]) for change in changes])
            change_of = dict(zip(trials, changes, strict=True))
            helped = [trial for trial in trials if trial.las >= best.las + NOISE]
            if helped:
                best, *others = sorted(helped, key=lambda trial: trial.las, reverse=True)
                kept.append(change_of[best])
                waiting[:0] = [change_of[other] for other in others]  # They helped alone; try them on top of it.
        return best

    def _with_changes(self, changes: list[Change]) -> _Candidate:
        return _Candidate(", ".join(change.name for change in changes), self._search.ruleset(changes))

    def _waves(self, waiting: list[Item], trainings: int = 1) -> Iterator[list[Item]]:
        """Takes as many at a time as there are cores, while time is left for one more wave and the final training."""
        jobs = self._builder.jobs
        while waiting:
            one_wave = median(trial.seconds for trial in self._trials)
            one_part = one_wave / len(self._parts)
            if self._will_choose:  # It takes a plain parser too, and a quick training of each.
                final = one_part * (self._screening.final_cost + 1) * ceil((self._views + 1) / jobs)
            else:
                final = one_part * self._screening.final_cost * ceil(self._views / jobs)
            if time.monotonic() + one_wave + final * trainings > self._deadline:
                self._builder.say("the budget is used up; the search stops here")
                return
            wave = waiting[:jobs]
            del waiting[:jobs]
            yield wave

    def _try(self, candidates: list[_Candidate]) -> list[_Trial]:
        trials = self._builder.each(self._trial, candidates)
        self._trials += trials
        return trials

    def _trial(self, candidate: _Candidate) -> _Trial:
        started, parse = time.monotonic(), b""
        trainer, ruleset = self._screening.trainer, self._for_tagger(candidate.ruleset)
        for part in self._parts:
            rules = self._builder.prepare(ruleset, part.train, trainer, {HELD_OUT: part.held_out})
            view = self._builder.train_parser(rules, part.train, trainer).load()
            if candidate.self_training:
                tagger = candidate.self_training.tagger
                spoken = parsed_transcripts(self._builder.transcripts, view, tagger, part.train)
                view = self._builder.train_parser(rules, part.train, trainer, spoken=spoken).load()
            parse += parsed(view.as_written() if self._will_choose else view, part.held_out)
        las = self._las(parse)
        self._builder.say(f"{las:6.2f}  {candidate.name}")
        return _Trial(candidate.name, candidate.ruleset, parse, las, time.monotonic() - started)

    def _las(self, parse: bytes) -> float:
        las: float = Marks(self._gold, Trees(Source(parse))).scores()["LAS"]
        return las

    def _best_team(self, first: _Trial, several_roots: bool) -> _Team:
        """Add views two at a time, so that there is a majority, and keep the team that votes best."""
        arcs = {trial: _arcs(Trees(Source(trial.parse))) for trial in self._trials}
        gold = _arcs(self._gold)
        members = [first]
        best = _Team(members, first.las)
        while room := min(2, self._views - len(members), len(self._trials) - len(members)):
            others = [trial for trial in self._trials if trial not in members]
            teams = [[*members, *more] for more in combinations(others, room)]
            members = max(teams, key=lambda trials: _plurality(gold, [arcs[trial] for trial in trials]))
            voted = vote([Source(trial.parse) for trial in members], several_roots)
            las = self._las("".join(voted).encode())
            if las > best.las:
                best = _Team(members, las)
        return best

    def _rows(self, team: _Team, plain: _Trial) -> list[TuningRow]:
        def row(name: str, las: float, seconds: float, chosen: bool) -> TuningRow:
            return TuningRow(
                rules=name,
                LAS=las,
                gain=round(las - plain.las, 2),
                seconds=round(seconds),
                chosen=chosen,
                seen_sentences_percent=self._overlap.sentences_percent,
                seen_words_percent=self._overlap.words_percent,
            )

        rows = [row(trial.name, trial.las, trial.seconds, trial in team.trials) for trial in self._trials]
        if len(team.trials) > 1:
            rows.append(row(f"vote of {len(team.trials)} views", team.las, seconds=0, chosen=True))
        return rows


def _arcs(trees: Trees) -> list[_Arc]:
    return [_Arc(head, UNIVERSAL[label]) for head, label in zip(trees.heads, trees.labels, strict=True)]


def _plurality(gold: list[_Arc], parses: list[list[_Arc]]) -> int:
    """Right words under a vote word by word: near the real vote's, and quick enough to try many teams."""
    return sum(max(votes, key=votes.count) == right for right, *votes in zip(gold, *parses, strict=True))
