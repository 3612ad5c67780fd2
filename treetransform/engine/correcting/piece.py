"""One sentence that `apply` wrote, beside its corrected version."""

from collections.abc import Iterator
from typing import NamedTuple

from ...edits.numbering import renumber
from ...errors import SentenceError
from ...treebank.batch import Sentences
from ...treebank.cells import DEPS, FEATS, FORM, ID, MISC
from ...treebank.sentence import Sentence
from .original import copy_of

_UNORDERED = (FEATS, DEPS, MISC)  # Tools sort the items of these.


class Place(NamedTuple):
    sentences: Sentences
    number: int

    @property
    def text(self) -> str:
        return self.sentences.texts[self.number]

    def parsed(self) -> Sentence:
        return self.sentences.parsed(self.number)


class Refusal(NamedTuple):
    place: Place
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.place.sentences.place(self.place.number, self.line)}: {self.message}"


class Correction(NamedTuple):
    row: int  # its index in the piece
    column: int


def is_same_cell(column: int, old: str, new: str) -> bool:
    return old == new or (column in _UNORDERED and sorted(old.split("|")) == sorted(new.split("|")))


class Piece:
    """`written` and `edited` are as in the files. `old` and `new` are the same with the IDs of the input.

    `origins` has the input's ID of each word. A copy has none.
    """

    def __init__(self, written: Place, edited: Place, origins: list[str] | None, refusals: list[Refusal]) -> None:
        self.written, self.edited = written.parsed(), edited.parsed()
        self.is_copy = origins is None
        self.old, self.new = copy_of(self.written), copy_of(self.edited)
        self._place = edited
        self._refusals = refusals
        self._check_it_is_the_same_sentence()
        self.has_same_rows = self._check_rows()
        self.input_id = {"0": "0"}  # by the ID in the files
        if origins is not None and self.has_same_rows:
            names = dict(zip([word[ID] for word in self.written.words], origins, strict=True))
            renumber(self.old.rows, names)
            renumber(self.new.rows, names)
            self.input_id |= {row[ID]: old[ID] for row, old in zip(self.written.rows, self.old.rows, strict=True)}

    def corrections(self) -> Iterator[Correction]:
        for index, (old, new) in enumerate(zip(self.written.rows, self.edited.rows, strict=True)):
            if old != new:
                for column in range(len(old)):
                    if not is_same_cell(column, old[column], new[column]):
                        yield Correction(index, column)

    def refuse(self, correction: Correction, cause: str) -> None:
        index, column = correction
        old, new = self.written.rows[index], self.edited.rows[index]
        name = self._place.sentences.columns.inner[column]
        what = f"{name} of word {old[ID]} {old[FORM][:40]!r}, from {old[column][:80]!r} to {new[column][:80]!r}"
        self.refuse_line(len(self.edited.comments) + index, f"{what}: {cause}")

    def refuse_line(self, line: int, message: str) -> None:
        self._refusals.append(Refusal(self._place, line, message))

    def _check_it_is_the_same_sentence(self) -> None:
        """If it is not, no later sentence can be trusted to be in its place either."""
        ours, theirs = self.written.meta("sent_id"), self.edited.meta("sent_id")
        if ours and theirs and ours != theirs:
            wanted = f"sent_id {ours[:80]}"
        elif not (ours and theirs) and not _share_most_forms(self.written, self.edited):
            wanted = repr(" ".join(self.written.forms())[:80])
        else:
            return
        cause = SentenceError(
            f"apply wrote {wanted} here. A sentence was added, dropped, moved or renamed, or the log belongs to "
            "another file. Keep the sentences as they were, and make that change in the restored treebank."
        )
        raise self._place.sentences.error(self._place.number, cause)

    def _check_rows(self) -> bool:
        old, new = self.written, self.edited
        if old.forms() != new.forms() and sorted(old.forms()) == sorted(new.forms()):
            problem = "the words were reordered"
        elif len(old.words) != len(new.words):
            problem = "a word was added" if len(new.words) > len(old.words) else "a word was removed"
        elif [row[ID] for row in old.rows] != [row[ID] for row in new.rows]:
            problem = "a multiword token or empty node was added or removed"
        else:
            return True
        same = [ours[: FORM + 1] == theirs[: FORM + 1] for ours, theirs in zip(old.rows, new.rows, strict=False)]
        index = min([*same, False].index(False), len(new.rows) - 1)
        where = f"at {new.rows[index][FORM][:40]!r}"
        self.refuse_line(len(new.comments) + index, f"{problem} {where}: only cells and comments can be carried back.")
        return False


def _share_most_forms(written: Sentence, edited: Sentence) -> bool:
    """One form may always differ, or a sentence of one word could not be corrected."""
    kept = set(edited.forms())
    lost = sum(form not in kept for form in written.forms())
    return lost <= max(1, len(written.words) // 2)
