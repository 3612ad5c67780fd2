"""What `remove` and `split` share: a way back, and a detector that `fit` can learn."""

from collections.abc import Sequence
from functools import cached_property
from math import log
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple, Self

from msgspec import Meta, structs

from ..declared import ModelTable, Weights
from ..edits.carry import Loose, Restore
from ..edits.draft import Draft, scratch
from ..edits.log import Inverse
from ..errors import RuleError, require
from ..models.attachment import Attachment, Case
from ..models.detector import Detector
from ..models.folds import HeldOut, hold_out_last_fold
from ..patterns.located import Text
from ..patterns.matches import Matches
from ..patterns.values import Value
from ..percent import percent
from ..treebank.cells import DEPREL, HEAD, ID, TAGS, UPOS, Row
from ..treebank.sentence import Sentence
from .base import TREE, Finder, Rule
from .training_data import TrainingData

if TYPE_CHECKING:
    from ..models.encoder_detector import EncoderDetector

ENCODER_AT_ONCE = 500  # sentences, among which an encoder finds enough of the same length to fill its batches


class Detecting(Rule):
    restore: Restore = Restore()
    # `detector`: use one even if the blind pattern scores better. `drop`: another rule's detector does this work.
    fit: bool | Literal["detector", "drop"] = True
    encoder: str = ""  # a name on the Hugging Face hub, or a folder
    detector: ModelTable | Weights = []
    held_out: ModelTable = []
    threshold: Annotated[float, Meta(gt=0, lt=1)] = 0.5
    train_on: Literal["trees", "blind"] = "trees"
    stand_down: bool = False

    @property
    def consults_parser(self) -> bool:
        return self.stand_down and self.use != "clean"

    @property
    def has_detector(self) -> bool:
        return bool(self.detector)

    @property
    def at_once(self) -> int:
        return ENCODER_AT_ONCE if self._is_on_encoder else super().at_once

    def check(self) -> None:
        super().check()
        Value(self.restore.deprel or "dep", "deprel")
        if not self.match and not isinstance(self.blind, dict):
            raise RuleError("this rule needs 'match'.")
        if self._is_on_encoder and not self.encoder:
            raise RuleError("this detector needs 'encoder': the name of the one that it was fitted on.")
        self.encoder = _located(self.encoder)

    def names_files(self) -> bool:
        return self._is_on_encoder

    def targets(self, draft: Draft) -> list[Row]:
        """The words that a perfect detector would find."""
        raise NotImplementedError

    def loosen(self, draft: Draft, words: list[Row]) -> list[Row]:
        """Edit as if `words` had been found blind, and return the words whose arcs the parser will not see."""
        raise NotImplementedError

    def way_back(self) -> Inverse:
        return Inverse(str(self.name), self.restore)

    def uses_tree(self, has_tree: bool) -> bool:
        return has_tree and self.train_on == "trees"

    def reads(self, has_tree: bool) -> set[int]:
        if self.uses_tree(has_tree) or not self.detector:
            return super().reads(self.uses_tree(has_tree))
        hinted = self.blind_pattern.reads if self._takes_hints(self._is_on_encoder) else set()
        return hinted if self._is_on_encoder else hinted | self._linear_detector.reads

    def finder(self, has_tree: bool) -> Finder:
        on_tree = self.uses_tree(has_tree) or self.blind == "skip"
        by_pattern = super().finder(on_tree)
        return self._detect if self.detector and not on_tree else by_pattern

    # The detector

    @property
    def works_blind(self) -> bool:
        return not self.blind_pattern.reads & TREE

    @property
    def _is_on_encoder(self) -> bool:
        return isinstance(self.detector, Weights)

    @cached_property
    def _linear_detector(self) -> Detector:
        assert isinstance(self.detector, list)
        return Detector.load(self.detector)

    @cached_property
    def _detector(self) -> "Detector | EncoderDetector":
        if not isinstance(self.detector, Weights):
            return self._linear_detector
        try:
            return _encoder_detector().load(self.detector, str(self.encoder))
        except RuleError as error:
            raise RuleError(f"rule '{self.name}': {error}") from None

    @cached_property
    def _held_out(self) -> HeldOut:
        return HeldOut(self.held_out)

    def _takes_hints(self, on_encoder: bool) -> bool:
        """A detector on an encoder must do without a tagger."""
        return self.works_blind and not (on_encoder and self.blind_pattern.reads & set(TAGS))

    def _hints(self, drafts: Sequence[Draft], on_encoder: bool) -> list[set[str]]:
        """A blind pattern is one of the things that a detector weighs."""
        takes_hints = self._takes_hints(on_encoder)
        return [_ids(self.blind_pattern.find(draft)) if takes_hints else set() for draft in drafts]

    def _detect(self, drafts: Sequence[Draft]) -> list[Matches]:
        remembered = [self._held_out.get(draft) if draft.has_tree else None for draft in drafts]
        unseen = [draft for draft, scores in zip(drafts, remembered, strict=True) if scores is None]
        predicted = iter(self._detector.predict(unseen, self._hints(unseen, self._is_on_encoder)) if unseen else [])
        try:
            scores = [next(predicted) if texts is None else list(map(float, texts)) for texts in remembered]
        except ValueError:
            raise RuleError("the table 'held_out' is damaged. Run fit again.") from None
        return list(map(self._likely_words, drafts, scores))

    def _likely_words(self, draft: Draft, scores: list[float]) -> Matches:
        # The least likely word always stays: a sentence whose words all match would stay whole.
        cutoff = max(log(self.threshold / (1 - self.threshold)), min(scores))
        words = Matches([word for word, score in zip(draft.words, scores, strict=True) if score > cutoff])
        words.log_odds = [score for score in scores if score > cutoff]
        return words

    # Learning

    def for_later_rules(self) -> Rule:
        """They learn from what a detector really leaves, mistakes and all."""
        return structs.replace(self, train_on="blind") if self.detector else self

    def with_encoder(self, name: str) -> Rule:
        learns = self.fit not in (False, "drop") and self.blind != "skip" and self.pattern_for(True).reads & TREE
        return structs.replace(self, encoder=_located(name), detector=[], held_out=[]) if learns else self

    def fitted(self, data: TrainingData) -> Rule | None:
        """With a model of where its words go back, and with a detector unless its blind pattern does better."""
        if self.fit == "drop":
            return None if self.use == "parser" else structs.replace(self, use="clean")
        if not self.fit or self.blind == "skip":
            return self
        drafts = data.sample()
        targets = [_ids(self.targets(draft)) for draft in drafts]
        if self.use == "clean" and not any(targets):
            return self
        trials = []
        if self.works_blind:
            as_written = structs.replace(self, detector=[], held_out=[])
            trials.append(_try("pattern as written", as_written, drafts, targets))
        if self.pattern_for(True).reads & TREE:
            tags = set() if self.use == "clean" else data.columns  # `clean` has no tagger.
            trials.append(_try("detector", self._with_detector(drafts, targets, tags), drafts, targets))
        best = max(trials, key=lambda trial: (trial.name == self.fit, trial.f_score))
        for trial in trials:
            data.note(self.name, trial.name if trial is best else f"{trial.name} (not used)", **trial.figures)
        if self.use == "clean":  # Its words never come back.
            return best.rule
        loose = [found | wanted for found, wanted in zip(best.found, targets, strict=True)]
        return structs.replace(best.rule, restore=best.rule._fitted_restore(drafts, loose, data))

    def _with_detector(self, drafts: list[Draft], targets: list[set[str]], columns: set[int]) -> Self:
        hints = self._hints(drafts, on_encoder=bool(self.encoder))
        detector: Detector | EncoderDetector
        if self.encoder:
            detector, scores = _encoder_detector().fit(drafts, hints, targets, str(self.encoder))
        else:
            detector, scores = Detector.fit(drafts, hints, targets, columns & {UPOS})
        texts = [[f"{score:.1f}" for score in own] for own in scores]
        return structs.replace(self, detector=detector.save(), held_out=HeldOut.table(drafts, texts))

    def _fitted_restore(self, drafts: list[Draft], found: list[set[str]], data: TrainingData) -> Restore:
        cases = []
        for gold, names in zip(drafts, found, strict=True):
            draft = scratch(gold)
            words = draft.words
            if names and (loose := self.loosen(draft, [word for word in words if word[ID] in names])):
                cases.append(Case(Loose(Sentence([], words, words), loose), gold))
        seen, held_out = hold_out_last_fold(cases)
        tags_may_lack = self._is_on_encoder and bool(data.columns)
        trial = Attachment.fit(seen, tags_may_lack)
        if trial is None:
            return self.restore
        right = _right_arcs(trial, held_out)
        data.note(self.name, "attachment", brought_back=percent(sum(right), len(right)), of=len(right))
        head_model, label_model = (Attachment.fit(cases, tags_may_lack) or trial).save()
        return structs.replace(self.restore, head_model=head_model, label_model=label_model)


