"""Utterances out of the time-aligned tiers of Praat and ELAN."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from statistics import median
from typing import Literal, NamedTuple

from ..errors import UsageError
from .comments import who_and_when
from .joining import Piece, joined
from .utterance import TimedWord, Utterance
from .word_times import Spoken, located

_PAUSE = 500  # milliseconds between an aligner's words that end an utterance
_LONGEST_PHONE = 130  # as the median of a tier

Kind = Literal["utterances", "words", "other"]
_KINDS: dict[Kind, str] = {
    "other": "phones?|phonemes?|phon|phonetic|mau|kan|mas|syll|syllables?|tones?|pos|notes?|comments?|"
    "translations?|gloss|glosses|gestures?|gaze|noises?|events?",
    "words": "words?|wrd|tokens?|ort-mau",
    "utterances": "utterances?|utt|phrases?|sentences?|text|tx|transcripts?|transcription|speech|default",
}
_NAMES = {kind: re.compile(rf"(?<![^\W_])(?:{names})(?![^\W\d_])", re.IGNORECASE) for kind, names in _KINDS.items()}
_SILENCES = {"sil", "sp", "spn", "<sil>", "<eps>", "<p>", "<p:>", "_", "#"}


class Span(NamedTuple):
    text: str
    begins: int | None
    ends: int | None
    comments: Mapping[str, str] = {}


class Tier(NamedTuple):
    name: str
    spans: list[Span]  # those with text
    participant: str = ""
    is_dependent: bool = False


def utterances_in_tiers(file: str, tiers: Sequence[Tier], column: str | None) -> Iterator[Utterance]:
    """In the order of time."""
    word_tiers = [(tier, _words(tier)) for tier in tiers if _kind(tier) == "words"]
    chosen = _named(file, tiers, column) if column is not None else _speech(file, tiers)
    found: list[tuple[int, Utterance]] = []
    for tier in chosen:
        speaker = tier.participant or _speaker(tier.name)
        if _kind(tier) == "words" and (words := _words(tier)):
            pieces = [Piece(*word, speaker, times=[TimedWord(0, len(word.text), *word[1:])]) for word in words]
            found += [(group[0].begins or 0, utterance) for utterance, group in joined(pieces, _PAUSE)]
            continue
        time = 0  # An annotation with no time stays after the one before it.
        for span in tier.spans:
            time = time if span.begins is None else span.begins
            times = max((located(span.text, _within(span, words)) for _, words in word_tiers), key=len, default=[])
            comments = who_and_when(speaker, span.begins, span.ends) | dict(span.comments)
            found.append((time, Utterance(0, span.text, comments, times)))
    found.sort(key=lambda timed: timed[0])
    return (utterance._replace(number=number) for number, (_, utterance) in enumerate(found, 1))


def _listing(tiers: Sequence[Tier]) -> str:
    return f"Its tiers are: {', '.join(tier.name for tier in tiers)}."


def _named(file: str, tiers: Sequence[Tier], column: str) -> list[Tier]:
    known = {tier.name for tier in tiers}
    names = [column] if column in known else [name.strip() for name in column.split(",")]
    for name in names:
        if name not in known:
            raise UsageError(f"{file} has no tier '{name}' for --column. {_listing(tiers)}")
    return [tier for tier in tiers if tier.name in names]


def _speech(file: str, tiers: Sequence[Tier]) -> list[Tier]:
    """The tiers of utterances, and the tiers of words that those do not cover."""
    free = [tier for tier in tiers if tier.spans and not tier.is_dependent]
    chosen = [tier for tier in free if _kind(tier) == "utterances"]
    spans = [span for tier in chosen for span in tier.spans]
    for tier in free:
        if _kind(tier) == "words":
            words = _words(tier)
            if sum(len(_within(span, words)) for span in spans) * 2 < len(words):
                chosen.append(tier)
    if not chosen and any(tier.spans for tier in tiers):
        raise UsageError(f"{file} has no tier that is plainly speech. Name it with --column. {_listing(tiers)}")
    return chosen


def _kind(tier: Tier) -> Kind:
    named = next((kind for kind, pattern in _NAMES.items() if pattern.search(tier.name)), None)
    phrases = sum(" " in span.text for span in tier.spans)
    if named == "other":
        return named
    if phrases * 4 > len(tier.spans):
        return "utterances"
    if named:
        return named
    # An aligner's units touch each other. A listener's one-word answers do not.
    units = _words(tier)
    if len(units) < 4 or sum(one.ends == two.begins for one, two in pairwise(units)) * 2 < len(units):
        return "utterances"
    return "other" if median(unit.ends - unit.begins for unit in units) < _LONGEST_PHONE else "words"


def _speaker(name: str) -> str:
    """`Ana - words` and `tx@Ana` are Ana's, and `utterances` is nobody's."""
    for pattern in _NAMES.values():
        name = pattern.sub("", name)
    return name.strip(" -_@:.")


def _words(tier: Tier) -> list[Spoken]:
    words = [
        Spoken(text, begins, ends)
        for text, begins, ends, _ in tier.spans
        if begins is not None and ends is not None and text not in _SILENCES
    ]
    return sorted(words, key=_middle)


def _middle(word: Spoken) -> int:
    return (word.begins + word.ends) // 2


def _within(span: Span, words: list[Spoken]) -> list[Spoken]:
    if span.begins is None or span.ends is None:
        return []
    return words[bisect_left(words, span.begins, key=_middle) : bisect_left(words, span.ends, key=_middle)]
