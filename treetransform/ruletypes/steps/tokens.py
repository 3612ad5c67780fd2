"""Steps that cut and merge words, and make and undo multiword tokens."""

from collections.abc import Sequence

from ...edits import tokens
from ...edits.spelling import side_by_side
from ...errors import RuleError
from ...patterns.fields import compile_regex
from ...patterns.located import fail
from ...patterns.values import Value
from ...treebank.cells import FORM, ID, Row
from .base import Cells, Needs, Spec, Step, check_keys, flag
from .work import Work, give_up

PART_KEYS = ("name", "head")


class Cut(Step):
    """{cut: word, regex: "(.+)(n't)", into: [{upos: AUX}, {upos: PART, deprel: advmod}]}

    The first part without a `deprel` is still the word, with its arc, dependents and other cells.
    """

    verb = "cut"
    keys = ("regex", "into", "token")

    def __init__(self, spec: Spec, needs: Needs) -> None:
        self._name = needs.change(spec["cut"])
        self._regex = compile_regex(spec["regex"]) if "regex" in spec else None
        self._as_token = flag(spec, "token", True)
        parts = self._checked_parts(spec)
        self._kept = next(number for number, part in enumerate(parts) if "deprel" not in part)
        if wrong := [key for key in parts[self._kept] if key in PART_KEYS]:
            fail(wrong[0], f"the first part without a 'deprel' is still '{self._name}', and takes no '{wrong[0]}'.")
        self._forms = [needs.value(part["form"], "form", self._name) if "form" in part else None for part in parts]
        self._cells = [Cells(part, needs, self._name, without=["form"]) for part in parts]
        self._names = [needs.introduce(part["name"]) if "name" in part else None for part in parts]
        self._heads = [needs.use(part["head"]) if "head" in part and needs.has_tree else None for part in parts]
        needs.changes_words = True

    def _checked_parts(self, spec: Spec) -> list[Spec]:
        groups = self._regex.groups if self._regex else 0
        parts = spec.get("into", [{}] * groups)
        if not isinstance(parts, list) or len(parts) < 2 or not all(isinstance(part, dict) for part in parts):
            fail(spec, "'cut' needs two parts or more: a group in 'regex' for each, or a mapping of cells in 'into'.")
        if self._regex and groups != len(parts):
            fail(spec["regex"], f"'into' has {len(parts)} parts, so 'regex' needs as many groups, and not {groups}.")
        for part in parts:
            check_keys(part, PART_KEYS, takes_cells=True)
            if not self._regex and "form" not in part:
                fail(part, "without 'regex', each part needs a 'form'.")
        if all("deprel" in part for part in parts):
            fail(parts, "one part keeps the arc of the word. Give that part no 'deprel'.")
        return parts

    def run(self, work: Work) -> None:
        words = work.words(self._name)
        forms = [self._forms_of(work, index, word) for index, word in enumerate(words)]
        give_up([index for index, own in enumerate(forms) if not all(own)])
        cuts = [
            tokens.cut(work.draft, word, own, self._kept, self._as_token)
            for word, own in zip(words, forms, strict=True)
        ]
        parts = [list(part) for part in zip(*cuts, strict=True)]
        work.new_words.update((name, part) for name, part in zip(self._names, parts, strict=True) if name)
        for part, cells, head in zip(parts, self._cells, self._heads, strict=True):
            cells.write(work, part)
            if head:
                work.attach(part, [word[ID] for word in work.words(head)])

    def _forms_of(self, work: Work, index: int, word: Row) -> list[str]:
        """One that cannot be made is empty."""
        found = self._regex.fullmatch(word[FORM]) if self._regex else None
        if self._regex and not found:
            return [""]
        groups = [group.strip() for group in found.groups("")] if found else [""] * len(self._forms)
        return [
            group if place is None else work.values[place][index] or group
            for group, place in zip(groups, self._forms, strict=True)
        ]


def _runs(work: Work, names: list[str]) -> list[list[Row]]:
    """For each match, the named words in their order. They must be neighbours."""
    positions, runs = work.draft.positions, []
    for words in zip(*map(work.words, names), strict=True):
        runs.append(side_by_side(work.draft, sorted([word[ID] for word in words], key=positions.__getitem__)))
    give_up([index for index, run in enumerate(runs) if not run])
    return runs


class Merge(Step):
    """{merge: [word, other], joiner: "-", upos: NOUN}. The first name stays, with the arc of the highest word."""

    verb = "merge"
    keys = ("joiner",)
    takes_cells = True

    def __init__(self, spec: Spec, needs: Needs) -> None:
        self._names = needs.change_several(self.verb, spec["merge"])
        self._joiner = spec.get("joiner")
        if self._joiner is not None:
            if not isinstance(self._joiner, str):
                fail(spec, "'joiner' takes the text that goes between the forms.")
            try:
                Value(f"a{self._joiner}a", "form")
            except RuleError:
                fail(self._joiner, f"{self._joiner!r} cannot stand inside a form.")
        self._label = needs.merged_label
        self._cells = Cells(spec, needs, self._names[0])
        for name in self._names[1:]:
            needs.lose(name)
        needs.changes_words = True

    def run(self, work: Work) -> None:
        work.check_tree()
        words = work.words(self._names[0])
        groups = list(zip(words, _runs(work, self._names), strict=True))
        for word, run in groups:
            work.draft.set(word, FORM, self._form(work, run))
        tokens.merge(work.draft, groups, self._label)
        work.has_lost_words = True
        self._cells.write(work, words)

    def _form(self, work: Work, run: Sequence[Row]) -> str:
        token = tokens.token_of(work.draft, run[0]) if self._joiner is None else None
        if token and len(token.words) == len(run) and token.words[0] == run[0][ID]:
            return token.form
        return str(self._joiner or "").join([word[FORM] for word in run])


class MakeToken(Step):
    """{token: [word, other], form: au}"""

    verb = "token"
    keys = ("form",)

    def __init__(self, spec: Spec, needs: Needs) -> None:
        self._names = needs.change_several(self.verb, spec["token"])
        self._form = needs.value(spec["form"], "form", self._names[0]) if "form" in spec else None
        needs.changes_words = True

    def run(self, work: Work) -> None:
        failed = []
        for index, run in enumerate(_runs(work, self._names)):
            form = None if self._form is None else work.values[self._form][index]
            if not tokens.make_token(work.draft, run, form or "".join([word[FORM] for word in run])):
                failed.append(index)
        give_up(failed)


class UndoToken(Step):
    """{untoken: word}"""

    verb = "untoken"

    def __init__(self, spec: Spec, needs: Needs) -> None:
        self._name = needs.use(spec["untoken"])
        needs.changes_words = True

    def run(self, work: Work) -> None:
        for word in work.words(self._name):
            tokens.undo_token(work.draft, word)
