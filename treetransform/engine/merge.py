"""Carries a parser's trees back to the input, undoing the rules last to first."""

from collections import Counter

from ..edits.carry import Carrier
from ..edits.draft import Change, Draft
from ..edits.hiding import Hiding, drop_other_trees
from ..edits.log import Header, Inverse, Record, Restore, Step
from ..edits.numbering import from_runs
from ..edits.oracle import Oracle
from ..edits.repair import Repairs
from ..edits.turns import concatenate
from ..errors import SentenceError
from ..ruletypes.tree_rule import inverse_rules
from ..treebank.batch import Batch, Sentences
from ..treebank.cells import DEPREL, FORM, HEAD, ID, ITEMS, LEMMA, MISC, Row, with_item
from ..treebank.columns import DECLARATION, Columns
from ..treebank.forms import check_forms, check_heads
from ..treebank.sentence import Sentence, is_tree, parse

Layout = list[list[Row]]


def _carrier(inverse: Inverse) -> Carrier:
    restore = inverse.restore or Restore()
    if not restore.head_model:
        return Carrier(restore)
    from ..models.attachment import Attachment

    return Carrier(restore, Attachment(restore))


class Merger:
    def __init__(self, header: Header, take: frozenset[int]) -> None:
        self._header = header
        self._take = sorted(take)
        self._columns = Columns(header.columns)
        self._output_columns = self._columns.with_tree(*take, *header.filled)
        self._carriers = list(map(_carrier, header.inverses))
        self._inverses = {
            index: inverse_rules(inverse.rules) for index, inverse in enumerate(header.inverses) if inverse.rules
        }
        self._hiding = Hiding(from_misc=header.hidden_misc)

    def merge(self, record: Record, returned: Sentences, indexes: list[int], counts: Counter[str]) -> list[str]:
        """The input sentences of one record, with the trees of the returned sentences at `indexes`."""
        inputs, parts = self._read(record)
        words = parts[0].words if len(parts) == 1 else concatenate(parts)[1]
        is_oracle = self._header.way == "oracle"
        self._hiding.from_rules(words, keep_tree=is_oracle)
        layouts, changes = _replay(record.steps or [], words, [part.words for part in parts])
        oracle = Oracle(words) if is_oracle else None
        repairs = Repairs(self._header.several_roots, self._header.labels, counts)
        pieces = [Draft(parts[0].comments, piece, piece, True, frozenset()) for piece in layouts[-1]]
        parsed = [
            _take_tree(piece, returned, index, repairs, oracle) for piece, index in zip(pieces, indexes, strict=True)
        ]
        taken = self._cells_to_take(record.steps or [], changes, pieces, parsed) if self._take else []
        if record.steps or self._inverses:
            pieces = self._undo_rules(record.steps or [], layouts, changes, pieces, repairs, oracle)
        originals = [word for sentence in inputs for word in sentence.words]
        for name, column, value in taken:
            original = originals[int(name) - 1]
            original[column] = _with_items(original[MISC], value) if column == MISC else value
        return [self._finish(sentence, piece, counts) for sentence, piece in zip(inputs, pieces, strict=True)]

    def _read(self, record: Record) -> tuple[list[Sentence], list[Sentence]]:
        """The input sentences twice: to write out as they were, and to work on as the rules saw them."""
        if record.saved is None:
            inputs = seen = [Sentence(*parse(record.whole or "", self._columns))]
        else:
            saved = Batch(record.saved.encode(), columns=self._columns).split()
            seen = [saved.parsed(index) for index in range(len(saved.texts))]
            inputs = [saved.verbatim(index, sentence) for index, sentence in enumerate(seen)]
        copies = [list(map(list.copy, sentence.words)) for sentence in seen]
        return inputs, [Sentence(seen[0].comments, words, words) for words in copies]

    def _undo_rules(
        self,
        steps: list[Step],
        layouts: list[Layout],
        changes: list[list[Change]],
        pieces: list[Draft],
        repairs: Repairs,
        oracle: Oracle | None,
    ) -> list[Draft]:
        numbers = {step.rule: number for number, step in enumerate(steps) if step.rule >= 0}
        for rule in sorted(numbers.keys() | self._inverses.keys(), reverse=True):
            if oracle:
                oracle.observe(pieces)
            for inverse in self._inverses.get(rule, ()):
                for piece in pieces:
                    inverse.run(piece)
            if rule in numbers:
                number = numbers[rule]
                for word, column, old in reversed(changes[number]):
                    if oracle and column in (HEAD, DEPREL):
                        oracle.undo(word, column, old)
                    else:
                        word[column] = old
                if steps[number].pieces:
                    before = [Draft(pieces[0].comments, words, words, True, frozenset()) for words in layouts[number]]
                    self._carriers[rule].carry(before, pieces, steps[number].arcs, repairs)
                    pieces = before
            if oracle:
                oracle.trust(pieces, repairs)
        for piece in pieces:
            if not (oracle and oracle.agrees(piece.words)):
                repairs.root_labels(piece.words)
        return pieces

    def _cells_to_take(
        self, steps: list[Step], changes: list[list[Change]], pieces: list[Draft], parsed: list[Sentence]
    ) -> list[tuple[str, int, str]]:
        """The parser's value is of no use where it was looking at a stand-in."""
        kept = set()
        for step, cells in zip(steps, changes, strict=True):
            for word, column, old in cells if step.rule >= 0 else ():
                kept.add((word[ID], column))
                if column == FORM and old.lower() != word[FORM].lower():
                    kept.update((word[ID], other) for other in (self._take if step.pieces else [LEMMA]))
        return [
            (word[ID], column, theirs[column])
            for piece, sentence in zip(pieces, parsed, strict=True)
            for word, theirs in zip(piece.words, sentence.words, strict=True)
            for column in self._take
            if (word[ID], column) not in kept
        ]

    def _finish(self, sentence: Sentence, piece: Sentence, counts: Counter[str]) -> str:
        offset = int(piece.words[0][ID]) - 1
        for word, worked in zip(sentence.words, piece.words, strict=True):
            head = worked[HEAD]
            word[HEAD] = str(int(head) - offset) if offset and head != "0" else head
            word[DEPREL] = worked[DEPREL]
            for column in self._header.filled:
                word[column] = worked[column] if word[column] == "_" else word[column]
        if gone := drop_other_trees(sentence, self._header.entity_fields):
            counts["coreference mentions dropped with their empty nodes"] += gone
        if self._output_columns is not self._columns:
            declaration = self._output_columns.declaration
            sentence.comments = [declaration if DECLARATION.match(line) else line for line in sentence.comments]
        return self._output_columns.write(sentence.comments, sentence.rows)


