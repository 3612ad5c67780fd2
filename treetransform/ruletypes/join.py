"""Makes one sentence of a speaker's turn.

- type: join
  by: speaker
"""

from ..edits.draft import Draft
from ..errors import RuleError
from ..patterns.matches import Matches
from ..patterns.values import Value
from ..treebank.cells import HEAD, ID, is_punctuation
from .base import Rule


class Join(Rule, tag="join"):
    """Makes one sentence of a speaker's turn. It must be the first rule: the reader puts the words together."""

    by: str | list[str] = "speaker"
    deprel: str = "parataxis"

    did = "turns joined"

    def check(self) -> None:
        Value(self.deprel, "deprel")
        if self.match or isinstance(self.blind, dict):
            raise RuleError("join takes no pattern. 'by' names the comment that holds the speaker.")

    def turn_keys(self, has_tree: bool) -> list[str]:
        if self.waits(has_tree):
            return []
        return [str(key) for key in ([self.by] if isinstance(self.by, str) else self.by)]

    def edit(self, draft: Draft, words: Matches) -> int:
        if not draft.moved:  # a turn of one sentence
            return 0
        roots = [word for word in words if word[HEAD] == "0"]
        if roots:
            first = min(roots, key=is_punctuation)
            labels = {word[ID]: "punct" if is_punctuation(word) else str(self.deprel) for word in roots}
            draft.attach({name: (first[ID], label) for name, label in labels.items() if name != first[ID]})
        return 1
