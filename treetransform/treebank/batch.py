"""Whole sentences as they were saved, and the clean text that everything else works on."""

import re
from itertools import repeat
from unicodedata import is_normalized, normalize

from stringzilla import contains, count

from ..errors import DataError, SentenceError
from .columns import TEN, Columns
from .sentence import Sentence, check_tree, comment_value, parse

BOM = "\ufeff"
# Spreadsheets save a blank line as a row of tabs.
BLANK_LINES = rb"[\r\n](?:(?<=\r)\n)?+(?:(?:[ \t]|\xef\xbb\xbf)*+(?:\n|\r\n?+))++"
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_SENTENCE_END = re.compile(f"({BLANK_LINES.decode()})".replace(r"\xef\xbb\xbf", BOM))
_MARGIN = re.compile(f"^[ \t{BOM}]++(?=#)|^[ {BOM}]+")
_UNTIDY = (b"\r", BOM.encode(), b"\n\n\n", b"\t\t", b"\t ", b" \t", b"\t\n", b" \n", b"\n\t", b"\n ")
_BLANK = " \t\r\n" + BOM


class Batch:
    """Some sentences of a file, in UTF-8. It is cheap to send to another process."""

    def __init__(self, data: bytes, source: str = "input", line: int = 1, columns: Columns = TEN) -> None:
        self.data = data
        self.columns = columns
        self.source = source
        self.line = line
        self.tags: Batch | None = None  # the same sentences from a tagger

    def lines(self) -> int:
        return _line_ends(self.data)

    def split(self) -> "Sentences":
        try:
            text = self.data.decode()
        except UnicodeDecodeError as error:
            line = self.line + self.data.count(b"\n", 0, error.start)
            raise not_utf8(f"{self.source}:{line}") from None
        if "\0" in text:
            line = self.line + text.count("\n", 0, text.index("\0"))
            raise not_utf8(f"{self.source}:{line}")
        sentences = Sentences(self)
        sentences.texts = _if_clean(self.data, text)
        if not sentences.texts:
            sentences.tidy(text)
        return sentences


def _line_ends(data: bytes) -> int:
    ends: int = count(data, b"\n") + count(data, b"\r") - count(data, b"\r\n")
    return ends


def not_utf8(place: str) -> DataError:
    return DataError(
        f"{place}: this is not UTF-8 text. Save it as UTF-8, or name its encoding with --encoding "
        "(such as utf-16, cp1250 or latin-1)."
    )


