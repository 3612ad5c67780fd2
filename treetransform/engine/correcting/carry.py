"""Carries back all the corrections in the sentences that were written for one record of the log."""

from collections import Counter

from ...edits.hiding import Hiding
from ...edits.log import Header, Record
from ...edits.numbering import from_runs
from ...errors import SentenceError
from ...limits import WORDS_IN_SENTENCE
from ...ruletypes.tree_rule import inverse_rules
from ...treebank.cells import DEPREL, DEPS, HEAD, ID
from ...treebank.columns import Columns
from ..replay import Replay
from .arcs import carry_arcs
from .cells import carry_cell
from .comments import carry_comments
from .copies import check_copies
from .enhanced import carry_enhanced
from .original import Original
from .piece import Piece, Place, Refusal


class Corrector:
    """It goes on after a refusal, so that the user learns of all of them at once."""

    def __init__(self, header: Header, counts: Counter[str]) -> None:
        self.refusals: list[Refusal] = []
        self._header = header
        self._counts = counts
        self._columns = Columns(header.columns)
        self._inverses = [rule for inverse in reversed(header.inverses) for rule in inverse_rules(inverse.rules)]

    def correct(self, record: Record, original: Original, written: list[Place], edited: list[Place]) -> list[str]:
        """The sentences of the original, as they are to be saved."""
        origins = iter(self._origins(record, original))
        copies = set(record.copies or ())
        pieces = [
            Piece(ours, theirs, None if index in copies else next(origins), self.refusals)
            for index, (ours, theirs) in enumerate(zip(written, edited, strict=True))
        ]
        if not all(piece.has_same_rows for piece in pieces):
            return original.as_saved()
        for piece, place in zip(pieces, edited, strict=True):
            self._check_for_new_trees(piece, place)
            if not piece.is_copy:
                self._carry_cells(piece, original)
        check_copies(pieces)
        for piece in pieces:
            carry_comments(piece, piece is pieces[0], original, self._counts)
        return original.corrected(self._counts)

    def _origins(self, record: Record, original: Original) -> list[list[str]]:
        """For each piece but the copies, the IDs that its words have in the input. New words have higher ones."""
        if self._header.way != "training":
            replay = Replay(record, self._columns, Hiding(), is_oracle=False, for_plugins=False)
            return [[word[ID] for word in words] for words in replay.written_pieces()]
        if record.pieces:
            return [from_runs(runs, 3 * WORDS_IN_SENTENCE) for runs in record.pieces]
        return [[word[ID] for word in original.words]]

    def _check_for_new_trees(self, piece: Piece, place: Place) -> None:
        if self._header.way != "training" and any(column in (HEAD, DEPREL, DEPS) for _, column in piece.corrections()):
            cause = SentenceError(
                "this sentence has heads or labels, but apply wrote it for a parser, with none to correct. "
                "Leave out --corrections to take its trees, and add --take for other columns."
            )
            raise place.sentences.error(place.number, cause)

    def _carry_cells(self, piece: Piece, original: Original) -> None:
        basic, enhanced = [], []
        for correction in piece.corrections():
            if correction.column in (HEAD, DEPREL):
                basic.append(correction)
            elif correction.column == DEPS:
                enhanced.append(correction)
            else:
                carry_cell(piece, correction, original)
        refused = len(self.refusals)
        carry_arcs(piece, basic, original, self._inverses)
        if len(self.refusals) == refused:
            carry_enhanced(piece, enhanced, original)
