"""Writes an utterance as its transcriber would: marks, capitals, and placeholders for names."""

from collections.abc import Callable, Container
from random import Random

from ...edits.draft import Draft
from ...edits.tokens import make_token
from ...models.habits import Habits, one_of
from ...treebank.cells import FORM, ID, LEMMA, UPOS, Row, lower
from ..capitals import first_letter, with_capital, without_capital
from .cropping import is_loose_mark, units


def keep_marks(draft: Draft, kept: Container[str]) -> None:
    """Drop the other marks, and any that cropping has left at an edge or beside another."""
    groups = units(draft)
    words = [place for place, unit in enumerate(groups) if not is_loose_mark(unit)]
    gone: list[Row] = []
    follows_mark = False
    for place, unit in enumerate(groups):
        if not is_loose_mark(unit):
            follows_mark = False
            if gone and gone[-1] is groups[place - 1][0]:
                draft.space_before(unit[0], True)
        elif words and words[0] < place < words[-1] and unit[0][FORM] in kept and not follows_mark:
            follows_mark = True
        else:
            gone.append(unit[0])
    draft.remove(gone)
    draft.left_out = 0


def hide_names(draft: Draft, habits: Habits, chance: Random) -> None:
    names = habits.of("name")
    for unit in units(draft) if names else ():
        if len(unit) == 1 and unit[0][UPOS] == "PROPN" and (habit := one_of(names, chance)):
            draft.set(unit[0], FORM, habit.text)
            if unit[0][LEMMA] != "_":
                draft.set(unit[0], LEMMA, habit.text)


def drop_first_capital(draft: Draft) -> None:
    first = draft.words[first_letter(draft.words)]
    if without_capital(first) != first[FORM]:
        _respell(draft, [first], lambda form: lower(form[0]) + form[1:])


def set_capitals(draft: Draft, habits: Habits, chance: Random) -> None:
    if chance.random() >= habits.share("capital", "inside"):
        _respell(draft, draft.words, lower)
    if chance.random() < habits.share("capital", "first"):
        _respell(draft, [draft.words[first_letter(draft.words)]], with_capital)


def _respell(draft: Draft, words: list[Row], change: Callable[[str], str]) -> None:
    """A multiword token is lost with the form of any of its words, so it is made again."""
    tokens = draft.tokens()
    names = {word[ID] for word in words}
    for word in words:
        draft.set(word, FORM, change(word[FORM]))
    for token in tokens:
        if token.words[0] in names:
            make_token(draft, [draft.by_id[name] for name in token.words], change(token.form))
