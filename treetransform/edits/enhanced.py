"""Keeps the enhanced graph, in DEPS, in step with the edits of the basic tree."""

import re

from ..treebank.cells import DEPREL, DEPS, HEAD, ID, UNIVERSAL, Row
from .draft import Draft
from .history import Change

Arc = tuple[str, str]  # head and label
_HEADS = re.compile(r"\|([^:|]*)")
_TAKE_MARKERS = ("nmod", "obl", "acl", "advcl")  # Their enhanced labels end in a preposition or the like.


def has_lost_a_head(piece: Draft) -> bool:
    heads = _HEADS.findall("|" + "|".join([row[DEPS] for row in piece.rows]))
    return not {"0", "_", *[row[ID] for row in piece.rows]}.issuperset(heads)


def copy_basic_tree(piece: Draft) -> None:
    labelled = any(":" in row[DEPS] for row in piece.rows)  # CoNLL-X has a bare head in this column.
    piece.rows = [row for row in piece.rows if "." not in row[ID]]
    for row in piece.rows:
        if "-" in row[ID]:
            piece.set(row, DEPS, "_")
        else:
            piece.set(row, DEPS, f"{row[HEAD]}:{row[DEPREL]}" if labelled else row[HEAD])


def sort_arcs(piece: Draft) -> None:
    """UD wants a word's arcs in the order of their heads."""
    places = {row[ID]: place for place, row in enumerate(piece.rows)} | {"0": -1}
    for row in piece.rows:
        if "|" in row[DEPS]:
            _write(piece, row, sorted(_arcs(row), key=lambda arc: (places.get(arc[0], -1), arc[1])))


def catch_up(draft: Draft) -> None:
    """DEPS follows the tree only at the end, unless a rule is about to read or edit it."""
    _follow(draft, draft.history.journal)
    draft.followed = {word[ID]: (word[HEAD], word[DEPREL]) for word in draft.words}


def can_edit(draft: Draft) -> bool:
    """Not on the way to a parser, and not in CoNLL-X, which has a bare head in this column."""
    return draft.has_tree and DEPS not in draft.locked and not draft.words[0][DEPS].isdigit()


def has_graph(draft: Draft) -> bool:
    return any(":" in word[DEPS] for word in draft.words)


def start_graph(draft: Draft) -> None:
    for word in draft.words:
        _write(draft, word, [(word[HEAD], word[DEPREL])])


def add_arc(draft: Draft, word: Row, arc: Arc) -> None:
    _write(draft, word, [*_arcs(word), arc])


def remove_arcs(draft: Draft, word: Row, head: str | None, label: str | None) -> None:
    """None stands for any."""
    _write(draft, word, [arc for arc in _arcs(word) if head not in (None, arc[0]) or label not in (None, arc[1])])


def follow_basic_tree(piece: Draft, changes: list[Change] | None = None) -> None:
    """Call once, when the piece has its final rows. `changes` is its part of the journal, if that is known."""
    has_new_heads, needs_sorting = _follow(piece, piece.history.journal if changes is None else changes)
    if piece.followed and _give_arcs_to_bare_words(piece):
        has_new_heads = needs_sorting = True
    if has_new_heads and _reconnect(piece):
        needs_sorting = True
    if needs_sorting:
        sort_arcs(piece)


def _give_arcs_to_bare_words(piece: Draft) -> bool:
    """Returns whether there is a graph, or was one before rules removed its arcs."""
    if not has_graph(piece) and not any(column == DEPS and ":" in old for _, column, old in piece.history.journal):
        return False
    for word in piece.words:
        if word[DEPS] == "_":
            _write(piece, word, [(word[HEAD], word[DEPREL])])
    return True


def _follow(piece: Draft, changes: list[Change]) -> tuple[bool, bool]:
    """An enhanced arc that copied a basic one goes where that has gone.

    Returns whether a word has a new head, and whether arcs may be out of order.
    """
    old_heads: dict[str, str] = {}
    old_labels: dict[str, str] = {}
    changed: dict[str, Row] = {}
    for row, column, old in changes:
        # Pieces share their journal, so it may have words of another.
        if column in (HEAD, DEPREL) and ":" in row[DEPS] and (not piece.moved or row[ID] in piece.by_id):
            (old_heads if column == HEAD else old_labels).setdefault(row[ID], old)
            changed[row[ID]] = row
    needs_sorting = False
    for name, word in changed.items():
        old_head, old_label = old_heads.get(name, word[HEAD]), old_labels.get(name, word[DEPREL])
        if name in piece.followed:
            old_head, old_label = piece.followed[name]
        if word[DEPS] == f"{old_head}:{old_label}":
            piece.set(word, DEPS, f"{word[HEAD]}:{word[DEPREL]}")
        else:
            _write(piece, word, [_followed(arc, (old_head, old_label), word) for arc in _arcs(word)])
            needs_sorting = needs_sorting or "|" in word[DEPS]
    return bool(old_heads), needs_sorting


def _followed(arc: Arc, old: Arc, word: Row) -> Arc:
    (head, label), (old_head, old_label) = arc, old
    if head != old_head or not f"{label}:".startswith(f"{old_label}:"):
        return arc
    kinds = {UNIVERSAL[old_label], UNIVERSAL[word[DEPREL]]}
    keeps_marker = len(kinds) == 1 or kinds.issubset(_TAKE_MARKERS)
    marker = label.removeprefix(old_label) if keeps_marker else ""
    if word[DEPREL].endswith(marker):
        marker = ""
    return word[HEAD], word[DEPREL] + marker


def _reconnect(piece: Draft) -> bool:
    """Give its basic arc to each word that the graph no longer reaches. Returns whether there was one."""
    below: dict[str, list[str]] = {}
    for row in piece.rows:
        for head, _ in _arcs(row):
            below.setdefault(head, []).append(row[ID])
    reached: set[str] = set()

    def reach(top: str) -> None:
        waiting = [top]
        while waiting:
            if (name := waiting.pop()) not in reached:
                reached.add(name)
                waiting += below.get(name, ())

    reach("0")
    added = False
    for word in piece.top_down():
        if word[ID] not in reached:
            if ":" in word[DEPS]:
                _write(piece, word, [*_arcs(word), (word[HEAD], word[DEPREL])])
                added = True
            reach(word[ID])
    return added


def _arcs(row: Row) -> list[Arc]:
    return [] if row[DEPS] == "_" else [arc.partition(":")[::2] for arc in row[DEPS].split("|")]


def _write(piece: Draft, row: Row, arcs: list[Arc]) -> None:
    cell = "|".join([f"{head}:{label}" if label else head for head, label in dict.fromkeys(arcs)])
    piece.set(row, DEPS, cell or "_")