class Sentences:
    """`texts` are clean and have no final line end. `saved` has the sentences that were saved otherwise."""

    def __init__(self, batch: Batch) -> None:
        self.source, self.line, self.columns = batch.source, batch.line, batch.columns
        self.texts: list[str] = []
        self.saved: dict[int, str] = {}

    def as_saved(self, index: int) -> str:
        return self.saved.get(index) or self.texts[index] + "\n\n"

    def parsed(self, index: int, *, tree: bool = False) -> Sentence:
        try:
            sentence = Sentence(*parse(self.texts[index], self.columns))
        except SentenceError as error:
            raise self.error(index, error) from None
        if tree:
            self.check_tree(index, sentence)
        return sentence

    def verbatim(self, index: int, parsed: Sentence) -> Sentence:
        """The `parsed` sentence with its accents composed or not, as they were saved."""
        if index not in self.saved:
            return parsed
        return Sentence(*parse(tidy_lines(self.saved[index], len(self.columns.names)), self.columns))

    def check_tree(self, index: int, sentence: Sentence) -> None:
        try:
            check_tree(sentence)
        except SentenceError as error:
            raise self.error(index, error) from None

    def tidy(self, text: str) -> None:
        width = len(self.columns.names)
        parts = [*_SENTENCE_END.split(text), ""]
        waiting = ""
        for body, end in zip(parts[::2], parts[1::2], strict=True):
            saved = waiting + body + end
            unix = saved.replace("\r\n", "\n")
            if _if_clean(unix.encode(), unix):
                self._add(unix[:-2], saved)
            elif any(line.strip(_BLANK)[:1] not in ("", "#") for line in _LINE.findall(body)):
                for sentence in _run_together(saved) if self.columns.names[0] == "ID" else [saved]:
                    self._add(normalize("NFC", tidy_lines(sentence, width)), sentence)
            else:  # Blank lines and comments belong to the words that follow.
                waiting = saved
                continue
            waiting = ""
        if waiting.strip(_BLANK):
            self._add(tidy_lines(waiting, width), waiting)  # Parsing refuses it, with its line.
        elif waiting and self.texts:
            self.saved[len(self.texts) - 1] = self.as_saved(len(self.texts) - 1) + waiting

    def _add(self, clean: str, saved: str) -> None:
        if saved != clean + "\n\n":
            self.saved[len(self.texts)] = saved
        self.texts.append(clean)

    def _lines_before(self, index: int) -> int:
        return _line_ends("".join(map(self.as_saved, range(index))).encode())

    def cut_off(self, index: int) -> Batch:
        """Keep the sentences before `index`, and return the others."""
        rest = "".join(map(self.as_saved, range(index, len(self.texts)))).encode()
        batch = Batch(rest, self.source, self.line + self._lines_before(index) if rest else 0, self.columns)
        del self.texts[index:]
        return batch

    def place(self, index: int, line: int = 0) -> str:
        """File, line and sent_id of a line of a sentence's clean text."""
        before = self._lines_before(index)
        filled = [at for at, text in enumerate(_LINE.findall(self.as_saved(index))) if text.strip(_BLANK)]
        place = f"{self.source}:{self.line + before + filled[min(line, len(filled) - 1)]}"
        name = sent_id(self.texts[index])
        return f"{place} (sent_id {name[:80]})" if name else place

    def error(self, index: int, cause: SentenceError) -> DataError:
        return DataError(f"{self.place(index, cause.line)}: {cause}")


def comments_of(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.startswith("#")]


def sent_id(text: str) -> str | None:
    return comment_value(comments_of(text), "sent_id")


def _if_clean(data: bytes, text: str) -> list[str]:
    """The sentences, if a quick test finds nothing to tidy. It may refuse clean text, but passes no other."""
    if data[:1].isspace() or any(map(contains, repeat(data), _UNTIDY)) or not is_normalized("NFC", text):
        return []
    *texts, rest = text.split("\n\n")
    only_comments = "#" in [sentence[sentence.rfind("\n") + 1] for sentence in texts]
    first_words = count(data, b"\n1\t") + data.startswith(b"1\t")
    return texts if first_words == len(texts) and not (rest or only_comments) else []


def tidy_lines(saved: str, width: int) -> str:
    """One sentence without byte-order marks, blank lines, stray spaces or empty cells."""
    lines = [_MARGIN.sub("", line).rstrip("\r\n") for line in _LINE.findall(saved) if line.strip(_BLANK)]
    return "\n".join([line.rstrip(" \t") if line[0] == "#" else _tidy_cells(line, width) for line in lines])


def _tidy_cells(line: str, width: int) -> str:
    cells = [cell.strip(" ") for cell in line.split("\t")]
    if not any(cells[width:]):
        del cells[width:]
    return "\t".join([cell or "_" for cell in cells])


def _run_together(saved: str) -> list[str]:
    """Part sentences that lack a blank line between them."""
    sentences: list[list[str]] = [[]]
    comments: list[str] = []
    seen_words = False
    for line in _LINE.findall(saved):
        start = line.lstrip(_BLANK)
        if start[:1] in ("", "#"):
            comments.append(line)
            continue
        if seen_words and start.startswith(("1\t", "1-", "0.1\t")):
            sentences.append([])
            seen_words = False
        seen_words = seen_words or start.startswith("1\t")
        sentences[-1] += [*comments, line]
        comments = []
    sentences[-1] += comments
    return ["".join(lines) for lines in sentences]
