"""`train`, `tune` and `experiment`. The keywords are the flags of the commands, which are thin calls into these."""

import json
import os
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from conllu import TokenList

from ..errors import UsageError, require
from ..parsers import ParserLike
from ..parsers.registry import parser_trainer, tagger_trainer
from ..parsers.trainer import Trainer
from ..printable import printable_lines
from ..render.report import report_page
from ..render.tables import as_csv, as_latex, results_table, tuning_table
from ..rulefiles.load import load_ruleset
from ..rulefiles.ruleset import RuleSet
from ..training.builder import ModelBuilder
from ..training.choosing import can_have_chooser
from ..training.corpus import corpus_of, tagged
from ..training.experiment import Design, Split, run_experiment
from ..training.folds import Fold
from ..training.folds import folds as cut_into_folds
from ..training.like import check_use
from ..training.model import TUNING_FILE, save_model
from ..training.results import Results
from ..training.search import SEARCH, read_search
from ..training.speech_tuning import self_training_for, with_imitations
from ..training.train import train_model
from ..training.tune import Tuner, TuningRow
from ..treebank.files import PathLike, check_folder_is_free, protect, writing
from ..treebank.reader import Source
from .sentence import Sentence
from .transcripts import Like, transcripts_of
from .values import Given, Input

Treebanks = Input | Iterable[os.PathLike[str] | Source]  # A `str` is CoNLL-U text, never a file name.
RuleSource = PathLike | dict[str, Any] | RuleSet
Rules = RuleSource | Sequence[RuleSource]

REPORT_FILES = ("results.json", "results.csv", "results.tex", "report.html")
DEFAULT_FOLDS = 5  # Without `dev` or `folds`, tune judges on the last of so many.


def train(
    train: Treebanks,
    *,
    output: PathLike,
    parser: ParserLike,
    rules: Rules = (),
    view: Rules = (),
    like: Like | None = None,
    format: str | None = None,
    column: str | None = None,
    trainer: str | None = None,
    options: str = "",
    tagger: ParserLike | None = None,
    chooser: bool = True,
    cache: PathLike | None = None,
    retrained: bool = False,
    timeout: float | None = None,
    encoding: str = "utf-8",
    jobs: int | None = None,
    force: bool = False,
    quiet: bool = False,
) -> Path:
    """Fit the rules, transform the treebank and train a parser on it. Returns the folder, for `load_model`."""
    _check_counts(jobs=jobs)
    rulesets = list(_named_rulesets(rules, view).values())
    parsing = parser_trainer(parser, trainer, options, timeout)
    tagging = tagger_trainer(tagger, timeout) if tagger else None
    check_folder_is_free(output, force)
    transcripts = transcripts_of(like, format, column, encoding)
    check_use(transcripts.texts, rulesets, parsing.trains)
    sources = _sources(train, encoding)
    corpus = corpus_of(sources)
    with _builder(cache, jobs, quiet, retrained, transcripts.texts) as builder:
        model = train_model(rulesets, corpus, parsing, tagging, builder, chooser)
        save_model(model, output, [*transcripts.files, *_inputs(sources, rulesets, [parsing, tagging])])
    return Path(output)


