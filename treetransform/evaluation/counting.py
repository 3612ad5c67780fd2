"""`find --by`: counts the matches of a pattern, grouped by fields of its named words."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..errors import UsageError, suggest
from ..patterns.fields import KEYED, Field, get_field
from ..patterns.matches import MATCHED
from ..patterns.pattern import Pattern
from ..treebank.reader import Source
from .select import Criteria, find

Group = dict[str, Any]  # a value for each field, the `count`, and with several files the count in each of the `files`


class _Key(NamedTuple):
    word: str
    field: Field


def _key(text: str, pattern: Pattern) -> _Key:
    """`upos` and `feats.Case` are of the matched word; `noun.upos` is of the word named `noun`."""
    name, dot, rest = text.partition(".")
    if not dot or name in KEYED:
        return _Key(MATCHED, get_field(text))
    if name not in pattern.names:
        raise UsageError(f"the pattern has no word named '{name}'. {suggest(name, pattern.names)}")
    return _Key(name, get_field(rest))


def count_by(sources: Mapping[str, Source], criteria: Criteria, by: Sequence[str]) -> list[Group]:
    """The largest group first. With no pattern, every word counts."""
    if not by or len(set(by)) < len(by):
        raise UsageError("name the fields to count by, each once, such as upos or feats.Case.")
    if len(sources) > 1 and (criteria.agree or criteria.disagree):
        raise UsageError("other parses can be compared with one input only.")
    pattern = criteria.pattern or Pattern({})
    keys = [_key(text, pattern) for text in by]
    counts = {name: _count(source, criteria._replace(pattern=pattern), keys) for name, source in sources.items()}
    totals: Counter[tuple[str, ...]] = sum(counts.values(), Counter())
    groups = []
    for values in sorted(totals, key=lambda values: (-totals[values], values)):
        group: Group = {**dict(zip(by, values, strict=True)), "count": totals[values]}
        if len(counts) > 1:
            group["files"] = {name: own[values] for name, own in counts.items()}
        groups.append(group)
    return groups


def _count(source: Source, criteria: Criteria, keys: list[_Key]) -> Counter[tuple[str, ...]]:
    counts: Counter[tuple[str, ...]] = Counter()
    for found in find(source, criteria):
        columns = []
        for name, field in keys:
            words = found.words.named(name)  # A name in a branch of the pattern that did not match has no word.
            columns.append(["" if word is None else field.read(found.sentence, word) for word in words])
        counts.update(zip(*columns, strict=True))
    return counts
