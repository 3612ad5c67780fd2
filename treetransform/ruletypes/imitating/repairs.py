"""Makes the words that a speaker takes back: said twice, said wrongly, begun and dropped, or broken off."""

from random import Random

from ...edits.draft import Draft
from ...models.clause_store import ClauseStore
from ...models.habits import Habit
from ...treebank.cells import FEATS, FORM, HEAD, ID, LEMMA, UPOS, XPOS, Row
from ...treebank.sentence import Sentence
from .cropping import label
from .gaps import Gap

REPARANDUM = "reparandum"
_LEAVES = ("aux", "cop", "case")  # What repeats these hangs on their head.


def take_back(draft: Draft, gap: Gap, habit: Habit, sign: str, store: ClauseStore, chance: Random) -> Row | None:
    """Insert them in the gap and return their head, unless the place does not suit. `sign` ends a broken word."""
    most = int(habit.detail)
    count = most if habit.kind == "repetition" else min(chance.randint(1, most), chance.randint(1, most + 1))
    position = draft.positions[gap.units[0][0][ID]]
    if habit.kind == "restart":
        return _restart(draft, position, gap.ahead, count, store, chance)
    units = gap.units[:count]
    words = [word for unit in units for word in unit]
    last = words[-1]
    others = store.others_like(last) if habit.kind != "repetition" else []
    if habit.kind != "repetition" and not (len(units[-1]) == 1 and last[FORM].isalpha()):
        return None
    if habit.kind == "correction" and not others:
        return None
    head = _repair_of(draft, words)
    new = draft.copy_words(position, words, head[ID], REPARANDUM)
    if others and (habit.kind == "correction" or chance.random() < 0.3):
        other = chance.choice(others)
        for column in (FORM, LEMMA, XPOS, FEATS):
            draft.set(new[-1], column, other[column])
    if habit.kind == "fragment":
        _break(draft, new[-1], sign, chance)
    return next(word for word in new if word[HEAD] == head[ID])


def _repair_of(draft: Draft, words: list[Row]) -> Row:
    names = {word[ID] for word in words}
    tops = [word for word in words if word[HEAD] not in names]
    above = draft.head(tops[-1])
    is_unfinished = len(tops) > 1 or label(tops[-1]) in _LEAVES
    if above and is_unfinished and draft.positions[above[ID]] > draft.positions[tops[-1][ID]]:
        return above
    return tops[-1]


def _restart(draft: Draft, position: int, head: Row, count: int, store: ClauseStore, chance: Random) -> Row | None:
    if not store.clauses:
        return None
    clause = chance.choice(store.clauses)
    words = clause.words[: min(count, len(clause.words) - 1) or 1]
    new = draft.join(position, Sentence([], clause.rows, words), head[ID], REPARANDUM)
    return next(word for word in new if word[HEAD] == head[ID])


def _break(draft: Draft, word: Row, sign: str, chance: Random) -> None:
    form = word[FORM]
    length = min(max(1, len(form) - 1), chance.choice((1, 1, 2, 2, 3, 4, 5)))
    for column, value in ((FORM, form[:length] + sign), (LEMMA, "_"), (UPOS, "X"), (XPOS, "_"), (FEATS, "_")):
        draft.set(word, column, value)
