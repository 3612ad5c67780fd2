"""`diff`: two versions of a treebank, sentence by sentence.

Each file is read twice: once for the names and texts that pair its sentences, and once to compare them.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..treebank.reader import Source, rereadable
from ..treebank.sentence import Sentence
from .differences import Change, Version, changes_between
from .pairing import Key, key_of, out_of_order, pair

FATES = ("same", "changed", "retokenised", "reworded", "moved", "added", "dropped")


class Difference(NamedTuple):
    """One sentence. It has one of the `FATES`, or two if it has both moved and changed."""

    name: str
    fates: list[str]
    before: Sentence | None
    after: Sentence | None
    changes: list[Change]

    def report(self) -> dict[str, Any]:
        return {"sentence": self.name, "fates": self.fates, "changes": [change._asdict() for change in self.changes]}


class Counts:
    def __init__(self) -> None:
        self.sentences = dict.fromkeys(FATES, 0)
        self.changes: Counter[str] = Counter()

    def add(self, difference: Difference) -> None:
        for fate in difference.fates:
            self.sentences[fate] += 1
        self.changes.update(change.kind for change in difference.changes)

    def report(self) -> dict[str, dict[str, int]]:
        return {"sentences": self.sentences, "changes": dict(self.changes.most_common())}


def differences(old: Source, new: Source, counts: Counts, align: str = "auto") -> Iterator[Difference]:
    """The sentences that differ, in the order of the old file. `counts` is complete when they are used up."""
    with rereadable(old) as old, rereadable(new) as new:
        for difference in _compared(old, new, align):
            counts.add(difference)
            if difference.fates != ["same"]:
                yield difference


def _versions(source: Source) -> Iterator[Version]:
    for sentences, index in source.places():
        yield Version(sentences.parsed(index), sentences.columns.inner)


def _compared(old: Source, new: Source, align: str) -> Iterator[Difference]:
    old_keys, new_keys = list(map(key_of, old.sentences())), list(map(key_of, new.sentences()))
    pairs = pair(old_keys, new_keys, align)
    moved, paired = out_of_order(pairs), set(pairs.values())
    unread = enumerate(_versions(new))
    waiting: dict[int, Version] = {}  # new sentences that were read on the way to a later one

    def added(place: int, version: Version) -> Difference:
        return Difference(_name(new_keys[place], place), ["added"], None, version.sentence, [])

    for at, before in enumerate(_versions(old)):
        name = _name(old_keys[at], at)
        if at not in pairs:
            yield Difference(name, ["dropped"], before.sentence, None, [])
            continue
        while pairs[at] not in waiting:
            place, version = next(unread)
            if place in paired:
                waiting[place] = version
            else:
                yield added(place, version)
        after = waiting.pop(pairs[at])
        changes = [] if _is_same(before, after) else changes_between(before, after)
        fates = [_fate(old_keys[at], new_keys[pairs[at]], changes)] if changes else []
        if at in moved:
            fates.append("moved")
        yield Difference(name, fates or ["same"], before.sentence, after.sentence, changes)
    for place, version in unread:
        yield added(place, version)


def _name(key: Key, index: int) -> str:
    return key.name or f"sentence {index + 1}"


def _is_same(old: Version, new: Version) -> bool:
    before, after = old.sentence, new.sentence
    return (old.columns, before.comments, before.rows) == (new.columns, after.comments, after.rows)


def _fate(old: Key, new: Key, changes: list[Change]) -> str:
    if old.letters != new.letters:
        return "reworded"
    tokens = ("word added", "word dropped", "multiword token added", "multiword token dropped")
    return "retokenised" if any(change.kind in tokens for change in changes) else "changed"
