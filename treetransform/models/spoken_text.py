"""Cuts transcripts into tokens, and those into the words that a treebank would make of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from unicodedata import category

from ..edits.spelling import span
from ..treebank.cells import FORM, ID, MISC, UPOS, Row, is_glued, lower
from ..treebank.sentence import Sentence

# `\w` lacks the combining marks, which many scripts write their vowels with.
_LETTER = "[\\w" + "".join(chr(code) for code in range(0x300, 0x2000) if category(chr(code))[0] == "M") + "]"
_BRACKETED = r"\[[^\[\]]{1,40}\]|\(\([^()]{1,40}\)\)|\([.\d]+\)|<[^<>\s]{1,40}>"
_TOKEN = re.compile(rf"{_BRACKETED}|{_LETTER}+(?:(?:['’-]|(?<=\d)[.,:](?=\d)){_LETTER}+)*(?:~|-(?!-))?|\.+|-+|\S")
BREAKS_OFF = ("-", "~")  # at the end of a word
_LINKS = "'’-"


def tokens_in(text: str) -> list[str]:
    """What stands between spaces and marks. "don't", "wa-" and "[laughter]" are one token each."""
    return _TOKEN.findall(text)


def is_mark(token: str) -> bool:
    return not any(map(str.isalnum, token))


def written_tokens(sentence: Sentence) -> Iterator[tuple[str, list[Row]]]:
    """A treebank's sentence as `tokens_in` would cut its text, with the words of each token."""
    ranges = {str(span(row)[0]): row for row in sentence.rows if "-" in row[ID]}
    text, words, place = "", [], 0
    while place < len(sentence.words):
        row = ranges.get(sentence.words[place][ID], sentence.words[place])
        length = len(span(row)) if "-" in row[ID] else 1
        text += row[FORM]
        words += sentence.words[place : place + length]
        place += length
        following = sentence.words[place][FORM] if place < len(sentence.words) else ""
        goes_on = not is_mark(text) and following and (following in _LINKS or not is_mark(following))
        if not (is_glued(row[MISC]) and goes_on):
            yield text, words
            text, words = "", []


class Splitter:
    """Knows how a treebank cuts its tokens, and how it tags its words."""

    def __init__(self, treebank: Iterable[Sentence]) -> None:
        cuts: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        self._tags: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for sentence in treebank:
            for text, words in written_tokens(sentence):
                cuts[lower(text)][tuple(lower(word[FORM]) for word in words)] += 1
                for word in words:
                    self._tags[lower(word[FORM])][word[UPOS]] += 1
        self._cuts = {text: counts.most_common(1)[0][0] for text, counts in cuts.items()}
        several = [cut for cut in self._cuts.values() if len(cut) > 1]
        self._starts = _longest_first(cut[0] for cut in several if cut[0][-1] in _LINKS)
        self._ends = _longest_first(cut[-1] for cut in several if set(cut[-1][:2]) & set(_LINKS))

    def tag(self, word: str) -> str:
        """The commonest UPOS, or nothing for a word that the treebank lacks."""
        counts = self._tags.get(lower(word))
        return counts.most_common(1)[0][0] if counts else ""

    def words(self, text: str) -> list[str]:
        return [word for token in tokens_in(text) for word in self.cut(token)]

    def cut(self, token: str) -> list[str]:
        small = lower(token)
        parts = self._cuts.get(small) or self._at_clitic(small)
        if len(parts) == 1:
            return [token]
        if "".join(parts) != small or len(small) != len(token):
            return list(parts)
        letters = iter(token)
        return ["".join(next(letters) for _ in part) for part in parts]

    def _at_clitic(self, token: str) -> tuple[str, ...]:
        if not token.isalnum():
            for start in self._starts:
                if token.startswith(start) and not is_mark(token[len(start) :]):
                    return start, token[len(start) :]
            for end in self._ends:
                if token.endswith(end) and not is_mark(token[: -len(end)]):
                    return token[: -len(end)], end
        return (token,)


def _longest_first(texts: Iterable[str]) -> list[str]:
    return sorted(set(texts), key=lambda text: (-len(text), text))
