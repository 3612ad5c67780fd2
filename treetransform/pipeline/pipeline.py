"""The one way through a parser: tag, parse through each view, and choose. `run` and the hook both take it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import IO, NamedTuple

from ..engine.parallel import ALONE, Workers
from ..engine.summary import Summary
from ..errors import UsageError
from ..models.chooser_tables import StoredChooser
from ..parsers.base import Parser
from ..rulefiles.ruleset import RuleSet
from ..transcripts.utterance import Utterance
from ..treebank.cells import MISC
from ..treebank.columns import TEN, Columns
from ..treebank.reader import Source, rereadable
from .cleaning import Cleaner
from .finishing import joined, marked
from .parsing import Parsing
from .routes import Choice, Direct, Idle, Route, SecondPass, StandingDown, Vote
from .storage import Storage
from .tagging import tag
from .utterances import has_parts, stored, tokenized
from .view import View


class Options(NamedTuple):
    tagger: Parser | None = None
    second_pass: bool = False
    take: frozenset[int] = frozenset()
    workers: Workers = ALONE
    plain: View | None = None  # a model's plain parser, whose settings have the chooser over it and the views
    sentences: bool = False  # The sentences of an utterance stay apart.
    mark: bool = False


class Pipeline:
    """It keeps nothing between calls but compiled rules, so threads may share it."""

    def __init__(self, views: Sequence[View], options: Options) -> None:
        self.views = list(views)
        self.options = options
        self._parsing = Parsing(options.take, options.workers)
        self._cleaner = Cleaner(views[0].ruleset) if options.mark else None
        if options.plain:
            self._route = self._choice(options.plain, views)
        elif len(views) > 1:
            self._route = Vote([self._route_for(view) for view in views], views[0].ruleset.settings.several_roots)
        else:
            self._route = self._route_for(views[0])

    def __reduce__(self) -> tuple[object, ...]:
        return Pipeline, (self.views, self.options)

    @cached_property
    def _shares_a_parser(self) -> bool:
        """Among its views, or between one and its chooser's plain parse."""
        has_own_chooser = any(view.ruleset.settings.chooser for view in self.views)
        return has_own_chooser or len({id(view.parser) for view in self.all_views}) < len(self.all_views)

    @cached_property
    def in_one_process(self) -> "Pipeline":
        """The same, for use inside a worker. It is kept, since a chooser takes long to load."""
        return Pipeline(self.views, self.options._replace(workers=ALONE))

    @property
    def all_views(self) -> list[View]:
        return [*self.views, *filter(None, [self.options.plain])]

    @property
    def parsers(self) -> list[Parser]:
        """With the tagger."""
        return [*(view.parser for view in self.all_views), *filter(None, [self.options.tagger])]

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

    def parse_text(self, utterances: Iterable[Utterance], storage: Storage, output: IO[bytes]) -> Summary:
        """The sentences of an utterance are parsed apart."""
        tagger = self.options.tagger
        whole = [pattern for view in self.views for pattern in view.ruleset.settings.keep_whole]
        sentences = tokenized(utterances, tagger or self.views[0].parser, whole, apart=True)
        source = stored(sentences, tagger, storage, "the tokenised text")
        return self._finished(source, storage, output, join=not self.options.sentences and has_parts(source))

    def parse(self, source: Source, storage: Storage, output: IO[bytes]) -> Summary:
        with rereadable(source) as source:
            if self._cleaner:
                _check_has_misc(source)
            if self.options.tagger:
                source = tag(source, self.options.tagger, storage)
            return self._finished(source, storage, output, join=False)

    def _finished(self, source: Source, storage: Storage, output: IO[bytes], join: bool) -> Summary:
        if not join and not self._cleaner:
            return self._routed(source, storage, output)
        with storage.writing("unfinished.conllu") as file:
            summary = self._routed(source, storage, file)
        parsed = storage.source("unfinished.conllu", "the parse")
        sentences = parsed.sentences()
        if join:
            sentences = joined(sentences, self.views[0].ruleset.settings)
        if self._cleaner:
            sentences = marked(sentences, self._cleaner)
        columns = _columns_of(parsed)
        output.writelines(f"{columns.write(one.comments, one.rows)}\n\n".encode() for one in sentences)
        return summary

    def _routed(self, source: Source, storage: Storage, output: IO[bytes]) -> Summary:
        if not self._shares_a_parser:
            return self._route.parse(source, storage, output)
        from .sharing import sharing

        with sharing(storage) as shared:
            return self._route.parse(source, shared, output)


def _columns_of(source: Source) -> Columns:
    return next((batch.columns for batch in source.batches()), TEN)


def _check_has_misc(source: Source) -> None:
    if MISC in _columns_of(source).missing:
        raise UsageError(f"{source.name} has no column MISC for the marks. Add one, or leave out --mark.")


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
