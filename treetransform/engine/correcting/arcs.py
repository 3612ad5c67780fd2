"""Carries back corrections of HEAD and DEPREL.

The tree that `apply` wrote and the corrected one both go through the rules' inverses. What then differs between
them goes onto the original, but only where the inverses have brought back the original's own arc.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ...edits.draft import scratch
from ...errors import RuleError, SentenceError
from ...ruletypes.base import Rule
from ...treebank.cells import DEPREL, FORM, HEAD, ID, UNIVERSAL, Row
from ...treebank.sentence import Sentence, is_tree
from .cells import ADDED_BY_RULE
from .original import Original
from .piece import Correction, Piece


class Arc(NamedTuple):
    head: str
    label: str


Tree = dict[str, Arc]  # by the ID of the word


def arc_of(word: Row) -> Arc:
    return Arc(word[HEAD], word[DEPREL])


def _tree_of(words: list[Row]) -> Tree:
    return {word[ID]: arc_of(word) for word in words}


def carry_arcs(piece: Piece, corrections: list[Correction], original: Original, inverses: Sequence[Rule]) -> None:
    by_word: dict[str, Correction] = {}
    for correction in corrections:
        name = piece.written.rows[correction.row][ID]
        if name.isdigit():
            by_word.setdefault(name, correction)
        else:
            piece.refuse(correction, "only words have a head and a label.")
    if not by_word:
        return
    first = next(iter(by_word.values()))
    if not is_tree(piece.edited.words):
        piece.refuse(first, "the heads no longer make a tree.")
        return
    try:
        old, new = _inverted(piece.edited, _tree_of(piece.written.words), _tree_of(piece.edited.words), inverses)
        swallowed = [name for name in by_word if old == new or (inverses and _has_no_effect(piece, name, inverses))]
    except (RuleError, SentenceError) as error:
        piece.refuse(first, f"an inverse fails on this sentence: {error}")
        return
    for name in swallowed:
        piece.refuse(by_word[name], "the inverse of the rules makes the same tree with it as without it.")
    carrier = _Carrier(_with_input_ids(old, piece), _with_input_ids(new, piece), original)
    for name in old:
        try:
            carrier.carry(piece.input_id[name])
        except SentenceError as error:
            piece.refuse(by_word.get(name, first), str(error))
    if len(Sentence([], original.words, original.words).top_down()) < len(original.words):
        piece.refuse(first, "in the original, the heads would make a cycle.")


def _inverted(sentence: Sentence, old: Tree, new: Tree, inverses: Sequence[Rule]) -> tuple[Tree, Tree]:
    """Both trees get the same words, so that only the corrected arcs can make them come out differently."""
    for rule in inverses:
        old_after, new_after = _run(rule, sentence, old), _run(rule, sentence, new)
        if _heads(old_after) == _heads(old) and _heads(new_after) == _heads(new):
            # It guesses labels from their context. A label that nobody corrected needs no new guess.
            for name in old:
                if old[name].label == new[name].label:
                    new_after[name] = Arc(new[name].head, old_after[name].label)
        old, new = old_after, new_after
    return old, new


def _run(rule: Rule, sentence: Sentence, tree: Tree) -> Tree:
    draft = scratch(sentence)
    for word in draft.words:
        word[HEAD], word[DEPREL] = tree[word[ID]]
    rule.run(draft)
    return _tree_of(draft.words)


def _heads(tree: Tree) -> list[str]:
    return [arc.head for arc in tree.values()]


def _has_no_effect(piece: Piece, name: str, inverses: Sequence[Rule]) -> bool:
    """Whether the other corrections alone come to the same."""
    words = [piece.written.by_id[name] if word[ID] == name else word for word in piece.edited.words]
    if not is_tree(words):
        return False
    without, with_it = _inverted(piece.edited, _tree_of(words), _tree_of(piece.edited.words), inverses)
    return without == with_it


def _with_input_ids(tree: Tree, piece: Piece) -> Tree:
    return {piece.input_id[name]: Arc(piece.input_id[head], label) for name, (head, label) in tree.items()}


class _Carrier:
    """Raises a SentenceError for an arc that cannot go onto the original."""

    def __init__(self, old: Tree, new: Tree, original: Original) -> None:
        self._old, self._new, self._original = old, new, original

    def carry(self, name: str) -> None:
        old, new = self._old[name], self._new[name]
        if old == new:
            return
        if name not in self._original.rows:
            raise SentenceError(ADDED_BY_RULE)
        own = self._own(name)
        if new == own:
            return
        self._check_no_rule_is_in_the_way(name)
        head, label = own
        if new.label != old.label:
            label = new.label
        if new.head != old.head:
            head, label = self._as_root(label) if new.head == "0" else (new.head, label)
            self._check_head(name, head)
        word = self._original.rows[name]
        word[HEAD], word[DEPREL] = head, label

    def _own(self, name: str) -> Arc:
        return arc_of(self._original.before[name])

    def _is_elsewhere(self, head: str) -> bool:
        """Whether rules have removed this word, or put it in another piece."""
        return head != "0" and head not in self._old

    def _check_no_rule_is_in_the_way(self, name: str) -> None:
        own, old, new = self._own(name), self._old[name], self._new[name]
        is_rehung = new.head != old.head and self._is_elsewhere(own.head)
        head_is_back = own.head == old.head or is_rehung
        # A subtype belongs to its label, and goes when that is corrected. A piece's root got its label from the cut.
        label_is_back = UNIVERSAL[own.label] == UNIVERSAL[old.label] or (is_rehung and old.head == "0")
        if not head_is_back or (new.label != old.label and not label_is_back):
            raise SentenceError(
                f"a rule had changed the arc of {self._original.before[name][FORM][:40]!r}, and no inverse brings it "
                f"back; in the original, it is {own.label[:40]!r} of {self._describe(own.head)}."
            )

    def _describe(self, head: str) -> str:
        return "the root" if head == "0" else repr(self._original.before[head][FORM][:40])

    def _as_root(self, label: str) -> Arc:
        """The new root of a piece hangs where its old root hung."""
        roots = [name for name, arc in self._old.items() if arc.head == "0" and name in self._original.rows]
        if len(roots) == 1 and self._is_elsewhere(self._own(roots[0]).head):
            return self._own(roots[0])
        return Arc("0", label)

    def _check_head(self, name: str, head: str) -> None:
        if head == "0":
            return
        original = self._original
        if head not in original.rows:
            raise SentenceError("a rule added the new head, and the original has no such word.")
        if original.home[head] is not original.home[name]:
            raise SentenceError("in the original, the new head is in another sentence.")
        above = self._own(head).head
        if above in self._old and self._old[above].head == head:
            raise SentenceError(
                f"a rule had put {self._describe(head)} above {self._describe(above)}, and no inverse turns them back."
            )
