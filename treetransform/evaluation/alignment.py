"""Pairs the words of two analyses of one text, as the CoNLL 2018 shared task defines it."""

from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import category

from ..errors import DataError
from ..treebank.cells import DEPREL, FORM, HEAD, ID
from ..treebank.memo import Memo
from ..treebank.reader import Source
from ..treebank.sentence import Sentence, is_tree

ROOT = -1
_WITHOUT_SPACES = Memo(lambda form: "".join(char for char in form if category(char) != "Zs"))


class Multiword(NamedTuple):
    form: str
    size: int


class Span(NamedTuple):
    """Where a word's token lies in the text without spaces."""

    start: int
    end: int
    multiword: bool


class Trees:
    """A whole file as flat lists. A head is the index of a word in them."""

    def __init__(self, source: Source, keep_sentences: bool = False) -> None:
        self.name = source.name
        self.forms: list[str] = []
        self.heads: list[int] = []
        self.labels: list[str] = []
        self.lengths: list[int] = []
        self.sentences: list[Sentence] = []
        self.multiwords: dict[int, Multiword] = {}  # by the index of the first word
        for sentences, place in source.places():
            sentence = sentences.parsed(place)
            if not is_tree(sentence.words):  # Any tree can be scored, labelled or not.
                sentences.check_tree(place, sentence)
            self._add(sentence)
            if keep_sentences:
                self.sentences.append(sentence)

    def _add(self, sentence: Sentence) -> None:
        before = len(self.forms) - 1
        words = sentence.words
        if len(sentence.rows) > len(words):
            for row in sentence.rows:
                first, dash, last = row[ID].partition("-")
                if dash:
                    self.multiwords[before + int(first)] = Multiword(row[FORM], int(last) - int(first) + 1)
        self.forms += [word[FORM] for word in words]
        self.heads += [ROOT if word[HEAD] == "0" else before + int(word[HEAD]) for word in words]
        self.labels += [word[DEPREL] for word in words]
        self.lengths.append(len(words))


class _Cursor:
    """Walks through the words of a file, and knows where each lies in the text."""

    def __init__(self, trees: Trees) -> None:
        self.index = 0
        self.spans: list[Span] = []
        self._forms = trees.forms
        tokens = []
        end = 0
        while len(self.spans) < len(trees.forms):
            index = len(self.spans)
            form, size = trees.multiwords.get(index) or (trees.forms[index], 1)
            tokens.append(_WITHOUT_SPACES[form])
            start, end = end, end + len(tokens[-1])
            self.spans += [Span(start, end, index in trees.multiwords)] * size
        self.text = "".join(tokens)

    @property
    def done(self) -> bool:
        return self.index == len(self.spans)

    @property
    def span(self) -> Span:
        return self.spans[self.index]

    def lies_before(self, end: int) -> bool:
        """A multiword token need only start before `end`. Any other word must also finish by then."""
        if self.done:
            return False
        if self.span.multiword:
            return self.span.start < end
        return self.span.end <= end

    def forms_since(self, first: int) -> list[str]:
        """As the official scorer compares them: it takes spaces out of tokens, but not out of their parts."""
        forms = []
        for index in range(first, self.index):
            form = self._forms[index]
            if not self.spans[index].multiword:
                form = _WITHOUT_SPACES[form]
            forms.append(form.lower())
        return forms


def align(gold: Trees, system: Trees) -> Iterator[tuple[int, int]]:
    """Words pair if they cover the same characters. Only where multiword tokens lie do they pair by form."""
    same_words = gold.forms == system.forms
    one_to_one = ((index, index) for index in range(len(gold.forms)))
    if same_words and gold.multiwords == system.multiwords:
        return one_to_one
    ours, theirs = _Cursor(gold), _Cursor(system)
    if ours.text == theirs.text:
        return _pairs(ours, theirs)
    if same_words:  # A parser left out the range lines.
        return one_to_one
    raise _different_text(gold, system, ours.text, theirs.text)


def _pairs(ours: _Cursor, theirs: _Cursor) -> Iterator[tuple[int, int]]:
    while not (ours.done or theirs.done):
        if ours.span.multiword or theirs.span.multiword:
            yield from _multiword_pairs(ours, theirs)
        elif ours.span == theirs.span:
            yield ours.index, theirs.index
            ours.index += 1
            theirs.index += 1
        else:
            _behind(ours, theirs).index += 1


def _behind(ours: _Cursor, theirs: _Cursor) -> _Cursor:
    """The one whose next word starts earlier; the gold one in a tie."""
    if ours.done:
        return theirs
    if theirs.done:
        return ours
    return theirs if theirs.span.start < ours.span.start else ours


def _multiword_pairs(ours: _Cursor, theirs: _Cursor) -> Iterator[tuple[int, int]]:
    """Pass a multiword token and all those that overlap it in a chain, and pair the words on the way."""
    opener, other = (ours, theirs) if ours.span.multiword else (theirs, ours)
    end = opener.span.end
    if opener.span.start == end:  # A token of nothing but spaces covers no text.
        opener.index += 1
        return
    if not other.span.multiword and other.span.start < opener.span.start:
        other.index += 1
    our_first, their_first = ours.index, theirs.index
    while ours.lies_before(end) or theirs.lies_before(end):
        cursor = _behind(ours, theirs)
        if cursor.span.multiword:
            end = max(end, cursor.span.end)
        cursor.index += 1
    for left, right in _common_subsequence(ours.forms_since(our_first), theirs.forms_since(their_first)):
        yield our_first + left, their_first + right


def _common_subsequence(ours: list[str], theirs: list[str]) -> Iterator[tuple[int, int]]:
    """The places of a longest one. Where there is a choice, it passes over one of our forms first."""
    # longest[left][right] is its length for ours[left:] and theirs[right:].
    longest = [[0] * (len(theirs) + 1) for _ in range(len(ours) + 1)]
    for left in reversed(range(len(ours))):
        row, below = longest[left], longest[left + 1]
        for right in reversed(range(len(theirs))):
            if ours[left] == theirs[right]:
                row[right] = below[right + 1] + 1
            else:
                row[right] = max(below[right], row[right + 1])
    left = right = 0
    while longest[left][right]:
        if ours[left] == theirs[right]:
            yield left, right
            left += 1
            right += 1
        elif longest[left + 1][right] == longest[left][right]:
            left += 1
        else:
            right += 1


def _different_text(gold: Trees, system: Trees, ours: str, theirs: str) -> DataError:
    at = 0
    while ours[at : at + 1] == theirs[at : at + 1]:
        at += 1
    return DataError(
        f"{gold.name} and {system.name} hold different text: after {ours[max(0, at - 20) : at]!r} the one has "
        f"{ours[at : at + 20]!r} and the other {theirs[at : at + 20]!r}. "
        "Restore a transformed file before scoring it."
    )
