"""Restoring drops the copies that rules made, so a correction must not be on a copy alone."""

from ...treebank.cells import DEPS, FORM, HEAD, ID, Row
from ...treebank.sentence import Sentence
from .piece import Correction, Piece

Gist = tuple[int, list[str], list[str]]
_CAUSE = "this sentence is a copy, which restoring drops. Correct the one that it was made from."


def check_copies(pieces: list[Piece]) -> None:
    """The log does not say where a copy's words came from, so they are known by their forms."""
    sources = [piece for piece in pieces if not piece.is_copy]
    forms = {row[FORM] for piece in sources for row in piece.written.rows}
    made = [(_form(piece, change), _gist(piece, change)) for piece in sources for change in piece.corrections()]
    for copy in [piece for piece in pieces if piece.is_copy]:
        for correction in copy.corrections():
            form, gist = _form(copy, correction), _gist(copy, correction)
            made_on = [source_form for source_form, source_gist in made if source_gist == gist]
            is_renamed = form not in forms  # by a rule that edited the copy
            if form not in made_on and not (is_renamed and made_on):
                copy.refuse(correction, _CAUSE)


def _form(piece: Piece, correction: Correction) -> str:
    return piece.written.rows[correction.row][FORM]


def _gist(piece: Piece, correction: Correction) -> Gist:
    """A correction without IDs, as a copy may have its words in another order."""
    index, column = correction
    old, new = piece.written.rows[index], piece.edited.rows[index]
    return column, _items(piece.written, old, column), _items(piece.written, new, column)


def _items(sentence: Sentence, row: Row, column: int) -> list[str]:
    if column not in (HEAD, DEPS):
        return sorted(row[column].split("|"))
    forms = {word[ID]: word[FORM] for word in sentence.rows}
    arcs = [arc.partition(":") for arc in row[column].split("|")]
    return sorted(f"{forms.get(head, head)}:{label}" for head, _, label in arcs)
