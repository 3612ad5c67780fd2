"""The exact inverse. It knows nothing of rules: a record says where rows went and what cells held."""

from .. import limits
from ..treebank.cells import ID, Row, numerals
from ..treebank.columns import Columns
from ..treebank.sentence import comment_index, parse
from .log import Record
from .numbering import from_runs, line_order, renumber


def undo(record: Record, texts: list[str], columns: Columns) -> str:
    """The input as it was saved, from the sentences that were written for it."""
    if record.saved is not None:
        return record.saved
    if record.whole is not None:
        text = record.whole
    elif record.cells or record.pieces or record.comments is not None:
        text = _undo_edits(record, without_copies(record, texts), columns)
    else:
        text = texts[0]
    return (text + "\n\n").replace("\n", "\r\n") if record.crlf else text + "\n\n"


def without_copies(record: Record, texts: list[str]) -> list[str]:
    if not record.copies:
        return texts
    copies = set(record.copies)
    return [text for index, text in enumerate(texts) if index not in copies]


def _undo_edits(record: Record, texts: list[str], columns: Columns) -> str:
    pieces = [parse(text, columns) for text in texts]
    comments, rows, _ = pieces[0]
    if record.pieces:
        rows = []
        highest = min(max(map(max, record.pieces)), 3 * limits.WORDS_IN_SENTENCE)
        for (_, piece_rows, words), runs in zip(pieces, record.pieces, strict=True):
            if runs != [1, len(words)]:
                renumber(piece_rows, dict(zip(numerals(len(words)), from_runs(runs, highest), strict=True)))
            rows += piece_rows
    if record.inserted:  # First, as a new range line may have the ID of one that was dropped.
        inserted = set(record.inserted)
        rows = [row for row in rows if row[ID] not in inserted]
    if record.pieces or record.dropped:
        rows = sorted(
            [*rows, *(line.split("\t", len(columns.inner) - 1) for line in record.dropped or ())], key=line_order
        )
    by_id: dict[str, Row] = {row[ID]: row for row in rows}
    for name, column, old in reversed(record.cells or ()):
        by_id[name][column] = old
    if record.comments is not None:
        comments = record.comments
    elif record.text is not None:
        comments[comment_index(comments, "text") or 0] = record.text
    return columns.write(comments, rows)
