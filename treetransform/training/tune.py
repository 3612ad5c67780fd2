"""Chooses rules for a treebank: starts from the defaults, keeps the changes that help, then picks views to vote."""

import time
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import ceil
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from ..evaluation.alignment import Trees
from ..evaluation.score import Marks
from ..evaluation.vote import vote
from ..rulefiles.load import SHIPPED, load_ruleset
from ..rulefiles.ruleset import RuleSet
from ..rulefiles.yaml_text import read_yaml
from ..ruletypes.build import convert
from ..treebank.cells import UNIVERSAL
from ..treebank.reader import Source
from .corpus import Corpus, source_of
from .workshop import UDPIPE, Recipe, Workshop, parsed, view_of

SEARCH = SHIPPED / "search.yaml"
SCREENING = "iterations=4;hidden_layer=100"
FULL_COST = 5  # training with the default options on all the data, against one screening
NOISE = 0.3  # LAS that a change must gain to be kept
Item = TypeVar("Item")
Arc = tuple[int, str]


class Change(Struct, forbid_unknown_fields=True):
    name: str
    before: list[str] = []
    include: list[str] = []
    override: dict[str, Any] = {}


class Search(Struct, forbid_unknown_fields=True):
    start: list[str]
    changes: list[Change] = []
    views: list[str] = []


class _Searches(Struct, forbid_unknown_fields=True):
    retrained: Search
    finished: Search


def read_search(path: Path, recipe: Recipe) -> Search:
    searches = convert(read_yaml(path), _Searches)
    search = searches.retrained if recipe.trains else searches.finished
    for change in search.changes:
        _ruleset(search, [change])
    return search


def _ruleset(search: Search, changes: Sequence[Change]) -> RuleSet:
    include = [
        *(name for c in changes for name in c.before),
        *search.start,
        *(name for c in changes for name in c.include),
    ]
    override: dict[str, Any] = {}
    for name, keys in (item for change in changes for item in change.override.items()):
        earlier = override.get(name, {})
        override[name] = "skip" if "skip" in (earlier, keys) else {**earlier, **keys}
    return load_ruleset([{"include": list(dict.fromkeys(include)), "override": override}])


class Trial(NamedTuple):
    name: str
    ruleset: RuleSet
    parse: bytes
    las: float
    seconds: float


class Tuner:
    def __init__(self, search: Search, recipe: Recipe, workshop: Workshop, budget: float, views: int) -> None:
        self._search = search
        self._workshop = workshop
        self._views = views
        self._deadline = time.monotonic() + budget
        screens = recipe.parser == UDPIPE and not recipe.options
        self._recipe = recipe._replace(options=SCREENING) if screens else recipe
        self._final_cost = (FULL_COST if screens else 1.25) * ceil(views / workshop.jobs)
        self._trials: list[Trial] = []

    def choose(self, splits: list[tuple[Corpus, Corpus]]) -> tuple[list[RuleSet], list[dict[str, Any]]]:
        """The views to train, and a row for everything that was tried."""
        self._splits = splits
        self._gold = Trees(source_of([text for _, held_out in splits for text in held_out]))
        search = self._search
        start = _ruleset(search, [])
        self._several_roots = start.settings.several_roots
        plain, best = self._try([("plain", start.plain()), (" + ".join(search.start), start)])
        for wave in self._waves([(str(name), load_ruleset([name])) for name in search.views if self._views > 1]):
            self._try(wave)
        kept: list[Change] = []
        waiting = list(search.changes)
        for changes in self._waves(waiting):
            base = ", ".join(change.name for change in kept)
            trials = self._try([(f"{base}, {c.name}".strip(", "), _ruleset(search, [*kept, c])) for c in changes])
            helped = [pair for pair in zip(trials, changes, strict=True) if pair[0].las >= best.las + NOISE]
            if helped:
                (best, change), *others = sorted(helped, key=lambda pair: -pair[0].las)
                kept.append(change)
                waiting[:0] = [other for _, other in others]  # They helped alone; try them on top of it.
        best = max(self._trials[1:], key=lambda trial: trial.las + NOISE * (trial is best))
        chosen, las = self._voters(best) if best.las > plain.las else ([plain], plain.las)
        rows = [(trial.name, trial.las, trial.seconds, any(trial is one for one in chosen)) for trial in self._trials]
        rows += [(f"vote of {len(chosen)} views", las, 0.0, True)] * (len(chosen) > 1)
        return [trial.ruleset for trial in chosen], [
            {
                "rules": name,
                "LAS": las,
                "gain": round(las - plain.las, 2),
                "seconds": round(seconds),
                "chosen": is_chosen,
            }
            for name, las, seconds, is_chosen in rows
        ]

    def _waves(self, items: list[Item]) -> Iterator[list[Item]]:
        """Takes as many at a time as there are cores, while time is left for one more wave and the final training."""
        while items:
            one = median(trial.seconds for trial in self._trials)
            if time.monotonic() + one + one / len(self._splits) * self._final_cost > self._deadline:
                self._workshop.say("the budget is used up; the search stops here")
                return
            yield [items.pop(0) for _ in items[: self._workshop.jobs]]

    def _try(self, candidates: list[tuple[str, RuleSet]]) -> list[Trial]:
        def attempt(candidate: tuple[str, RuleSet]) -> Trial:
            started, parse = time.monotonic(), b""
            for train, held_out in self._splits:
                parse += parsed(
                    view_of(self._workshop.trained(candidate[1], train, self._recipe), self._recipe), held_out
                )
            trial = Trial(*candidate, parse, self._las(parse), time.monotonic() - started)
            self._workshop.say(f"{trial.las:6.2f}  {trial.name}")
            return trial

        trials = self._workshop.each(attempt, candidates)
        self._trials += trials
        return trials

    def _las(self, parse: bytes) -> float:
        las: float = Marks(self._gold, Trees(Source(parse))).scores()["LAS"]
        return las

    def _voters(self, best: Trial) -> tuple[list[Trial], float]:
        """Add views two at a time, so that there is a majority, and keep the team that votes best."""
        arcs = {trial.name: _arcs(Trees(Source(trial.parse))) for trial in self._trials}
        gold = _arcs(self._gold)
        team, chosen, top = [best], [best], best.las
        while room := min(2, self._views - len(team), len(self._trials) - len(team)):
            teams = ([*team, *more] for more in combinations([t for t in self._trials if t not in team], room))
            team = max(teams, key=lambda trials: _plurality(gold, [arcs[trial.name] for trial in trials]))
            las = self._las("".join(vote([Source(trial.parse) for trial in team], self._several_roots)).encode())
            if las > top:
                chosen, top = team, las
        return chosen, top


def _arcs(trees: Trees) -> list[Arc]:
    return list(zip(trees.heads, map(UNIVERSAL.__getitem__, trees.labels), strict=True))


def _plurality(gold: list[Arc], parses: list[list[Arc]]) -> int:
    """Right words under a vote word by word: near the real vote's, and quick enough to try many teams."""
    return sum(max(votes, key=votes.count) == right for right, *votes in zip(gold, *parses, strict=True))
