"""Turn the pieces that the rules have left of one sentence into text, and into a record of the log."""

from collections import Counter
from collections.abc import Container
from typing import NamedTuple, Protocol

from ..edits.draft import Draft
from ..edits.hiding import Hiding
from ..edits.kinds import Insert
from ..edits.log import Record
from ..edits.numbering import Runs, number_from_one
from ..edits.spelling import UNCHANGED
from ..edits.upkeep import Upkeep
from ..rulefiles.ruleset import RuleSet
from ..treebank.cells import ID, Row
from ..treebank.columns import TEN, Columns
from ..treebank.sentence import comment_index
from .plan import Plan, hiding_for


class BatchNotes(NamedTuple):
    taken: Container[str | None]  # the sent_ids that a new piece must avoid
    lost_misc: Counter[str]


class Writer(Protocol):
    def write(self, pieces: list[Draft], given: str, notes: BatchNotes) -> tuple[str, Record]:
        """`given` is the clean text that the first piece was read from."""


def writer_for(ruleset: RuleSet, plan: Plan) -> Writer:
    upkeep = Upkeep(ruleset.settings.positional)
    if plan.for_parser:
        return ParserInputWriter(upkeep, hiding_for(ruleset, plan))
    if plan.hidden:
        return TrainerInputWriter(upkeep, hiding_for(ruleset, plan))
    return TreebankWriter(upkeep, Columns(plan.columns))


class TreebankWriter:
    """Writes the input's own columns, and logs what undoes the edits."""

    def __init__(self, upkeep: Upkeep, columns: Columns) -> None:
        self._upkeep = upkeep
        self._columns = columns

    def write(self, pieces: list[Draft], given: str, notes: BatchNotes) -> tuple[str, Record]:
        first = pieces[0]
        history, comments, rows = first.history, first.comments, first.rows
        if not history.journal and not history.edits and not _have_moved(pieces):
            return given, Record()
        origins = _keep_up(self._upkeep, pieces, notes)
        record = _record_for(pieces)
        record.cells = [(row[ID], column, old) for row, column, old in history.journal] or None
        if history.comments is not None:
            record.comments = history.comments
        elif first.comments is not comments:
            record.text = comments[comment_index(comments, "text") or 0]
        new_ranges = _new_ranges(pieces, rows) if first.spelling.made or len(pieces) > 1 else []
        if first.rows is not rows:
            kept = {row[ID] for piece in pieces if not piece.is_copy for row in piece.rows}
            kept.difference_update(new_ranges)
            record.dropped = ["\t".join(row) for row in rows if row[ID] not in kept] or None
        if origins:
            record.pieces = [runs for runs, piece in zip(origins, pieces, strict=True) if not piece.is_copy]
            _note_inserted_rows(record, first, new_ranges)
            _renumber(pieces)
        return _text(pieces, self._columns), record


class TrainerInputWriter:
    """Writes trees, and otherwise only what a parser will see. Nothing is restored from it."""

    def __init__(self, upkeep: Upkeep, hiding: Hiding) -> None:
        self._upkeep = upkeep
        self._hiding = hiding

    def write(self, pieces: list[Draft], given: str, notes: BatchNotes) -> tuple[str, Record]:
        if _keep_up(self._upkeep, pieces, notes):
            _renumber(pieces)
        for piece in pieces:
            self._hiding.from_parser(piece, keep_tree=True)
        return _text(pieces, TEN), _record_for(pieces)


class ParserInputWriter:
    """Writes what a parser may see, and logs the input with what each rule did to it."""

    def __init__(self, upkeep: Upkeep, hiding: Hiding) -> None:
        self._upkeep = upkeep
        self._hiding = hiding

    def write(self, pieces: list[Draft], given: str, notes: BatchNotes) -> tuple[str, Record]:
        history = pieces[0].history
        record = _record_for(pieces)
        record.whole = given
        record.steps = history.steps or None
        record.doubted = history.doubted
        record.skipped = sorted(history.skipped) or None
        order = [piece.number for piece in pieces if not piece.is_copy]
        if order != sorted(order):
            record.order = order
        # A merge has the whole sentence, so no MISC is lost.
        if _keep_up(self._upkeep, pieces, BatchNotes(notes.taken, Counter())):
            _renumber(pieces)
        for piece in pieces:
            self._hiding.from_parser(piece, keep_tree=False)
        return _text(pieces, TEN), record


def _have_moved(pieces: list[Draft]) -> bool:
    return pieces[0].moved or len(pieces) > 1 or pieces[0].spelling is not UNCHANGED


def _keep_up(upkeep: Upkeep, pieces: list[Draft], notes: BatchNotes) -> list[Runs]:
    """Returns where each piece's words came from, or nothing if no word has moved."""
    if _have_moved(pieces):
        return upkeep.moved(pieces, notes.taken, notes.lost_misc)
    if pieces[0].history.journal:
        upkeep.in_place(pieces[0])
    return []


def _record_for(pieces: list[Draft]) -> Record:
    if len(pieces) == 1:
        return Record()
    return Record(count=len(pieces), copies=[index for index, piece in enumerate(pieces) if piece.is_copy] or None)


def _new_ranges(pieces: list[Draft], old_rows: list[Row]) -> list[str]:
    rows = [row for piece in pieces if piece.spelling.made and not piece.is_copy for row in piece.rows]
    return [row[ID] for row in rows if "-" in row[ID] and not any(row is old for old in old_rows)]


def _note_inserted_rows(record: Record, draft: Draft, new_ranges: list[str]) -> None:
    """Undoing drops them, so what their cells once held is of no interest."""
    if inserted := [edit.cells[ID] for edit in draft.history.edits if isinstance(edit, Insert)]:
        record.cells = [cell for cell in record.cells or () if cell[0] not in inserted] or None
    record.inserted = inserted + new_ranges or None


def _renumber(pieces: list[Draft]) -> None:
    for piece in pieces:
        number_from_one(piece.rows, piece.words)


def _text(pieces: list[Draft], columns: Columns) -> str:
    if len(pieces) == 1:
        return columns.write(pieces[0].comments, pieces[0].rows)
    return "\n\n".join([columns.write(piece.comments, piece.rows) for piece in pieces])
