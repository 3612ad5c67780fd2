"""`wrap`: the same as `run`, in memory, and quick enough to call for each utterance."""

import logging
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ..edits.log import Way, decode_counts
from ..engine.restore import Restorer
from ..engine.summary import Summary
from ..engine.transform import SAMPLE, Plan, Transformer, entity_fields, together_for
from ..errors import DataError, ParserError, UsageError
from ..parsers.base import Parser
from ..parsers.command import with_messages
from ..parsers.tagging import NO_TAGS, tokenized, with_tags
from ..rulefiles.ruleset import RuleSet
from ..treebank.columns import STANDARD
from ..treebank.reader import Source, as_text, peek
from ..treebank.values import as_list, as_source, like, utterances_in
from .view import View


class Hook:
    """Keeps nothing between calls but compiled rules, so threads may share it."""

    def __init__(
        self,
        views: Sequence[View],
        tagger: Parser | None,
        take: frozenset[int],
        second_pass: bool,
        fallback: bool,
    ) -> None:
        self._views = views
        self._tagger = tagger
        self._take = take
        self._second_pass = second_pass
        self._fallback = fallback
        self._first_passes = [view.first_pass() for view in views]
        if fallback and views[0].ruleset.settings.retrain:
            raise UsageError("this parser was trained on the rules, so there is no plain parse to fall back to.")
        self._compiled = lru_cache(maxsize=64)(self._compile)
        for view in views:  # Rules that cannot work blind fail now, not in mid-conversation.
            self._compiled(view.ruleset, Plan("oracle" if second_pass else "blind", STANDARD, frozenset()), (), "")

    def _compile(
        self, ruleset: RuleSet, plan: Plan, filled: tuple[int, ...], entity_fields: str
    ) -> tuple[Transformer, Restorer]:
        transformer = Transformer(ruleset, plan)
        header = transformer.header(filled=list(filled), entity_fields=entity_fields)
        return transformer, Restorer(header, True, self._take)

    def __call__(self, sentences: Any) -> Any:
        """CoNLL-U text, a Path, TokenLists, or plain utterances. Returns one tree for each."""
        tagger = self._tagger
        if (utterances := utterances_in(sentences)) is not None:
            sentences, tagger = as_text(tokenized(utterances, tagger or self._views[0].parser)), None
        sentences = as_list(sentences)
        source = as_source(sentences)
        try:
            result = self._parse(source, tagger)
        except Exception as error:
            if not self._fallback:
                raise
            logging.getLogger("treetransform").warning("parsing without the rules: %s", error)
            result = self._pass(self._first_passes[0], source, "blind", tagger)
        return like(sentences, result.decode())

    def _parse(self, source: Source, tagger: Parser | None) -> bytes:
        results = []
        for view, first_pass in zip(self._views, self._first_passes, strict=True):
            if self._second_pass:
                first = self._pass(first_pass, source, "blind", tagger)
                results.append(self._pass(view, Source(first), "oracle", tagger))
            else:
                results.append(self._pass(view, source, "blind", tagger))
        if len(results) == 1:
            return results[0]
        from ..evaluation.vote import vote

        return "".join(vote(list(map(Source, results)), self._views[0].ruleset.settings.several_roots)).encode()

    def _pass(self, view: View, source: Source, way: Way, tagger: Parser | None) -> bytes:
        batches = list(source.batches(together_for(view.ruleset, way)))
        sample, _ = peek(iter(batches), SAMPLE)
        if not sample:
            return b""
        plan = Plan.of(way, batches[0].columns, sample, tagged=bool(tagger))
        filled: frozenset[int] = frozenset()
        if tagger:
            hiding, _ = self._compiled(NO_TAGS, plan._replace(way="blind", tagged=False), (), "")
            tagged, said = tagger.on_text("tag", b"".join([hiding(batch).output for batch in batches]).decode())
            batches = list(with_tags(batches, Source(tagged.encode(), name="the tagger's output"), said))
            plan, filled = plan.with_tags(batches)
        transformer, restorer = self._compiled(view.ruleset, plan, tuple(sorted(filled)), entity_fields(sample))
        results = list(map(transformer, batches))
        parsed, said = view.parser.on_text("parse", b"".join([result.output for result in results]).decode())
        log = b"".join([result.log for result in results])
        records = zip(log.splitlines(), [item.count for item in decode_counts(log)], strict=True)
        try:
            return b"".join(
                restorer.chunks(records, Source(parsed.encode(), name="the parser's output").batches(), Summary())
            )
        except DataError as error:
            raise ParserError(with_messages(str(error), said)) from None
