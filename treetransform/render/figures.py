"""What a picture of a sentence shows, whether a terminal or a page draws it."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from ..edits.draft import Draft
from ..edits.kinds import Fold
from ..engine.job import Job
from ..engine.stages import Stage, stages
from ..treebank.cells import DEPREL, FEATS, FORM, HEAD, ID, LEMMA, MISC, UPOS, XPOS
from ..treebank.sentence import Sentence

MARKS = ("removed", "folded", "substituted", "moved", "relabelled")  # Of several, the first is shown.


class Node(NamedTuple):
    form: str
    upos: str
    head: int | None  # counted from 1; 0 for a root
    label: str
    details: str
    mark: str


Figure = list[Node]


class Panel(NamedTuple):
    title: str
    figures: list[Figure]


class Card(NamedTuple):
    """One input sentence, and the rules that changed it."""

    name: str
    rules: list[str]
    panels: list[Panel]


def figure(sentence: Sentence, marks: dict[str, str] | None = None) -> Figure:
    numbers = {name: position + 1 for name, position in sentence.positions.items()} | {"0": 0}
    return [
        Node(
            word[FORM],
            word[UPOS],
            numbers.get(word[HEAD]),
            word[DEPREL],
            " ".join(word[column] for column in (LEMMA, XPOS, FEATS, MISC) if word[column] != "_"),
            (marks or {}).get(word[ID], ""),
        )
        for word in sentence.words
    ]


def card(sentence: Sentence, matched: Container[str] = ()) -> Card:
    marks = {word[ID]: "matched" for word in sentence.words if word[ID] in matched}
    return Card(sentence.meta("sent_id") or "", [], [Panel("", [figure(sentence, marks)])])


def _marks(stage: Stage) -> dict[str, str]:
    old = {word[ID]: word for piece in stage.before if not piece.is_copy for word in piece.words}
    new = {word[ID]: word for piece in stage.after if not piece.is_copy for word in piece.words}
    folds = any(isinstance(edit, Fold) for edit in stage.edits)
    marks = dict.fromkeys(old.keys() - new.keys(), "folded" if folds else "removed")
    if len(stage.before) == len(stage.after) and len(old) == len(new):
        marks |= {name: "moved" for name, was in zip(new, old, strict=True) if name != was}
    for name, word in new.items():
        if name not in old:
            marks[name] = "substituted"
        elif word[:HEAD] + word[MISC:] != old[name][:HEAD] + old[name][MISC:]:
            marks[name] = "folded" if folds else "substituted"
        elif word[HEAD] != old[name][HEAD]:
            marks[name] = "moved"
        elif word[DEPREL] != old[name][DEPREL]:
            marks[name] = "relabelled"
    return marks


def _figures(pieces: list[Draft], marks: dict[str, str]) -> list[Figure]:
    found = []
    source = pieces[0]
    for piece in pieces:
        source = source if piece.is_copy else piece
        pairs = zip(piece.words, source.words, strict=False)
        found.append(figure(piece, marks | {word[ID]: "moved" for word, was in pairs if word[ID] != was[ID]}))
    return found


def _strongest(marks: list[dict[str, str]]) -> dict[str, str]:
    found: dict[str, str] = {}
    for own in marks:
        for name, mark in own.items():
            found[name] = min(mark, found.get(name, mark), key=MARKS.index)
    return found


def changes(job: Job, by_rule: bool = False) -> Iterator[Card]:
    """A card for each sentence that changes."""
    for number, all_stages in enumerate(stages(job), 1):
        acting = [stage for stage in all_stages if stage.after is not stage.before]
        if not acting:
            continue
        marks = list(map(_marks, acting))
        overall = _strongest(marks)
        panels = [Panel("before", _figures(acting[0].before, overall))]
        if by_rule:
            for stage, own in zip(acting, marks, strict=True):
                panels.append(Panel(f"after {stage.rule.name}", _figures(stage.after, own)))
        else:
            panels.append(Panel("after", _figures(acting[-1].after, overall)))
        name = acting[0].before[0].meta("sent_id") or f"sentence {number}"
        yield Card(name, [stage.rule.name for stage in acting], panels)
