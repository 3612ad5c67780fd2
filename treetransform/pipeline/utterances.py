"""Makes CoNLL-U of plain text."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ..parsers.base import Parser, conllu_of

_AT_ONCE = 500


def tokenized(lines: Iterable[str], tokenizer: Parser) -> Iterator[str]:
    """A sentence for each line that is not blank. Its `sent_id` is the number of its line."""
    numbered = ((number, " ".join(line.split())) for number, line in enumerate(lines, 1) if line.strip())
    while batch := list(islice(numbered, _AT_ONCE)):
        for (number, line), tokens in zip(batch, tokenizer.tokenize([line for _, line in batch]), strict=True):
            tokens[-1] = tokens[-1]._replace(space_after=True)  # The end of a line counts as a space.
            yield "\n".join([f"# sent_id = {number}", f"# text = {line}", *conllu_of(tokens), "", ""])
