"""What `tune --like` judges by. Held-out written sentences cannot show what a parser gains on speech."""

from ..engine.apply import transformed
from ..parsers.base import Parser
from ..parsers.trainer import Trainer
from ..rulefiles.ruleset import RuleSet
from ..treebank.reader import Source
from .builder import ModelBuilder, imitating_rules
from .choosing import NOISE
from .corpus import corpus_of, source_of
from .folds import Fold
from .tune import SelfTraining

TOLERATED_LOSS = 1.0  # of LAS, where the held-out data can show what self-training costs but not what it gains


def with_imitations(parts: list[Fold], ruleset: RuleSet, builder: ModelBuilder) -> list[Fold]:
    """The held-out sentences get spoken copies, as the nearest thing to spoken trees."""
    builder.say(
        "With no spoken trees (--dev), the held-out data is written sentences and imitations of them. Its scores "
        "flatter imitation, and cannot show what self-training gains, so that is kept unless it loses "
        f"{TOLERATED_LOSS:g} LAS."
    )
    imitating = ruleset.plain().with_rules(imitating_rules(ruleset))
    found = []
    for part in parts:
        # Fitted on the held-out part, so that no clause of the training data is joined to its sentences.
        fitted = builder.fit_rules(imitating, part.held_out).ruleset
        found.append(Fold(part.train, corpus_of([Source(transformed(fitted, source_of(part.held_out), "training"))])))
    return found


def self_training_for(
    trainer: Trainer, tagger: Parser | None, has_spoken_trees: bool, builder: ModelBuilder
) -> SelfTraining | None:
    if trainer.reads_tags and tagger is None:
        builder.say("Self-training is not tried: the parser needs tags on the transcripts. Give a --tagger.")
        return None
    return SelfTraining(tagger, NOISE if has_spoken_trees else -TOLERATED_LOSS)
