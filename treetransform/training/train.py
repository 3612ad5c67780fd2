"""From rule sets and a treebank to a model, with a parser for each view."""

from collections.abc import Sequence

from ..parsers.trainer import Trainer
from ..rulefiles.ruleset import RuleSet
from .builder import ModelBuilder
from .corpus import Corpus
from .model import TrainedModel


def train_model(
    rulesets: Sequence[RuleSet], corpus: Corpus, trainer: Trainer, tagger: Trainer | None, builder: ModelBuilder
) -> TrainedModel:
    """Each view after the first also has its sentences in another order, which helps a vote."""
    tagged = builder.with_tags(corpus, tagger)
    fitted = builder.each(lambda ruleset: builder.prepare(ruleset, tagged.corpus, trainer), rulesets)
    views = builder.each(
        lambda place: builder.train_parser(fitted[place], tagged.corpus, trainer, seed=place), range(len(fitted))
    )
    return TrainedModel(views, trainer, tagger, tagged.model)
