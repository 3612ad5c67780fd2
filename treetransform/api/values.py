"""The kinds of value that the API takes as sentences, and gives back."""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

import conllu

from ..errors import SentenceError, UsageError
from ..transcripts.utterance import Utterance, utterances_of
from ..treebank.cells import check_cell
from ..treebank.reader import Source
from . import token_lists
from .sentence import Sentence, sentences_in, text_of

Text = str | os.PathLike[str]  # A Path gives text back: there is no file to name.
Item = Sentence | conllu.TokenList | str | Utterance | Sequence[str]
Input = Text | bytes | Sentence | conllu.TokenList | Iterable[Item]
Output = str | bytes | Sentence | conllu.TokenList | Sequence[Sentence] | Sequence[conllu.TokenList] | Sequence[str]
Kind = TypeVar("Kind", bytes, list[Sentence], list[conllu.TokenList], tuple[Sentence, ...])  # these come back alike


class Given:
    """Sentences as a user gave them.

    They are one text, or items: `Sentence`s, `TokenList`s, strings of CoNLL-U, lists of forms, or utterances.
    """

    def __init__(self, value: Input, encoding: str = "utf-8") -> None:
        self._value = value
        self._encoding = encoding
        self._is_one = isinstance(value, Sentence | conllu.TokenList | Utterance)
        self._items: list[Any] | None = None
        if self._is_one:
            self._items = [value]
        elif not isinstance(value, str | bytes | os.PathLike):
            if not isinstance(value, Iterable):
                raise UsageError(f"expected CoNLL-U text, a Path or a list of sentences, not {type(value).__name__}.")
            self._items = list(value)

    def _all_are(self, kind: type) -> bool:
        return bool(self._items) and all(isinstance(item, kind) for item in self._items or ())

    @cached_property
    def utterances(self) -> list[Utterance] | None:
        """Plain text has no tabs. Each line of a string, or each string of a list, is one utterance."""
        if isinstance(self._value, str):
            return None if "\t" in self._value else list(utterances_of(self._value.split("\n")))
        if self._items and self._all_are(str) and not any("\t" in item for item in self._items):
            return list(utterances_of(self._items))
        return self._items if self._all_are(Utterance) else None

    def source(self) -> Source:
        value = self._value
        if isinstance(value, os.PathLike | bytes):
            return Source(value, self._encoding)
        if not isinstance(value, str):
            value = self._text_of_items(self._items or [])
        elif "\t" not in value and "\n" not in value and os.path.isfile(value[:1000]):
            raise UsageError(f"a string is read as CoNLL-U text. For the file, pass Path({value!r}).")
        return Source(value.encode(errors="surrogatepass"))

    def _text_of_items(self, items: list[Any]) -> str:
        if self._all_are(Sentence):
            return text_of(items)
        if self._all_are(conllu.TokenList):
            return token_lists.text_of(items)
        if self._all_are(str):
            return "".join(map(_with_blank_line, items))
        return "".join(map(_text_of_forms, items))

    def same_kind(self, text: str) -> Output:
        """`text` as the kind of value that was given, with an item for each of its sentences."""
        if isinstance(self._value, bytes):
            return text.encode()
        if self._items is None or self.utterances is not None:
            return text
        return self._container(self._items_of(text))

    def item_for_item(self, text: str) -> Output:
        """The same, for a `text` that has the sentences that were given: an empty item gives an empty one."""
        if self._items is None or self.utterances is not None:
            return self.same_kind(text)
        results = iter(self._items_of(text))
        found: list[Any]
        if self._all_are(str):
            found = ["".join(islice(results, _count_sentences(item))) for item in self._items]
        else:
            found = [next(results) if len(item) else self._empty_item() for item in self._items]
        return found[0] if self._is_one else self._container(found)

    def one_if_one(self, text: str) -> Output:
        """Like `same_kind`, but a lone sentence gives a lone sentence."""
        found = self._items_of(text) if self._is_one else []
        return found[0] if len(found) == 1 else self.same_kind(text)

    def _items_of(self, text: str) -> list[Any]:
        if self._all_are(conllu.TokenList):
            return conllu.parse(text)
        if self._all_are(str):
            return [sentences.as_saved(index) for sentences, index in Source(text.encode()).places()]
        return list(sentences_in(Source(text.encode())))

    def _empty_item(self) -> Sentence | conllu.TokenList:
        return conllu.TokenList() if self._all_are(conllu.TokenList) else Sentence([], [], [])

    def _container(self, items: list[Any]) -> Sequence[Any]:
        return tuple(items) if isinstance(self._value, tuple) else items


def as_source(sentences: Input, encoding: str = "utf-8") -> Source:
    return Given(sentences, encoding).source()


def _with_blank_line(text: str) -> str:
    if not text.strip() or text.endswith(("\n\n", "\n\r\n")):
        return text
    return text + ("\n" if text.endswith("\n") else "\n\n")


def _count_sentences(text: str) -> int:
    return sum(1 for _ in Source(text.encode(errors="surrogatepass")).places())


def _text_of_forms(forms: object) -> str:
    if not isinstance(forms, list | tuple) or not all(isinstance(form, str) for form in forms):
        raise UsageError(
            "the items must be of one kind: Sentences, conllu.TokenLists, strings, or lists of forms. "
            f"One is a {type(forms).__name__} that does not fit."
        )
    lines = []
    for number, form in enumerate(forms, 1):
        try:
            check_cell(form)
        except SentenceError as error:
            raise UsageError(f"form {number} of a list: {error}") from None
        lines.append("\t".join([str(number), form, *"________"]) + "\n")
    return "".join(lines) + "\n" if lines else ""
