"""Reading, scoring and comparing."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from ..evaluation.diff import Counts, differences
from ..evaluation.score import Report, report
from .sentence import Record, Sentence, sentences_in
from .values import Input, as_source

if TYPE_CHECKING:
    from ..render.diff import Diff


def read(sentences: Input, *, encoding: str = "utf-8") -> Iterator[Sentence]:
    """Stream the sentences."""
    return sentences_in(as_source(sentences, encoding))


def records(sentences: Input, *, encoding: str = "utf-8") -> Iterator[Record]:
    """A dict for each word, as `pandas.DataFrame` takes them. An empty cell is None."""
    for number, sentence in enumerate(read(sentences, encoding=encoding), 1):
        yield from sentence.records(number)


def evaluate(gold: Input, system: Input, *, against: Input | None = None, by: Iterable[str] = ()) -> Report:
    """The report of `treetransform eval --json`."""
    return report(as_source(gold), as_source(system), None if against is None else as_source(against), list(by))


def diff(old: Input, new: Input, *, align: str = "auto") -> "Diff":
    """The sentences that differ between two versions, with `.counts`. Print it, or let Jupyter draw it.

    `align` is "sent_id", "text", or "auto" for both.
    """
    from ..render.diff import Diff

    counts = Counts()
    return Diff(differences(as_source(old), as_source(new), counts, align), counts)
