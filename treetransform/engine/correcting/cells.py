"""Carries back the corrections of all cells but those that hold arcs."""

from ...edits.upkeep import POSITIONAL
from ...treebank.cells import FEATS, ID, MISC
from .original import Original
from .piece import Correction, Piece

ADDED_BY_RULE = "a rule added this line, and the original has none like it."


def carry_cell(piece: Piece, correction: Correction, original: Original) -> None:
    index, column = correction
    old, new = piece.old.rows[index][column], piece.new.rows[index][column]
    row = original.rows.get(piece.old.rows[index][ID])
    if row is None:
        piece.refuse(correction, ADDED_BY_RULE)
    elif column in original.columns.missing:
        piece.refuse(correction, "the original has no such column.")
    elif column in (FEATS, MISC):
        _carry_items(piece, correction, original)
    elif row[column] in (old, new):
        row[column] = new
    else:
        piece.refuse(correction, f"a rule had set this cell; the original has {row[column][:80]!r}.")


def _by_key(cell: str) -> dict[str, list[str]]:
    """MISC may have a key twice."""
    found: dict[str, list[str]] = {}
    for item in cell.split("|"):
        if item != "_":
            found.setdefault(_key(item), []).append(item)
    return found


def _key(item: str) -> str:
    return item.partition("=")[0]


def _carry_items(piece: Piece, correction: Correction, original: Original) -> None:
    """Item by item, so that those which the rules took out or changed stay as the original has them."""
    index, column = correction
    row = original.rows[piece.old.rows[index][ID]]
    old, new, own = _by_key(piece.old.rows[index][column]), _by_key(piece.new.rows[index][column]), _by_key(row[column])
    items = [item for item in row[column].split("|") if item != "_"]
    was_sorted = items == sorted(items, key=str.lower)
    for key in new | old:
        was, now, has = (sorted(cell.get(key, [])) for cell in (old, new, own))
        if now in (was, has):
            continue
        if has != was:
            piece.refuse(correction, f"a rule had set or hidden {key[:40]}; the original has {row[column][:80]!r}.")
        elif column == MISC and (cause := _tied_to_places(key, piece, index, original)):
            piece.refuse(correction, cause)
        else:
            items = _with_items(items, key, new)
    if column == FEATS and was_sorted:
        items.sort(key=str.lower)
    row[column] = "|".join(items) or "_"


def _with_items(items: list[str], key: str, edited: dict[str, list[str]]) -> list[str]:
    """A key keeps its place. A new one goes after the key that it follows in the corrected cell."""
    keys = list(map(_key, items))
    if key in keys:
        place = keys.index(key)
    else:
        earlier = list(edited)[: list(edited).index(key)]
        place = max([at + 1 for at, other in enumerate(keys) if other in earlier], default=0)
    others = [item for item in items if _key(item) != key]
    return [*others[:place], *edited.get(key, []), *others[place:]]


def _tied_to_places(key: str, piece: Piece, index: int, original: Original) -> str:
    """Why this item would mean something else in the original, if it would."""
    name = piece.old.rows[index][ID]
    ours = [word[ID] for word in piece.old.words]
    theirs = [word[ID] for word in original.home[name].words]
    if key in POSITIONAL and ours != theirs:
        return f"{key} points at words by their places, and those differ in the original."
    last = name.rpartition("-")[2]
    if key == "SpaceAfter" and last in ours and _after(last, ours) != _after(last, theirs):
        return "another word follows in the original."
    return ""


def _after(name: str, names: list[str]) -> list[str]:
    place = names.index(name) + 1
    return names[place : place + 1]
