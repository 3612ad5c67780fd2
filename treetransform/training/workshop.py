"""Fits rules and trains parsers side by side, and keeps each result under a digest of what went into it."""

import io
import shlex
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import NamedTuple, TypeVar

from .. import __version__
from ..engine.apply import transformed
from ..engine.fit import fit
from ..engine.parallel import cores
from ..engine.transform import SAMPLE, absent_columns
from ..errors import ParserError, UsageError, require
from ..parsers import load_parser
from ..parsers.base import Parser
from ..parsers.command import Command, execute, fill, stop_all
from ..pipeline.run import RunOptions, run
from ..pipeline.view import View, make_view
from ..rulefiles.load import load_ruleset
from ..rulefiles.ruleset import RuleSet, Settings
from ..rulefiles.save import save_ruleset
from ..treebank.cells import UPOS
from ..treebank.files import writing_folder
from ..treebank.reader import Source
from .corpus import Corpus, folds, shuffled, source_of, tagged

Item = TypeVar("Item")
Result = TypeVar("Result")
UDPIPE = "udpipe"
MODEL = "model"  # the name that {model} stands for, inside a folder of its own
TAGGER_OPTIONS = "iterations=5"
TAGGER_FOLDS = 3


class Recipe(NamedTuple):
    """How to get a parser: `udpipe`, a pair of commands, or a finished parser that is left as it is."""

    parser: str
    trainer: str | None = None
    options: str = ""
    timeout: float | None = None
    retrained: bool = False  # the user's word that a finished parser was trained on the rules

    @property
    def trains(self) -> bool:
        return self.parser == UDPIPE or self.trainer is not None

    def check(self) -> "Recipe":
        if self.trainer and not ("{model}" in self.trainer and "{input}" in self.trainer and "{model}" in self.parser):
            raise UsageError("--trainer needs {input} and {model} in its command, and --parser needs {model}.")
        if self.options and self.parser != UDPIPE:
            raise UsageError("--options are for --parser udpipe. Write a command's options into the command.")
        if self.parser == UDPIPE:
            require("ufal.udpipe", "udpipe")
        return self

    def load(self, folder: Path) -> Parser:
        model = folder / MODEL
        return load_parser(f"udpipe:{model}" if self.parser == UDPIPE else Command(self.parser, model), self.timeout)


class Trained(NamedTuple):
    ruleset: RuleSet  # fitted
    fitted: Path
    model: Path | None  # the folder of the parser, unless it was given finished


def _udpipe_command(tagger: str, parser: str) -> Callable[[Path, Path], str]:
    program = [sys.executable, "-m", "treetransform.parsers.udpipe"]
    return lambda treebank, model: shlex.join([*program, str(treebank), str(model), tagger, parser])


class Workshop:
    def __init__(self, cache: Path, jobs: int | None = None, say: Callable[[str], object] = lambda _: None) -> None:
        self.cache = cache
        self.jobs = jobs or cores()
        self.say = say
        self._locks: dict[Path, Lock] = defaultdict(Lock)

    def each(self, work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        """Threads are enough: the training itself is in other processes."""
        pool = ThreadPoolExecutor(self.jobs)
        try:
            return list(pool.map(work, items))
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            stop_all()
            raise
        finally:
            pool.shutdown(wait=False)

    def _made(self, kind: str, key: str, data: bytes, make: Callable[[Path], object]) -> Path:
        folder = self.cache / f"{kind}-{sha256(key.encode() + b'|' + data).hexdigest()[:24]}"
        with self._locks[folder]:
            if not folder.is_dir():
                with writing_folder(folder) as temporary:
                    make(temporary)
        return folder

    def _train(
        self, kind: str, key: str, data: bytes, command: Callable[[Path, Path], str], timeout: float | None
    ) -> Path:
        def make(folder: Path) -> None:
            treebank = folder / "train.conllu"
            treebank.write_bytes(data)
            self.say(f"training a {kind} on {data.count(bytes([10, 10])):,} sentences")
            execute(command(treebank, folder / MODEL), f"training the {kind}", timeout)
            treebank.unlink()
            if not any(folder.iterdir()):
                raise ParserError("the trainer wrote nothing at {model}.")

        return self._made(kind, key, data, make)

    def fitted(self, ruleset: RuleSet, corpus: Corpus) -> Path:
        def make(folder: Path) -> None:
            fitted, report = fit(ruleset, source_of(corpus)) if corpus and ruleset.rules else (ruleset, [])
            save_ruleset(fitted, folder, report)

        return self._made("rules", f"{__version__} {ruleset.digest}", "".join(corpus).encode(), make)

    def trained(
        self, ruleset: RuleSet, corpus: Corpus, recipe: Recipe, seed: int = 0, probe: Corpus | None = None
    ) -> Trained:
        """What could not run blind on `probe`, by default the corpus, is refused before any training."""
        if recipe.trains and UPOS not in absent_columns(list(source_of(corpus[:SAMPLE]).sentences())):
            ruleset = RuleSet(ruleset.rules, ruleset.settings.then(Settings(needs=["upos"])), ruleset.files)
        folder = self.fitted(ruleset, corpus)
        fitted = load_ruleset([folder])
        if probe := (corpus if probe is None else probe)[:SAMPLE]:
            transformed(fitted, source_of(probe), "blind")
        if not recipe.trains:
            finished = Trained(fitted, folder, None)
            view_of(finished, recipe)
            return finished
        # The parser's input is hidden as it will be in use, whatever the rules.
        simplified = Source(transformed(fitted, source_of(corpus), "training", hidden=True))
        data = "".join(shuffled([f"{sentences.texts[index]}\n\n" for sentences, index in simplified.places()], seed))
        trainer = recipe.trainer

        def command(treebank: Path, model: Path) -> str:
            if trainer:
                return fill(trainer, input=treebank, model=model)
            return _udpipe_command("none", recipe.options)(treebank, model)

        key = f"{trainer or UDPIPE} {recipe.options}"
        return Trained(fitted, folder, self._train("parser", key, data.encode(), command, recipe.timeout))

    def tagger(self, corpus: Corpus) -> Path:
        data = transformed(load_ruleset([]), source_of(corpus), "training", hidden=True)
        return self._train("tagger", TAGGER_OPTIONS, data, _udpipe_command(TAGGER_OPTIONS, "none"), None)

    def with_tags(self, corpus: Corpus, tagger: str | None) -> tuple[Corpus, Parser | None]:
        """Training data with the tags that new text will get, and the tagger that gives them.

        A tagger trained here tags each part of the data without having seen it, or it would be too good.
        """
        if tagger != UDPIPE:
            loaded = load_parser(tagger) if tagger else None
            return tagged(corpus, loaded) if loaded else corpus, loaded
        parts = folds(corpus, TAGGER_FOLDS)
        final, *others = map(Recipe(UDPIPE).load, self.each(self.tagger, [corpus, *(rest for rest, _ in parts)]))
        return [text for (_, part), other in zip(parts, others, strict=True) for text in tagged(part, other)], final


def view_of(trained: Trained, recipe: Recipe) -> View:
    if trained.model:
        return View(trained.ruleset, recipe.load(trained.model))
    return make_view(trained.ruleset, recipe.parser, recipe.retrained, recipe.timeout)


def parsed(view: View, corpus: Corpus, second_pass: bool = False) -> bytes:
    """Blind, and restored."""
    output = io.BytesIO()
    run([view], source_of(corpus), output, RunOptions(second_pass=second_pass))
    return output.getvalue()
