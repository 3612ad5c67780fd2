"""The places between words where a speaker may hesitate, and what an aside there would hang on."""

from typing import NamedTuple

from ...edits.draft import Draft
from ...treebank.cells import HEAD, ID, UPOS, Row
from .cropping import is_clause, is_loose_mark, label, units

_FUNCTION_WORDS = ("ADP", "AUX", "CCONJ", "DET", "PRON", "SCONJ")


class Gap(NamedTuple):
    units: list[list[Row]]  # the next few, up to a mark
    ahead: Row  # the head of what the speaker is about to say
    over: Row  # the lowest word that has both sides under it
    behind: Row  # the head of the clause that has just been spoken
    starts_clause: bool
    is_in_clause: bool  # and not inside one of its phrases

    def weight(self, kind: str) -> float:
        """How likely this kind of habit is here, against other gaps."""
        if kind == "marker":
            return 4 if self.starts_clause else 1 if self.is_in_clause else 0.2
        if kind in ("tag", "restart"):
            return 1 if self.starts_clause else 0
        if kind == "repetition":
            return (5 if self.units[0][0][UPOS] in _FUNCTION_WORDS else 1) * (2 if self.starts_clause else 1)
        return 2 if self.starts_clause else 1


def gaps(draft: Draft, reach: int) -> list[Gap]:
    """One before each unit that is no mark. `reach` is how many units each looks ahead."""
    groups = units(draft)
    found = []
    before: list[Row] = []
    for place, unit in enumerate(groups):
        if is_loose_mark(unit):
            continue
        following = groups[place : place + reach]
        stop = next((index for index, other in enumerate(following) if is_loose_mark(other)), reach)
        found.append(_gap(draft, before, _way_up(draft, unit[0]), following[:stop]))
        before = _way_up(draft, unit[-1])
    return found


def _gap(draft: Draft, before: list[Row], after: list[Row], following: list[list[Row]]) -> Gap:
    """`before` and `after` are the words on either side, each with all that is above it."""
    above_before = {word[ID] for word in before}
    opening = [word for word in after if word[ID] not in above_before]
    over = after[min(len(opening), len(after) - 1)]
    is_ahead = draft.positions[over[ID]] >= draft.positions[after[0][ID]]
    ahead = over if is_ahead or not opening else opening[-1]
    after_link = bool(before) and label(before[0]) in ("cc", "mark") and is_clause(draft, ahead)
    starts_clause = not before or after_link or any(is_clause(draft, word) for word in opening)
    behind = next(word for word in before or after if is_clause(draft, word))
    return Gap(following, ahead, over, behind, starts_clause, is_clause(draft, over))


def last_clause(draft: Draft) -> Row:
    """The last of the main clauses."""
    clause = draft.children["0"][-1]
    while later := [
        word
        for word in draft.children.get(clause[ID], ())
        if label(word) in ("parataxis", "conj")
        and is_clause(draft, word)
        and draft.positions[word[ID]] > draft.positions[clause[ID]]
    ]:
        clause = later[-1]
    return clause


def _way_up(draft: Draft, word: Row) -> list[Row]:
    way = [word]
    while way[-1][HEAD] != "0":
        way.append(draft.by_id[way[-1][HEAD]])
    return way
