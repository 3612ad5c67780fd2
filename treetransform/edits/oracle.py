"""Under `--oracle`, the input's trees supply the arcs that the parser never saw, or that it got right."""

from collections import Counter
from collections.abc import Iterable

from ..treebank.cells import DEPREL, HEAD, ID, Row
from ..treebank.sentence import Sentence
from .repair import Repairs

Arc = tuple[str, str]


def _arcs(words: Iterable[Row]) -> dict[str, Arc]:
    return {word[ID]: (word[HEAD], word[DEPREL]) for word in words}


class Oracle:
    """Follows the input's tree back through the rules, beside the parser's."""

    def __init__(self, words: Iterable[Row]) -> None:
        self._gold = _arcs(words)
        self._gold_after: dict[str, Arc] = {}
        self._parsed: dict[str, Arc] = {}
        self._true_root: dict[str, str] = {}

    def agrees(self, words: list[Row]) -> bool:
        return all(self._gold[word[ID]] == (word[HEAD], word[DEPREL]) for word in words)

    def observe(self, pieces: list[list[Row]]) -> None:
        """Call before a rule is undone."""
        self._gold_after = dict(self._gold)
        self._parsed = _arcs([word for piece in pieces for word in piece])
        self._true_root = {}
        for piece in pieces:
            true_root = next(word[ID] for word in piece if self._gold[word[ID]][0] == "0")
            self._true_root |= {word[ID]: true_root for word in piece if word[HEAD] == "0"}

    def undo(self, word: Row, column: int, old: str) -> None:
        head, label = self._gold[word[ID]]
        self._gold[word[ID]] = (old, label) if column == HEAD else (head, old)

    def trust(self, pieces: list[list[Row]], repairs: Repairs, *, rejoined: bool) -> None:
        """Call after a rule is undone. `rejoined` says that the rule had split the sentence."""
        for words in pieces:
            for word in words:
                name = word[ID]
                parsed, right = self._parsed.get(name), self._gold_after[name]
                if parsed is None or parsed == right:
                    word[HEAD], word[DEPREL] = self._gold[name]
                elif parsed[0] == right[0] != "0":
                    word[HEAD] = self._gold[name][0]
                elif parsed[0] == "0" and rejoined:  # Its piece hangs where it hung.
                    word[HEAD], word[DEPREL] = self._gold[self._true_root[name]]
            if not self.agrees(words):  # Arcs from two trees need not make one.
                Repairs(repairs.several_roots, repairs.labels, Counter()).tree(Sentence([], words, words))
