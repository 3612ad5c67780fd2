"""Makes one sentence of a speaker's turn.

- type: join
  by: speaker
"""

from ..edits.draft import Draft
from ..edits.turns import enhanced_root
from ..errors import RuleError
from ..patterns.values import Value
from ..treebank.cells import DEPS, HEAD, ID, Row
from .base import Rule


class Join(Rule, tag="join"):
    """Makes one sentence of a speaker's turn. It must be the first rule: the reader groups the turns."""

    by: str | list[str] = "speaker"
    deprel: str = "parataxis"

    did = "turns joined"

    def check(self) -> None:
        Value(self.deprel, "deprel")
        if self.match or isinstance(self.blind, dict):
            raise RuleError("join takes no pattern. 'by' names the comment that holds the speaker.")

    def keys(self) -> list[str]:
        return [str(key) for key in ([self.by] if isinstance(self.by, str) else self.by)]

    def edit(self, draft: Draft, words: list[Row]) -> int:
        if not draft.moved:  # a turn of one sentence
            return 0
        roots = [word for word in words if word[HEAD] == "0"]
        if roots:
            draft.attach({word[ID]: (roots[0][ID], str(self.deprel)) for word in roots[1:]})
        for word in roots[1:]:
            draft.set(word, DEPS, enhanced_root(word))
        return 1
