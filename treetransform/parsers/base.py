"""What the rest of the package needs of a parser or tagger."""

import re
import time
from collections.abc import Callable, Iterable
from hashlib import file_digest
from pathlib import Path
from typing import Literal, NamedTuple

from ..errors import ParserError
from ..treebank.cells import COLUMNS, FORM, ID, MISC, NO_SPACE
from ..treebank.memo import Memo
from ..treebank.reader import Source

Task = Literal["parse", "tag"]
_EDGES = re.compile(r"""([(“„«¿¡"]*)(.+?)((?:\.\.\.|[)”»".,;:!?…।؟،。])*)""")


class Token(NamedTuple):
    words: list[list[str]]  # each word's form, and then its LEMMA, UPOS, XPOS and FEATS if they are known
    text: str
    space_after: bool
    misc: tuple[str, ...] = ()  # further items


class Parser:
    """Takes and gives CoNLL-U text. Its methods may be called from several threads."""

    name = "the parser"
    timeout: float | None = None
    labels: str | None = None  # the shipped map for a scheme other than UD's
    files: tuple[Path, ...] = ()
    works_in_processes = False  # Forked copies of it can parse side by side, and a call costs little to start.

    @property
    def identity(self) -> str:
        """Tells its model from others, wherever it lies. Empty if that cannot be known, as with a command."""
        return ""

    @property
    def fingerprint(self) -> str:
        """Changes with all that is known to decide its output. Empty if nothing is known."""
        return self.identity

    def use_processes(self, count: int) -> None:
        """The user has asked for so many. This is for a parser that starts its own."""

    def parse(self, text: str) -> str:
        raise NotImplementedError

    def tag(self, text: str) -> str:
        return self.parse(text)

    def tokenize(self, utterances: list[str]) -> list[list[Token]]:
        """Tokens, and tags if it has a tagger. Without models of its own, it splits at spaces and punctuation."""
        return list(map(_split_at_spaces, utterances))

    def on_text(self, task: Task, text: str) -> tuple[str, str]:
        """The result, and the end of what it said on the side."""
        return self.parse(text) if task == "parse" else self.tag(text), ""

    def on_file(self, task: Task, source: Path, target: Path, progress: Callable[[int], object] | None = None) -> str:
        started = time.monotonic()
        with target.open("wb") as file:
            for batch in Source(source).batches():
                self.check_time(started)
                file.write(self.on_text(task, batch.data.decode())[0].rstrip("\n").encode() + b"\n\n")
                if progress:
                    progress(len(batch.data))
        return ""

    def check_time(self, started: float) -> None:
        if self.timeout and time.monotonic() - started > self.timeout:
            raise ParserError(f"{self.name} timed out after {self.timeout:g} seconds. Raise --timeout.")


class Adapter(Parser):
    """A parser inside a library. Its model cannot be pickled, so it is loaded again from what it was made with."""

    def __init__(self, model: str | Path) -> None:
        self._made_with = model

    @property
    def identity(self) -> str:
        if not self.files:
            return self.name
        with self.files[-1].open("rb") as file:
            return file_digest(file, "sha256").hexdigest()

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._made_with,), {"timeout": self.timeout}


class Function(Parser):
    def __init__(self, function: Callable[[str], str]) -> None:
        self._function = function

    def parse(self, text: str) -> str:
        result = self._function(text)
        if not isinstance(result, str):
            raise ParserError(f"the parser returned {type(result).__name__}. It must return CoNLL-U text.")
        return result


def _cut_at_punctuation(chunk: str) -> list[str]:
    edges = _EDGES.fullmatch(chunk) if len(chunk) < 200 and chunk.strip(".") else None
    return [*edges[1], edges[2], *re.findall(r"\.\.\.|.", edges[3])] if edges else [chunk]


FORMS_OF_CHUNK = Memo(_cut_at_punctuation)  # of some text that has no space in it


def _split_at_spaces(utterance: str) -> list[Token]:
    tokens: list[Token] = []
    for chunk in utterance.split():
        forms = FORMS_OF_CHUNK[chunk]
        tokens += [Token([[form]], form, space_after=index == len(forms)) for index, form in enumerate(forms, 1)]
    return tokens


def conllu_of(tokens: Iterable[Token]) -> list[str]:
    lines = []
    number = 1
    for token in tokens:
        misc = "|".join(token.misc if token.space_after else (*token.misc, NO_SPACE)) or "_"
        if len(token.words) > 1:
            lines.append(_line(f"{number}-{number + len(token.words) - 1}", [token.text], misc))
            misc = "|".join(token.misc) or "_"
        for word in token.words:
            lines.append(_line(str(number), word, misc))
            number += 1
    return lines


def _line(name: str, cells: list[str], misc: str) -> str:
    row = ["_"] * len(COLUMNS)
    row[ID], row[MISC] = name, misc
    row[FORM : FORM + len(cells)] = [cell or "_" for cell in cells]
    return "\t".join(row)
