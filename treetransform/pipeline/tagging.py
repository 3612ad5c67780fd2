"""Tags an input before the rules see it."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache

from ..engine.on_disk import Tagging
from ..engine.plan import Plan
from ..engine.transform import BatchTransform
from ..errors import DataError, ParserError, SentenceError
from ..parsers.base import Parser
from ..parsers.command import with_messages
from ..rulefiles.ruleset import RuleSet, Settings
from ..ruletypes.substitute import Substitute
from ..treebank.batch import Batch, Sentences
from ..treebank.cells import COLUMNS, TAGS
from ..treebank.forms import check_forms
from ..treebank.reader import Source, Together, as_text, rereadable
from .storage import Answer, Storage, on_disk

# A tagger that leaves a column alone must not hand its gold values on.
_NO_TAGS = RuleSet([Substitute(name="no-tags", set={COLUMNS[column]: "_" for column in TAGS})], Settings())


class TaggedSource(Source):
    """The same input, with each batch's `tags` from a tagger's output."""

    is_tagged = True

    def __init__(self, source: Source, tags: Answer) -> None:
        super().__init__(source.content, source.encoding, source.name)
        self._untagged = source
        self.tags = tags

    def batches(self, together: Together | None = None) -> Iterator[Batch]:
        returned = self.tags.output.places()
        for batch in self._untagged.batches(together):
            sentences = batch.split()
            texts = [self._next_tagged(sentences, index, returned) for index in range(len(sentences.texts))]
            batch.tags = Batch(as_text(texts).encode())
            yield batch
        for sentences, index in returned:
            raise self._error(f"{sentences.place(index)}: an extra sentence.")
        self.digest = self._untagged.digest

    def _next_tagged(self, sentences: Sentences, index: int, returned: Iterator[tuple[Sentences, int]]) -> str:
        words = sentences.parsed(index).words
        try:
            theirs, their_index = next(returned)
            tagged = theirs.parsed(their_index)
            check_forms(words, tagged)
        except StopIteration:
            raise self._error(f"the tagger's output ends before {sentences.place(index)}.") from None
        except SentenceError as error:
            raise self._error(str(theirs.error(their_index, error))) from None
        except DataError as error:
            raise self._error(str(error)) from None
        return tagged.to_conllu()[:-2]

    def _error(self, message: str) -> ParserError:
        return ParserError(with_messages(message, self.tags.messages))


@cache
def _untagging(columns: tuple[str, ...]) -> BatchTransform:
    return BatchTransform(_NO_TAGS, Plan("blind", columns))


def tag(source: Source, tagger: Parser, storage: Storage) -> TaggedSource:
    """The source must be one that can be read again."""
    with storage.writing("for-tagger.conllu") as file:
        file.writelines(_untagging(batch.columns.names)(batch).output for batch in source.batches())
    return TaggedSource(source, storage.ask(tagger, "tag", "for-tagger.conllu", "tagged.conllu"))


def tagging_with(tagger: Parser | None) -> Tagging:
    if tagger is None:
        return nullcontext

    @contextmanager
    def tagging(source: Source) -> Iterator[Source]:
        with on_disk() as storage, rereadable(source) as again:
            yield tag(again, tagger, storage)

    return tagging
