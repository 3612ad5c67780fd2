"""Steps that set cells and comments."""

from ...edits.draft import RESERVED_COMMENTS
from ...patterns.located import fail
from ...patterns.matches import MATCHED
from .base import Cells, Needs, Spec, Step, one_of
from .work import Work


class Set(Step):
    """{set: word, upos: ADP, feats.Case: _, lemma: {from: form, case: lower}}"""

    verb = "set"
    takes_cells = True

    def __init__(self, spec: Spec, needs: Needs) -> None:
        if len(spec) == 1:
            fail(spec, "'set' needs a cell to set, as in {set: word, upos: NOUN}.")
        self._name = needs.change(spec["set"])
        self._cells = Cells(spec, needs, self._name)

    def run(self, work: Work) -> None:
        self._cells.write(work, work.words(self._name))


class SetComment(Step):
    """{comment: mood, value: question}. Of several matches in a sentence, the first with a value decides."""

    verb = "comment"
    keys = ("value",)

    def __init__(self, spec: Spec, needs: Needs) -> None:
        key = spec["comment"]
        if not isinstance(key, str) or not key or key != key.strip() or "=" in key or not key.isprintable():
            fail(key, "'comment' takes the key of the comment: what stands between # and =.")
        if key in RESERVED_COMMENTS:
            fail(key, f"a rule cannot set the comment '{key}', which treetransform keeps up itself.")
        self._key = str(key)
        self._value = needs.value(spec[one_of(spec, self.verb, "value")], f"meta.{key}", MATCHED)
        needs.changes_words = True

    def run(self, work: Work) -> None:
        if value := next(filter(None, work.values[self._value]), None):
            work.draft.set_comment(self._key, value)
