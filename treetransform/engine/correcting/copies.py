"""Restoring drops the copies that rules made, so a correction must not be on a copy alone."""

from ...treebank.cells import DEPS, FORM, HEAD, ID, Row
from ...treebank.sentence import Sentence
from .piece import Correction, Piece

Gist = tuple[str, int, list[str], list[str]]


def check_copies(pieces: list[Piece]) -> None:
    made = [_gist(piece, correction) for piece in pieces if not piece.is_copy for correction in piece.corrections()]
    for piece in pieces:
        if piece.is_copy:
            for correction in piece.corrections():
                if _gist(piece, correction) not in made:
                    cause = "this sentence is a copy, which restoring drops. Correct the one that it was made from."
                    piece.refuse(correction, cause)


def _gist(piece: Piece, correction: Correction) -> Gist:
    """A correction without IDs, as a copy may have its words in another order."""
    index, column = correction
    old, new = piece.written.rows[index], piece.edited.rows[index]
    return old[FORM], column, _items(piece.written, old, column), _items(piece.written, new, column)


def _items(sentence: Sentence, row: Row, column: int) -> list[str]:
    if column not in (HEAD, DEPS):
        return sorted(row[column].split("|"))
    forms = {word[ID]: word[FORM] for word in sentence.rows}
    arcs = [arc.partition(":") for arc in row[column].split("|")]
    return sorted(f"{forms.get(head, head)}:{label}" for head, _, label in arcs)
