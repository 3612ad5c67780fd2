"""Makes CoNLL-U of plain text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..parsers.base import Parser, Token, conllu_of

_AT_ONCE = 500


class _Part(NamedTuple):
    """A stretch of a line."""

    text: str
    is_whole: bool  # It is one token, whatever a tokeniser would make of it.
    space_after: bool


def tokenized(lines: Iterable[str], tokenizer: Parser, keep_whole: Sequence[str] = ()) -> Iterator[str]:
    """A sentence for each line that is not blank. Its `sent_id` is the number of its line."""
    patterns = [re.compile(str(pattern)) for pattern in dict.fromkeys(keep_whole)]
    numbered = ((number, " ".join(line.split())) for number, line in enumerate(lines, 1) if line.strip())
    while batch := list(islice(numbered, _AT_ONCE)):
        cut = [_parts(line, patterns) for _, line in batch]
        stretches = iter(tokenizer.tokenize([part.text for parts in cut for part in parts]))
        for (number, line), parts in zip(batch, cut, strict=True):
            tokens = [token for part in parts for token in _tokens(part, next(stretches))]
            yield "\n".join([f"# sent_id = {number}", f"# text = {line}", *conllu_of(tokens), "", ""])


def _parts(line: str, patterns: list[re.Pattern[str]]) -> list[_Part]:
    spans = []
    done = 0
    for start, end in sorted(found.span() for pattern in patterns for found in pattern.finditer(line)):
        if start >= done:
            spans += [(done, start, False), (start, end, True)]
            done = end
    parts = []
    for start, end, is_whole in [*spans, (done, len(line), False)]:
        if text := line[start:end].strip():
            after = start + len(line[start:end].rstrip())
            parts.append(_Part(text, is_whole, space_after=line[after : after + 1] in ("", " ")))
    return parts


def _tokens(part: _Part, tokens: list[Token]) -> list[Token]:
    if part.is_whole and len(tokens) > 1:
        is_tagged = len(tokens[0].words[0]) > 1
        tokens = [Token([[part.text, part.text, "X"] if is_tagged else [part.text]], part.text, True)]
    return [*tokens[:-1], tokens[-1]._replace(space_after=part.space_after)]
