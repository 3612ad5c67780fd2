"""What a chooser knows of a sentence: the arcs that it may choose from, and short facts about each."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Final, NamedTuple

from ..treebank.cells import FEATS, FORM, ITEMS, UPOS, Row, is_punctuation
from ..treebank.decoder import ROOT, best_tree

NEAR: Final = 2  # words to either side that are candidates
CLIMB: Final = 3  # candidates at and above the neighbours of a word's subtree
MOST_CHILDREN: Final = 20  # that are looked at, so that a flat sentence takes linear time
WINDOW: Final = 50  # words under an arc that are looked at, likewise
_FUNCTION_LABELS: Final = ("nsubj", "aux", "cop", "mark", "case", "cc")
_AGREEING: Final = ("Case", "Gender", "Number")


class Arc(NamedTuple):
    head: int
    label: str


class Proposals(NamedTuple):
    """One sentence, and each word's arc in each of several parses. The plain parse is first."""

    words: list[Row]
    parses: Sequence[list[Arc]]


class WordFacts(NamedTuple):
    """Labels and subtrees are those of the parses' vote."""

    form: str
    tag: str
    kind: str  # the tag, with case and verb form
    suffix: str
    prev: str
    next: str
    prevtag: str
    nexttag: str
    label: str
    labels: str  # in all the parses
    opening: str  # the first word of its subtree
    opentag: str
    shape: str  # which function words it has
    size: str
    sure: str  # how many parses have its arc


class ArcFacts(NamedTuple):
    who: str  # which parses have the arc
    votes: str
    said: str  # the label that they give it
    side: str
    distance: str
    kin: str  # what the head is to the word in the vote
    alike: str
    agree: str
    edges: str  # how the two subtrees lie
    crossed: str
    verbs: str  # under the arc
    marks: str
    twin: str  # whether the head has another dependent with this label
    between: str  # words under the arc that have the head's tag


