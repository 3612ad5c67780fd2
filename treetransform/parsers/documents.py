"""What the rest of the package needs of a library that has its own kind of document."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .base import Adapter


class DocumentWord(NamedTuple):
    form: str  # It may be all whitespace.
    space: str  # what follows it
    tags: list[str]  # LEMMA, UPOS, XPOS and FEATS
    head: int  # a place in the document: its own, if it is a root
    label: str


class Analysis(NamedTuple):
    """A parsed document. No arc leaves its sentence."""

    words: list[DocumentWord]
    sentences: list[range]


class Changes(NamedTuple):
    """Each is by the place of a word in its document."""

    arcs: dict[int, tuple[int, str]]  # head and label, for all the words of a sentence or for none
    tags: dict[int, Mapping[int, str]]  # by column
    marks: dict[int, str]  # the rule that leaves the word out of fluent text


class Library(Adapter):
    def is_document(self, value: object) -> bool:
        raise NotImplementedError

    def documents(self, items: Sequence[Any]) -> list[Any]:
        """A new document for each text or document. One that has trees is only copied."""
        raise NotImplementedError

    def read(self, document: Any) -> Analysis:
        """It is empty if the document has no trees."""
        raise NotImplementedError

    def write(self, document: Any, changes: Changes) -> None:
        raise NotImplementedError