def tune(
    train: Treebanks,
    *,
    output: PathLike,
    parser: ParserLike,
    dev: Treebanks | None = None,
    folds: int | None = None,
    budget: float = 30,
    views: int = 1,
    search: PathLike | None = None,
    like: Like | None = None,
    format: str | None = None,
    column: str | None = None,
    trainer: str | None = None,
    options: str = "",
    tagger: ParserLike | None = None,
    chooser: bool = True,
    cache: PathLike | None = None,
    retrained: bool = False,
    timeout: float | None = None,
    encoding: str = "utf-8",
    jobs: int | None = None,
    force: bool = False,
    quiet: bool = False,
) -> list[TuningRow]:
    """Choose rules on held-out data within `budget` minutes, and train on all of it. Returns what was tried."""
    _check_counts(jobs=jobs, folds=folds, views=views)
    if not budget > 0:
        raise UsageError(f"budget is a time in minutes above 0, not {budget!r}.")
    if dev is not None and folds:
        raise UsageError("judge either on dev or across folds.")
    deadline = time.monotonic() + 60 * budget
    parsing = parser_trainer(parser, trainer, options, timeout)
    tagging = tagger_trainer(tagger, timeout) if tagger else None
    search_file = Path(search or SEARCH)
    transcripts = transcripts_of(like, format, column, encoding)
    candidates = read_search(search_file, parsing, bool(transcripts.texts))
    rule_files = [search_file, *candidates.files()]
    check_use(transcripts.texts, [candidates.ruleset()], parsing.trains)
    check_folder_is_free(output, force)
    train_sources = _sources(train, encoding)
    dev_sources = [] if dev is None else _sources(dev, encoding)
    corpus, dev_corpus = corpus_of(train_sources), corpus_of(dev_sources)
    with _builder(cache, jobs, quiet, retrained, transcripts.texts) as builder:
        seen = builder.with_tags(corpus, tagging, [candidates.ruleset()])
        if dev_corpus:
            parts = [Fold(seen.corpus, tagged(dev_corpus, seen.tagger))]
        elif folds:
            parts = cut_into_folds(seen.corpus, folds)
        else:
            parts = [cut_into_folds(seen.corpus, DEFAULT_FOLDS)[-1]]
        will_choose = chooser and can_have_chooser([candidates.ruleset()], corpus + dev_corpus, parsing.trains)
        self_training = None
        if transcripts.texts:
            will_choose = False
            parts = parts if dev_corpus else with_imitations(parts, candidates.ruleset(), builder)
            self_training = self_training_for(parsing, seen.tagger, bool(dev_corpus), builder)
        for_tagger = partial(builder.with_taggers_habits, corpus=corpus, tagger=tagging)
        tuner = Tuner(candidates, parts, parsing, builder, deadline, views, will_choose, for_tagger)
        choice = tuner.choose(self_training)
        if not choice.rulesets[0].rules:
            builder.say("Nothing beat the plain parser on the held-out data, so the model keeps the plain one.")
        model = train_model(
            choice.rulesets, corpus + dev_corpus, parsing, tagging, builder, chooser, choice.self_training
        )
        inputs = [*rule_files, *transcripts.files, *_inputs(train_sources + dev_sources, [], [parsing, tagging])]
        save_model(model, output, inputs, {TUNING_FILE: as_csv(tuning_table(choice.rows))})
    return choice.rows


def experiment(
    train: Treebanks | None = None,
    test: Treebanks | None = None,
    *,
    parser: ParserLike,
    output: PathLike | None = None,
    rules: Rules = (),
    view: Rules = (),
    folds: int | None = None,
    incremental: bool = False,
    repeats: int = 1,
    gold_transformed: bool = False,
    second_pass: bool = False,
    like: Like | None = None,
    format: str | None = None,
    column: str | None = None,
    trainer: str | None = None,
    options: str = "",
    tagger: ParserLike | None = None,
    chooser: bool = True,
    cache: PathLike | None = None,
    retrained: bool = False,
    timeout: float | None = None,
    encoding: str = "utf-8",
    jobs: int | None = None,
    quiet: bool = False,
) -> Results:
    """Measure, blind, what rules do for a parser. Returns what results.json holds; without `output`, writes nothing."""
    _check_counts(jobs=jobs, folds=folds, repeats=repeats)
    if (test is None) == (folds is None):
        raise UsageError("give either test or folds.")
    design = Design(
        views=_named_rulesets(rules, view),
        trainer=parser_trainer(parser, trainer, options, timeout),
        tagger=tagger_trainer(tagger, timeout) if tagger else None,
        incremental=incremental,
        repeats=repeats,
        second_pass=second_pass,
        gold_transformed=gold_transformed,
        chooser=chooser,
    )
    if train is None and (folds or design.trainer.trains or (design.tagger and design.tagger.trains)):
        raise UsageError("name the training data with --train.")
    transcripts = transcripts_of(like, format, column, encoding)
    check_use(transcripts.texts, design.views.values(), design.trainer.trains)
    train_sources = [] if train is None else _sources(train, encoding)
    test_sources = [] if test is None else _sources(test, encoding)
    if output is not None:
        require("matplotlib", "plot")
        check_folder_is_free(output, force=True)
        inputs = _inputs(train_sources + test_sources, design.views.values(), [design.trainer, design.tagger])
        protect([*inputs, *transcripts.files], [Path(output, name) for name in REPORT_FILES])
        cache = cache or Path(output, "models")
    corpus = corpus_of(train_sources)
    if folds:
        splits = [Split(part.train, {f"{folds} folds": part.held_out}) for part in cut_into_folds(corpus, folds)]
    else:
        names = _distinct(["test" if source.path is None else str(source.path) for source in test_sources])
        splits = [Split(corpus, {name: corpus_of([source]) for name, source in zip(names, test_sources, strict=True)})]
    train_name = ", ".join(str(source.path) for source in train_sources if source.path is not None)
    if output is not None:
        Path(output).mkdir(parents=True, exist_ok=True)
    with _builder(cache, jobs, quiet, retrained, transcripts.texts) as builder:
        results = run_experiment(design, splits, builder, train_name)
    if output is not None:
        _write_reports(results, Path(output))
    return results


