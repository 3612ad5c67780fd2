"""Pairs the sentences of two versions of a treebank."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable
from difflib import SequenceMatcher
from typing import NamedTuple

from ..edits.upkeep import surface_text
from ..errors import UsageError, suggest
from ..treebank.sentence import Sentence

ALIGNMENTS = ("auto", "sent_id", "text")
SIMILAR = 0.6  # the share of their letters that two versions of a sentence have in common, at least
_REACH = 3  # how many new sentences may stand before the new version of one
_LETTERS_COMPARED = 500


class Key(NamedTuple):
    name: str | None
    letters: str  # of its tokens, without spaces, so that they are the same however it is tokenised


def key_of(sentence: Sentence) -> Key:
    return Key(sentence.meta("sent_id"), "".join(surface_text(sentence.rows, sentence.words).split()))


def pair(old: list[Key], new: list[Key], align: str) -> dict[int, int]:
    """From the index of an old sentence to that of its new version. The surest pairs are made first."""
    if align not in ALIGNMENTS:
        raise UsageError(f"cannot align by '{align}'. {suggest(align, ALIGNMENTS)}")
    pairs = _Pairs(old, new)
    if align != "text":
        pairs.add_equal(lambda key: key if key.name else None)
    if align != "sent_id":
        pairs.add_equal(lambda key: key.letters)
    if align != "text":
        pairs.add_equal(lambda key: key.name)
    if align != "sent_id":
        pairs.add_similar(ignore_names=align == "text")
    return pairs.found


class _Pairs:
    def __init__(self, old: list[Key], new: list[Key]) -> None:
        self._old, self._new = old, new
        self.found: dict[int, int] = {}
        self._taken: set[int] = set()

    def _add(self, old: int, new: int) -> None:
        self.found[old] = new
        self._taken.add(new)

    def add_equal(self, value: Callable[[Key], Hashable]) -> None:
        old = {at: value(key) for at, key in enumerate(self._old) if at not in self.found and value(key)}
        new = {at: value(key) for at, key in enumerate(self._new) if at not in self._taken and value(key)}
        places: dict[Hashable, list[int]] = {}
        for at in reversed(new):
            places.setdefault(new[at], []).append(at)
        times = Counter(old.values())
        for at, own in old.items():
            if times[own] == len(places.get(own, ())) == 1:
                self._add(at, places[own][0])
        # Speech has "yes" many times. Each goes with the one that has the same neighbour.
        for step, edge, order in ((1, {-1: -1}, list(old)), (-1, {len(self._old): len(self._new)}, list(old)[::-1])):
            for at in order:
                neighbour = self.found.get(at - step, edge.get(at - step))
                if at not in self.found and neighbour is not None:
                    beside = neighbour + step
                    if beside not in self._taken and new.get(beside) == old[at]:
                        self._add(at, beside)
        for at, own in old.items():
            while at not in self.found and places.get(own):
                if (place := places[own].pop()) not in self._taken:
                    self._add(at, place)

    def add_similar(self, ignore_names: bool) -> None:
        """For a sentence whose text was changed, and that has no sent_id to go by."""
        last = -1
        for at, key in enumerate(self._old):
            for place in range(last + 1, min(last + 2 + _REACH, len(self._new))):
                if at in self.found or place in self._taken:
                    break
                other = self._new[place]
                if (ignore_names or not (key.name and other.name)) and _are_similar(key.letters, other.letters):
                    self._add(at, place)
            last = self.found.get(at, last)


def _are_similar(old: str, new: str) -> bool:
    return SequenceMatcher(None, old[:_LETTERS_COMPARED], new[:_LETTERS_COMPARED], autojunk=False).ratio() >= SIMILAR


def out_of_order(pairs: dict[int, int]) -> set[int]:
    """The fewest old sentences that must have moved, for the others to have kept their order."""
    ends: list[int] = []  # for each length, the old index that ends the best rising run of it
    before: dict[int, int | None] = {}
    for at in sorted(pairs):
        length = bisect_left(ends, pairs[at], key=pairs.__getitem__)
        before[at] = ends[length - 1] if length else None
        ends[length : length + 1] = [at]
    moved = set(pairs)
    kept = ends[-1] if ends else None
    while kept is not None:
        moved.remove(kept)
        kept = before[kept]
    return moved
