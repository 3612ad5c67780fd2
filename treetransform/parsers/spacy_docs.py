"""Reads and writes spaCy's Doc."""

from collections.abc import Mapping
from typing import Any

from ..treebank.cells import FEATS, LEMMA, UPOS, XPOS
from ..treebank.memo import Memo
from .documents import Analysis, Changes, DocumentWord

_ATTRIBUTES = {LEMMA: "lemma_", UPOS: "pos_", XPOS: "tag_"}


def tags_of(token: Any) -> list[str]:
    """LEMMA, UPOS, XPOS and FEATS."""
    upos = "X" if token.pos_ == "SPACE" else token.pos_  # UD has no such tag.
    return [" ".join(token.lemma_.split()) or "_", upos or "_", token.tag_ or "_", _FEATS[str(token.morph)] or "_"]


def _in_order(feats: str) -> str:
    """UD sorts features and their values whatever their case. spaCy puts NumType before Number."""
    items = []
    for item in filter(None, feats.split("|")):
        name, _, values = item.partition("=")
        items.append(f"{name}={','.join(sorted(values.split(','), key=str.lower))}")
    return "|".join(sorted(items, key=str.lower))


_FEATS = Memo(_in_order)


def read(doc: Any) -> Analysis:
    if not len(doc) or not doc.has_annotation("DEP"):
        return Analysis([], [])
    words = [
        DocumentWord(token.text, token.whitespace_, tags_of(token), token.head.i, token.dep_ or "dep") for token in doc
    ]
    # Not `doc.sents`: trees that a user has set may reach across those.
    reach = list(range(len(words)))
    for place, word in enumerate(words):
        first, last = (place, word.head) if place < word.head else (word.head, place)
        reach[first] = max(reach[first], last)
    sentences, start, end = [], 0, 0
    for place, last in enumerate(reach):
        end = max(end, last)
        if end == place:
            sentences.append(range(start, place + 1))
            start = place + 1
    return Analysis(words, sentences)


def write(doc: Any, changes: Changes) -> None:
    for place, tags in changes.tags.items():
        for column, tag in tags.items():
            if column == FEATS:
                doc[place].set_morph(tag)
            else:
                setattr(doc[place], _ATTRIBUTES[column], "" if tag == "_" else tag)
    if not changes.arcs:
        return
    # All at once: spaCy works out the sentences anew after each single head, when there may be a cycle.
    array = doc.to_array(["HEAD", "DEP"])
    for place, (head, label) in changes.arcs.items():
        array[place, 0] = (head - place) % 2**64
        array[place, 1] = doc.vocab.strings.add("ROOT" if head == place else label)
    doc.from_array(["HEAD", "DEP"], array)


def add_extensions() -> None:
    from spacy.tokens import Doc, Token

    for kind, name in ((Doc, "fluent"), (Token, "removed")):
        if not kind.has_extension(name):
            kind.set_extension(name, default=None)


def set_fluent(doc: Any, text: str, removed: Mapping[int, str]) -> None:
    if doc._.fluent is not None:  # The marks of an earlier run go.
        for token in doc:
            if token._.removed is not None:
                token._.removed = None
    doc._.fluent = text
    for place, rule in removed.items():
        doc[place]._.removed = rule
