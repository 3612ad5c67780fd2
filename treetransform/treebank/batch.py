"""Whole sentences as they were saved, and the clean text that everything else works on."""

import re
from itertools import pairwise, repeat, starmap
from unicodedata import is_normalized, normalize

from mypy_extensions import mypyc_attr
from stringzilla import contains, count

from ..errors import DataError, RuleError, SentenceError
from .cells import FORM, HEAD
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


@mypyc_attr(serializable=True)
class Batch:
    """Some sentences of a file, in UTF-8. It is cheap to send to another process."""

    def __init__(self, data: bytes, source: str = "input", line: int = 1, columns: Columns = TEN) -> None:
        self.data = data
        self.columns = columns
        self.source = source
        self.line = line
        self.tags: Batch | None = None  # the same sentences from a tagger
        self.entity_fields = ""  # the last `# global.Entity` before this batch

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


@mypyc_attr(serializable=True)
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
        return Sentence(*parse(tidy_lines(self.saved[index], self.columns), self.columns))

    def check_tree(self, index: int, sentence: Sentence) -> None:
        try:
            check_tree(sentence)
        except SentenceError as error:
            raise self.error(index, error) from None

    def tidy(self, text: str) -> None:
        parts = [*_SENTENCE_END.split(text), ""]
        waiting = ""
        for body, end in zip(parts[::2], parts[1::2], strict=True):
            saved = waiting + body + end
            unix = saved.replace("\r\n", "\n")
            if _if_clean(unix.encode(), unix):
                self._add(unix[:-2], saved)
            elif has_words(body):
                for sentence in _run_together(saved) if self.columns.names[0] == "ID" else [saved]:
                    self._add_untidy(sentence)
            else:  # Blank lines and comments belong to the words that follow.
                waiting = saved
                continue
            waiting = ""
        if waiting and self.texts:  # At the end, they belong to the words before.
            last = self.as_saved(len(self.texts) - 1)
            self.texts.pop()
            self._add_untidy(last + waiting)
        elif waiting.strip(_BLANK):
            self._add_untidy(waiting)  # Parsing refuses it, with its line.

    def _add_untidy(self, saved: str) -> None:
        self._add(normalize("NFC", tidy_lines(saved, self.columns)), saved)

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
        lines = _LINE.findall(self.as_saved(index))
        filled = [at for at, text in enumerate(lines) if text.strip(_BLANK)]
        if _may_move_comments([lines[at] for at in filled], self.columns):
            filled.sort(key=lambda at: not _is_comment(lines[at]))
        place = f"{self.source}:{self.line + before + filled[min(line, len(filled) - 1)]}"
        name = sent_id(self.texts[index])
        return f"{place} (sent_id {name[:80]})" if name else place

    def error(self, index: int, cause: SentenceError | RuleError) -> DataError | RuleError:
        """The same error, with its place."""
        if isinstance(cause, RuleError):
            return RuleError(f"{self.place(index)}: {cause}")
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
    first_words = count(data, b"\n1\t") + data.startswith(b"1\t")
    if rest or first_words != len(texts):
        return []
    for sentence in texts:
        first_tab = sentence.find("\t")
        if first_tab < 0 or sentence[sentence.rfind("\n", 0, first_tab) + 1] == "#":
            return []  # It may have no words.
        if sentence.find("\n#", first_tab) > 0:
            return []  # It has a comment among its words.
    return texts


def _is_comment(line: str) -> bool:
    return line.lstrip(_BLANK).startswith("#")


def has_words(text: str) -> bool:
    return any(line.strip(_BLANK) and not _is_comment(line) for line in _LINE.findall(text))


def _may_move_comments(lines: list[str], columns: Columns) -> bool:
    """Not if a word could start with #, nor around a stray line, which is best reported where it stands."""
    return columns.names[0] == "ID" and all("\t" in line.rstrip() or _is_comment(line) for line in lines)


def tidy_lines(saved: str, columns: Columns) -> str:
    """One sentence without byte-order marks, blank lines, stray spaces or empty cells, and with its comments first."""
    lines = [_MARGIN.sub("", line).rstrip("\r\n") for line in _LINE.findall(saved) if line.strip(_BLANK)]
    if _may_move_comments(lines, columns):
        lines.sort(key=lambda line: line[0] != "#")
    width = len(columns.names)
    return "\n".join([line.rstrip(" \t") if line[0] == "#" else _tidy_cells(line, width) for line in lines])


def _tidy_cells(line: str, width: int) -> str:
    cells = [cell.strip(" ") for cell in line.split("\t")]
    while len(cells) > width and not cells[-1]:
        cells.pop()
    return "\t".join([cell or "_" for cell in cells])


def _run_together(saved: str) -> list[str]:
    """Part sentences that lack a blank line between them."""
    parts: list[list[str]] = [[]]
    comments: list[str] = []
    seen_words = False
    for line in _LINE.findall(saved):
        start = line.lstrip(_BLANK)
        if start[:1] in ("", "#"):
            comments.append(line)
            continue
        if seen_words and start.startswith(("1\t", "1-", "0.1\t")):
            parts.append([])
            seen_words = False
        seen_words = seen_words or start.startswith("1\t")
        parts[-1] += [*comments, line]
        comments = []
    parts[-1] += comments
    if any(starmap(_repeats_first_word, pairwise(parts))):
        return [saved]  # Parsing refuses it, with its line.
    return ["".join(lines) for lines in parts]


def _repeats_first_word(before: list[str], after: list[str]) -> bool:
    """Whether what looks like a sentence of one word is only the next one's first word, given twice."""
    rows = [line.split("\t") for line in before if has_words(line)]
    if len(rows) > 1 or not has_words(after[0]):
        return False
    [cells] = rows
    hangs_on_another = len(cells) > HEAD and cells[HEAD].isdigit() and cells[HEAD] != "0"
    goes_on = has_words("".join(after[1:]))
    return hangs_on_another or (goes_on and cells[: FORM + 1] == after[0].split("\t")[: FORM + 1])
