"""Chooses heads and labels for words that the parser never attached: removed words, and roots of pieces."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import structs

from ..edits.draft import Draft
from ..edits.log import Restore
from ..treebank.cells import DEPREL, FEATS, FORM, HEAD, ID, UNIVERSAL, UPOS, Row, is_punctuation
from ..treebank.sentence import Sentence
from .detector import DETAIL
from .linear import Classifier, Features, Scorer
from .training_data import TrainingData, last_fold_start, percent, scratch

if TYPE_CHECKING:
    from ..ruletypes.detecting import Detecting

CLIMB = 5  # how many heads above a neighbour are candidates
REACH = 3  # how many loose words to either side are


class _Forest:
    """A sentence in which the `loose` words have no head yet."""

    def __init__(self, sentence: Sentence, loose: list[Row]) -> None:
        for word in loose:
            word[HEAD] = word[DEPREL] = "_"
        sentence.forget_tree()
        self.sentence, self.loose = sentence, loose
        self.words, self.positions = sentence.words, sentence.positions
        self.roots = sorted(sentence.children.get("0", []), key=is_punctuation)
        self.forms = [*(word[FORM].lower() for word in self.words), "$", "^"]
        self.tags = [*(word[UPOS] for word in self.words), "$", "^"]
        self.top: dict[str, str] = {}
        self.first = dict(self.positions)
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
            if self.roots == [] or other[HEAD] == "0" or self._adjoins(word, other):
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
        for _ in range(20 if self.roots else 0):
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
        opening = tag if self.roots else f"{self.forms[start]}"
        if head_id == "0":
            size = min(self.last[word[ID]] - start, 5)
            first = word is self.loose[0]
            return [f"root {first}", f"root {first} {tag} {self._shape(word)}", f"root {size}", f"root form {form}",
                    f"root opening {opening}"]  # fmt: skip
        head, to = self.sentence.by_id[head_id], self.positions[head_id]
        side = "after" if to > at else "before"
        role = head[DEPREL] if head[HEAD] != "_" else "loose"
        kind = head[UPOS] + DETAIL[head[FEATS]]
        distance = abs(to - at)
        place = f"{side}{distance if distance < 4 else 4 if distance < 8 else 8}"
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


class Attachment:
    def __init__(self, restore: Restore) -> None:
        self._heads = Scorer(restore.head_model)
        self._labels = Classifier(restore.label_model)

    def attach(self, sentence: Sentence, loose: list[Row]) -> None:
        """Take the best arcs first, leaving out any that would close a cycle or make a second root."""
        root_labels = {word[ID]: word[DEPREL] for word in loose}
        forest = _Forest(sentence, loose)
        arcs = [
            (self._heads.score(forest.head_features(word, head, way)), word[ID], head)
            for rank, word in enumerate(loose)
            for head, way in forest.candidates(rank).items()
        ]
        arcs.sort(key=lambda arc: -arc[0])
        heads = {} if forest.roots else {_best_root(sentence, arcs): "0"}
        root = forest.roots[0][ID] if forest.roots else next(iter(heads))
        joined: dict[str, str] = {}
        for _, name, head in [*arcs, *((0.0, word[ID], root) for word in loose)]:
            if name not in heads and head != "0" and (top := _top(joined, forest.top[head])) != name:
                heads[name], joined[name] = head, top
        hanging = [word for word in loose if heads[word[ID]] != "0"]
        labels = self._labels.predict([forest.label_features(word, heads[word[ID]]) for word in hanging])
        for word in loose:
            word[HEAD], word[DEPREL] = heads[word[ID]], root_labels[word[ID]]
        for word, label in zip(hanging, labels, strict=True):
            word[DEPREL] = label
        sentence.forget_tree()


def _best_root(sentence: Sentence, arcs: list[tuple[float, str, str]]) -> str:
    """The word that gains most by being the root and not taking its best head. `arcs` are best first."""
    best = {name: score for score, name, head in reversed(arcs) if head != "0"}
    gains = {name: score - best.get(name, -99) for score, name, head in arcs if head == "0"}
    return max(gains, key=lambda name: (not is_punctuation(sentence.by_id[name]), gains[name], name))


def _top(joined: dict[str, str], name: str) -> str:
    path = []
    while name in joined:
        path.append(name)
        name = joined[name]
    joined.update(dict.fromkeys(path, name))
    return name


Case = tuple[Sentence, list[Row], Draft]  # the sentence with loose words, those words, and the gold tree


def learn_attachment(rule: "Detecting", data: TrainingData, drafts: list[Draft], found: list[set[str]]) -> Restore:
    cases: list[Case] = []
    for gold, names in zip(drafts, found, strict=True):
        draft = scratch(gold)
        words = draft.words
        if names and (loose := rule.loosen(draft, [word for word in words if word[ID] in names])):
            cases.append((Sentence([], words, words), loose, gold))
    cut = last_fold_start(len(cases))
    trial = _estimate(rule.restore, cases[:cut])
    if not trial.head_model:
        return rule.restore
    model, right, total = Attachment(trial), 0, 0
    for sentence, loose, gold in cases[cut:]:
        model.attach(sentence, loose)
        for word in loose:
            if (wanted := gold.by_id[word[ID]])[HEAD] != "0":
                right += (word[HEAD], word[DEPREL]) == (wanted[HEAD], wanted[DEPREL])
                total += 1
    data.note(rule.name, "attachment", brought_back=percent(right, total), of=total)
    return _estimate(rule.restore, cases)


def _estimate(restore: Restore, cases: list[Case]) -> Restore:
    import numpy

    from .estimate import Examples, margins, preferences

    arcs: list[Features] = []
    better: list[int] = []
    worse: list[int] = []
    labelled, labels = [], []
    for sentence, loose, gold in cases:
        forest = _Forest(sentence, loose)
        for rank, word in enumerate(loose):
            wanted, candidates = gold.by_id[word[ID]], forest.candidates(rank)
            if wanted[HEAD] != "0":
                labelled.append(forest.label_features(word, wanted[HEAD]))
                labels.append(wanted[DEPREL])
            if wanted[HEAD] in candidates:
                right = len(arcs) + list(candidates).index(wanted[HEAD])
                better += [right] * (len(candidates) - 1)
                worse += [row for row in range(len(arcs), len(arcs) + len(candidates)) if row != right]
                arcs += [forest.head_features(word, head, way) for head, way in candidates.items()]
    if len(better) < 20:  # too little to do better than the rule as written
        return restore
    heads, names = Examples(arcs), Examples(labelled)
    return structs.replace(
        restore,
        head_model=heads.table(["head"], preferences(heads.matrix, better, worse)),
        label_model=names.table(*margins(names.matrix, numpy.array(labels))),
    )
