"""Tells fillers and markers from words that are merely common in speech.

"I" and "don't" are as typical of speech as "um", but they lean on their neighbours. A filler or a marker also stands
apart, with a mark, a pause or the edge of the utterance on both sides, and far more often than it does in writing.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence

from .spoken_text import BREAKS_OFF, Splitter, is_mark

Phrase = tuple[str, ...]  # tokens in lower case
Utterances = Sequence[Sequence[str]]

FEWEST = 4  # times that it must stand apart
COMMON = 0.001  # of all tokens
_GRAMMATICAL = ("PRON", "CCONJ", "SCONJ", "AUX", "NUM")  # They stand apart where a speaker hesitates.


class _Counts:
    """How often each phrase of one or two tokens occurs, and how often with a break before or after it."""

    def __init__(self, utterances: Utterances, is_break: Callable[[str], bool]) -> None:
        self.all: Counter[Phrase] = Counter()
        self.opens: Counter[Phrase] = Counter()
        self.closes: Counter[Phrase] = Counter()
        self.apart: Counter[Phrase] = Counter()
        self.size = max(1, sum(map(len, utterances)))
        for tokens in utterances:
            breaks = [True, *map(is_break, tokens), True]
            for length in (1, 2):
                for start in range(len(tokens) - length + 1):
                    end = start + length
                    phrase = tuple(tokens[start:end])
                    is_repeated = tuple(tokens[end + 1 : end + 1 + length]) == phrase
                    self.all[phrase] += 1
                    self.opens[phrase] += breaks[start]
                    self.closes[phrase] += breaks[end + 1]
                    self.apart[phrase] += breaks[start] and breaks[end + 1] and not is_repeated


class Evidence:
    def __init__(self, spoken: Utterances, written: Utterances, pauses: Collection[str], splitter: Splitter) -> None:
        self._utterances, self._pauses, self._splitter = spoken, pauses, splitter
        self._spoken = _Counts(spoken, self._is_break)
        self._written = _Counts(written, is_mark)
        self._scale = self._spoken.size / self._written.size

    def _is_break(self, token: str) -> bool:
        return token in self._pauses or is_mark(token)

    def novelty(self, phrase: Phrase) -> float:
        """The share of its uses in speech that its rate in writing does not explain."""
        return max(0, 1 - self._scale * self._written.all[phrase] / max(1, self._spoken.all[phrase]))

    def asides(self, names: Collection[str]) -> list[Phrase]:
        """Commonest first. `names` are tokens that cannot be any."""
        candidates = [
            phrase
            for phrase, count in self._spoken.all.most_common()
            if count >= FEWEST and all(self._is_whole_word(token) and token not in names for token in phrase)
        ]
        found = {phrase for phrase in candidates if self._is_set_off(phrase) or self._is_tag(phrase)}
        # Transcripts without commas set little off. There, the words found so far serve as breaks.
        beside = _Counts(self._utterances, lambda token: self._is_break(token) or (token,) in found)
        found |= {phrase for phrase in candidates if self._is_only_spoken(phrase, beside)}
        return [phrase for phrase in candidates if phrase in found and not _is_made_of(phrase, found)]

    def _is_whole_word(self, token: str) -> bool:
        return not (self._is_break(token) or token.endswith(BREAKS_OFF) or token[0].isdigit())

    def _tags(self, phrase: Phrase) -> list[str]:
        return [self._splitter.tag(word) for token in phrase for word in self._splitter.cut(token)]

    def _is_set_off(self, phrase: Phrase) -> bool:
        tags, apart, count = self._tags(phrase), self._spoken.apart[phrase], self._spoken.all[phrase]
        if tags[0] in _GRAMMATICAL and tags != ["PRON", "VERB"]:
            return False
        if apart < max(FEWEST, 4 * self._scale * self._written.apart[phrase]):
            return False
        if apart >= COMMON * self._spoken.size:
            return apart >= 0.15 * count
        return apart >= 0.5 * count and "ADV" not in tags  # Between commas, an adverb is mostly an adverb still.

    def _is_tag(self, phrase: Phrase) -> bool:
        """A particle that ends utterances, as it hardly does in writing."""
        spoken, written = self._spoken, self._written
        if self._tags(phrase) != ["PART"] or spoken.closes[phrase] < max(FEWEST, 2 * COMMON * spoken.size):
            return False
        return spoken.closes[phrase] / spoken.all[phrase] > 3 * written.closes[phrase] / max(1, written.all[phrase])

    def _is_only_spoken(self, phrase: Phrase, counts: _Counts) -> bool:
        """A word that writing all but lacks, and that opens utterances as freely as it stands by itself."""
        count = counts.all[phrase]
        return (
            self._tags(phrase) in ([""], ["INTJ"], ["PART"])
            and self.novelty(phrase) > 0.95
            and count >= COMMON * counts.size
            and counts.opens[phrase] >= 0.3 * count
            and counts.apart[phrase] >= max(FEWEST, 0.05 * count)
        )


def _is_made_of(phrase: Phrase, found: set[Phrase]) -> bool:
    return len(phrase) > 1 and all((token,) in found for token in phrase)
