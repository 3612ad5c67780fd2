"""A sentence in which some words have no head yet, as an attachment model sees it."""

from collections.abc import Iterator

from ..treebank.cells import DEPREL, FEATS, FORM, HEAD, ID, UNIVERSAL, UPOS, Row, is_punctuation
from ..treebank.sentence import Sentence
from .detector import DETAIL
from .linear import Features

CLIMB = 5  # how many heads above a neighbour are candidates
REACH = 3  # how many loose words to either side are
STEP_OVER = 20  # how many loose words may stand before that neighbour


class Forest:
    """It clears the arcs of the `loose` words."""

    def __init__(self, sentence: Sentence, loose: list[Row]) -> None:
        for word in loose:
            word[HEAD] = word[DEPREL] = "_"
        sentence.forget_tree()
        self.sentence, self.loose = sentence, loose
        self.words, self.positions = sentence.words, sentence.positions
        self.roots = sorted(sentence.children.get("0", []), key=is_punctuation)
        self.forms = [*(word[FORM].lower() for word in self.words), "$", "^"]
        self.tags = [*(word[UPOS] for word in self.words), "$", "^"]
        self.top: dict[str, str] = {}  # the root or loose word above each word
        self.first = dict(self.positions)  # where its subtree starts and ends
        self.last = dict(self.positions)
        order = sentence.subtrees(self.roots + loose)
        for word in order:
            self.top[word[ID]] = self.top.get(word[HEAD], word[ID])
        for word in reversed(order):
            if word[HEAD] in self.first:
                self.first[word[HEAD]] = min(self.first[word[HEAD]], self.first[word[ID]])
                self.last[word[HEAD]] = max(self.last[word[HEAD]], self.last[word[ID]])

    def candidates(self, rank: int) -> dict[str, str]:
        """The possible heads of a loose word, each with the ways in which it was reached."""
        word = self.loose[rank]
        found: dict[str, str] = {}
        for side, edge, step in (("before", self.first, -1), ("after", self.last, 1)):
            for climbed, head in enumerate(self._upwards(edge[word[ID]] + step, step)):
                found[head[ID]] = f"{found.get(head[ID], '')}{side}{min(climbed, 2)}"
        for other in (*self.loose[max(0, rank - REACH) : rank + REACH + 1], self.loose[0], *self.roots[:1]):
            if not self.roots or other[HEAD] == "0" or self._adjoins(word, other):
                found.setdefault(other[ID], "top")
        position = self.positions[word[ID]]
        for other in self.words[position + 1 : position + 6]:
            if other[UPOS] == word[UPOS]:  # A repair looks like what it repairs.
                found.setdefault(other[ID], "alike")
        found = {name: way for name, way in found.items() if self.top[name] != word[ID]}
        return found if self.roots else found | {"0": "root"}

    def _adjoins(self, word: Row, other: Row) -> bool:
        low, high = sorted((self.positions[word[ID]], self.positions[other[ID]]))
        return high - low <= REACH and all(between[HEAD] == "_" for between in self.words[low:high])

    def _upwards(self, position: int, step: int) -> Iterator[Row]:
        """The word at this position, or the next that the parser saw, and its heads."""
        if self.roots:
            for _ in range(STEP_OVER):
                if 0 <= position < len(self.words) and self.words[position][HEAD] == "_":
                    position += step
        head = self.words[position] if 0 <= position < len(self.words) else None
        for _ in range(CLIMB):
            if head is not None:
                yield head
                head = self.sentence.head(head)

    def _shape(self, word: Row) -> str:
        """Which of the relations that make a clause this word has."""
        labels = {UNIVERSAL[child[DEPREL]] for child in self.sentence.children.get(word[ID], ())[:20]}
        return "".join([label[0] for label in ("nsubj", "aux", "cop", "mark") if label in labels])

    def head_features(self, word: Row, head_id: str, way: str) -> Features:
        at = self.positions[word[ID]]
        form, tag = self.forms[at], self.tags[at]
        start = self.first[word[ID]]
        opening = tag if self.roots else self.forms[start]
        if head_id == "0":
            size = min(self.last[word[ID]] - start, 5)
            first = word is self.loose[0]
            return [
                f"root {first}",
                f"root {first} {tag} {self._shape(word)}",
                f"root {size}",
                f"root form {form}",
                f"root opening {opening}",
            ]
        head, to = self.sentence.by_id[head_id], self.positions[head_id]
        side = "after" if to > at else "before"
        role = head[DEPREL] if head[HEAD] != "_" else "loose"
        kind = head[UPOS] + DETAIL[head[FEATS]]
        distance = abs(to - at)
        place = f"{side}{min(distance, 4) if distance < 8 else 8}"
        edges = f"{self.first[head_id] == self.last[word[ID]] + 1} {self.last[head_id] == start - 1}"
        covers = self.first[head_id] < at < self.last[head_id]
        alike = f"{self.forms[to] == form} {self.forms[to].startswith(form)} {head[UPOS] == tag}"
        return [
            f"role {role} {side}",
            f"way {way} {role}",
            f"way,tags {way} {tag} {head[UPOS]}",
            f"way,form {way} {form}",
            f"place {place} {tag}",
            f"place,form {place} {form}",
            f"form,role {form} {role} {side}",
            f"form,tag {form} {head[UPOS]}",
            f"kinds {tag}{DETAIL[word[FEATS]]} {kind} {side}",
            f"edges {edges} {covers} {role}",
            f"edges,tag {edges} {covers} {tag} {head[UPOS]}",
            f"alike {alike} {place}",
            f"alike,tag {alike} {tag}",
            f"head {self.forms[to]} {side}",
            f"shape {self._shape(head)} {head[UPOS]} {side} {covers}",
            f"opening {opening} {role} {side}",
            f"next {self.forms[at + 1]} {place} {head[UPOS] == tag}",
            f"neighbours {self.tags[at - 1]} {self.tags[at + 1]} {way}",
        ]

    def label_features(self, word: Row, head_id: str) -> Features:
        at, to, start = self.positions[word[ID]], self.positions[head_id], self.first[word[ID]]
        form, tag, forms, tags = self.forms[at], self.tags[at], self.forms, self.tags
        side = f"{to > at} {min(abs(to - at), 3)}"
        return [
            "bias",
            f"form {form}",
            f"kind {tag}{DETAIL[word[FEATS]]}",
            f"form,side {form} {side}",
            f"tags {tag} {tags[to]} {side}",
            f"alike {forms[to] == form} {forms[to].startswith(form)} {tags[to] == tag} {to > at}",
            f"head {forms[to]} {to > at}",
            f"forms {form} {forms[to]}",
            f"next {forms[at + 1]}",
            f"previous {forms[start - 1]}",
            f"opening {forms[start]} {tags[start]}",
            f"opening-tags {tags[start]} {tags[start + 1]}",
            f"shape {self._shape(word)} {tag} {min(self.last[word[ID]] - start, 3)}",
        ]
