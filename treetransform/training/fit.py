"""`fit`, with the tagger and the parser that will be used."""

from collections.abc import Iterable, Sequence

from ..engine.fit import fit
from ..errors import DataError, UsageError
from ..parsers.base import Parser
from ..pipeline.view import make_view
from ..rulefiles.ruleset import RuleSet
from ..ruletypes.training_data import FitReport
from ..treebank.reader import Source
from .choosing import FEWEST_WORDS, can_have_chooser, fit_chooser_around, with_chooser
from .corpus import corpus_of, source_of, tagged
from .like import check_use


def fit_with(
    ruleset: RuleSet,
    sources: Iterable[Source],
    tagger: Parser | None,
    parser: Parser | None,
    encoder: str | None = None,
    transcripts: Sequence[str] = (),
) -> tuple[RuleSet, FitReport]:
    if parser and ruleset.settings.retrain:
        raise UsageError("these rules need a parser that is trained on them. 'train' makes one, with its chooser.")
    check_use(transcripts, [ruleset], trains=parser is None)
    if encoder is not None:
        ruleset = _with_encoder(ruleset, encoder)
    corpus = tagged(corpus_of(sources), tagger)
    fitted, report = fit(ruleset, source_of(corpus), transcripts)
    if parser is None:
        return fitted, report
    if make_view(fitted, parser).trained:
        raise UsageError("this parser was trained on these rules, so it has no plain parse for a chooser.")
    if not can_have_chooser([ruleset], corpus, trains=False):
        raise DataError(f"a chooser needs rules, and a treebank of {FEWEST_WORDS} words or more. Leave out the parser.")
    verdict = fit_chooser_around([ruleset], corpus, parser)
    return with_chooser(fitted, verdict, corpus), report + verdict.report()


def _with_encoder(ruleset: RuleSet, name: str) -> RuleSet:
    if not name:
        raise UsageError("the encoder needs a name, such as FacebookAI/xlm-roberta-base.")
    rules = [rule.with_encoder(name) for rule in ruleset.rules]
    if all(new is old for new, old in zip(rules, ruleset.rules, strict=True)):
        raise UsageError(
            "none of these rules learns a detector, so they have no use for an encoder. "
            "A remove, split or punctuate rule does, if its 'match' tests the tree."
        )
    return ruleset.with_rules(rules)
