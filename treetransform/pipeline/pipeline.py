"""The one way through a parser: tag, parse through each view, and choose. `run` and the hook both take it."""

from collections.abc import Iterable, Sequence
from typing import IO, NamedTuple

from ..engine.parallel import ALONE, Workers
from ..engine.summary import Summary
from ..errors import UsageError
from ..models.chooser_tables import StoredChooser
from ..parsers.base import Parser
from ..rulefiles.ruleset import RuleSet
from ..treebank.cells import UPOS
from ..treebank.reader import Source, rereadable
from .parsing import Parsing
from .routes import Choice, Direct, Idle, Route, SecondPass, StandingDown, Vote
from .storage import Storage
from .tagging import tag
from .utterances import tokenized
from .view import View


class Options(NamedTuple):
    tagger: Parser | None = None
    second_pass: bool = False
    take: frozenset[int] = frozenset()
    workers: Workers = ALONE
    plain: View | None = None  # a model's plain parser, whose settings have the chooser over it and the views


class Pipeline:
    """It keeps nothing between calls but compiled rules, so threads may share it."""

    def __init__(self, views: Sequence[View], options: Options) -> None:
        self.views = list(views)
        self.options = options
        self._parsing = Parsing(options.take, options.workers)
        if options.plain:
            self._route = self._choice(options.plain, views)
        elif len(views) > 1:
            self._route = Vote([self._route_for(view) for view in views], views[0].ruleset.settings.several_roots)
        else:
            self._route = self._route_for(views[0])

    def __reduce__(self) -> tuple[object, ...]:
        return Pipeline, (self.views, self.options)

    def _route_for(self, view: View) -> Route:
        if (chooser := view.ruleset.settings.chooser) and not view.trained:
            _check_rules(chooser, view.ruleset)
            return self._choice(view._replace(ruleset=view.ruleset.with_rules([])), [view])
        fallback = view.stood_down()
        if fallback and not self.options.second_pass:
            return StandingDown(view, fallback, self._parsing)
        return self._as_written(view)

    def _as_written(self, view: View) -> Route:
        return SecondPass(view, self._parsing) if self.options.second_pass else Direct(view, self._parsing)

    def _choice(self, plain: View, views: Sequence[View]) -> Route:
        settings = plain.ruleset.settings
        assert settings.chooser
        _check_parser(settings.chooser, plain.parser)
        if settings.chooser.tables is None:
            return Idle(Direct(plain, self._parsing))
        if settings.chooser.needs_upos:
            plain = plain._replace(ruleset=plain.ruleset.with_settings(needs=[*settings.needs, "upos"]))
        routes = [Direct(plain, self._parsing), *map(self._as_written, views)]
        return Choice(routes, settings.chooser.tables, settings.several_roots)

    def parse_text(self, lines: Iterable[str], storage: Storage, output: IO[bytes]) -> Summary:
        """Each line that is not blank is an utterance."""
        tagger = self.options.tagger
        whole = [pattern for view in self.views for pattern in view.ruleset.settings.keep_whole]
        with storage.writing("tokens.conllu") as file:
            file.writelines(text.encode() for text in tokenized(lines, tagger or self.views[0].parser, whole))
        source = storage.source("tokens.conllu", "the tokenised text")
        # A tagger with a tokeniser of its own has tagged the text already.
        if tagger and any(word[UPOS] == "_" for sentence in source.sentences() for word in sentence.words):
            source = tag(source, tagger, storage)
        return self._route.parse(source, storage, output)

    def parse(self, source: Source, storage: Storage, output: IO[bytes]) -> Summary:
        with rereadable(source) as source:
            if self.options.tagger:
                source = tag(source, self.options.tagger, storage)
            return self._route.parse(source, storage, output)


def _check_rules(chooser: StoredChooser, ruleset: RuleSet) -> None:
    if not chooser.rules_digest:
        raise UsageError("these rules are one part of a model. Give the model's whole folder with --model.")
    if chooser.rules_digest != ruleset.rules_digest:
        raise UsageError(
            "the chooser was fitted with other rules: some have been added, changed or left out since. "
            "Run fit --parser again with all the rules, or delete 'chooser' from the folder's rules.yaml."
        )


def _check_parser(chooser: StoredChooser, parser: Parser) -> None:
    if chooser.parser and parser.identity not in ("", chooser.parser):
        raise UsageError(
            f"the chooser was fitted around another parser than {parser.name}, and could make this one worse. "
            "Fit it again with this parser."
        )
