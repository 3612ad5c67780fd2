"""Makes CoNLL-U of utterances."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ..parsers.base import Parser, Token, conllu_of
from ..transcripts.utterance import Utterance
from ..treebank.cells import UPOS
from ..treebank.reader import Source
from .sentence_ends import sentence_ranges
from .storage import Storage
from .tagging import tag
from .tokens import Span, compiled, places, tokens_of

_AT_ONCE = 500
PART = "-"  # The sentences of the utterance 7 are called 7-1, 7-2 and so on.
_FIRST_PART = re.compile(rf"# sent_id = \d+{PART}1\n".encode())


def tokenized(
    utterances: Iterable[Utterance], tokenizer: Parser, keep_whole: Sequence[str] = (), *, apart: bool = False
) -> Iterator[str]:
    """A sentence for each utterance or, `apart`, for each sentence in it."""
    patterns, remaining = compiled(keep_whole), iter(utterances)
    while batch := list(islice(remaining, _AT_ONCE)):
        found = tokens_of([utterance.text for utterance in batch], tokenizer, patterns)
        for utterance, tokens in zip(batch, found, strict=True):
            yield from _sentences(utterance, tokens, apart)


def _sentences(utterance: Utterance, tokens: list[Token], apart: bool) -> Iterator[str]:
    forms = [token.text for token in tokens]
    parts = sentence_ranges(forms) if apart else []
    needs_places = len(parts) > 1 or utterance.times or utterance.disfluencies
    spans = places(utterance.text, forms) if needs_places else None
    if spans:
        tokens = [token._replace(misc=items) for token, items in zip(tokens, misc_items(utterance, spans), strict=True)]
    if not spans or len(parts) < 2:
        yield _sentence(str(utterance.number), utterance.text, utterance, tokens)
        return
    for number, part in enumerate(parts, 1):
        text = utterance.text[spans[part[0]].start : spans[part[-1]].end]
        yield _sentence(f"{utterance.number}{PART}{number}", text, utterance, tokens[part.start : part.stop])


def _sentence(name: str, text: str, utterance: Utterance, tokens: list[Token]) -> str:
    comments = [f"# {key} = {value}" for key, value in utterance.comments.items()]
    return "\n".join([f"# sent_id = {name}", *comments, f"# text = {text}", *conllu_of(tokens), "", ""])


def misc_items(utterance: Utterance, spans: Sequence[Span]) -> list[tuple[str, ...]]:
    """What the transcript says of each token: its times, and whether it is disfluent."""
    items: list[dict[str, object]] = [{} for _ in spans]
    ends = [span.end for span in spans]

    def within(start: int, end: int) -> Iterator[int]:
        index = bisect_right(ends, start)
        while index < len(spans) and spans[index].start < end:
            yield index
            index += 1

    for word in utterance.times:
        for index in within(word.start, word.end):
            if any(map(str.isalnum, utterance.text[spans[index].start : spans[index].end])):
                items[index].setdefault("AlignBegin", word.begins)
                items[index]["AlignEnd"] = word.ends
    for stretch in utterance.disfluencies:
        for index in within(stretch.start, stretch.end):
            items[index]["Disfluent"] = stretch.kind
    return [tuple(f"{key}={value}" for key, value in own.items()) for own in items]


def stored(sentences: Iterable[str], tagger: Parser | None, storage: Storage, name: str) -> Source:
    """Tokenised sentences as a source, with a tagger's tags."""
    with storage.writing("tokens.conllu") as file:
        file.writelines(text.encode() for text in sentences)
    source = storage.source("tokens.conllu", name)
    # A tagger with a tokeniser of its own has tagged the text already.
    if tagger and any(word[UPOS] == "_" for sentence in source.sentences() for word in sentence.words):
        return tag(source, tagger, storage)
    return source


def has_parts(source: Source) -> bool:
    """Whether `tokenized` has taken any utterance apart."""
    return any(_FIRST_PART.search(batch.data) for batch in source.batches())