def _replay(steps: list[Step], words: list[Row], layout: Layout) -> tuple[list[Layout], list[list[Change]]]:
    """Edit the words again. Returns the pieces before each step and at the end, and what each step overwrote."""
    layouts, changes = [layout], []
    by_id = {word[ID]: word for word in words} if steps else {}
    for step in steps:
        overwritten = []
        for name, column, value in step.cells:
            word = by_id[name]
            overwritten.append((word, column, word[column]))
            word[column] = value
        changes.append(overwritten)
        if step.pieces:
            layout = [[by_id[name] for name in from_runs(runs, len(words))] for runs in step.pieces]
        layouts.append(layout)
    return layouts, changes


def _take_tree(piece: Sentence, returned: Sentences, index: int, repairs: Repairs, oracle: Oracle | None) -> Sentence:
    parsed = returned.parsed(index)
    try:
        check_forms(piece.words, parsed)
        sound = is_tree(parsed.words)
        if not sound or parsed.words[0][DEPREL] == "_":
            check_heads(parsed)
    except SentenceError as error:
        raise returned.error(index, error) from None
    names = ["0", *[word[ID] for word in piece.words]]
    roots = 0
    for word, theirs in zip(piece.words, parsed.words, strict=True):
        word[HEAD], word[DEPREL] = names[int(theirs[HEAD])], theirs[DEPREL]
        roots += theirs[HEAD] == "0"
    if not (oracle and oracle.agrees(piece.words)):
        if not sound or roots > 1:
            repairs.tree(piece)
        repairs.root_labels(piece.words)
    return parsed


def _with_items(misc: str, theirs: str) -> str:
    for key, value in ITEMS[theirs].items():
        if key != "SpaceAfter" and value and ITEMS[misc].get(key) != value:
            misc = with_item(misc, key, value)
    return misc
