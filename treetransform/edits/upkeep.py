"""Keeps a sentence valid after its edits: range lines, spacing, DEPS, MISC, `# text` and `sent_id`.

All of it goes through `Draft.set`, so it is undone like any edit. IDs are renumbered last, elsewhere.
"""

from collections import Counter
from collections.abc import Container, Iterable
from unicodedata import category

from ..treebank.cells import FORM, ID, ITEMS, MISC, NO_SPACE, Row, is_glued, with_item, without_items
from ..treebank.reader import PIECE_MARK
from ..treebank.sentence import comment_index
from . import enhanced
from .draft import Draft, with_comment
from .history import Change
from .kinds import Comment
from .numbering import Runs, to_runs
from .spelling import Spelling, span
from .tokens import words_of

# MISC items that point at words by position. A rule file adds to them with `positional`.
POSITIONAL = (
    "Backchannel",
    "Bridge",
    "Coconstruct",
    "CopyOf",
    "CxnElt",
    "Discourse",
    "Entity",
    "Functor",
    "PDTB",
    "SplitAnte",
)
_SPACING = ("SpaceAfter", "CorrectSpaceAfter", "SpacesAfter", "SpacesBefore")
_WITHOUT_SPACING = without_items(_SPACING)


class Upkeep:
    def __init__(self, positional: Iterable[str] = ()) -> None:
        self._without_positions = without_items([*POSITIONAL, *positional])

    def in_place(self, draft: Draft) -> None:
        """For a sentence whose words are all where they were."""
        if draft.has_tree:
            enhanced.follow_basic_tree(draft)
        reworded = _reworded(draft)
        if reworded and draft.rows is not draft.words:
            draft.rows = [row for row in draft.rows if "-" not in row[ID] or _keep_range(draft, row, reworded)]
        if reworded:
            _rewrite_text(draft)

    def moved(self, pieces: list[Draft], taken: Container[str | None], lost: Counter[str]) -> list[Runs]:
        """Give each piece its own rows and comments. Returns where each one's words came from.

        `taken` are the sent_ids that a piece must avoid. `lost` counts the MISC items that had to go, by key.
        """
        whole = _Tokens(pieces[0])
        if len(pieces) > 1:
            _name_pieces(pieces, taken)
        origins = []
        for piece, changes in zip(pieces, _changes_of_each(pieces), strict=True):
            tokens = _Tokens(piece) if piece.is_copy else whole
            runs = to_runs(piece.words)
            origins.append(runs)
            tokens.lay_out(piece, runs)
            if piece.has_tree:
                _keep_deps(piece, changes, in_order=runs == sorted(runs))
            if piece.moved:
                self._drop_positions(piece, lost)
            _rewrite_text(piece)
        return origins

    def _drop_positions(self, piece: Draft, lost: Counter[str]) -> None:
        without = self._without_positions
        for row in [row for row in piece.rows if row[MISC] != "_" and row[MISC] != without[row[MISC]]]:
            if not piece.is_copy:
                lost.update(ITEMS[row[MISC]].keys() - ITEMS[without[row[MISC]]].keys())
            piece.set(row, MISC, without[row[MISC]])


def _changes_of_each(pieces: list[Draft]) -> list[list[Change]]:
    """Pieces share a journal. Reading all of it for each would take quadratic time."""
    if len(pieces) == 1:
        return [pieces[0].history.journal]
    changes = [piece.history.journal if piece.is_copy else [] for piece in pieces]
    owners = {word[ID]: place for place, piece in enumerate(pieces) if not piece.is_copy for word in piece.words}
    for change in pieces[0].history.journal:
        if (place := owners.get(change[0][ID])) is not None:
            changes[place].append(change)
    return changes


def _name_pieces(pieces: list[Draft], taken: Container[str | None]) -> None:
    """The first piece keeps the comments. The others get a sent_id and a text if it has those, and their own."""
    first, *others = pieces
    name = first.meta("sent_id")
    has_text = first.meta("text") is not None
    number = 1
    for piece in others:
        piece.comments = []
        if name:
            number += 1
            while f"{name}{PIECE_MARK}{number}" in taken:
                number += 1
            piece.comments.append(f"# sent_id = {name}{PIECE_MARK}{number}")
        if has_text:
            piece.comments.append("# text =")
        for edit in piece.history.edits:
            if isinstance(edit, Comment) and edit.piece == piece.number:
                piece.comments = with_comment(piece.comments, edit.key, edit.value)


def _reworded(draft: Draft) -> dict[str, int]:
    """The rows whose form or spacing has changed; FORM is the value where it is the form."""
    changed = {}
    for row, column, old in draft.history.journal:
        if column == FORM and old != row[FORM]:
            changed[row[ID]] = FORM
        elif column == MISC and NO_SPACE in old + row[MISC]:
            changed.setdefault(row[ID], MISC)
    return changed


def _keep_range(draft: Draft, row: Row, reworded: dict[str, int]) -> bool:
    inside = span(row)
    if all(reworded.get(str(number)) != FORM for number in inside):
        return True
    _set_spacing(draft, draft.words[inside[-1] - 1], is_glued(row[MISC]))
    return False


def _set_spacing(draft: Draft, row: Row, glued: bool) -> None:
    if is_glued(row[MISC]) != glued:
        draft.set(row, MISC, with_item(row[MISC], "SpaceAfter", "No" if glued else "_"))


