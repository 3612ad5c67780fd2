"""Parses a sentence only once with each parser, however many views leave it alike."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from typing import IO

from ..errors import DataError, ParserError
from ..parsers.base import Parser, Task
from ..parsers.command import with_messages
from ..treebank.batch import Sentences
from ..treebank.columns import STANDARD
from ..treebank.reader import Source
from .storage import Answer, Storage, WriteLog

_NEW, _NEW_ANSWER = "new-sentences.conllu", "new-answer.conllu"


class _Sharing:
    """A storage that remembers what each parser has answered. SQLite moves that to disk as it grows."""

    def __init__(self, storage: Storage, known: sqlite3.Connection) -> None:
        self._storage, self._known = storage, known
        known.execute("CREATE TABLE answers (parser, given, answer, PRIMARY KEY (parser, given))")

    def writing(self, name: str) -> AbstractContextManager[IO[bytes]]:
        return self._storage.writing(name)

    def reading(self, name: str) -> AbstractContextManager[IO[bytes]]:
        return self._storage.reading(name)

    def source(self, name: str, shown_as: str) -> Source:
        return self._storage.source(name, shown_as)

    def rescue(self, given: str, answer: str, write_log: WriteLog) -> str:
        return self._storage.rescue(given, answer, write_log)

    def ask(self, parser: Parser, task: Task, given: str, answer: str) -> Answer:
        if not any(self._answer(parser, text) for text in self._texts(given)):
            whole = self._storage.ask(parser, task, given, answer)
            self._remember(parser, given, whole.output)  # If it does not fit, the merge says why.
            return whole
        with self.writing(answer), self.writing(_NEW) as file:  # The last view's answer must not be rescued.
            count = sum(
                file.write(f"{text}\n\n".encode()) for text in self._texts(given) if not self._answer(parser, text)
            )
        messages = ""
        if count:
            new, messages = self._storage.ask(parser, task, _NEW, _NEW_ANSWER)
            if not self._remember(parser, _NEW, new):
                cause = f"{parser.name} did not give back one sentence in CoNLL-U for each that it was given."
                raise ParserError(with_messages(cause, messages))
        with self.writing(answer) as file:
            file.writelines(f"{self._answer(parser, text)}\n\n".encode() for text in self._texts(given))
        return Answer(self.source(answer, "the parser's output"), messages)

    def _texts(self, name: str) -> Iterator[str]:
        return (sentences.texts[index] for sentences, index in self.source(name, name).places())

    def _answer(self, parser: Parser, given: str) -> str:
        row = self._known.execute("SELECT answer FROM answers WHERE parser = ? AND given = ?", (id(parser), given))
        return next((str(answer) for (answer,) in row), "")

    def _remember(self, parser: Parser, given: str, output: Source) -> bool:
        answers = (_in_ten_columns(sentences, index) for sentences, index in output.places())
        rows = ((id(parser), text, answer) for text, answer in zip(self._texts(given), answers, strict=True))
        try:
            with self._known:
                self._known.executemany("INSERT OR IGNORE INTO answers VALUES (?, ?, ?)", rows)
        except (DataError, ValueError):
            return False
        return True


def _in_ten_columns(sentences: Sentences, index: int) -> str:
    """Only the start of a file says what other columns it has."""
    return sentences.texts[index] if sentences.columns.names == STANDARD else sentences.parsed(index).to_conllu()[:-2]


@contextmanager
def sharing(storage: Storage) -> Iterator[Storage]:
    with closing(sqlite3.connect("")) as known:
        yield _Sharing(storage, known)