class Candidates:
    """Every list is by the number of a word, with the root as 0."""

    def __init__(self, proposals: Proposals) -> None:
        words, parses = proposals
        self.size = len(words)
        self.punctuation = {number for number, word in enumerate(words, 1) if is_punctuation(word)}
        self._heads = [[ROOT, *(arc.head for arc in parse)] for parse in parses]
        self._labels = [["ROOT", *(arc.label for arc in parse)] for parse in parses]
        self._form = ["ROOT", *(word[FORM].lower() for word in words), "END"]
        self._tag = ["ROOT", *(word[UPOS] for word in words), "END"]
        self._feats = [{}, *(ITEMS[word[FEATS]] for word in words)]
        self._verbs = list(accumulate(int(tag in ("VERB", "AUX")) for tag in self._tag))
        self._marks = list(accumulate(int(number in self.punctuation) for number in range(self.size + 1)))
        self._head = [ROOT, *self._vote()]
        self._label = [_commonest(self._said(word, head)) for word, head in enumerate(self._head)]
        self._children: list[list[int]] = [[] for _ in self._head]
        for word in range(1, self.size + 1):
            self._children[self._head[word]].append(word)
        self._first, self._last = self._spans()

    def _vote(self) -> list[int]:
        votes: list[dict[int, float]] = [{} for _ in range(self.size)]
        for view, heads in enumerate(self._heads):
            for own, head in zip(votes, heads[1:], strict=True):
                own[head] = own.get(head, 0.0) + 1 + view / 100  # Later views win ties.
        return best_tree(votes)

    def _spans(self) -> tuple[list[int], list[int]]:
        """The first and last word under each word, without punctuation."""
        first, last = list(range(self.size + 1)), list(range(self.size + 1))
        top_down = list(self._children[ROOT])
        for word in top_down:
            top_down += self._children[word]
        for word in reversed(top_down):
            head = self._head[word]
            if head != ROOT and word not in self.punctuation:
                first[head], last[head] = min(first[head], first[word]), max(last[head], last[word])
        return first, last

    def _said(self, word: int, head: int) -> list[str]:
        """The labels of the parses that have this arc, last view first."""
        parses = zip(self._heads, self._labels, strict=True)
        return [labels[word] for heads, labels in parses if heads[word] == head][::-1]

    def heads_for(self, word: int) -> list[int]:
        """The parses' heads, and those that a slip of theirs may have missed."""
        found = {ROOT, *self._children[ROOT], *range(max(1, word - NEAR), min(self.size, word + NEAR) + 1)}
        for heads in self._heads:
            found.update((heads[word], heads[heads[word]]))
        found.update(child for child in self._children[word][:MOST_CHILDREN] if child not in self.punctuation)
        for neighbour in (self._first[word] - 1, self._last[word] + 1):
            if neighbour <= self.size:
                for _ in range(CLIMB):
                    found.add(neighbour)
                    neighbour = self._head[neighbour]
        return sorted(found - {word})

    def word_facts(self, word: int) -> WordFacts:
        form, tag, feats, first = self._form, self._tag, self._feats[word], self._first[word]
        labels = [self._label[child] for child in self._children[word]]
        return WordFacts(
            form=form[word],
            tag=tag[word],
            kind=tag[word] + feats.get("Case", "") + feats.get("VerbForm", ""),
            suffix=form[word][-2:].strip(),
            prev=form[word - 1],
            next=form[word + 1],
            prevtag=tag[word - 1],
            nexttag=tag[word + 1],
            label=self._label[word],
            labels=" ".join([labels[word] for labels in self._labels]),
            opening=form[first],
            opentag=tag[first],
            shape="".join([label[:2] for label in _FUNCTION_LABELS if label in labels]) or "_",
            size=str(_bucket(self._last[word] - first)),
            sure=str(len(self._said(word, self._head[word]))),
        )

    def arc_facts(self, word: int, head: int) -> list[str]:
        """The `ArcFacts`; then what the head is to the word in each parse, and the word's label in each."""
        form, tag, first, last = self._form, self._tag, self._first, self._last
        low, high = min(word, head), max(word, head)
        under = slice(low + 1, min(high, low + WINDOW))
        if head == ROOT:
            side, distance, crossed = "root", min(word, 3), 0
        else:
            side, distance = "after" if head > word else "before", _bucket(high - low)
            crossed = sum([not low <= other <= high for other in self._head[under]])
        kins, said = [_kin(heads, word, head) for heads in self._heads], self._said(word, head)
        ours, theirs = self._feats[word], self._feats[head]
        agreement = [f"{key}{ours[key] == theirs[key]:d}" for key in _AGREEING if key in ours and key in theirs]
        siblings = self._children[head][:MOST_CHILDREN]
        facts = ArcFacts(
            who=_flags(*[kin == "head" for kin in kins]),
            votes=str(len(said)),
            said=said[0] if said else "_",
            side=side,
            distance=f"{side}{distance}",
            kin=_kin(self._head, word, head),
            alike=_flags(
                form[word] == form[head], form[head].startswith(form[word].rstrip("-~")), tag[word] == tag[head]
            ),
            agree="".join(agreement) or "_",
            edges=_flags(
                first[head] == last[word] + 1,
                last[head] == first[word] - 1,
                first[head] < word < last[head],
                first[word] <= head <= last[word],
            ),
            crossed=str(min(crossed, 2)),
            verbs=str(min(self._verbs[high - 1] - self._verbs[low], 3)),
            marks=str(min(self._marks[high - 1] - self._marks[low], 3)),
            twin=_flags(any(other != word and self._label[other] == self._label[word] for other in siblings)),
            between=str(min(tag[under].count(tag[head]), 2)),
        )
        return [*facts, *kins, *[labels[word] for labels in self._labels]]


def fact_names(parses: int) -> list[str]:
    """Those of the word start with `d.`, and those of its head with `h.`."""
    of_words = [f"{end}.{name}" for end in "dh" for name in WordFacts._fields]
    of_parses = [f"{name}{number}" for name in ("kin", "label") for number in range(parses)]
    return [*of_words, *ArcFacts._fields, *of_parses]


def _commonest(labels: list[str]) -> str:
    return max(labels, key=labels.count, default="dep")


def _flags(*truths: bool) -> str:
    return "".join(["1" if truth else "0" for truth in truths])


def _bucket(number: int) -> int:
    if number < 5:
        return number
    return max(edge for edge in (5, 8, 14) if edge <= number)


def _kin(heads: list[int], word: int, other: int) -> str:
    """What the other word is to this one in one tree."""
    if heads[word] == other:
        return "head"
    if other != ROOT and heads[other] == word:
        return "child"
    if heads[word] != ROOT and heads[heads[word]] == other:
        return "grand"
    if other != ROOT and heads[other] == heads[word]:
        return "sibling"
    return "root" if other != ROOT and heads[other] == ROOT else "none"
