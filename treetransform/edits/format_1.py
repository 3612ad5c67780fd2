"""Reads the records of format 1. Its steps list the pieces that a rule left, and not the edits that made them."""

import msgspec
from msgspec import Struct, structs

from ..treebank.batch import Batch
from ..treebank.cells import ID, numerals
from ..treebank.columns import Columns
from .kinds import Edit, Fold, Join, KnownArc, Layout, Remove, Reorder, Split
from .log import Cell, Record, Step
from .numbering import Runs


class _Step(Struct):
    rule: int
    cells: list[Cell] = []
    pieces: list[Runs] = []
    arcs: list[KnownArc] = []


class _Record(Record):
    steps: list[_Step] | None = None  # type: ignore[assignment]


def decode_records(lines: bytes, columns: Columns) -> list[Record]:
    return [_upgraded(record, columns) for record in msgspec.json.Decoder(_Record).decode_lines(lines)]


def _upgraded(old: _Record, columns: Columns) -> Record:
    record = Record(**structs.asdict(old))
    if not old.steps:
        return record
    inputs = Batch((old.saved or old.whole or "").encode(), columns=columns).split()
    lengths = [len(inputs.parsed(index).words) for index in range(len(inputs.texts))]
    layout = Layout([[name] for name in numerals(sum(lengths))])
    record.steps = []
    joined = len(lengths) == 1
    for step in old.steps:
        edits: list[Edit] = []
        if step.pieces and not joined:
            edits, joined = [Join(0, lengths)], True
        elif step.pieces:
            edits = _edits(step, layout)
            for edit in edits:
                edit.redo(layout)
            numbers = {words[0][ID]: number for number, words in enumerate(layout.pieces)}
            record.order = [numbers[str(runs[0])] for runs in step.pieces]
        record.steps.append(Step(step.rule, step.cells, edits))
    return record


def _edits(step: _Step, layout: Layout) -> list[Edit]:
    piece_of = {word[ID]: number for number, words in enumerate(layout.pieces) for word in words}
    parts: dict[int, list[Runs]] = {}
    for runs in step.pieces:
        parts.setdefault(piece_of[str(runs[0])], []).append(runs)
    kept = {word[ID] for runs in step.pieces for word in layout.words(runs)}
    known = {arc.word: arc for arc in step.arcs}
    edits: list[Edit] = []
    for number, words in enumerate(layout.pieces):
        gone = [word[ID] for word in words if word[ID] not in kept]
        if removed := [name for name in gone if name not in known]:
            edits.append(Remove(number, removed))
        if folded := [known[name] for name in gone if name in known]:
            edits.append(Fold(number, folded))
        edits.append(Split(number, parts[number]) if len(parts[number]) > 1 else Reorder(number, parts[number][0]))
    return edits