def _write_reports(results: Results, folder: Path) -> None:
    table = results_table(results)
    as_json = json.dumps(results, indent=1, ensure_ascii=False) + "\n"
    texts = (as_json, as_csv(table), as_latex(table), report_page(dict(results)))
    with writing(*(folder / name for name in REPORT_FILES)) as files:
        for file, text in zip(files, texts, strict=True):
            file.write(text.encode())


def _named_rulesets(rules: Rules, view: Rules) -> dict[str, RuleSet]:
    """Each view after the rules that they share, or else those rules alone, by its name in reports."""
    shared, views = _as_list(rules), _as_list(view)
    if views:
        names = _distinct([_name_of(source) for source in views])
        return {name: _load([*shared, source]) for name, source in zip(names, views, strict=True)}
    if not shared:
        raise UsageError("name the rules with -r (rules=). 'treetransform rules list' shows the shipped sets.")
    return {" + ".join(map(_name_of, shared)): _load(shared)}


def _as_list(rules: Rules) -> list[RuleSource]:
    return [rules] if isinstance(rules, str | os.PathLike | dict | RuleSet) else list(rules)


def _name_of(source: RuleSource) -> str:
    return "rules" if isinstance(source, dict | RuleSet) else str(source)


def _load(sources: list[RuleSource]) -> RuleSet:
    if len(sources) == 1 and isinstance(sources[0], RuleSet):
        return sources[0]
    ruleset = load_ruleset([source.spec() if isinstance(source, RuleSet) else source for source in sources])
    ruleset.files += [file for source in sources if isinstance(source, RuleSet) for file in source.files]
    return ruleset


def _distinct(names: list[str]) -> list[str]:
    """A name that comes again gets the number of its place."""
    return [f"{name} ({place + 1})" if name in names[:place] else name for place, name in enumerate(names)]


def _sources(treebanks: Treebanks, encoding: str) -> list[Source]:
    """One for each treebank. A list of Paths is several, and any other list is the sentences of one."""
    given: Any = treebanks
    if isinstance(given, Iterable) and not isinstance(given, str | bytes | Sentence | TokenList):
        given = list(given)
        if given and all(isinstance(item, os.PathLike | Source) for item in given):
            return [item if isinstance(item, Source) else Source(item, encoding) for item in given]
    return [Given(given, encoding).source()]


def _inputs(sources: list[Source], rulesets: Iterable[RuleSet], trainers: list[Trainer | None]) -> list[PathLike]:
    """The files that no output may replace."""
    files = [source.path for source in sources if source.path is not None]
    for ruleset in rulesets:
        files += ruleset.files
    for trainer in filter(None, trainers):
        files += trainer.inputs()
    return files


def _check_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and not (isinstance(count, int) and count > 0):
            raise UsageError(f"{name} is a whole number above 0, not {count!r}.")


@contextmanager
def _builder(
    cache: PathLike | None, jobs: int | None, quiet: bool, retrained: bool, transcripts: list[str]
) -> Iterator[ModelBuilder]:
    def say(message: str) -> None:
        if not quiet:
            print(
                f"{printable_lines(message)}\n", end="", file=sys.stderr, flush=True
            )  # In one piece, as threads share the stream.

    with tempfile.TemporaryDirectory(prefix="treetransform-", ignore_cleanup_errors=True) as temporary:
        yield ModelBuilder(Path(cache or temporary), jobs, say, retrained, transcripts)
