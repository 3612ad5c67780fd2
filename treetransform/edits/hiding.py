"""Keeps from a parser everything that gives the gold trees away."""

from collections.abc import Collection, Iterable

from ..treebank.cells import DEPREL, DEPS, FEATS, HEAD, ID, MISC, Row, filter_items, without_items
from ..treebank.coreference import drop_empty_nodes
from ..treebank.memo import Memo
from ..treebank.sentence import Sentence, comment_key


class Hiding:
    """`comments`, `misc` and `feats` are shown all the same. `from_misc` is hidden from the rules as well."""

    def __init__(
        self,
        comments: Iterable[str] = (),
        misc: Iterable[str] = (),
        feats: Iterable[str] = (),
        from_misc: Collection[str] = (),
    ) -> None:
        shown_misc = {"SpaceAfter", *misc}
        self._comments = {"sent_id", "text", *comments} - {"global.columns"}
        self._misc = Memo(lambda cell: filter_items(cell, shown_misc.__contains__))
        self._feats = without_items({"ExtPos"} - {*feats})
        self._misc_for_rules = without_items(from_misc) if from_misc else None

    def from_rules(self, rows: list[Row], keep_tree: bool) -> None:
        for row in rows:
            row[DEPS] = "_"
            if not keep_tree:
                row[HEAD] = row[DEPREL] = "_"
            if "ExtPos" in row[FEATS]:
                row[FEATS] = self._feats[row[FEATS]]
        if self._misc_for_rules is not None:
            for row in rows:
                row[MISC] = self._misc_for_rules[row[MISC]]

    def from_parser(self, sentence: Sentence, keep_tree: bool) -> None:
        sentence.comments = [line for line in sentence.comments if comment_key(line) in self._comments]
        misc = self._misc
        for row in sentence.rows:
            row[MISC:] = (misc[row[MISC]],)
            if not keep_tree:
                row[HEAD] = row[DEPREL] = "_"


def without_empty_nodes(sentence: Sentence) -> list[Row]:
    if sentence.rows is sentence.words:
        return sentence.rows
    return [row for row in sentence.rows if "." not in row[ID]]


def drop_other_trees(sentence: Sentence, entity_fields: str) -> int:
    """DEPS and empty nodes do not describe a new tree. Returns how many coreference mentions went with them."""
    for word in sentence.words:
        if word[DEPS].isdigit():  # CoNLL-X has a projective head here, and its label in the next column.
            word[MISC] = "_"
        word[DEPS] = "_"
    rows, sentence.rows = sentence.rows, without_empty_nodes(sentence)
    if len(sentence.rows) == len(rows) or not any("Entity=" in row[MISC] for row in rows):
        return 0
    return drop_empty_nodes(rows, entity_fields)
