"""`--take`: further columns from the parser."""

from ..edits.log import TAGGER
from ..treebank.cells import FEATS, FORM, ID, ITEMS, LEMMA, MISC, with_item
from ..treebank.sentence import Sentence
from .replay import Replay


def take_cells(replay: Replay, parsed: list[Sentence], columns: list[int]) -> None:
    """A cell that the parser left empty says nothing, so the input's stays."""
    originals = [word for sentence in replay.inputs for word in sentence.words]
    kept = _cells_of_rules(replay, columns)
    for words, sentence in zip(replay.written_pieces(), parsed, strict=True):
        gives_feats = any(word[FEATS] != "_" for word in sentence.words)  # Then a word may well have none.
        for word, theirs in zip(words, sentence.words, strict=True):
            if int(word[ID]) > len(originals):  # A rule inserted it.
                continue
            original = originals[int(word[ID]) - 1]
            for column in columns:
                if (word[ID], column) in kept:
                    continue
                if column == MISC:
                    original[MISC] = _with_items(original[MISC], theirs[MISC])
                elif theirs[column] != "_" or (column == FEATS and gives_feats):
                    original[column] = theirs[column]


def _cells_of_rules(replay: Replay, columns: list[int]) -> set[tuple[str, int]]:
    """The parser's value is of no use where it was looking at a stand-in."""
    kept = set()
    for rule, changes in replay.overwritten.items():
        if rule == TAGGER:
            continue
        for word, column, old in changes:
            kept.add((word[ID], column))
            if column == FORM and old.lower() != word[FORM].lower():
                stands_for_several = bool(replay.steps[rule].edits)
                kept.update((word[ID], other) for other in (columns if stands_for_several else [LEMMA]))
    return kept


def _with_items(misc: str, theirs: str) -> str:
    for key, value in ITEMS[theirs].items():
        if key != "SpaceAfter" and value and ITEMS[misc].get(key) != value:
            misc = with_item(misc, key, value)
    return misc
