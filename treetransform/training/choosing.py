"""Fits a chooser from parses of sentences that neither the rules nor a parser that we train had seen."""

from collections.abc import Sequence
from enum import Enum
from math import ceil
from pathlib import Path
from typing import NamedTuple

from ..engine.fit import fit
from ..evaluation.alignment import Trees
from ..evaluation.score import Marks
from ..evaluation.vote import vote
from ..models.candidates import Proposals
from ..models.chooser_tables import ChooserTables, StoredChooser
from ..parsers.base import Parser
from ..parsers.trainer import Trainer
from ..pipeline.choosing import arcs_of, set_arcs
from ..pipeline.view import view_around
from ..rulefiles.ruleset import RuleSet
from ..ruletypes.training_data import SAMPLE_WORDS, FitReport
from ..treebank.reader import Source
from .builder import MODEL, ModelBuilder, imitating_rules
from .corpus import Corpus, count_words, is_mostly_tagged, parsed, source_of
from .folds import folds

FEWEST_WORDS = 500  # that a chooser learns from
RULE_FOLDS = 4  # around a finished parser, each part is parsed with rules that were fitted on the others
PARSER_FOLDS = 5  # parsers that are trained here learn from all but the last part
NOISE = 0.3  # LAS that a change must gain to be kept


class Evidence(NamedTuple):
    gold: Corpus
    plain: bytes
    views: list[bytes]


class Winner(Enum):
    PLAIN = "The rules do not help this parser, so they stand down."
    VIEWS = "The rules do best without a chooser."
    CHOOSER = "The chooser is used."


class Verdict(NamedTuple):
    winner: Winner
    tables: ChooserTables
    plain: float  # LAS on held-out sentences
    views: float
    chosen: float
    words: int
    parser: str = ""  # the identity of a finished one

    def report(self) -> FitReport:
        measure = "held-out LAS" if self.winner is Winner.CHOOSER else "held-out LAS (not used)"
        figures = {"plain": self.plain, "rules": self.views, "chooser": self.chosen, "of": self.words}
        return [{"rule": "(chooser)", "measure": measure, **figures}]

    def __str__(self) -> str:
        scores = f"plain {self.plain:.2f}, rules {self.views:.2f}, chooser {self.chosen:.2f}"
        return f"held-out LAS: {scores}. {self.winner.value}"


def can_have_chooser(rulesets: Sequence[RuleSet], corpus: Corpus, trains: bool) -> bool:
    """A finished parser that needs its rules has no plain parse."""
    if not any(ruleset.rules for ruleset in rulesets):
        return False
    if trains:
        return len(corpus) >= PARSER_FOLDS and count_words(corpus) >= FEWEST_WORDS * PARSER_FOLDS
    has_plain = not any(ruleset.settings.retrain for ruleset in rulesets)
    return has_plain and len(corpus) >= RULE_FOLDS and count_words(corpus) >= FEWEST_WORDS


def fit_chooser(rulesets: Sequence[RuleSet], corpus: Corpus, trainer: Trainer, builder: ModelBuilder) -> Verdict | None:
    """None if there can be none. The corpus has the tags that new text will get."""
    if not can_have_chooser(rulesets, corpus, trainer.trains) or (builder.retrained and not trainer.trains):
        return None
    if not trainer.trains:
        return fit_chooser_around(rulesets, corpus, trainer.load(Path(MODEL)))
    if builder.transcripts or any(map(imitating_rules, rulesets)):
        builder.say("There is no chooser: the rules prepare for speech, and the treebank cannot show what that gains.")
        return None
    part, quick = folds(corpus, PARSER_FOLDS)[-1], trainer.screening().trainer

    def parse(place: int) -> bytes:
        """The plain parser is last."""
        ruleset, seed = (rulesets[place], place) if place < len(rulesets) else (rulesets[0].plain(), 0)
        rules = builder.prepare(ruleset, part.train, quick, {"the held-out data": part.held_out})
        return parsed(builder.train_parser(rules, part.train, quick, seed).load(), part.held_out)

    *views, plain = builder.each(parse, range(len(rulesets) + 1))
    return judge(Evidence(part.held_out, plain, views), rulesets[0].settings.several_roots, views_may_stand_alone=True)


def fit_chooser_around(rulesets: Sequence[RuleSet], corpus: Corpus, parser: Parser) -> Verdict:
    """For a finished parser."""
    parts = folds(corpus, RULE_FOLDS)
    # A linear model gains little from more, and every word costs several parses.
    share = min(1, SAMPLE_WORDS / count_words(corpus))
    held_out = [part.held_out[: ceil(len(part.held_out) * share)] for part in parts]
    gold = [text for texts in held_out for text in texts]
    views = []
    for ruleset in rulesets:
        for_parser = ruleset.with_rules([rule for rule in ruleset.rules if rule.use != "clean"])
        fitted = [fit(for_parser, source_of(part.train))[0] for part in parts]
        own = [
            parsed(view_around(rules, parser).as_written(), texts)
            for rules, texts in zip(fitted, held_out, strict=True)
        ]
        views.append(b"".join(own))
    plain = parsed(view_around(rulesets[0].plain(), parser), gold)
    verdict = judge(Evidence(gold, plain, views), rulesets[0].settings.several_roots, views_may_stand_alone=False)
    return verdict._replace(parser=parser.identity)


def judge(evidence: Evidence, several_roots: bool, views_may_stand_alone: bool) -> Verdict:
    from ..models.chooser import Chooser  # It needs numpy, which a fit without a parser may do without.

    sentences = list(source_of(evidence.gold).sentences())
    parses = [list(map(arcs_of, Source(text).sentences())) for text in (evidence.plain, *evidence.views)]
    proposals = [Proposals(sentence.words, arcs) for sentence, *arcs in zip(sentences, *parses, strict=True)]
    chooser, held_out = Chooser.fit(proposals, list(map(arcs_of, sentences)), several_roots)
    for sentence, arcs in zip(sentences, held_out, strict=True):
        set_arcs(sentence, arcs, several_roots)
    gold = Trees(source_of(evidence.gold))

    def las(source: Source) -> float:
        score: float = Marks(gold, Trees(source)).scores()["LAS"]
        return score

    plain = las(Source(evidence.plain))
    views = las(source_of(list(vote([Source(text) for text in evidence.views], several_roots))))
    chosen = las(source_of([sentence.to_conllu() for sentence in sentences]))
    if views_may_stand_alone and views > max(chosen, plain + NOISE):
        winner = Winner.VIEWS
    else:
        winner = Winner.CHOOSER if chosen > plain + NOISE else Winner.PLAIN
    return Verdict(winner, chooser.save(), plain, views, chosen, len(gold.forms))


def with_chooser(ruleset: RuleSet, verdict: Verdict, corpus: Corpus) -> RuleSet:
    """For fitted rules, or for the plain parser of a model."""
    tables = verdict.tables if verdict.winner is Winner.CHOOSER else None
    rules_digest = ruleset.rules_digest if ruleset.rules else ""
    needs_upos = tables is not None and is_mostly_tagged(corpus)
    return ruleset.with_settings(chooser=StoredChooser(rules_digest, verdict.parser, needs_upos, tables))
