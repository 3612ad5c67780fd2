"""Chooses sentences: by pattern, length, word order, agreement of parsers, chance, or towards a mean length."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest
from random import Random
from typing import NamedTuple

from ..patterns.pattern import Pattern
from ..ruletypes.base import TREE
from ..treebank.cells import DEPREL, HEAD, ID
from ..treebank.columns import Columns
from ..treebank.reader import Source
from ..treebank.sentence import Sentence
from .stats import clause_orders
from .vote import side_by_side


class Found(NamedTuple):
    sentence: Sentence
    matches: set[str]
    columns: Columns


class Criteria(NamedTuple):
    pattern: Pattern | None = None
    lengths: range | None = None
    orders: Sequence[str] = ()
    agree: Sequence[Source] = ()
    disagree: Sequence[Source] = ()


def _arcs(sentence: Sentence) -> list[tuple[str, str]]:
    return [(word[HEAD], word[DEPREL]) for word in sentence.words]


def select(source: Source, criteria: Criteria) -> Iterator[Found]:
    pattern = criteria.pattern
    needs_tree = bool(criteria.orders or (pattern and pattern.reads & TREE))
    for parses in side_by_side([source, *criteria.agree, *criteria.disagree], trees=needs_tree):
        sentence = parses.first
        if criteria.lengths is not None and len(sentence.words) not in criteria.lengths:
            continue
        same_tree = [_arcs(other) == _arcs(sentence) for other in parses.others]
        agreeing = len(criteria.agree)
        if not all(same_tree[:agreeing]) or any(same_tree[agreeing:]):
            continue
        if criteria.orders and set(criteria.orders).isdisjoint(clause_orders(sentence)):
            continue
        matches = {word[ID] for word in pattern.find(sentence)} if pattern else set()
        if matches or not pattern:
            yield Found(parses.first_as_saved(), matches, parses.columns)


def sample(found: Iterable[Found], size: int, seed: int) -> list[Found]:
    """In their order, holding no more than `size` at a time."""
    chance = Random(seed)
    drawn = dict(nsmallest(size, enumerate(found), key=lambda _: chance.random()))
    return [drawn[place] for place in sorted(drawn)]


def to_mean_length(found: Iterable[Found], mean: float, seed: int) -> list[Found]:
    """Drops sentences at random from the side that has too many, until the mean is as near as it gets."""
    items = list(found)
    excess = sum(len(item.sentence.words) - mean for item in items)
    dropped = set()
    for place in Random(seed).sample(range(len(items)), len(items)):
        own = len(items[place].sentence.words) - mean
        if abs(excess - own) < abs(excess):
            excess -= own
            dropped.add(place)
    return [item for place, item in enumerate(items) if place not in dropped]