def _located(encoder: str) -> str:
    """A folder gets its full path, so that fitted rules find it from anywhere."""
    folder = Path(encoder.folder if isinstance(encoder, Text) else "", encoder)
    return str(folder.resolve()) if encoder and folder.is_dir() else encoder


def _encoder_detector() -> "type[EncoderDetector]":
    for package in ("torch", "safetensors"):
        require(package, "encoder")
    from ..models.encoder_detector import EncoderDetector

    return EncoderDetector


class _Trial(NamedTuple):
    """One way of finding a rule's words blind, and how it did."""

    name: str
    rule: Detecting
    found: list[set[str]]
    f_score: float
    figures: dict[str, float]


def _try(name: str, rule: Detecting, drafts: list[Draft], targets: list[set[str]]) -> _Trial:
    found = list(map(_ids, Detecting.finder(rule, False)(drafts)))
    right = sum(len(guessed & wanted) for guessed, wanted in zip(found, targets, strict=True))
    guesses, wanted = sum(map(len, found)), sum(map(len, targets))
    figures = {"precision": percent(right, guesses), "recall": percent(right, wanted), "of": wanted}
    return _Trial(name, rule, found, percent(2 * right, guesses + wanted), figures)


def _right_arcs(model: Attachment, cases: list[Case]) -> list[bool]:
    right = []
    for (loose, gold), arcs in zip(cases, model.predict([case.loose for case in cases]), strict=True):
        for word, arc in zip(loose.words, arcs, strict=True):
            wanted = gold.by_id[word[ID]]
            if wanted[HEAD] != "0":
                right.append(arc == (wanted[HEAD], wanted[DEPREL]))
    return right


def _ids(words: list[Row]) -> set[str]:
    return {word[ID] for word in words}
