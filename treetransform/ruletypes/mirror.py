"""Reverses the order of words, so that a left-to-right parser makes other errors. Good for a vote.

- type: mirror
"""

from ..edits.draft import Draft
from ..patterns.matches import Matches
from .base import Rule


class Mirror(Rule, tag="mirror"):
    """Reverses each sentence that has a matching word."""

    did = "sentences reversed"

    def edit(self, draft: Draft, words: Matches) -> int:
        if len(draft.words) == 1:
            return 0
        draft.reorder(draft.words[::-1])
        return 1
