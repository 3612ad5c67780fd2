"""Cuts the text of utterances into tokens, and finds those in the text again."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, groupby, islice, pairwise
from typing import NamedTuple

from ..parsers.base import FORMS_OF_CHUNK, Parser, Token

OPENING = frozenset('([“„«¿¡"')
Patterns = Sequence[re.Pattern[str]]  # for the stretches that are one word, whatever a tokeniser makes of them


class Span(NamedTuple):
    start: int
    end: int


def compiled(keep_whole: Iterable[str]) -> Patterns:
    return [re.compile(str(pattern)) for pattern in dict.fromkeys(keep_whole)]


def tokens_of(lines: Sequence[str], tokenizer: Parser, patterns: Patterns) -> list[list[Token]]:
    spans = [whole_spans(line, patterns) for line in lines]
    # A tokeniser may tag too, so it gets each line in one piece.
    found = tokenizer.tokenize(list(map(_spaced, lines, spans)))
    return [
        _rejoined(line, own, tokens) if own else tokens for line, own, tokens in zip(lines, spans, found, strict=True)
    ]


def plain_forms(line: str, patterns: Patterns) -> list[str]:
    """The forms that `tokens_of` gives without a model, at a tenth of the cost."""
    forms: list[str] = []
    place = 0
    for start, end in whole_spans(line, patterns):
        forms += [*_split(line[place:start]), line[start:end].strip()]
        place = end
    return forms + _split(line[place:])


def _split(text: str) -> list[str]:
    return list(chain.from_iterable(map(FORMS_OF_CHUNK.__getitem__, text.split())))


def plain_places(line: str, forms: Iterable[str]) -> list[Span]:
    """Where the `plain_forms` of a line are."""
    spans, end = [], 0
    for form in forms:
        start = line.index(form, end)
        end = start + len(form)
        spans.append(Span(start, end))
    return spans


def places(line: str, forms: Sequence[str]) -> list[Span] | None:
    """Where a tokeniser's tokens are in a line with single spaces. None if it has changed the spelling."""
    texts = ["".join(form.split()) for form in forms]
    if not all(texts) or "".join(texts) != line.replace(" ", ""):
        return None
    offsets = (offset for offset, char in enumerate(line) if char != " ")
    covered = [list(islice(offsets, len(text))) for text in texts]
    return [Span(own[0], own[-1] + 1) for own in covered]


def whole_spans(line: str, patterns: Patterns) -> list[Span]:
    """Of matches that overlap, the first counts, and of those the longest."""
    matches = [Span(*match.span()) for pattern in patterns for match in pattern.finditer(line) if match[0].strip()]
    spans: list[Span] = []
    for span in sorted(matches, key=lambda span: (span.start, -span.end)):
        if not spans or span.start >= spans[-1].end:
            spans.append(span)
    return spans


def _spaced(line: str, spans: list[Span]) -> str:
    """With spaces around the spans, so that no token reaches into one."""
    cuts = [0, *(edge for span in spans for edge in span), len(line)]
    return " ".join(filter(None, (line[start:end].strip() for start, end in pairwise(cuts))))


def _rejoined(line: str, spans: list[Span], tokens: list[Token]) -> list[Token]:
    """With one token for each span, and the line's own spacing."""
    found = places(line, [token.text for token in tokens])
    if found is None:
        return tokens
    span_at = {offset: span for span in spans for offset in range(span.start, span.end)}
    joined = []
    for _, group in groupby(range(len(tokens)), key=lambda index: span_at.get(found[index].start, index)):
        indexes = list(group)
        token, start, end = tokens[indexes[0]], found[indexes[0]].start, found[indexes[-1]].end
        if start in span_at and (len(indexes) > 1 or len(token.words) > 1):
            token = _one_word(line[start:end], token)
        joined.append(token._replace(space_after=line[end : end + 1] in ("", " ")))
    return joined


def _one_word(text: str, first_part: Token) -> Token:
    is_tagged = any(cell not in ("", "_") for cell in first_part.words[0][1:])
    return Token([[text, text, "X"] if is_tagged else [text]], text, True)
