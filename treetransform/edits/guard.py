"""Holds the rule types that users write to the laws. They may assign to a word; all else goes through the draft."""

from collections.abc import Callable
from operator import is_

from ..errors import SentenceError
from ..patterns.matches import Matches
from ..treebank.cells import HEAD, ID, Row, check_cell
from ..treebank.word import name_words
from .draft import Draft
from .kinds import Comment, Insert, Layout

Editor = Callable[[Draft, Matches], int]


def guarded(name: str, edit: Editor) -> Editor:
    def checked(draft: Draft, matches: Matches) -> int:
        name_words(draft)
        before = _Before(draft)
        try:
            count = edit(draft, matches)
            before.account_for_changes()
        except SentenceError as error:
            raise SentenceError(f"in rule '{name}': {error}") from None
        return count or 0

    return checked


class _Before:
    """A draft as it was before a rule got it."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._comments = draft.comments
        self._comment_lines = list(draft.comments)
        self._words = list(draft.words)
        self._rows = list(draft.rows)
        self._cells = {row[ID]: (row, list(row)) for row in (*draft.rows, *draft.words)}
        self._changes, self._edits = len(draft.history.journal), len(draft.history.edits)
        self._pieces = draft.history.pieces

    def account_for_changes(self) -> None:
        draft = self._draft
        sets_comments = any(isinstance(edit, Comment) for edit in draft.history.edits[self._edits :])
        if (self._comments if sets_comments else draft.comments) != self._comment_lines:
            raise SentenceError("the comments were changed directly. Call set_comment.")
        if not _same(draft.rows, self._rows) or not self._edits_explain_the_words():
            raise SentenceError("the list of words was changed directly. Call remove, reorder, split or insert.")
        self._note_inserted_words()
        journal = draft.history.journal
        for row, old in self._cells.values():
            # Before the rule's own entries, so that undoing ends with these.
            journal[self._changes : self._changes] = [(row, column, old[column]) for column in self._changed(row, old)]
        for piece in (draft, *draft.offshoots):
            if piece.is_copy and piece is not draft:
                self._account_for_copy(piece)
            piece.forget_tree()
            if piece.has_tree and len(piece.top_down()) < len(piece.words):
                raise SentenceError("the heads that it set do not make a tree. draft.attach avoids cycles.")

    def _note_inserted_words(self) -> None:
        edits = self._draft.history.edits[self._edits :]
        inserted = {edit.cells[ID]: edit.cells for edit in edits if isinstance(edit, Insert)}
        for piece in self._pieces_now():
            self._cells.update((word[ID], (word, inserted[word[ID]])) for word in piece.words if word[ID] in inserted)

    def _pieces_now(self) -> list[Draft]:
        draft = self._draft
        return [draft, *(piece for piece in draft.offshoots if piece.history is draft.history)]

    def _account_for_copy(self, copy: Draft) -> None:
        for word in copy.words:
            _, old = self._cells.get(word[ID], (word, word))
            copy.history.journal += [(word, column, old[column]) for column in self._changed(word, old)]

    def _changed(self, row: Row, old: Row) -> list[int]:
        if len(row) != len(old) or row[ID] != old[ID]:
            raise SentenceError("a word must keep its ID and its number of cells.")
        for column in self._draft.locked | (set() if self._draft.has_tree else {HEAD}):
            row[column] = old[column]
        changed = [column for column, value in enumerate(row) if value != old[column]]
        for column in changed:
            check_cell(row[column])
        return changed

    def _edits_explain_the_words(self) -> bool:
        """Make the rule's edits again, as a merge will."""
        draft = self._draft
        layout = Layout(self._words)
        layout.highest_id = draft.history.highest_id
        layout.pieces = [self._words] * self._pieces
        for edit in draft.history.edits[self._edits :]:
            edit.redo(layout)
        return all(_ids(piece.words) == _ids(layout.pieces[piece.number]) for piece in self._pieces_now())


def _same(rows: list[Row], others: list[Row]) -> bool:
    return len(rows) == len(others) and all(map(is_, rows, others))


def _ids(words: list[Row]) -> list[str]:
    return [word[ID] for word in words]
