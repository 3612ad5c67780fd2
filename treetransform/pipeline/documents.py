"""Takes documents that are parsed already through a pipeline. Their words stay as they are."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from itertools import accumulate
from typing import NamedTuple
from unicodedata import normalize

from ..edits.marks import END_MARK
from ..parsers.base import Parser, Task
from ..parsers.documents import Analysis, Changes, DocumentWord
from ..treebank.cells import DEPREL, FEATS, HEAD, MISC, NO_SPACE, Row, with_item
from ..treebank.reader import Source
from .pipeline import Pipeline
from .storage import Answer, InMemory
from .tokens import Patterns, compiled, whole_spans


class _Sentence(NamedTuple):
    """As the rules see it. A row may stand for several words of the document."""

    document: int
    groups: list[range]
    rows: list[Row]  # without trees
    arcs: list[tuple[str, str]]


class _AlreadyParsed(InMemory):
    """The parser is asked only for sentences that differ from those in the documents."""

    def __init__(self, parses: Mapping[str, str]) -> None:
        super().__init__()
        self._parses = parses

    def ask(self, parser: Parser, task: Task, given: str, answer: str) -> Answer:
        if task != "parse":
            return super().ask(parser, task, given, answer)
        texts = self.reading(given).read().decode().split("\n\n")[:-1]
        new = "".join(f"{text}\n\n" for text in texts if text not in self._parses)
        parsed = iter(parser.parse(new).split("\n\n") if new else ())
        output = "".join(f"{self._parses.get(text) or next(parsed)}\n\n" for text in texts)
        return Answer(Source(output.encode(), name="the parser's output"), "")


def changes_for(documents: Sequence[Analysis], pipeline: Pipeline) -> list[Changes]:
    settings = pipeline.views[0].ruleset.settings
    patterns = compiled(settings.keep_whole)
    sentences = [
        _sentence(number, document.words, groups, settings.labels)
        for number, document in enumerate(documents)
        for part in document.sentences
        if (groups := _groups(document.words, part, patterns))
    ]
    changes = [Changes({}, {}, {}) for _ in documents]
    for sentence, rows in zip(sentences, _parsed(sentences, pipeline), strict=True):
        words, own = documents[sentence.document].words, changes[sentence.document]
        if [(row[HEAD], row[DEPREL]) for row in rows] != sentence.arcs:
            own.arcs.update(_arcs(words, sentence.groups, rows, settings.labels))
        if pipeline.options.take or pipeline.options.mark:
            _note_cells(words, sentence, rows, pipeline.options.take, own)
    return changes


def with_whole_disfluencies(document: Analysis, removed: Mapping[int, str]) -> Analysis:
    """A sentence that breaks off in words that are `removed` is taken with the next, which has their repair."""
    sentences: list[range] = []
    for part in document.sentences:
        if sentences and _breaks_off(document.words, sentences[-1], removed):
            part = range(sentences.pop().start, part.stop)
        sentences.append(part)
    return document._replace(sentences=sentences)


def _breaks_off(words: Sequence[DocumentWord], sentence: range, removed: Mapping[int, str]) -> bool:
    for place in reversed(sentence):
        form = words[place].form
        if "\n" in form or not form.isspace():
            return place in removed and not END_MARK.fullmatch(form)
    return False


def _groups(words: Sequence[DocumentWord], sentence: range, patterns: Patterns) -> list[range]:
    """A group is a word, or a stretch that the rules keep whole, with the whitespace after it."""
    own = words[sentence.start : sentence.stop]
    firsts = [place for place, word in zip(sentence, own, strict=True) if word.form.strip()]
    if spans := whole_spans("".join([word.form + word.space for word in own]), patterns):
        starts = [0, *accumulate(len(word.form + word.space) for word in own)]
        ends = [start + len(word.form) for start, word in zip(starts, own, strict=False)]
        inside: set[int] = set()
        for span in spans:
            inside.update(sentence[bisect_left(starts, span.start) + 1 : bisect_right(ends, span.end)])
        firsts = [place for place in firsts if place not in inside]
    if not firsts:
        return []
    return list(map(range, [sentence.start, *firsts[1:]], [*firsts[1:], sentence.stop]))


def _sentence(
    document: int, words: Sequence[DocumentWord], groups: list[range], labels: Mapping[str, str]
) -> _Sentence:
    names = {place: str(number) for number, group in enumerate(groups, 1) for place in group}
    rows, arcs, root = [], [], ""
    for group in groups:
        name = names[group.start]
        rows.append(_row(name, words, group))
        # The arc of a group's highest word cannot close a cycle.
        top = group.start if len(group) == 1 else min(group, key=lambda place: _depth(words, place))
        if words[top].head != top:
            arcs.append((names[words[top].head], words[top].label))
        elif root:
            arcs.append((root, labels.get("parataxis", "parataxis")))
        else:
            arcs.append(("0", "root"))
            root = name
    return _Sentence(document, groups, rows, arcs)


def _row(name: str, words: Sequence[DocumentWord], group: range) -> Row:
    text = "".join([words[place].form + words[place].space for place in group])
    form, misc = normalize("NFC", " ".join(text.split())), "_" if text[-1].isspace() else NO_SPACE
    row = [name, form, *words[_main_word(words, group)].tags, "_", "_", "_", misc]
    if "\0" in text:  # Text from a PDF may have it, but CoNLL-U may not.
        row = [cell.replace("\0", "\ufffd") for cell in row]
    if "ExtPos" in row[FEATS]:  # No parser is shown it, so the sentence would look like a new one.
        row[FEATS] = with_item(row[FEATS], "ExtPos", "_")
    return row


def _depth(words: Sequence[DocumentWord], place: int) -> int:
    depth = 0
    while words[place].head != place and depth < len(words):
        place, depth = words[place].head, depth + 1
    return depth


def _main_word(words: Sequence[DocumentWord], group: range) -> int:
    if len(group) == 1:
        return group.start
    return max(group, key=lambda place: (_has_letters(words[place].form), not words[place].form.isspace()))


def _has_letters(form: str) -> bool:
    return any(map(str.isalnum, form))


def _parsed(sentences: Sequence[_Sentence], pipeline: Pipeline) -> list[list[Row]]:
    parses = {}
    for number, sentence in enumerate(sentences, 1):
        trees = [[*row[:HEAD], *arc, *row[DEPREL + 1 :]] for row, arc in zip(sentence.rows, sentence.arcs, strict=True)]
        parses[_text(number, sentence.rows)] = _text(number, trees)
    if not parses:
        return []
    source, output = Source("\n\n".join([*parses, ""]).encode(), name="the document"), BytesIO()
    pipeline.parse(source, _AlreadyParsed(parses), output)
    return [sentence.words for sentence in Source(output.getvalue()).sentences()]


def _text(number: int, rows: list[Row]) -> str:
    return "\n".join([f"# sent_id = {number}", *map("\t".join, rows)])


def _arcs(
    words: Sequence[DocumentWord], groups: list[range], rows: list[Row], labels: Mapping[str, str]
) -> Iterator[tuple[int, tuple[int, str]]]:
    """The other words of a group hang on its main word."""
    mains = [_main_word(words, group) for group in groups]
    for group, main, row in zip(groups, mains, rows, strict=True):
        for place in group:
            if place == main:
                yield place, (main if row[HEAD] == "0" else mains[int(row[HEAD]) - 1], row[DEPREL])
            else:
                label = "dep" if words[place].form.isspace() or _has_letters(words[place].form) else "punct"
                yield place, (main, labels.get(label, label))


def _note_cells(
    words: Sequence[DocumentWord], sentence: _Sentence, rows: list[Row], take: frozenset[int], changes: Changes
) -> None:
    for group, old, new in zip(sentence.groups, sentence.rows, rows, strict=True):
        if tags := {column: new[column] for column in take if column <= FEATS and new[column] != old[column]}:
            changes.tags[_main_word(words, group)] = tags
        for item in new[MISC].split("|"):
            if item.startswith("Removed="):
                changes.marks.update(dict.fromkeys(group, item.removeprefix("Removed=")))
