"""Lifts crossing arcs, after Nivre and Nilsson (2005), "Pseudo-Projective Dependency Parsing".

    - type: projectivize
      marks: path

A mark must fit one lower-case subtype: an `amod` lifted from an `obj` becomes `amod:xupobj`, and with path
marks the arcs that it was lifted across end in `xdown`.
"""

import re
from itertools import islice
from typing import Literal, NamedTuple

from ..edits.draft import Draft
from ..edits.log import Inverse
from ..patterns.matches import Matches
from ..treebank.cells import DEPREL, HEAD, ID, UNIVERSAL, Row
from ..treebank.memo import Memo
from ..treebank.trees import projective_heads
from .tree_rule import TreeRule

UP, DOWN = "xup", "xdown"
_MARKED = re.compile(rf"(.+?):?(?:{UP}([a-z]*?))?({DOWN})?")
_SEARCH_LIMIT = 500  # words looked at for one lifted arc


class _Marked(NamedTuple):
    label: str  # without its marks
    lifted_from: str | None  # the label of the head that it had
    on_path: bool


def _read_marks(label: str) -> _Marked:
    parts = _MARKED.fullmatch(label)
    if parts is None or ":" not in label or (parts[2] is None and not parts[3]):
        return _Marked(label, None, False)
    return _Marked(parts[1], parts[2], bool(parts[3]))


_MARKS = Memo(_read_marks)
_NAME = Memo(lambda label: re.sub("[^a-z]", "", UNIVERSAL[label].lower()))


class Projectivize(TreeRule, tag="projectivize"):
    """Lifts crossing arcs and marks them in the label. With `lower`, it reads the marks and lowers them."""

    marks: Literal["head", "path", "none"] = "head"
    lower: bool = False

    did = "arcs lifted"

    def way_back(self) -> Inverse:
        lowering = [] if self.lower or self.adds_copies else [{"type": "projectivize", "lower": True}]
        return Inverse(str(self.name), rules=lowering + super().way_back().rules)

    def edit(self, draft: Draft, words: Matches) -> int:
        return _lower(draft) if self.lower else self._lift(draft, {word[ID] for word in words})

    def _lift(self, draft: Draft, allowed: set[str]) -> int:
        lifted = {name: head for name, head in projective_heads(draft).items() if name in allowed}
        if not lifted:
            return 0
        by_id = draft.by_id
        marks = {name: UP + _NAME[by_id[by_id[name][HEAD]][DEPREL]] for name in lifted if self.marks != "none"}
        crossed = _crossed(draft, lifted) if self.marks == "path" else set()
        moves = {}
        for word in draft.words:
            mark = marks.get(word[ID], "") + (DOWN if word[ID] in crossed and word[HEAD] != "0" else "")
            if mark or word[ID] in lifted:
                colon = ":" if mark and ":" not in word[DEPREL] else ""
                moves[word[ID]] = lifted.get(word[ID], word[HEAD]), word[DEPREL] + colon + mark
        draft.attach(moves)
        return len(lifted)


def _crossed(draft: Draft, lifted: dict[str, str]) -> set[str]:
    """The words whose arcs lie between a lifted word's old head and its new one."""
    crossed = set()
    for name, head in lifted.items():
        step = draft.by_id[name][HEAD]
        while step not in (head, "0"):
            crossed.add(step)
            step = draft.by_id[step][HEAD]
    return crossed


def _lower(draft: Draft) -> int:
    if all(_MARKS[word[DEPREL]].label == word[DEPREL] for word in draft.words):
        return 0
    children = {head: {word[ID]: word for word in words} for head, words in draft.children.items()}
    waiting = [word for word in draft.top_down() if _MARKS[word[DEPREL]].lifted_from is not None and word[HEAD] != "0"]
    heads = {}
    # A word's head may have been lifted too, and must come down first. The last round makes do without a path.
    for needs_path in (True, True, True, False, False):
        for word in [word for word in waiting if word[ID] not in heads]:
            if head := _find_head(draft, children, word, needs_path):
                heads[word[ID]] = head
                children.setdefault(head, {})[word[ID]] = children[word[HEAD]].pop(word[ID])
    for word in draft.words:
        draft.set(word, DEPREL, _MARKS[word[DEPREL]].label)
    return draft.attach({name: (head, draft.by_id[name][DEPREL]) for name, head in heads.items()})


def _find_head(draft: Draft, children: dict[str, dict[str, Row]], word: Row, needs_path: bool) -> str | None:
    """Below the word's head, with the label that it names: at the end of a marked path, or high and near."""
    positions, wanted = draft.positions, _MARKS[word[DEPREL]].lifted_from
    queue = [(word[HEAD], 0)]
    candidates = []
    for above, depth in queue:
        for child in islice(children.get(above, {}).values(), _SEARCH_LIMIT - len(queue)):
            label, _, marked = _MARKS[child[DEPREL]]
            if child is not word and (marked or not needs_path):
                queue.append((child[ID], depth + 1))
                if _NAME[label] == wanted:
                    goes_on = any(_MARKS[below[DEPREL]].on_path for below in draft.children.get(child[ID], ()))
                    distance = abs(positions[child[ID]] - positions[word[ID]])
                    candidates.append((not marked, goes_on, depth, distance, child[ID]))
    return min(candidates)[-1] if candidates else None
