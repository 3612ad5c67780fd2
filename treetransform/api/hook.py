"""`wrap`: the pipeline in memory, quick enough to call for each utterance."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from typing import Any, overload

from conllu import TokenList

from ..errors import UsageError
from ..parsers.documents import Library
from ..parsers.spacy import Spacy
from ..pipeline.pipeline import Options, Pipeline
from ..pipeline.storage import InMemory
from ..pipeline.view import View
from ..printable import printable
from ..transcripts.opening import Reading, opened
from ..treebank.reader import Source
from .documents import annotate_docs, cleaner_for, set_trees
from .sentence import Sentence
from .values import Given, Input, Kind, Output, Text

_CONLLU = re.compile(r"^(\ufeff?\d+\t.*\t|# global\.columns)", re.MULTILINE)  # A document's text may have tabs too.


class Hook:
    """A function from sentences to their trees. Threads may share it, and it can be pickled if its parser can."""

    def __init__(self, views: Sequence[View], options: Options, fallback: bool = False) -> None:
        self._pipeline = Pipeline(views, options)
        self._fallback = None
        if fallback:
            view = options.plain or views[0]
            if view.ruleset.settings.retrain:
                raise UsageError("this parser was trained on the rules, so there is no plain parse to fall back to.")
            self._fallback = Pipeline([view.plain()], options._replace(second_pass=False, plain=None))

    @overload
    def __call__(self, sentences: Text) -> str: ...
    @overload
    def __call__(self, sentences: Kind) -> Kind: ...
    @overload
    def __call__(self, sentences: Input) -> Output: ...
    def __call__(self, sentences: Input) -> Output:
        """One tree for each sentence. Plain utterances give CoNLL-U text."""
        given = Given(sentences)
        try:
            result = _parse(self._pipeline, given)
        except Exception as error:
            if self._fallback is None:
                raise
            _log_fallback(error)
            result = _parse(self._fallback, given)
        return given.item_for_item(result)


class DocumentHook(Hook):
    """Around a loaded spaCy or Stanza pipeline. Texts and that library's documents give new documents."""

    def __init__(self, view: View, options: Options, fallback: bool = False) -> None:
        super().__init__([view], options, fallback)
        assert isinstance(view.parser, Library)
        self._library = view.parser
        self._cleaner = None
        if isinstance(view.parser, Spacy):
            self._cleaner = cleaner_for(view.ruleset, options.tagger or view.parser)

    def __call__(self, sentences: Any) -> Any:
        if self._takes(sentences):
            return self._documents([sentences])[0]
        if isinstance(sentences, Iterator):
            sentences = list(sentences)
        if not isinstance(sentences, Iterable) or isinstance(sentences, str | bytes | Sentence | TokenList):
            return super().__call__(sentences)
        return self._documents(list(sentences)) if all(map(self._takes, sentences)) else super().__call__(sentences)

    def _takes(self, item: object) -> bool:
        return not _CONLLU.search(item) if isinstance(item, str) else self._library.is_document(item)

    def _documents(self, items: list[Any]) -> list[Any]:
        documents = self._library.documents(items)
        try:
            if self._cleaner:
                annotate_docs(documents, self._cleaner, self._pipeline)
            else:
                set_trees(documents, self._library, self._pipeline)
        except Exception as error:
            if self._fallback is None:
                raise
            _log_fallback(error)  # They have their plain parse still.
        return documents


def _log_fallback(error: Exception) -> None:
    logging.getLogger("treetransform").warning("parsing without the rules: %s", printable(str(error)))


def _parse(pipeline: Pipeline, given: Given) -> str:
    output = BytesIO()
    if given.utterances is not None:
        pipeline.parse_text(given.utterances, InMemory(), output)
        return output.getvalue().decode()
    with opened(given.source(), Reading()) as source:
        if isinstance(source, Source):
            pipeline.parse(source, InMemory(), output)
        else:
            pipeline.parse_text(source.utterances(), InMemory(), output)
    return output.getvalue().decode()
