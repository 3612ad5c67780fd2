"""Makes CoNLL-U of plain text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from ..parsers.base import Parser, Token, conllu_of

_AT_ONCE = 500


class _Span(NamedTuple):
    start: int
    end: int


def tokenized(lines: Iterable[str], tokenizer: Parser, keep_whole: Sequence[str] = ()) -> Iterator[str]:
    """A sentence for each line that is not blank. Its `sent_id` is the number of its line."""
    patterns = [re.compile(str(pattern)) for pattern in dict.fromkeys(keep_whole)]
    numbered = ((number, " ".join(line.split())) for number, line in enumerate(lines, 1) if line.strip())
    while batch := list(islice(numbered, _AT_ONCE)):
        spans = [_whole_spans(line, patterns) for _, line in batch]
        # A tokeniser may tag too, so it gets each line in one piece.
        found = tokenizer.tokenize([_spaced(line, own) for (_, line), own in zip(batch, spans, strict=True)])
        for (number, line), own, tokens in zip(batch, spans, found, strict=True):
            rows = conllu_of(_rejoined(line, own, tokens) if own else tokens)
            yield "\n".join([f"# sent_id = {number}", f"# text = {line}", *rows, "", ""])


def _whole_spans(line: str, patterns: list[re.Pattern[str]]) -> list[_Span]:
    """Of matches that overlap, the first counts, and of those the longest."""
    matches = [_Span(*match.span()) for pattern in patterns for match in pattern.finditer(line) if match[0].strip()]
    spans: list[_Span] = []
    for span in sorted(matches, key=lambda span: (span.start, -span.end)):
        if not spans or span.start >= spans[-1].end:
            spans.append(span)
    return spans


def _spaced(line: str, spans: list[_Span]) -> str:
    """With spaces around the spans, so that no token reaches into one."""
    cuts = [0, *(edge for span in spans for edge in span), len(line)]
    return " ".join(filter(None, (line[start:end].strip() for start, end in pairwise(cuts))))


def _rejoined(line: str, spans: list[_Span], tokens: list[Token]) -> list[Token]:
    """With one token for each span, and the line's own spacing."""
    places = _places(line, tokens)
    if places is None:
        return tokens
    span_at = {offset: span for span in spans for offset in range(span.start, span.end)}
    joined = []
    for _, group in groupby(range(len(tokens)), key=lambda index: span_at.get(places[index].start, index)):
        indexes = list(group)
        token, start, end = tokens[indexes[0]], places[indexes[0]].start, places[indexes[-1]].end
        if start in span_at and (len(indexes) > 1 or len(token.words) > 1):
            token = _one_word(line[start:end], token)
        joined.append(token._replace(space_after=line[end : end + 1] in ("", " ")))
    return joined


def _places(line: str, tokens: list[Token]) -> list[_Span] | None:
    """Where each token is in the line. None if the tokeniser has changed the spelling."""
    texts = ["".join(token.text.split()) for token in tokens]
    if not all(texts) or "".join(texts) != line.replace(" ", ""):
        return None
    offsets = (offset for offset, char in enumerate(line) if char != " ")
    covered = [list(islice(offsets, len(text))) for text in texts]
    return [_Span(own[0], own[-1] + 1) for own in covered]


def _one_word(text: str, first_part: Token) -> Token:
    is_tagged = any(cell not in ("", "_") for cell in first_part.words[0][1:])
    return Token([[text, text, "X"] if is_tagged else [text]], text, True)
