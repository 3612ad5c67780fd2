"""A record for each kind of edit that changes more than cells.

`redo` makes the edit again on the input's words. `undo` takes it back, and carries a parser's arcs along.
Cells need no records of their own: every change of one is in the journal.
"""

from itertools import accumulate, pairwise
from typing import NamedTuple

from msgspec import Struct

from ..treebank.cells import DEPREL, HEAD, ID, Row
from ..treebank.sentence import Sentence
from ..treebank.trees import best_root
from .carry import Carrier
from .numbering import Runs, from_runs


class Layout:
    """The pieces of a sentence, numbered as they were made. Edits are undone last to first."""

    def __init__(self, words: list[Row]) -> None:
        self.pieces = [words]
        self.by_id = {word[ID]: word for word in words}
        self.highest_id = len(words)
        self.comments: list[str] = []  # those that rules have set, the latest first
        self._earlier: list[list[Row]] = []

    def words(self, runs: Runs) -> list[Row]:
        return [self.by_id[name] for name in from_runs(runs, self.highest_id)]

    def change(self, piece: int, words: list[Row]) -> None:
        self._earlier.append(self.pieces[piece])
        self.pieces[piece] = words

    def drop(self, piece: int, names: list[str]) -> None:
        gone = set(names)
        self.change(piece, [word for word in self.pieces[piece] if word[ID] not in gone])

    def change_back(self, piece: int) -> Sentence:
        words = self.pieces[piece] = self._earlier.pop()
        return Sentence([], words, words)


class _Edit(Struct, array_like=True, gc=False):
    piece: int


class Remove(_Edit, tag="remove"):
    words: list[str]

    def redo(self, layout: Layout) -> None:
        layout.drop(self.piece, self.words)

    def undo(self, layout: Layout, carrier: Carrier) -> None:
        carrier.hang(layout.change_back(self.piece), [layout.by_id[name] for name in self.words])


class RemoveMarks(Remove, tag="marks"):
    """The marks that set off some words. A `Remove` of those comes just after."""

    heads: list[str]

    def undo(self, layout: Layout, carrier: Carrier) -> None:
        layout.change_back(self.piece)
        for name, head in zip(self.words, self.heads, strict=True):
            mark = layout.by_id[name]
            mark[HEAD], mark[DEPREL] = head, carrier.repairs.label("punct")


class KnownArc(NamedTuple):
    """How a folded word comes back."""

    word: str
    anchor: str
    label: str
    beside: bool  # It shares the anchor's head, and does not hang on the anchor.


class Fold(_Edit, tag="fold"):
    arcs: list[KnownArc]

    def redo(self, layout: Layout) -> None:
        layout.drop(self.piece, [arc.word for arc in self.arcs])

    def undo(self, layout: Layout, carrier: Carrier) -> None:
        layout.change_back(self.piece)
        for arc in self.arcs:
            word, outside = layout.by_id[arc.word], layout.by_id[arc.anchor][HEAD]
            word[HEAD] = outside if arc.beside and outside != "0" else arc.anchor
            word[DEPREL] = carrier.repairs.label(arc.label)


class Reorder(_Edit, tag="reorder"):
    order: Runs

    def redo(self, layout: Layout) -> None:
        layout.change(self.piece, layout.words(self.order))

    def undo(self, layout: Layout, carrier: Carrier) -> None:
        layout.change_back(self.piece)


class Split(_Edit, tag="split"):
    """The first part keeps the number of the piece, and the others get the next free ones."""

    parts: list[Runs]

    def redo(self, layout: Layout) -> None:
        first, *others = map(layout.words, self.parts)
        layout.change(self.piece, first)
        layout.pieces += others

    def undo(self, layout: Layout, carrier: Carrier) -> None:
        others = [layout.pieces.pop() for _ in self.parts[1:]]
        parts = [layout.pieces[self.piece], *reversed(others)]
        carrier.join(layout.change_back(self.piece), parts)


class Insert(_Edit, tag="insert"):
    """A word that was not in the input. It has an ID above all of the input's."""

    position: int
    cells: Row

    def redo(self, layout: Layout) -> None:
        words = layout.pieces[self.piece]
        word = words[0].copy()  # of the same class as the others
        word[:] = self.cells
        layout.by_id[word[ID]] = word
        layout.highest_id = max(layout.highest_id, int(word[ID]))
        layout.change(self.piece, [*words[: self.position], word, *words[self.position :]])

    def undo(self, layout: Layout, carrier: Carrier) -> None:
        inserted, sentence = layout.by_id[self.cells[ID]], layout.change_back(self.piece)
        dependents = sentence.children.get(inserted[ID], [])
        head = inserted[HEAD]
        if head == "0" and dependents:
            heir = best_root(sentence, dependents)
            heir[HEAD], heir[DEPREL] = "0", inserted[DEPREL]
            head = heir[ID]
        for word in dependents:
            if word[HEAD] == inserted[ID]:
                word[HEAD] = head


class Cut(_Edit, tag="cut"):
    """A word became several parts, of which it is one. An `Insert` of each of the others comes just before."""

    word: str
    parts: list[str]

    def redo(self, layout: Layout) -> None:
        pass

    def undo(self, layout: Layout, carrier: Carrier) -> None:
        """The word gets the arc of the highest part above it, which can close no cycle, and all their dependents."""
        word = highest = above = layout.by_id[self.word]
        while above[HEAD] != "0":
            above = layout.by_id[above[HEAD]]
            if above[ID] in self.parts:
                highest = above
        head, label = highest[HEAD], highest[DEPREL]
        for other in layout.pieces[self.piece]:
            if other[HEAD] in self.parts or other[ID] in self.parts:
                other[HEAD] = self.word
        word[HEAD], word[DEPREL] = head, label


class _OfTokens(_Edit):
    """A merge writes the input's own range lines, and they have no arcs to carry."""

    words: list[str]

    def redo(self, layout: Layout) -> None:
        pass

    def undo(self, layout: Layout, carrier: Carrier) -> None:
        pass


class MakeToken(_OfTokens, tag="token"):
    form: str


class UndoToken(_OfTokens, tag="untoken"):
    pass


class Comment(_Edit, tag="comment"):
    """The value `_` removes the comment."""

    key: str
    value: str

    def redo(self, layout: Layout) -> None:
        layout.comments.insert(0, f"# {self.key} = {self.value}")

    def undo(self, layout: Layout, carrier: Carrier) -> None:
        del layout.comments[0]


class Join(_Edit, tag="join"):
    """The sentences of a turn became one. It is always the first edit, and a layout starts out joined."""

    lengths: list[int]

    def redo(self, layout: Layout) -> None:
        pass

    def undo(self, layout: Layout, carrier: Carrier) -> None:
        [words] = layout.pieces
        layout.pieces = [words[start:end] for start, end in pairwise(accumulate(self.lengths, initial=0))]
        for part in layout.pieces:
            _cut_out(Sentence([], part, part), carrier.repairs.several_roots)


def _cut_out(sentence: Sentence, several_roots: bool) -> None:
    """One of the words that hang outside this part of a turn becomes its root."""
    tops = [word for word in sentence.words if word[HEAD] not in sentence.by_id]
    root = best_root(sentence, [word for word in tops if word[HEAD] == "0"] or tops)
    for word in tops:
        if word[HEAD] == "0":
            continue
        if word is root:
            word[HEAD], word[DEPREL] = "0", "root"
        else:
            word[HEAD] = "0" if several_roots else root[ID]


Edit = Remove | RemoveMarks | Fold | Reorder | Split | Insert | Cut | MakeToken | UndoToken | Comment | Join
