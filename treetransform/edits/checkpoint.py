"""Lets a rule take back edits that it has begun and cannot finish."""

from .draft import Draft


class Checkpoint:
    """It covers every edit that leaves the draft one sentence."""

    __slots__ = ("_draft", "_history", "_state", "changes", "edits")

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.changes, self.edits = len(draft.history.journal), len(draft.history.edits)
        # Edits replace all of these, and change none in place.
        self._state = (
            draft.words,
            draft.comments,
            draft.spelling,
            draft.followed,
            draft.moved,
            draft.left_out,
        )
        self._history = draft.history.highest_id, draft.history.comments

    def go_back(self) -> None:
        draft, history = self._draft, self._draft.history
        for row, column, old in reversed(history.journal[self.changes :]):
            row[column] = old
        del history.journal[self.changes :], history.edits[self.edits :]
        words, draft.comments, draft.spelling, draft.followed, draft.moved, draft.left_out = self._state
        history.highest_id, history.comments = self._history
        draft.replace_words(words)
