"""The primitive edits: rules change a sentence only through these.

Every change of a cell goes into a journal, and words keep their IDs however they move. The journal and
the final order of IDs are thus enough to undo any sequence of edits, whichever rules made them.
"""

from collections.abc import Iterable

from ..errors import SentenceError
from ..treebank.cells import DEPREL, HEAD, ID, Row, is_punctuation
from ..treebank.sentence import Sentence
from ..treebank.trees import break_cycles, nearest_above

Change = tuple[Row, int, str]  # the row, the column and the old value
# A folded word, the word it hangs on, its label, and whether it shares that word's head instead.
KnownArc = tuple[str, str, str, bool]


class Draft(Sentence):
    """A sentence that rules are editing. `has_tree` is false when they must work blind."""

    __slots__ = ("has_tree", "is_copy", "journal", "known_arcs", "locked", "moved", "offshoots", "old_text")

    def __init__(
        self, comments: list[str], rows: list[Row], words: list[Row], has_tree: bool, locked: frozenset[int]
    ) -> None:
        Sentence.__init__(self, comments, rows, words)
        self.has_tree = has_tree
        self.locked = locked  # columns that the file lacks
        self.journal: list[Change] = []
        self.moved = self.is_copy = False
        self.offshoots: tuple[Draft, ...] = ()  # sentences that the last rule made from this one
        self.old_text: str | None = None  # the `# text` line, once upkeep has replaced it
        self.known_arcs: tuple[KnownArc, ...] = ()

    def set(self, word: Row, column: int, value: str) -> None:
        old = word[column]
        if old != value and column not in self.locked:
            if not (value and value.isprintable()):
                _check(value)
            self.journal.append((word, column, old))
            word[column] = value
            if column == HEAD:
                self._children = None

    def set_all(self, words: list[Row], column: int, value: str) -> None:
        """Set a cell of several words. It counts as set, and so outlives --take, even where it had the value."""
        if column not in self.locked:
            if not (value and value.isprintable()):
                _check(value)
            for word in words:
                self.journal.append((word, column, word[column]))
                word[column] = value
            if column == HEAD:
                self._children = None

    def attach(self, moves: dict[str, tuple[str, str]]) -> int:
        """Give words, by ID, a new head and label. Moves that would close a cycle are left out."""
        by_id = self.by_id
        moves = dict(moves)
        heads = {word[ID]: word[HEAD] for word in self.words} | {name: arc[0] for name, arc in moves.items()}

        def give_up_one(cycle: list[str]) -> tuple[str, str]:
            name = next(name for name in cycle if name in moves)
            del moves[name]
            return name, by_id[name][HEAD]

        break_cycles(heads, give_up_one)
        for name, (head, label) in moves.items():
            self.set(by_id[name], HEAD, head)
            self.set(by_id[name], DEPREL, label)
        self.forget_tree()
        return len(moves)

    def remove(self, words: Iterable[Row]) -> int:
        """Drop words, but never a root, nor all but the punctuation. Their dependents pass to their heads."""
        gone = {word[ID] for word in words if word[HEAD] != "0"}
        kept = [word for word in self.words if word[ID] not in gone]
        if not gone or not kept:
            return 0
        if all(map(is_punctuation, kept)) and not all(map(is_punctuation, self.words)):
            return 0
        if orphans := [word for word in kept if word[HEAD] in gone]:
            nearest = nearest_above(self, {word[ID] for word in kept})
            for word in orphans:
                self.set(word, HEAD, nearest[word[HEAD]])
        self.reorder(kept)
        return len(gone)

    def fold(self, groups: list[tuple[Row, list[Row]]], arcs: Iterable[KnownArc] = ()) -> None:
        """Fold each group's other words into its first. `arcs` is how they come back on a parser's tree."""
        into = {member[ID]: head[ID] for head, members in groups for member in members}
        kept = [word for word in self.words if word[ID] not in into]
        for word in kept:
            if word[HEAD] in into:
                self.set(word, HEAD, into[word[HEAD]])
        self.known_arcs += tuple(arcs)
        self.reorder(kept)

    def split(self, pieces: list[list[Row]]) -> None:
        """Make each list of words a sentence. A piece's highest word becomes its root."""
        if self.has_tree:
            ranks: dict[str, int] = {}
            for piece in pieces:
                inside = {word[ID] for word in piece}
                tops = [word for word in piece if word[HEAD] not in inside]
                if len(tops) > 1:
                    ranks = ranks or {word[ID]: rank for rank, word in enumerate(self.top_down())}
                    tops.sort(key=lambda word: (is_punctuation(word), ranks[word[ID]]))
                if tops[0][HEAD] != "0":
                    self.set(tops[0], HEAD, "0")
                    self.set(tops[0], DEPREL, "root")
                for word in tops[1:]:
                    if word[HEAD] != "0":
                        self.set(word, HEAD, tops[0][ID])
        self.reorder(pieces[0])
        self.offshoots += tuple(self._offshoot(self.rows, piece, self.journal) for piece in pieces[1:])

    def reorder(self, words: list[Row]) -> None:
        self.replace_words(words)
        self.moved = True

    def copy(self) -> "Draft":
        """Add a copy after this sentence, to be edited further. Restoring drops it."""
        twins = {row[ID]: row.copy() for row in self.rows}
        journal = [(twins[row[ID]], column, old) for row, column, old in self.journal]
        twin = self._offshoot(list(twins.values()), [twins[word[ID]] for word in self.words], journal)
        twin.is_copy = True
        self.offshoots += (twin,)
        return twin

    def _offshoot(self, rows: list[Row], words: list[Row], journal: list[Change]) -> "Draft":
        draft = Draft(self.comments, rows, words, self.has_tree, self.locked)
        draft.journal = journal
        draft.moved = True
        draft.is_copy = self.is_copy
        return draft


def _check(value: str) -> None:
    if not value or any(char in value for char in "\t\n\r\0"):
        raise SentenceError(f"a rule cannot write {value!r} into a cell: it is empty or holds a tab or line break.")
