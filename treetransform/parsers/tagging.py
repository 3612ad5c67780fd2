"""Tags an input before the rules see it, and makes CoNLL-U of plain utterances."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from ..engine.apply import Tagging, apply, start
from ..errors import DataError, ParserError, SentenceError
from ..rulefiles.ruleset import RuleSet, Settings
from ..ruletypes.substitute import Substitute
from ..treebank.batch import Batch, Sentences
from ..treebank.cells import COLUMNS, TAGS
from ..treebank.forms import check_forms
from ..treebank.reader import Source, Together, as_text, rereadable
from .base import Parser, conllu_of
from .command import with_messages

# A tagger that leaves a column alone must not hand its gold values on.
NO_TAGS = RuleSet([Substitute(name="no-tags", set={COLUMNS[column]: "_" for column in TAGS})], Settings())


def tagging_with(tagger: Parser | None) -> Tagging | None:
    if tagger is None:
        return None

    @contextmanager
    def tagging(source: Source, together: Together | None) -> Iterator[Iterator[Batch]]:
        with tempfile.TemporaryDirectory() as folder, rereadable(source) as again:
            given, tagged = Path(folder, "input.conllu"), Path(folder, "tagged.conllu")
            with start(NO_TAGS, again, "blind") as job, given.open("wb") as file:
                apply(job, file, None)
            source.digest = again.digest
            said = tagger.on_file("tag", given, tagged)
            yield with_tags(again.batches(together), Source(tagged, name="the tagger's output"), said)

    return tagging


def with_tags(batches: Iterable[Batch], tagged: Source, said: str) -> Iterator[Batch]:
    returned = tagged.places()
    for batch in batches:
        sentences = batch.split()
        texts = [_checked(sentences, index, returned, said) for index in range(len(sentences.texts))]
        batch.tags = Batch(as_text(texts).encode())
        yield batch
    if extra := next(returned, None):
        raise ParserError(with_messages(f"{extra[0].place(extra[1])}: an extra sentence.", said))


def _checked(sentences: Sentences, index: int, returned: Iterator[tuple[Sentences, int]], said: str) -> str:
    words = sentences.parsed(index).words
    try:
        found = next(returned, None)
        if found is None:
            raise DataError(f"the tagger's output ends before {sentences.place(index)}.")
        tagged = found[0].parsed(found[1])
        try:
            check_forms(words, tagged)
        except SentenceError as error:
            raise found[0].error(found[1], error) from None
    except DataError as error:
        raise ParserError(with_messages(str(error), said)) from None
    return tagged.to_conllu()[:-2]


def tokenized(lines: Iterable[str], tokenizer: Parser) -> Iterator[str]:
    """A sentence for each line that is not blank. Its `sent_id` is the number of its line."""
    numbered = ((number, " ".join(line.split())) for number, line in enumerate(lines, 1) if line.strip())
    while batch := list(islice(numbered, 500)):
        for (number, line), tokens in zip(batch, tokenizer.tokenize([line for _, line in batch]), strict=True):
            tokens[-1] = (*tokens[-1][:2], True)
            yield "\n".join([f"# sent_id = {number}", f"# text = {line}", *conllu_of(tokens)])
