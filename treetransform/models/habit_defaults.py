"""The habits that transcripts do not show, and those to assume without any. The rates are round guesses."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from ..treebank.cells import DEPREL, FORM, UNIVERSAL, UPOS, lower
from ..treebank.sentence import Sentence
from .habits import NONE, SAID, Habit
from .spoken_text import is_mark

SHAPES = (Habit("whole", NONE, "", 67), Habit("phrase", NONE, "", 10), Habit("run-on", NONE, "", 30))
_LENGTHS = {2: 15, 4: 20, 6: 20, 9: 20, 14: 15, 24: 10}
_RATES = {
    "filler": {"first": 8, "inside": 2, "last": 1, "alone": 1},
    "marker": {"first": 20, "inside": 1, "last": 5, "alone": 6},
    "pause": {"inside": 1, "last": 3},
}
_FOR_EACH_REPETITION = {"correction": 0.4, "restart": 0.3}
_MOST_INTERJECTIONS = 10


class Listed(NamedTuple):
    """The words that a user has given."""

    fillers: Sequence[str] = ()
    markers: Sequence[str] = ()
    pauses: Sequence[str] = ()

    def without(self, texts: Container[str]) -> "Listed":
        return Listed(*([text for text in some if lower(text) not in texts] for some in self))


def assumed_habits(treebank: Sequence[Sentence], listed: Listed) -> list[str]:
    """Case and punctuation stay as they are. With no words listed, the treebank's own interjections are the markers."""
    words = [word for sentence in treebank for word in sentence.words]
    if not any(listed):
        interjections = (word for word in words if word[UPOS] == "INTJ" and UNIVERSAL[word[DEPREL]] == "discourse")
        counts = Counter(lower(word[FORM]) for word in interjections if word[FORM].isalpha())
        listed = Listed(markers=[text for text, _ in counts.most_common(_MOST_INTERJECTIONS)])
    marks = sorted({word[FORM] for word in words if _is_listable_mark(word[FORM])})
    ends = Counter(sentence.words[-1][FORM] for sentence in treebank)
    capitals = sum(sentence.words[0][FORM][0].isupper() for sentence in treebank)
    repetitions = [
        Habit("repetition", str(length), text, percent)
        for length, percent in ((1, 0.5), (2, 0.15), (3, 0.05))
        for text in (SAID, f"{SAID} ," if "," in marks else SAID)
    ]
    habits = [
        *listed_habits(listed, has_commas="," in marks),
        *repetitions,
        *unseen_repairs(repetitions),
        Habit("fragment", "2", f"{SAID}-", 0.4),
        Habit("unfinished", NONE, "", 3),
        *(Habit("length", str(length), "", percent) for length, percent in _LENGTHS.items()),
        *(Habit("mark", NONE, mark, 100) for mark in marks),
        *(Habit("end", NONE, mark, 100 * ends[mark] / len(treebank)) for mark in marks if ends[mark]),
        Habit("capital", "first", "", 100 * capitals / len(treebank)),
        Habit("capital", "inside", "", 100),
        *SHAPES,
    ]
    return [habit.row() for habit in habits]


def _is_listable_mark(form: str) -> bool:
    return is_mark(form) and form != NONE and form.isprintable() and " " not in form


def listed_habits(listed: Listed, has_commas: bool) -> Iterator[Habit]:
    for (kind, rates), texts in zip(_RATES.items(), listed, strict=True):
        commas = {"first": "{} ,", "inside": ", {} ,", "last": ", {}"} if has_commas and kind != "pause" else {}
        for text in texts:
            for place, percent in rates.items():
                yield Habit(kind, place, commas.get(place, "{}").format(text), percent / len(texts))


def unseen_repairs(repetitions: list[Habit]) -> Iterator[Habit]:
    """Text alone does not show where speakers correct themselves. They do it in the manner in which they repeat."""
    percents: dict[str, float] = {}
    for habit in repetitions:
        percents[habit.text] = percents.get(habit.text, 0) + habit.percent
    for kind, factor in _FOR_EACH_REPETITION.items():
        for text, percent in percents.items():
            yield Habit(kind, "3", text, factor * percent)
