"""What a picture of a sentence shows, whether a terminal or a page draws it."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from ..edits.draft import Draft
from ..edits.kinds import Comment, Fold
from ..edits.tokens import token_of
from ..engine.job import Job
from ..engine.stages import Stage, stages
from ..patterns.arcs import enhanced_arcs
from ..treebank.cells import DEPREL, DEPS, FEATS, FORM, HEAD, ID, LEMMA, MISC, UPOS, XPOS, Row
from ..treebank.sentence import Sentence

# Of several marks, the first is shown.
MARKS = ("removed", "folded", "inserted", "substituted", "moved", "relabelled")


class Node(NamedTuple):
    form: str
    upos: str
    head: int | None  # counted from 1; 0 for a root
    label: str
    details: str
    mark: str
    note: str = ""  # its multiword token and enhanced arcs, where a rule has changed them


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


def _originals(pieces: list[Draft]) -> dict[str, Row]:
    return {word[ID]: word for piece in pieces if not piece.is_copy for word in piece.words}


def _token_forms(pieces: list[Draft]) -> dict[str, str]:
    tokens = {word[ID]: token_of(piece, word) for piece in pieces if not piece.is_copy for word in piece.words}
    return {name: token.form for name, token in tokens.items() if token}


def _retokenised(stage: Stage) -> set[str]:
    if all(old.spelling == new.spelling for old, new in zip(stage.before, stage.after, strict=False)):
        return set()
    return {name for name, _ in _token_forms(stage.before).items() ^ _token_forms(stage.after).items()}


def _new_enhanced_arcs(stage: Stage) -> set[str]:
    old, new = _originals(stage.before), _originals(stage.after)
    return {name for name in old.keys() & new.keys() if old[name][DEPS] != new[name][DEPS]}


def _marks(stage: Stage) -> dict[str, str]:
    old, new = _originals(stage.before), _originals(stage.after)
    folds = any(isinstance(edit, Fold) for edit in stage.edits)
    marks = dict.fromkeys(old.keys() - new.keys(), "folded" if folds else "removed")
    if len(stage.before) == len(stage.after) and len(old) == len(new):
        marks |= {name: "moved" for name, was in zip(new, old, strict=True) if name != was}
    marks = dict.fromkeys(_new_enhanced_arcs(stage), "relabelled") | marks | _word_marks(old, new, folds)
    return dict.fromkeys(_retokenised(stage), "substituted") | marks


def _word_marks(old: dict[str, Row], new: dict[str, Row], folds: bool = False) -> dict[str, str]:
    marks = {}
    for name, word in new.items():
        if name not in old:
            marks[name] = "inserted"
        elif word[:HEAD] + word[MISC:] != old[name][:HEAD] + old[name][MISC:]:
            marks[name] = "folded" if folds else "substituted"
        elif word[HEAD] != old[name][HEAD]:
            marks[name] = "moved"
        elif word[DEPREL] != old[name][DEPREL]:
            marks[name] = "relabelled"
    return marks


def _figures(pieces: list[Draft], marks: dict[str, str], stages: list[Stage]) -> list[Figure]:
    retokenised = {name for stage in stages for name in _retokenised(stage)}
    with_arcs = {name for stage in stages for name in _new_enhanced_arcs(stage)}
    found = []
    source = pieces[0]
    for piece in pieces:
        source = source if piece.is_copy else piece
        nodes = figure(piece, marks | _copy_marks(source, piece) if piece.is_copy else marks)
        for index, word in enumerate(piece.words):
            if word[ID] in retokenised or word[ID] in with_arcs:
                note = _note(piece, word, word[ID] in with_arcs)
                nodes[index] = nodes[index]._replace(note=note)
        found.append(nodes)
    return found


def _copy_marks(source: Draft, copy: Draft) -> dict[str, str]:
    """A copy is compared with the sentence that it was made from."""
    order = [word[ID] for word in source.words if word[ID] in copy.by_id]
    new_order = [word[ID] for word in copy.words if word[ID] in source.by_id]
    moved = {name: "moved" for name, was in zip(new_order, order, strict=True) if name != was}
    return _word_marks(source.by_id, copy.by_id) | moved


def _note(piece: Draft, word: Row, with_arcs: bool) -> str:
    notes = []
    if token := token_of(piece, word):
        notes.append(f"in {token.form}")
    if with_arcs:
        numbers = {name: str(position + 1) for name, position in piece.positions.items()}
        notes.append("|".join([f"{numbers.get(head, head)}:{label}" for head, label in enhanced_arcs(word[DEPS])]))
    return " ".join(notes)


def _title(title: str, stages: list[Stage]) -> str:
    comments = [edit for stage in stages for edit in stage.edits if isinstance(edit, Comment)]
    return title + "".join([f" (# {comment.key} = {comment.value})" for comment in comments])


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
        panels = [Panel("before", _figures(acting[0].before, overall, acting))]
        if by_rule:
            for stage, own in zip(acting, marks, strict=True):
                panels.append(Panel(_title(f"after {stage.rule.name}", [stage]), _figures(stage.after, own, [stage])))
        else:
            panels.append(Panel(_title("after", acting), _figures(acting[-1].after, overall, acting)))
        name = acting[0].before[0].meta("sent_id") or f"sentence {number}"
        yield Card(name, [stage.rule.name for stage in acting], panels)
