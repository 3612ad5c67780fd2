"""From rule sets and a treebank to a model, with a parser for each view and a chooser over them."""

from collections.abc import Sequence

from ..parsers.trainer import Trainer
from ..rulefiles.ruleset import RuleSet
from .builder import ModelBuilder, TrainedView
from .choosing import Winner, fit_chooser, with_chooser
from .corpus import Corpus
from .model import TrainedChooser, TrainedModel
from .self_training import parsed_transcripts


def train_model(
    rulesets: Sequence[RuleSet],
    corpus: Corpus,
    trainer: Trainer,
    tagger: Trainer | None,
    builder: ModelBuilder,
    chooser: bool = True,
    self_training: bool = False,
) -> TrainedModel:
    """Each view after the first also has its sentences in another order, which helps a vote."""
    tagged = builder.with_tags(corpus, tagger, rulesets)
    rulesets = [builder.with_taggers_habits(ruleset, corpus, tagger) for ruleset in rulesets]
    fitted = builder.each(lambda ruleset: builder.prepare(ruleset, tagged.corpus, trainer), rulesets)
    verdict = fit_chooser(rulesets, tagged.corpus, trainer, builder) if chooser else None
    if verdict:
        builder.say(str(verdict))
    needs_plain = verdict is not None and verdict.winner is not Winner.VIEWS
    if needs_plain:
        fitted.append(builder.prepare(rulesets[0].plain(), tagged.corpus, trainer))

    spoken: Corpus = []
    if self_training:
        teacher = builder.train_parser(fitted[0], tagged.corpus, trainer).load()
        spoken = parsed_transcripts(builder.transcripts, teacher, tagged.tagger, corpus)

    def train(place: int) -> TrainedView:
        return builder.train_parser(fitted[place], tagged.corpus, trainer, place % len(rulesets), spoken)

    views = builder.each(train, range(len(fitted)))
    if verdict is None or not needs_plain:
        return TrainedModel(views, trainer, tagger, tagged.model)
    plain = views.pop()
    choosing = TrainedChooser(with_chooser(plain.rules.ruleset, verdict, tagged.corpus), verdict.report(), plain)
    return TrainedModel(views, trainer, tagger, tagged.model, choosing)
