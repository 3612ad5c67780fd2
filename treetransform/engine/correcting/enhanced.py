"""Carries back corrections of DEPS, arc by arc. The basic tree has been carried back already."""

from ...edits.numbering import line_order
from ...errors import SentenceError
from ...treebank.cells import DEPS, ID, Row
from .arcs import Arc, arc_of
from .cells import ADDED_BY_RULE
from .original import Original
from .piece import Correction, Piece


def carry_enhanced(piece: Piece, corrections: list[Correction], original: Original) -> None:
    mirroring = [correction for correction in corrections if _mirrors_the_basic_arc(piece, correction.row)]
    for correction in corrections:
        try:
            if correction not in mirroring:
                _carry(piece, correction.row, original)
        except SentenceError as error:
            piece.refuse(correction, str(error))
    if not mirroring:
        return
    # An inverse may have passed a correction on to other words. Their DEPS follow as well.
    left_alone = {
        old[ID]
        for index, (old, new) in enumerate(zip(piece.old.rows, piece.new.rows, strict=True))
        if arc_of(old) != arc_of(new) and Correction(index, DEPS) not in mirroring
    }
    names = [word[ID] for word in piece.old.words if word[ID] in original.rows and word[ID] not in left_alone]
    for name in names:
        if not _follow(original.before[name], original.rows[name]):
            piece.refuse(mirroring[0], "the original has no enhanced arc that copies this basic one.")


def _arcs(row: Row) -> list[Arc]:
    return [] if row[DEPS] == "_" else [Arc(*arc.partition(":")[::2]) for arc in row[DEPS].split("|")]


def _write(row: Row, arcs: list[Arc]) -> None:
    def place(arc: Arc) -> tuple[tuple[int, int], str]:
        return line_order([arc.head]), arc.label

    row[DEPS] = "|".join([f"{head}:{label}" if label else head for head, label in sorted(set(arcs), key=place)]) or "_"


def _extends(arc: Arc, plain: Arc) -> bool:
    """Enhanced labels may add a preposition or the like."""
    return arc.head == plain.head and f"{arc.label}:".startswith(f"{plain.label}:")


def _mirrors_the_basic_arc(piece: Piece, index: int) -> bool:
    old, new = piece.written.rows[index], piece.edited.rows[index]
    was, now = set(_arcs(old)), set(_arcs(new))
    return was - now == {arc_of(old)} and now - was == {arc_of(new)}


def _follow(before: Row, row: Row) -> bool:
    """Returns False if the basic arc has changed, and there is no enhanced one to go with it."""
    old, new = arc_of(before), arc_of(row)
    if old == new:
        return True
    copies = [arc for arc in _arcs(row) if _extends(arc, old)]
    moved = [Arc(new.head, arc.label if old.label == new.label else new.label) for arc in copies]
    if copies:
        _write(row, [arc for arc in _arcs(row) if arc not in copies] + moved)
    return bool(copies)


def _carry(piece: Piece, index: int, original: Original) -> None:
    old, new = piece.old.rows[index], piece.new.rows[index]
    row = original.rows.get(old[ID])
    if row is None:
        raise SentenceError(ADDED_BY_RULE)
    if DEPS in original.columns.missing:
        raise SentenceError("the original has no such column.")
    if any(arc.head not in piece.input_id or "-" in arc.head for arc in _arcs(piece.edited.rows[index])):
        raise SentenceError("one of its heads is not in the sentence.")
    arcs = _arcs(row)
    if any(arc.head != "0" and (arc.head not in original.rows or "-" in arc.head) for arc in arcs):
        raise SentenceError(f"the original has {row[DEPS][:80]!r} here, which cannot be read as arcs.")
    for gone in [arc for arc in _arcs(old) if arc not in _arcs(new)]:
        own = [gone] if gone in arcs else [arc for arc in arcs if _extends(arc, gone)]
        if len(own) != 1:
            raise SentenceError("a rule had changed this enhanced arc, and the original has none like it.")
        arcs.remove(own[0])
    for added in [arc for arc in _arcs(new) if arc not in _arcs(old)]:
        if added.head != "0" and original.home.get(added.head) is not original.home[row[ID]]:
            raise SentenceError("the new head is not in this sentence of the original.")
        if added.head == arc_of(new).head != arc_of(row).head:
            raise SentenceError("it goes with a basic arc that has another head in the original.")
        arcs.append(added)
    _write(row, arcs)
