"""`fit`, with the tagger and the parser that will be used."""

from collections.abc import Iterable

from ..engine.fit import fit
from ..errors import DataError, UsageError
from ..parsers.base import Parser
from ..pipeline.view import make_view
from ..rulefiles.ruleset import RuleSet
from ..ruletypes.training_data import FitReport
from ..treebank.reader import Source
from .choosing import FEWEST_WORDS, can_have_chooser, fit_chooser_around, with_chooser
from .corpus import corpus_of, source_of, tagged


def fit_with(
    ruleset: RuleSet, sources: Iterable[Source], tagger: Parser | None, parser: Parser | None
) -> tuple[RuleSet, FitReport]:
    if parser and ruleset.settings.retrain:
        raise UsageError("these rules need a parser that is trained on them. 'train' makes one, with its chooser.")
    corpus = tagged(corpus_of(sources), tagger)
    fitted, report = fit(ruleset, source_of(corpus))
    if parser is None:
        return fitted, report
    if make_view(fitted, parser).trained:
        raise UsageError("this parser was trained on these rules, so it has no plain parse for a chooser.")
    if not can_have_chooser([ruleset], corpus, trains=False):
        raise DataError(f"a chooser needs rules, and a treebank of {FEWEST_WORDS} words or more. Leave out the parser.")
    verdict = fit_chooser_around([ruleset], corpus, parser)
    return with_chooser(fitted, verdict, corpus), report + verdict.report()
