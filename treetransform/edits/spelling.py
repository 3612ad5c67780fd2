"""What rules have changed in how words are written together. Range lines and spacing follow from it at the end."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from ..treebank.cells import FORM, ID, Row
from ..treebank.sentence import Sentence


class Token(NamedTuple):
    """A multiword token. It stands for as long as its words stay side by side and keep their forms."""

    form: str
    words: list[str]
    forms: list[str]


class Spelling(NamedTuple):
    """It is replaced and never changed, so that pieces and copies can share it."""

    made: tuple[Token, ...] = ()
    undone: frozenset[str] = frozenset()  # the IDs of range lines
    sources: Mapping[str, tuple[int, int]] = {}  # the first and last word that a cut or merged word stands for
    glued: frozenset[str] = frozenset()  # parts of a cut word that have no space before the next part
    spaced: Mapping[str, bool] = {}  # whether a space stands before a word that has a new neighbour, if a rule has said

    def source(self, word: Row) -> tuple[int, int]:
        return self.sources.get(word[ID]) or (int(word[ID]), int(word[ID]))

    def with_token(self, token: Token) -> "Spelling":
        return self._replace(made=(*self.made, token))

    def without_tokens(self, rows: list[Row], words: list[str]) -> "Spelling":
        """Without the tokens that have any of these words. `rows` hold the input's range lines."""
        ranges = [row[ID] for row in rows if "-" in row[ID] and any(int(name) in span(row) for name in words)]
        made = tuple(token for token in self.made if set(token.words).isdisjoint(words))
        return self._replace(made=made, undone=self.undone.union(ranges))

    def with_cut(self, word: Row, parts: list[Row], glued: bool) -> "Spelling":
        names = [part[ID] for part in parts]
        before_next = names[:-1] if glued else []
        if word[ID] in self.glued:
            before_next.append(names[-1])
        sources = {**self.sources, **dict.fromkeys(names, self.source(word))}
        return self._replace(sources=sources, glued=self.glued.difference(names).union(before_next))

    def with_merge(self, word: Row, run: list[Row]) -> "Spelling":
        sources = {**self.sources, word[ID]: (self.source(run[0])[0], self.source(run[-1])[1])}
        glued = self.glued | {word[ID]} if run[-1][ID] in self.glued else self.glued - {word[ID]}
        return self._replace(sources=sources, glued=glued)


UNCHANGED = Spelling()


def span(range_row: Row) -> range:
    """The IDs under one of the input's range lines."""
    first, _, last = range_row[ID].partition("-")
    return range(int(first), int(last) + 1)


def tokens_of(sentence: Sentence, spelling: Spelling = UNCHANGED, reworded: Container[str] = ()) -> list[Token]:
    """The multiword tokens that still stand. `reworded` has the IDs of the words whose forms have changed."""
    tokens = list(spelling.made)
    for row in sentence.rows:
        if "-" in row[ID] and row[ID] not in spelling.undone:
            names = list(map(str, span(row)))
            forms = [word[FORM] for word in side_by_side(sentence, names) if word[ID] not in reworded]
            if len(forms) == len(names):
                tokens.append(Token(row[FORM], names, forms))
    return [token for token in tokens if [word[FORM] for word in side_by_side(sentence, token.words)] == token.forms]


def side_by_side(sentence: Sentence, names: list[str]) -> list[Row]:
    """These words if they follow one another in the sentence, or else none."""
    start = sentence.positions.get(names[0], 0)
    words = sentence.words[start : start + len(names)]
    return words if [word[ID] for word in words] == names else []
