"""The edits that a rule can make. Rules change a sentence only through these.

Every change of a cell goes into a journal, and words keep their IDs however they move. The journal and
the final order of IDs are thus enough to undo any sequence of edits, whichever rules made them.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from .. import limits
from ..errors import SentenceError, suggest
from ..treebank.cells import (
    COLUMNS,
    DEPREL,
    DEPS,
    FORM,
    HEAD,
    ID,
    MISC,
    NO_SPACE,
    TAGS,
    Row,
    check_cell,
    is_glued,
    is_punctuation,
)
from ..treebank.memo import Memo
from ..treebank.sentence import Sentence, comment_index
from ..treebank.trees import break_cycles, nearest_above
from ..treebank.word import Word, name_words
from .history import History
from .kinds import Comment, Fold, Insert, KnownArc, MakeToken, Remove, RemoveMarks, Reorder, Split
from .marks import marks_around
from .numbering import to_runs
from .spelling import UNCHANGED, Token, tokens_of

# The log and the output are tied together by these, so no rule may set them.
RESERVED_COMMENTS = ("sent_id", "text", "global.columns", "treetransform")
_NOT_FOLLOWED: Mapping[str, tuple[str, str]] = {}


class Draft(Sentence):
    """A sentence, or a piece of one, that rules are editing. `has_tree` is false when they must work blind."""

    __slots__ = (
        "followed",
        "has_tree",
        "history",
        "is_copy",
        "left_out",
        "locked",
        "moved",
        "number",
        "offshoots",
        "spelling",
    )

    def __init__(
        self,
        comments: list[str],
        rows: list[Row],
        words: list[Row],
        has_tree: bool = True,
        locked: frozenset[int] = frozenset(),
    ) -> None:
        Sentence.__init__(self, comments, rows, words)
        self.has_tree = has_tree
        self.locked = locked  # columns that the file lacks, or that a parser must not get
        self.history = History(len(words))
        self.number = 0  # among the pieces of its sentence, in the order in which they were made
        self.moved = self.is_copy = False
        self.spelling = UNCHANGED
        self.followed = _NOT_FOLLOWED  # each word's basic arc when DEPS last caught up with the tree
        # What the last rule has left for its runner to collect:
        self.offshoots: tuple[Draft, ...] = ()  # the sentences that it made from this one
        self.left_out = 0  # how many of its edits could not be made

    def set(self, word: Row, column: int, value: str) -> None:
        old = word[column]
        if old != value and column not in self.locked:
            if not (value and value.isprintable()):
                check_cell(value)
            self.history.journal.append((word, column, old))
            word[column] = value
            if column == HEAD:
                self.forget_tree()

    def set_all(self, words: list[Row], column: int, value: str) -> None:
        """Set a cell of several words. It counts as set, and so outlives --take, even where it had the value."""
        if column in self.locked:
            return
        if not (value and value.isprintable()):
            check_cell(value)
        journal = self.history.journal
        for word in words:
            journal.append((word, column, word[column]))
            word[column] = value
        if column == HEAD:
            self.forget_tree()

    def translate(self, words: list[Row], column: int, new_cells: Memo[str]) -> None:
        """Replace a cell of each word by what `new_cells` has for it."""
        for word in words:
            old = word[column]
            new = new_cells[old]
            if new != old:
                self.set(word, column, new)

    def attach(self, arcs: Mapping[str, Sequence[str]]) -> int:
        """Give words, by ID, a new head and label. Moves that would close a cycle are left out."""
        by_id = self.by_id
        moves = {name: (head, label) for name, (head, label) in arcs.items()}
        heads = {word[ID]: word[HEAD] for word in self.words}
        heads.update((name, head) for name, (head, _) in moves.items())

        def give_up_one(cycle: list[str]) -> tuple[str, str]:
            name = next(name for name in cycle if name in moves)
            del moves[name]
            return name, by_id[name][HEAD]

        self.left_out += break_cycles(heads, give_up_one)
        for name, (head, label) in moves.items():
            self.set(by_id[name], HEAD, head)
            self.set(by_id[name], DEPREL, label)
        return len(moves)

    def remove(self, words: Iterable[Row], set_off_by: Collection[str] = ()) -> int:
        """Drop words, but never a root, nor all but the punctuation. Their dependents pass to their heads.

        `set_off_by` has the forms of the marks that go with them.
        """
        words = list(words)
        gone = {word[ID] for word in words if word[HEAD] != "0"}
        marks = marks_around(self.words, gone, set_off_by) if set_off_by else {}
        kept = [word for word in self.words if word[ID] not in gone and word[ID] not in marks]
        if not kept or (_is_all_punctuation(kept) and not _is_all_punctuation(self.words)):
            gone, marks = set(), {}
        self.left_out += len(words) - len(gone)
        if marks:
            self.history.edits.append(RemoveMarks(self.number, list(marks), list(marks.values())))
            self._close_up([word for word in self.words if word[ID] not in marks])
        if gone:
            self._keep_only(kept)
        return len(gone) + len(marks)

    def fold(self, groups: Sequence[tuple[Row, Sequence[Row]]], arcs: Iterable[Sequence[Any]] = ()) -> None:
        """Fold each group's other words into its first.

        `arcs` say how they come back on a parser's tree. A word without one comes back like a removed word.
        """
        into = {member[ID]: head[ID] for head, members in groups for member in members}
        kept = [word for word in self.words if word[ID] not in into]
        for word in kept:
            if word[HEAD] in into:
                self.set(word, HEAD, into[word[HEAD]])
        known = [KnownArc(*arc) for arc in arcs]
        unknown = into.keys() - {arc.word for arc in known}
        if unknown:
            self.history.edits.append(Remove(self.number, [word[ID] for word in self.words if word[ID] in unknown]))
        self.history.edits.append(Fold(self.number, known))
        self._arrange(kept)

    def split(self, pieces: Iterable[Iterable[Row]]) -> None:
        """Make each list of words a sentence. A piece's highest word becomes its root."""
        parts = [list(piece) for piece in pieces]
        if not all(parts):
            raise SentenceError("a rule split off a piece without words.")
        self._keep_only_these([word for part in parts for word in part])
        if self.has_tree:
            self._give_roots(parts)
        self.history.edits.append(Split(self.number, list(map(to_runs, parts))))
        self._arrange(parts[0])
        offshoots = [self._offshoot(self.rows, part, self.history) for part in parts[1:]]
        for offshoot in offshoots:
            offshoot.number = self.history.pieces
            self.history.pieces += 1
        self.offshoots += tuple(offshoots)

    def reorder(self, words: Iterable[Row]) -> None:
        """Words that are not listed are removed."""
        words = list(words)
        self._keep_only_these(words)
        self.history.edits.append(Reorder(self.number, to_runs(words)))
        self._arrange(words)

    def insert(self, position: int, form: str, **cells: str) -> Row:
        """Add a word before the one at `position`. On a tree it needs a `head`, by ID, and a `deprel`."""
        word = self.words[0].copy()  # of the same class as the others
        word[:] = ["_"] * len(word)
        # With a gap, so that no run of IDs goes on from the input's words into this one.
        self.history.highest_id += 2
        if max(len(self.words) + 1, self.history.highest_id / 3) > limits.WORDS_IN_SENTENCE:
            raise SentenceError(f"with its new words, the sentence is over the limit of {limits.WORDS_IN_SENTENCE:,}.")
        word[ID] = str(self.history.highest_id)
        for name, value in {COLUMNS[FORM]: form, **cells}.items():
            if name not in COLUMNS[FORM:]:
                raise SentenceError(f"a new word has no cell '{name}'. {suggest(name, COLUMNS[FORM:])}")
            check_cell(value)
            if COLUMNS.index(name) not in self.locked:
                word[COLUMNS.index(name)] = value
        if not self.has_tree:
            word[HEAD] = word[DEPREL] = "_"
        elif any(":" in other[DEPS] for other in self.words):
            word[DEPS] = f"{word[HEAD]}:{word[DEPREL]}"
        self.history.edits.append(Insert(self.number, position, list(word)))
        self._arrange([*self.words[:position], word, *self.words[position:]])
        if isinstance(word, Word):
            word.sentence = self
        return word

    def copy_words(self, position: int, words: Iterable[Row], head: str = "_", deprel: str = "dep") -> list[Row]:
        """Say these words of the sentence again before `position`, and return the new ones.

        They keep the arcs among them. Of those that hang outside, the last gets `head` and `deprel`, and the others.
        """
        return self._insert_all(position, list(words), self.tokens(), head, deprel)

    def join(self, position: int, sentence: Sentence, head: str = "_", deprel: str = "parataxis") -> list[Row]:
        """Insert the words of another sentence, with its root under `head`, and return the new words."""
        return self._insert_all(position, sentence.words, tokens_of(sentence), head, deprel)

    def crop(self, words: Iterable[Row]) -> None:
        """Keep only these words. Unlike `remove` it may drop the root: the highest word that stays takes its place."""
        words = list(words)
        listed = {word[ID] for word in words}
        if self.has_tree and words and listed <= self.by_id.keys():
            self._give_roots([words])
        self._keep_only_these(words)

    def tokens(self) -> list[Token]:
        """The multiword tokens, as they stand by now."""
        reworded = {row[ID] for row, column, old in self.history.journal if column == FORM and old != row[FORM]}
        return tokens_of(self, self.spelling, reworded)

    def space_before(self, word: Row, is_spaced: bool) -> None:
        """For a word that has a new neighbour on its left. Otherwise the old spacing decides."""
        self.spelling = self.spelling._replace(spaced={**self.spelling.spaced, word[ID]: is_spaced})

    def set_comment(self, key: str, value: str) -> None:
        """The value `_` removes it."""
        check_cell(key, also_not="=")
        check_cell(value)
        if key in RESERVED_COMMENTS:
            raise SentenceError(f"a rule cannot set the comment '{key}'.")
        if (self.meta(key) or "_") != value:
            if self.history.comments is None and self.number == 0:
                self.history.comments = self.comments
            self.comments = with_comment(self.comments, key, value)
            self.history.edits.append(Comment(self.number, key, value))

    def copy(self) -> "Draft":
        """Add a copy after this sentence, to be edited further. Restoring drops it."""
        rows = {row[ID]: row.copy() for row in self.rows}
        words = [rows.get(word[ID]) or word.copy() for word in self.words]
        twins = rows | {word[ID]: word for word in words}
        twin = self._offshoot(list(rows.values()), words, self.history.for_copy(twins))
        twin.is_copy = True
        self.offshoots += (twin,)
        return twin

    def use_words(self) -> None:
        """Make `Word`s of the rows, for a rule type that a user wrote. Call it before any rule has run."""
        name_words(self)
        journal = self.history.journal
        journal[:] = [(self.by_id[row[ID]], column, old) for row, column, old in journal]

    def _insert_all(self, position: int, words: list[Row], tokens: list[Token], head: str, deprel: str) -> list[Row]:
        new: dict[str, Row] = {}
        for offset, word in enumerate(words):
            cells = {COLUMNS[column]: word[column] for column in TAGS}
            if is_glued(word[MISC]) and word is not words[-1]:
                cells["misc"] = NO_SPACE
            new[word[ID]] = self.insert(position + offset, word[FORM], head=head, deprel=deprel, **cells)
        if self.has_tree and words:
            top = [word for word in words if word[HEAD] not in new][-1]
            for word in words:
                if word is not top:
                    self.set(new[word[ID]], HEAD, new.get(word[HEAD], new[top[ID]])[ID])
                    self.set(new[word[ID]], DEPREL, "dep" if word[HEAD] == "0" else word[DEPREL])
        order = f" {' '.join(new)} "
        for token in tokens:
            if f" {' '.join(token.words)} " in order and ID not in self.locked:
                twin = token._replace(words=[new[name][ID] for name in token.words])
                self.spelling = self.spelling.with_token(twin)
                self.history.edits.append(MakeToken(self.number, twin.words, twin.form))
        return list(new.values())

    def _keep_only_these(self, words: list[Row]) -> None:
        """Check a list that a rule has made, and remove the words that it lacks."""
        by_id = self.by_id
        listed = {word[ID] for word in words if by_id.get(word[ID]) is word}
        if not words or len(listed) < len(words):
            raise SentenceError("a rule must list words of the sentence, each once. A new word needs draft.insert.")
        if len(listed) < len(self.words):
            self._keep_only([word for word in self.words if word[ID] in listed])

    def _keep_only(self, kept: list[Row]) -> None:
        names = {word[ID] for word in kept}
        self.history.edits.append(Remove(self.number, [word[ID] for word in self.words if word[ID] not in names]))
        self._close_up(kept)

    def _close_up(self, kept: list[Row]) -> None:
        names = {word[ID] for word in kept}
        if self.has_tree and (orphans := [word for word in kept if word[HEAD] not in names and word[HEAD] != "0"]):
            nearest = nearest_above(self, names)
            for word in orphans:
                self.set(word, HEAD, nearest[word[HEAD]])
        self._arrange(kept)

    def _give_roots(self, pieces: list[list[Row]]) -> None:
        ranks: dict[str, int] = {}
        for piece in pieces:
            inside = {word[ID] for word in piece}
            tops = [word for word in piece if word[HEAD] not in inside]
            if len(tops) > 1:
                ranks = ranks or {word[ID]: rank for rank, word in enumerate(self.top_down())}
                tops.sort(key=lambda word: (is_punctuation(word), ranks[word[ID]]))
            root, *others = tops
            if root[HEAD] != "0":
                self.set(root, HEAD, "0")
                self.set(root, DEPREL, "root")
            for word in others:
                if word[HEAD] != "0":
                    self.set(word, HEAD, root[ID])

    def _arrange(self, words: list[Row]) -> None:
        self.replace_words(words)
        self.moved = True

    def _offshoot(self, rows: list[Row], words: list[Row], history: History) -> "Draft":
        draft = Draft(self.comments, rows, words, self.has_tree, self.locked)
        draft.history = history
        draft.moved = True
        draft.is_copy = self.is_copy
        draft.spelling, draft.followed = self.spelling, self.followed
        if isinstance(words[0], Word):
            name_words(draft)
        return draft


def _is_all_punctuation(words: list[Row]) -> bool:
    """A tagger of written text may call any last word PUNCT, so a word of letters does not count."""
    return all(is_punctuation(word) and not word[FORM].isalpha() for word in words)


def with_comment(comments: list[str], key: str, value: str) -> list[str]:
    """The comment takes the place of the first with its key, and the others with that key go."""
    first = comment_index(comments, key)
    place = len(comments) if first is None else first
    later = [line for line in comments[place:] if comment_index([line], key) is None]
    new = [] if value == "_" else [f"# {key} = {value}"]
    return [*comments[:place], *new, *later]


def scratch(sentence: Sentence) -> Draft:
    """A copy to try edits on."""
    words = [word.copy() for word in sentence.words]
    draft = Draft(sentence.comments, words, words)
    draft.history.highest_id = max(int(word[ID]) for word in words)
    return draft
