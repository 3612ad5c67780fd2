"""Chooses sentences: by pattern, length, word order, agreement of parsers, chance, or towards a mean length."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nsmallest
from itertools import islice
from math import inf
from random import Random
from typing import Any, NamedTuple

import yaml

from .. import limits
from ..errors import RuleError, UsageError, suggest
from ..patterns.located import plain
from ..patterns.matches import NO_MATCHES, Matches
from ..patterns.pattern import Pattern
from ..rulefiles.load import load_pattern
from ..ruletypes.base import TREE
from ..treebank.cells import DEPREL, HEAD, ID
from ..treebank.columns import DECLARATION, Columns
from ..treebank.files import PathLike
from ..treebank.reader import Source
from ..treebank.sentence import Sentence
from .stats import ORDERS, clause_orders
from .vote import side_by_side

Length = int | tuple[int, int] | range | str


class Found(NamedTuple):
    sentence: Sentence
    words: Matches
    columns: Columns

    @property
    def matches(self) -> set[str]:
        return {word[ID] for word in self.words}


class Criteria(NamedTuple):
    pattern: Pattern | None = None
    lengths: range | None = None
    orders: Sequence[str] = ()
    agree: Sequence[Source] = ()
    disagree: Sequence[Source] = ()
    mean_length: float | None = None
    sample: int | None = None
    limit: int | None = None
    seed: int = 0


def as_pattern(pattern: str | Mapping[str, Any] | None, outputs: Iterable[PathLike] = ()) -> Pattern | None:
    """None of the `outputs` may be a word list of the pattern's."""
    if pattern is None or pattern == "":
        return None
    if isinstance(pattern, str):
        return load_pattern(pattern, outputs)
    try:
        # By way of YAML, a dict gets the same limits and word lists as text.
        text = yaml.safe_dump(plain(pattern), sort_keys=False)
    except yaml.YAMLError:
        raise RuleError("a pattern holds only text, numbers, lists and dicts.") from None
    return load_pattern(text, outputs)


def as_lengths(length: Length | None) -> range | None:
    match length:
        case None | range():
            return length
        case int():
            return range(length, length + 1)
        case (int(low), int(high)):
            return range(low, high + 1)
        case str() if re.fullmatch("[0-9]+", length):
            return as_lengths(int(length))
        case str() if re.fullmatch("[0-9]+-[0-9]*|-[0-9]+", length):
            first, _, last = length.partition("-")
            return range(int(first or 1), int(last or limits.WORDS_IN_SENTENCE) + 1)
    raise UsageError(f"{length!r} is not a range such as 5-20, 5- or 7")


def as_orders(order: str | Iterable[str]) -> list[str]:
    given = [order] if isinstance(order, str) else order
    orders = [name.upper() for name in given]
    for name in orders:
        if name not in ORDERS:
            raise UsageError(f"'{name}' is no order of subject, object and verb. {suggest(name, ORDERS)}")
    return orders


def find(source: Source, criteria: Criteria) -> Iterator[Found]:
    """In their order. It streams, unless it must reach a mean length."""
    _check_amounts(criteria)
    found: Iterable[Found] = _passing(source, criteria)
    if criteria.mean_length is not None:
        found = _to_mean_length(found, criteria.mean_length, criteria.seed)
    if criteria.sample is not None:
        found = _sample(found, criteria.sample, criteria.seed)
    return islice(found, criteria.limit)


def as_conllu(found: Iterable[Found]) -> Iterator[str]:
    for place, (sentence, _, columns) in enumerate(found):
        if place == 0 and not columns.standard and not any(map(DECLARATION.match, sentence.comments)):
            yield columns.declaration + "\n"
        yield columns.write(sentence.comments, sentence.rows) + "\n\n"


def _check_amounts(criteria: Criteria) -> None:
    if criteria.mean_length is not None and not 0 < criteria.mean_length < inf:
        raise UsageError(f"the mean length must be a number above 0, not {criteria.mean_length}.")
    for name, amount in (("sample", criteria.sample), ("limit", criteria.limit)):
        if amount is not None and not (isinstance(amount, int) and amount > 0):
            raise UsageError(f"{name} must be a whole number above 0, not {amount!r}.")


def _arcs(sentence: Sentence) -> list[tuple[str, str]]:
    return [(word[HEAD], word[DEPREL]) for word in sentence.words]


def _passing(source: Source, criteria: Criteria) -> Iterator[Found]:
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
        matches = pattern.find(sentence) if pattern else NO_MATCHES
        if matches or not pattern:
            yield Found(parses.first_as_saved(), matches, parses.columns)


def _sample(found: Iterable[Found], size: int, seed: int) -> list[Found]:
    """In their order, holding no more than `size` at a time."""
    chance = Random(seed)
    drawn = dict(nsmallest(size, enumerate(found), key=lambda _: chance.random()))
    return [drawn[place] for place in sorted(drawn)]


def _to_mean_length(found: Iterable[Found], mean: float, seed: int) -> list[Found]:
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
