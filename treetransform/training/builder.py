"""Fits rules, and trains parsers and taggers on what the rules make of a treebank."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from threading import Lock
from typing import NamedTuple
from uuid import uuid4

from msgspec import structs

from ..engine.apply import transformed
from ..engine.fit import fit
from ..engine.parallel import cores
from ..errors import ParserError
from ..parsers.base import Parser
from ..parsers.threads import Item, Result, side_by_side
from ..parsers.trainer import Trainer
from ..pipeline.view import View, make_view, view_around
from ..rulefiles.load import load_ruleset
from ..rulefiles.ruleset import RuleSet, Settings
from ..rulefiles.save import save_ruleset
from ..ruletypes.base import Rule
from ..ruletypes.imitate import Imitate
from ..treebank.reader import Source
from .cache import Cache, Say
from .corpus import Corpus, count_words, is_mostly_tagged, shuffled, source_of, tagged
from .folds import fold_indexes, folds

MODEL = "model"  # the name that {model} stands for, inside a folder of its own
TAGGER_FOLDS = 3
FITTING_LIBRARIES = ("numpy", "scikit-learn")


class FittedRules(NamedTuple):
    ruleset: RuleSet
    folder: Path


class TrainedView(NamedTuple):
    rules: FittedRules
    trainer: Trainer
    model: Path  # The trainer may have written more beside it. For a finished parser, nothing is there.

    def load(self) -> View:
        parser = self.trainer.load(self.model)
        if self.trainer.trains:
            return View(self.rules.ruleset, parser, trained=True)
        return view_around(self.rules.ruleset, parser)  # The match was checked after fitting.


class Tagged(NamedTuple):
    corpus: Corpus
    tagger: Parser | None = None  # for new text
    model: Path | None = None  # if the tagger was trained here


class ModelBuilder:
    """Makes nothing twice: what it has made is in its cache."""

    def __init__(
        self,
        cache: Path,
        jobs: int | None = None,
        say: Say = lambda _: None,
        retrained: bool = False,
        transcripts: Sequence[str] = (),
    ) -> None:
        self.jobs = jobs or cores()
        self.say = say
        self.retrained = retrained  # the user's word that a finished parser was trained on the rules
        self.transcripts = transcripts  # for the rules that learn from speech
        self._cache = Cache(cache, say)
        self._fingerprints: dict[Trainer, str] = {}
        self._fingerprinting = Lock()
        self._only_now = uuid4()  # in the key of what no later run may use

    def each(self, work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
        return side_by_side(work, items, self.jobs)

    def fit_rules(self, ruleset: RuleSet, corpus: Corpus, needs_upos: bool = False) -> FittedRules:
        transcripts = self.transcripts if any(rule.learns_from_transcripts for rule in ruleset.rules) else ()

        def make(folder: Path) -> None:
            fitted, report = fit(ruleset, source_of(corpus), transcripts) if corpus and ruleset.rules else (ruleset, [])
            if needs_upos:
                fitted = RuleSet(fitted.rules, fitted.settings.then(Settings(needs=["upos"])), fitted.files)
            save_ruleset(fitted, folder, report)

        rules = ruleset.fingerprint or f"{ruleset.digest} {self._only_now}"
        key = [rules, f"needs_upos={needs_upos}", *map(_installed_version, FITTING_LIBRARIES)]
        if transcripts:
            key.append(sha256("\n".join(transcripts).encode()).hexdigest())
        folder = self._cache.get("rules", key, "".join(corpus).encode(), make)
        return FittedRules(load_ruleset([folder]), folder)

    def prepare(
        self, ruleset: RuleSet, corpus: Corpus, trainer: Trainer, tests: Mapping[str, Corpus] | None = None
    ) -> FittedRules:
        """Fit the rules, and refuse before any training what could not run blind: on `tests`, or else the corpus."""
        rules = self.fit_rules(ruleset, corpus, trainer.reads_tags and is_mostly_tagged(corpus))
        if tests is None:
            transformed(_taking_any_tags(rules.ruleset), source_of(corpus, "the training data"), "blind")
        else:
            for name, test in tests.items():
                transformed(rules.ruleset, source_of(test, name), "blind")
        if not trainer.trains:
            make_view(rules.ruleset, trainer.load(rules.folder / MODEL), self.retrained)
        return rules

    def train_parser(
        self, rules: FittedRules, corpus: Corpus, trainer: Trainer, seed: int = 0, spoken: Corpus | None = None
    ) -> TrainedView:
        """`spoken` are further sentences, which are of the right kind already and so get no copies."""
        if not trainer.trains:
            return TrainedView(rules, trainer, rules.folder / MODEL)
        ruleset = _taking_any_tags(rules.ruleset)
        sentences = _for_trainer(ruleset, corpus)
        growth = count_words(sentences) / count_words(corpus)
        if spoken:
            sentences += _for_trainer(
                ruleset.with_rules([rule for rule in ruleset.rules if rule.for_later_rules()]), spoken
            )
        several_roots = ruleset.settings.several_roots
        model = self._train("parser", trainer.for_copies(growth), shuffled(sentences, seed), several_roots)
        return TrainedView(rules, trainer, model)

    def train_view(self, ruleset: RuleSet, corpus: Corpus, trainer: Trainer) -> TrainedView:
        return self.train_parser(self.prepare(ruleset, corpus, trainer), corpus, trainer)

    def train_tagger(self, corpus: Corpus, trainer: Trainer, rulesets: Sequence[RuleSet] = ()) -> Path:
        """It learns from the copies of any rules that imitate other text, or it would not know a filler."""
        imitating = self._fit_alone(next(filter(None, map(imitating_rules, rulesets)), []), corpus)
        return self._train("tagger", trainer, _for_trainer(imitating, corpus), several_roots=False)

    def with_taggers_habits(self, ruleset: RuleSet, corpus: Corpus, tagger: Trainer | None) -> RuleSet:
        """The rules, with the habits that `train_tagger` learns from the same corpus.

        Learned from predicted tags, they would give a rare marker another tag than the tagger will.
        """
        if not (tagger and tagger.trains and imitating_rules(ruleset)):
            return ruleset
        learned = {rule.name: rule for rule in self._fit_alone(imitating_rules(ruleset), corpus).rules}
        rules = []
        for rule in ruleset.rules:
            fitted = learned.get(rule.name)
            if isinstance(rule, Imitate) and isinstance(fitted, Imitate):
                rule = structs.replace(fitted, clauses=rule.clauses)  # Those must be as earlier rules leave them.
            rules.append(rule)
        return ruleset.with_rules(rules)

    def _fit_alone(self, rules: list[Rule], corpus: Corpus) -> RuleSet:
        ruleset = load_ruleset([]).with_rules(rules)
        return self.fit_rules(ruleset, corpus).ruleset if rules else ruleset

    def with_tags(self, corpus: Corpus, trainer: Trainer | None, rulesets: Sequence[RuleSet] = ()) -> Tagged:
        """Training data with the tags that new text will get, and the tagger that gives them for these rules.

        A tagger trained here tags each part of the data without having seen it, or it would be too good.
        """
        if trainer is None:
            return Tagged(corpus)
        if not trainer.trains:
            tagger = trainer.load(Path(MODEL))
            return Tagged(tagged(corpus, tagger), tagger)
        parts = folds(corpus, TAGGER_FOLDS)
        jobs = [(corpus, rulesets), *((part.train, ()) for part in parts)]
        final, *models = self.each(lambda job: self.train_tagger(job[0], trainer, job[1]), jobs)
        result = corpus.copy()
        for part, indexes, model in zip(parts, fold_indexes(corpus, TAGGER_FOLDS), models, strict=True):
            for index, text in zip(indexes, tagged(part.held_out, trainer.load(model)), strict=True):
                result[index] = text
        return Tagged(result, trainer.load(final), final)

    def _train(self, kind: str, trainer: Trainer, sentences: Corpus, several_roots: bool) -> Path:
        data = "".join(sentences).encode()

        def make(folder: Path) -> None:
            treebank = folder / "train.conllu"
            treebank.write_bytes(data)
            self.say(f"training a {kind} on {len(sentences):,} sentences")
            trainer.train(treebank, folder / MODEL, several_roots)
            treebank.unlink(missing_ok=True)
            if not any(folder.iterdir()):
                raise ParserError("the trainer wrote nothing at {model}.")

        key = [self._fingerprint(trainer), f"several_roots={several_roots}"]
        return self._cache.get(kind, key, data, make) / MODEL

    def _fingerprint(self, trainer: Trainer) -> str:
        """Taken once, before the first training: it may read large files, and a trainer may write to some."""
        with self._fingerprinting:
            if trainer not in self._fingerprints:
                self._fingerprints[trainer] = trainer.fingerprint()
            return self._fingerprints[trainer]


def imitating_rules(ruleset: RuleSet) -> list[Rule]:
    return [rule for rule in ruleset.rules if rule.imitates]


def _installed_version(package: str) -> str:
    try:
        return version(package)
    except PackageNotFoundError:
        return ""


def _taking_any_tags(ruleset: RuleSet) -> RuleSet:
    """A trained parser asks for UPOS in new text, but a few of its own training sentences may lack it."""
    needs = [column for column in ruleset.settings.needs if column != "upos"]
    return ruleset.with_settings(needs=needs)


def _for_trainer(ruleset: RuleSet, corpus: Corpus) -> Corpus:
    """Transformed, and hidden as the parser's input will be in use, whatever the rules."""
    simplified = Source(transformed(ruleset, source_of(corpus, "the training data"), "training", hidden=True))
    return [f"{sentences.texts[index]}\n\n" for sentences, index in simplified.places()]
