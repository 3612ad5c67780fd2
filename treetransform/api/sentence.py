"""A sentence as users get it."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

from ..errors import UsageError
from ..treebank import sentence as plain
from ..treebank.cells import COLUMNS, DEPREL, HEAD, ID, Row
from ..treebank.columns import DECLARATION, TEN, Columns
from ..treebank.reader import Source, as_text
from ..treebank.word import Word, name_words

if TYPE_CHECKING:
    import networkx

Record = dict[str, str | int | None]
_State = tuple[list[str], list[Row], list[Any], Columns]


class Sentence(plain.Sentence):
    """A sequence of `Word`s, with its comments. `rows` has its range lines and empty nodes too."""

    __slots__ = ("columns",)
    words: list[Word]  # type: ignore[assignment]

    def __init__(self, comments: list[str], rows: list[Row], words: list[Row], columns: Columns = TEN) -> None:
        super().__init__(comments, rows, words)
        self.columns = columns  # of the file that it was read from
        name_words(self)

    def __getstate__(self) -> _State:
        """A compiled base class would save only its own attributes."""
        return self.comments, self.rows, self.words, self.columns

    def __setstate__(self, state: _State) -> None:
        self.comments, self.rows, words, self.columns = state
        self.replace_words(words)

    def __len__(self) -> int:
        return len(self.words)

    def __iter__(self) -> Iterator[Word]:
        return iter(self.words)

    @overload
    def __getitem__(self, index: int) -> Word: ...
    @overload
    def __getitem__(self, index: slice) -> list[Word]: ...
    def __getitem__(self, index: int | slice) -> Word | list[Word]:
        return self.words[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sentence) and (self.comments, self.rows) == (other.comments, other.rows)

    def __repr__(self) -> str:
        name, text = self.meta("sent_id"), " ".join(self.forms())
        if len(text) > 70:
            text = text[:67] + "..."
        return f"<Sentence {name} {text!r}>" if name else f"<Sentence {text!r}>"

    def _repr_html_(self) -> str:
        from ..render.arcs import notebook  # Only Jupyter calls this.

        return notebook(self)

    def records(self, number: int) -> Iterator[Record]:
        names = [name.lower() for name in self.columns.inner]
        for word in self.words:
            cells: Record = {name: None if cell == "_" else cell for name, cell in zip(names, word, strict=True)}
            cells |= {"id": word.id, "form": word.form, "head": word.head}
            yield {"sentence": number, "sent_id": self.meta("sent_id"), **cells}

    def to_networkx(self) -> "networkx.DiGraph":
        """A DiGraph from heads to dependents. Node 0 stands above the roots."""
        import networkx

        graph = networkx.DiGraph()
        graph.add_node(0)
        for word in self.words:
            graph.add_node(int(word[ID]), **dict(zip(COLUMNS, word, strict=False)))
            if word[HEAD] != "_":
                graph.add_edge(int(word[HEAD]), int(word[ID]), deprel=word[DEPREL])
        return graph


def sentences_in(source: Source) -> Iterator[Sentence]:
    for sentences, index in source.places():
        sentence = sentences.parsed(index)
        yield Sentence(sentence.comments, sentence.rows, sentence.words, sentences.columns)


def text_of(sentences: Sequence[Sentence]) -> str:
    """With the columns of their files, and any others that have been filled since."""
    sentences = [sentence for sentence in sentences if sentence.words]
    if not sentences:
        return ""
    columns = sentences[0].columns
    if any(sentence.columns.inner != columns.inner for sentence in sentences):
        raise UsageError("these sentences come from files with different columns. Give each kind apart.")
    rows = [row for sentence in sentences for row in sentence.rows]
    columns = columns.with_columns(
        column for column in columns.missing - {ID} if any(row[column] != "_" for row in rows)
    )
    texts: list[str] = []
    for sentence in sentences:
        comments = [columns.declaration if DECLARATION.match(line) else line for line in sentence.comments]
        if not texts and not columns.standard and columns.declaration not in comments:
            comments.insert(0, columns.declaration)
        texts.append(columns.write(comments, sentence.rows))
    return as_text(texts)
