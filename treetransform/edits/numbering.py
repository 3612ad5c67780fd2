"""Renaming IDs wherever they occur, and writing an order of IDs briefly."""

from ..treebank.cells import DEPS, HEAD, ID, Row, numerals

Runs = list[int]  # The IDs 1 2 3 7 8 are [1, 3, 7, 8]: the first and last of each unbroken run.


def renumber(rows: list[Row], names: dict[str, str]) -> None:
    """`names` maps the words' IDs. Range lines and empty nodes follow their words."""
    if len(rows) > len(names):
        names = {**names, "0": "0"}
        for name in [row[ID] for row in rows if row[ID] not in names]:
            first, dash, last = name.partition("-")
            anchor, _, rank = name.partition(".")
            names[name] = f"{names[first]}-{names[last]}" if dash else f"{names[anchor]}.{rank}"
    rename = names.get
    for row in rows:
        row[ID] = names[row[ID]]
        row[HEAD] = rename(row[HEAD], row[HEAD])
        deps = row[DEPS]
        if "|" in deps:
            arcs = [arc.partition(":") for arc in deps.split("|")]
            row[DEPS] = "|".join([f"{rename(head, head)}{colon}{label}" for head, colon, label in arcs])
        elif deps != "_":
            head, colon, label = deps.partition(":")
            row[DEPS] = f"{rename(head, head)}{colon}{label}"


def number_from_one(rows: list[Row], words: list[Row]) -> None:
    ids, wanted = [word[ID] for word in words], numerals(len(words))
    if ids != wanted:
        renumber(rows, dict(zip(ids, wanted, strict=True)))


def line_order(row: Row) -> tuple[int, int]:
    """Sorts a range line before its first word, and empty nodes after theirs."""
    name = row[ID]
    if name.isdigit():
        return int(name), 0
    first, dash, _ = name.partition("-")
    anchor, _, rank = name.partition(".")
    return (int(first), -1) if dash else (int(anchor), int(rank))


def to_runs(words: list[Row]) -> Runs:
    runs: list[int] = []
    last = -1
    for word in words:
        number = int(word[ID])
        if number != last + 1:
            runs += (last, number)
        last = number
    return [*runs[1:], last]


def from_runs(runs: Runs, limit: int) -> list[str]:
    found: list[str] = []
    for first, last in zip(runs[::2], runs[1::2], strict=True):
        if not 0 < first <= last <= limit or len(found) + last - first >= limit:
            raise ValueError(f"the run {first} to {last} does not fit {limit} words")
        found += map(str, range(first, last + 1))
    return found
