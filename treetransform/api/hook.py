"""`wrap`: the pipeline in memory, quick enough to call for each utterance."""

import logging
from collections.abc import Sequence
from io import BytesIO
from typing import overload

from ..errors import UsageError
from ..pipeline.pipeline import Options, Pipeline
from ..pipeline.storage import InMemory
from ..pipeline.view import View
from ..printable import printable
from ..transcripts.opening import Reading, opened
from ..treebank.reader import Source
from .values import Given, Input, Kind, Output, Text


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
            logging.getLogger("treetransform").warning("parsing without the rules: %s", printable(str(error)))
            result = _parse(self._fallback, given)
        return given.item_for_item(result)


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
