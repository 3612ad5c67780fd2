"""What differs between two versions of one sentence."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from ..treebank.cells import DEPS, FEATS, FORM, HEAD, ID, MISC, Row
from ..treebank.sentence import Sentence, comment_key


class Change(NamedTuple):
    """The IDs are those of a word or other line, in each version that has it."""

    kind: str
    before: str = ""
    after: str = ""
    form: str = ""
    old_id: str = ""
    new_id: str = ""


class Version(NamedTuple):
    sentence: Sentence
    columns: tuple[str, ...]  # the names of the cells of its rows


def changes_between(old: Version, new: Version) -> list[Change]:
    """Lines are paired first, so that a head which only has another number is no change."""
    before, after = old.sentence, new.sentence
    new_id = {"0": "0"} | dict(_paired_words(before, after))
    new_rows = {row[ID]: row for row in after.rows}
    for row in before.rows:
        if not row[ID].isdigit() and (name := _follow(row[ID], new_id)) in new_rows:
            new_id[row[ID]] = name
    changes = list(_comment_changes(before.comments, after.comments))
    for row in before.rows:
        if row[ID] in new_id:
            changes += _cell_changes(row, new_rows[new_id[row[ID]]], old.columns, new.columns, new_id)
        else:
            changes.append(Change(f"{_kind_of(row)} dropped", form=row[FORM], old_id=row[ID]))
    paired = set(new_id.values())
    for row in after.rows:
        if row[ID] not in paired:
            changes.append(Change(f"{_kind_of(row)} added", form=row[FORM], new_id=row[ID]))
    return changes


def _kind_of(row: Row) -> str:
    if "-" in row[ID]:
        return "multiword token"
    return "empty node" if "." in row[ID] else "word"


def _paired_words(old: Sentence, new: Sentence) -> Iterator[tuple[str, str]]:
    ours, theirs = old.forms(), new.forms()
    if ours == theirs:
        yield from ((word[ID], word[ID]) for word in old.words)
        return
    # Its shortcut for frequent items is needed only where a full search would take too long.
    matcher = SequenceMatcher(None, ours, theirs, autojunk=len(theirs) > 1000)
    for kind, start, stop, new_start, new_stop in matcher.get_opcodes():
        is_recut = "".join(ours[start:stop]) == "".join(theirs[new_start:new_stop])
        if kind == "equal" or (stop - start == new_stop - new_start and not is_recut):
            for word, other in zip(old.words[start:stop], new.words[new_start:new_stop], strict=True):
                yield word[ID], other[ID]


def _follow(name: str, new_id: dict[str, str]) -> str:
    """The ID that a range line or an empty node would have, going by its words."""
    first, dash, last = name.partition("-")
    anchor, _, rank = name.partition(".")
    return f"{new_id.get(first)}-{new_id.get(last)}" if dash else f"{new_id.get(anchor)}.{rank}"


def _cell_changes(
    old: Row, new: Row, old_columns: tuple[str, ...], new_columns: tuple[str, ...], new_id: dict[str, str]
) -> Iterator[Change]:
    ours, theirs = dict(zip(old_columns, old, strict=True)), dict(zip(new_columns, new, strict=True))
    for column, name in enumerate(ours | theirs):
        before, after = ours.get(name, "_"), theirs.get(name, "_")
        expected = _renumbered(before, new_id) if column in (HEAD, DEPS) else before
        if column == ID or expected == after:
            continue
        is_sorted = column in (FEATS, DEPS, MISC) and sorted(expected.split("|")) == sorted(after.split("|"))
        yield Change(f"order in {name}" if is_sorted else name, before, after, new[FORM], old[ID], new[ID])


def _renumbered(cell: str, new_id: dict[str, str]) -> str:
    if cell == "_":
        return cell
    arcs = []
    for arc in cell.split("|"):
        head, colon, label = arc.partition(":")
        if head[:1].isdigit():
            head = new_id.get(head, "gone")  # It must equal none of the new IDs.
        arcs.append(head + colon + label)
    return "|".join(arcs)


def _comment_changes(old: list[str], new: list[str]) -> Iterator[Change]:
    dropped, added = list((Counter(old) - Counter(new)).elements()), list((Counter(new) - Counter(old)).elements())
    if old != new and not dropped and not added:
        yield Change("order of comments")
    for line in dropped:
        successor = next((other for other in added if comment_key(other) == comment_key(line)), None)
        if successor:
            added.remove(successor)
        yield Change("comment changed", line, successor) if successor else Change("comment dropped", line)
    for line in added:
        yield Change("comment added", after=line)
