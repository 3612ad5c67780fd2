"""Lifts crossing arcs, after Nivre and Nilsson (2005), "Pseudo-Projective Dependency Parsing".

    - type: projectivize
      marks: path

A mark must fit one lower-case subtype: an `amod` lifted from an `obj` becomes `amod:xupobj`, and with path
marks the arcs that it was lifted across end in `xdown`.
"""

import re
from typing import Literal

from ..edits.draft import Draft
from ..edits.log import Inverse
from ..treebank.cells import DEPREL, HEAD, ID, UNIVERSAL, Memo, Word
from ..treebank.trees import projective_heads
from .tree_rule import TreeRule

UP, DOWN = "xup", "xdown"
_MARKED = re.compile(rf"(.+?):?(?:{UP}([a-z]*?))?({DOWN})?")
_SEARCH_LIMIT = 500  # words looked at for one lifted arc


def _read_marks(label: str) -> tuple[str, str | None, bool]:
    parts = _MARKED.fullmatch(label)
    if parts is None or ":" not in label or (parts[2] is None and not parts[3]):
        return label, None, False
    return parts[1], parts[2], bool(parts[3])


_MARKS = Memo(_read_marks)
_NAME = Memo(lambda label: re.sub("[^a-z]", "", UNIVERSAL[label].lower()))


class Projectivize(TreeRule, tag="projectivize"):
    """Lifts crossing arcs and marks them in the label. With `lower`, it reads the marks and lowers them."""

    marks: Literal["head", "path", "none"] = "head"
    lower: bool = False

    did = "arcs lifted"

    def way_back(self) -> Inverse:
        lowering = [] if self.lower else [{"type": "projectivize", "lower": True}]
        return Inverse(str(self.name), rules=lowering + super().way_back().rules)

    def edit(self, draft: Draft, words: list[Word]) -> int:
        return _lower(draft) if self.lower else self._lift(draft, {word[ID] for word in words})

    def _lift(self, draft: Draft, allowed: set[str]) -> int:
        lifted = {name: head for name, head in projective_heads(draft).items() if name in allowed}
        if not lifted:
            return 0
        by_id = draft.by_id
        marks = {
            name: UP + _NAME[by_id[by_id[name][HEAD]][DEPREL]] for name in lifted if self.marks != "none"
        }
        crossed = set()
        for name, head in lifted.items() if self.marks == "path" else ():
            step = by_id[name][HEAD]
            while step not in (head, "0"):
                crossed.add(step)
                step = lifted.get(step, by_id[step][HEAD])
        moves = {}
        for word in draft.words:
            mark = marks.get(word[ID], "") + (DOWN if word[ID] in crossed and word[HEAD] != "0" else "")
            if mark or word[ID] in lifted:
                colon = ":" if mark and ":" not in word[DEPREL] else ""
                moves[word[ID]] = lifted.get(word[ID], word[HEAD]), word[DEPREL] + colon + mark
        draft.attach(moves)
        return len(lifted)


def _lower(draft: Draft) -> int:
    if all(_MARKS[word[DEPREL]][0] == word[DEPREL] for word in draft.words):
        return 0
    moves = {}
    for word in draft.top_down():
        label, wanted, _ = _MARKS[word[DEPREL]]
        if label != word[DEPREL]:
            head = None if wanted is None or word[HEAD] == "0" else _find_head(draft, word, wanted)
            moves[word[ID]] = head or word[HEAD], label
    for name, (_, label) in moves.items():
        draft.set(draft.by_id[name], DEPREL, label)
    return draft.attach(moves)


def _find_head(draft: Draft, word: Word, wanted: str) -> str | None:
    """Below the word's head: on a marked path if possible, at its end if possible, then the highest and nearest."""
    positions, children = draft.positions, draft.children
    queue = [(draft.by_id[word[HEAD]], 0, True)]
    candidates = []
    for above, depth, on_path in queue:
        for child in children.get(above[ID], ())[:_SEARCH_LIMIT]:
            if child is not word and len(queue) < _SEARCH_LIMIT:
                label, _, marked = _MARKS[child[DEPREL]]
                queue.append((child, depth + 1, on_path and marked))
                if _NAME[label] == wanted:
                    goes_on = any(_MARKS[below[DEPREL]][2] for below in children.get(child[ID], ()))
                    distance = abs(positions[child[ID]] - positions[word[ID]])
                    candidates.append(
                        (not (on_path and marked), not marked, goes_on, depth, distance, child[ID])
                    )
    return min(candidates)[-1] if candidates else None
