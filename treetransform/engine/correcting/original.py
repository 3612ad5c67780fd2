"""The sentence or turn of the input that corrections go onto."""

from collections import Counter

from ...edits.numbering import renumber
from ...edits.turns import concatenate
from ...edits.upkeep import surface_text
from ...treebank.batch import Batch
from ...treebank.cells import ID, Row
from ...treebank.columns import Columns
from ...treebank.patching import patched
from ...treebank.sentence import Sentence


def copy_of(sentence: Sentence) -> Sentence:
    rows = [list(row) for row in sentence.rows]
    return Sentence(list(sentence.comments), rows, [row for row in rows if row[ID].isdigit()])


class Original:
    """Edit `rows` and the comments of `sentences`. Rows have the IDs that the log uses: a turn is numbered on."""

    def __init__(self, saved: str, columns: Columns) -> None:
        self.columns = columns
        self._saved = Batch(saved.encode(), columns=columns).split()
        self._read = [self._saved.parsed(index) for index in range(len(self._saved.texts))]
        self.sentences = list(map(copy_of, self._read))
        rows, self.words = concatenate(self.sentences)
        self.rows = {row[ID]: row for row in rows}
        self.before = {row[ID]: list(row) for row in rows}
        self.home = {row[ID]: sentence for sentence in self.sentences for row in sentence.rows}

    def reworded(self) -> list[Sentence]:
        """The sentences whose forms or spacing have been corrected."""
        pairs = zip(self._read, self.sentences, strict=True)
        return [new for old, new in pairs if surface_text(old.rows, old.words) != surface_text(new.rows, new.words)]

    def corrected(self, counts: Counter[str]) -> list[str]:
        """Each sentence as it was saved, but for the corrections. `counts` gets the cells, by column."""
        texts = []
        for index, (old, edited) in enumerate(zip(self._read, self.sentences, strict=True)):
            new = copy_of(edited)
            renumber(new.rows, {row[ID]: was[ID] for row, was in zip(new.rows, old.rows, strict=True)})
            for row, was in zip(new.rows, old.rows, strict=True):
                counts.update(f"{name} cells" for name in self._changed_columns(was, row))
            texts.append(patched(self._saved.as_saved(index), self.columns, old, new))
        return texts

    def as_saved(self) -> list[str]:
        return [self._saved.as_saved(index) for index in range(len(self._read))]

    def _changed_columns(self, old: Row, new: Row) -> list[str]:
        return [name for name, was, now in zip(self.columns.inner, old, new, strict=True) if was != now]