class _Tokens:
    """What stood around the words of a sentence before they moved."""

    def __init__(self, draft: Draft) -> None:
        self.ranges: dict[int, Row] = {}
        self.empty_nodes: dict[str, list[Row]] = {}
        self.last = 0
        for row in draft.rows:
            if row[ID].isdigit():
                self.last += 1
            elif "-" in row[ID]:
                self.ranges[self.last + 1] = row
            else:
                self.empty_nodes.setdefault(str(self.last), []).append(row)
        self.glued = {row[ID].rpartition("-")[2] for row in draft.rows if is_glued(row[MISC])}
        self.range_ends = {str(span(row)[-1]) for row in self.ranges.values()}
        self.reworded = _reworded(draft) if self.ranges else {}

    def lay_out(self, piece: Draft, runs: Runs) -> None:
        words = piece.words
        kept_ranges: dict[str, Row] = {}  # by last word, whose spacing they hold
        piece.rows = self._rows(piece, runs, kept_ranges) if self.ranges or self.empty_nodes else words
        position = 0
        for first, last in zip(runs[::2], runs[1::2], strict=True):
            position += last - first + 1
            word = words[position - 1]
            if position < len(words):
                glued = self._joins(word, words[position], piece.spelling)
            else:
                glued = str(self.last) in self.glued
            _set_spacing(piece, kept_ranges.get(word[ID], word), glued)
        if piece.spelling.made:
            _add_range_lines(piece)

    def _rows(self, piece: Draft, runs: Runs, kept_ranges: dict[str, Row]) -> list[Row]:
        rows = self.empty_nodes.pop("0", [])
        words = iter(piece.words)
        for first, last in zip(runs[::2], runs[1::2], strict=True):
            for number, word in zip(range(first, last + 1), words, strict=False):
                if number in self.ranges and self.ranges[number][ID] not in piece.spelling.undone:
                    inside = span(self.ranges[number])
                    if inside[-1] <= last and all(self.reworded.get(str(inner)) != FORM for inner in inside):
                        rows.append(self.ranges[number])
                        kept_ranges[str(inside[-1])] = self.ranges[number]
                if word[ID] in self.range_ends and word[ID] not in kept_ranges:
                    _set_spacing(piece, word, word[ID] in self.glued)
                rows.append(word)
                rows += self.empty_nodes.get(word[ID], ())
        return rows

    def _joins(self, left: Row, right: Row, spelling: Spelling) -> bool:
        """Whether two words that have become neighbours are written with no space."""
        if right[ID] in spelling.spaced:
            return not spelling.spaced[right[ID]]
        end, start = spelling.source(left)[1], spelling.source(right)[0]
        if start == end:  # They are parts of one word.
            return left[ID] in spelling.glued
        if end > self.last and is_glued(left[MISC]):  # The rule that inserted it says so.
            return True
        left_was_glued = str(end) in self.glued
        right_was_glued = str(start - 1) in self.glued
        opens = category(left[FORM][-1]) in ("Ps", "Pi")
        closes = category(right[FORM][0]) in ("Pe", "Pf", "Po")
        return (left_was_glued and (right_was_glued or opens)) or (right_was_glued and closes)


def _add_range_lines(piece: Draft) -> None:
    """For the tokens that rules have made. UD has the spacing on a token, and not on its words."""
    lines = {}
    for token in piece.spelling.made:
        if words := words_of(piece, token):
            line = [f"{words[0][ID]}-{words[-1][ID]}", token.form, *["_"] * (len(words[0]) - 2)]
            spacing = {key: value for word in words for key, value in ITEMS[word[MISC]].items() if key in _SPACING}
            spacing["SpaceAfter"] = "No" if is_glued(words[-1][MISC]) else "_"
            for key, value in spacing.items():
                line[MISC] = with_item(line[MISC], key, value)
            lines[words[0][ID]] = line
            for word in words:
                piece.set(word, MISC, _WITHOUT_SPACING[word[MISC]])
    rows = []
    for row in piece.rows:
        rows += [lines[row[ID]], row] if row[ID] in lines else [row]
    piece.rows = rows


def _keep_deps(piece: Draft, changes: list[Change], in_order: bool) -> None:
    if enhanced.has_lost_a_head(piece):
        enhanced.copy_basic_tree(piece)
        return
    enhanced.follow_basic_tree(piece, changes)
    if not in_order:
        enhanced.sort_arcs(piece)


def _rewrite_text(draft: Draft) -> None:
    index = comment_index(draft.comments, "text")
    if index is not None:
        old, new = draft.comments[index], "# text = " + surface_text(draft.rows, draft.words)
        if new != old:
            draft.comments = draft.comments.copy()
            draft.comments[index] = new


def surface_text(rows: list[Row], words: list[Row]) -> str:
    tokens = words
    if len(rows) > len(words):
        tokens, last = [], ""  # the word that ends the range which is open
        for row in rows:
            if "-" in row[ID]:
                tokens.append(row)
                last = row[ID].partition("-")[2]
            elif "." not in row[ID]:
                if not last:
                    tokens.append(row)
                elif row[ID] == last:
                    last = ""
    parts = []
    for row in tokens:
        parts.append(row[FORM])
        if not is_glued(row[MISC]):
            parts.append(" ")
    return "".join(parts).rstrip(" ")
