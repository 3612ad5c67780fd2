"""Adds copies of written sentences as they might be spoken.

- type: imitate
  fillers: [uh, um]
  markers: [well, you know]
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from random import Random
from typing import Annotated

from msgspec import Meta, structs

from ..declared import ModelTable, Table
from ..edits.draft import Draft, scratch
from ..errors import RuleError
from ..models.clause_store import ClauseStore, clause_rows, likest
from ..models.habit_counting import Spellings, learn_habits
from ..models.habit_defaults import Listed, assumed_habits
from ..models.habits import ASIDES, NONE, Habits
from ..models.spoken_text import Splitter, is_mark
from ..patterns.fields import compile_regex
from ..patterns.matches import Matches
from ..treebank.cells import FORM, ID, lower
from .base import Rule
from .imitating import cropping, writing
from .imitating.speaker import LONGEST, Speaker
from .training_data import TrainingData

MOST_COPIES = 30  # of one sentence
STORED_LENGTHS = range(2, 10)  # words of a clause that can be joined to another


class Imitate(Rule, tag="imitate"):
    """Adds copies of a sentence as it might be spoken: cropped, run on, hesitant and repaired."""

    fillers: list[str] = []
    markers: list[str] = []
    pauses: list[str] = []
    pause_regex: str = ""
    name_regex: str = ""
    amount: Annotated[float, Meta(ge=0, le=20)] = 1
    seed: int = 0
    habits: Table = []
    clauses: ModelTable = []

    needs_tree = True
    imitates = True
    did = "utterances made"

    def check(self) -> None:
        super().check()
        if self.run_options.repeat:
            raise RuleError("imitate cannot repeat. For more copies, raise 'amount'.")
        for text in (*self.fillers, *self.markers, *self.pauses):
            if text.strip() in ("", NONE) or not text.isprintable():
                raise RuleError(f"{text!r} cannot be a filler, a marker or a pause.")
        compile_regex(self.pause_regex)
        compile_regex(self.name_regex)
        self._habits, self._store  # noqa: B018 (reading them checks them)

    @cached_property
    def _habits(self) -> Habits:
        return Habits(self.habits)

    @cached_property
    def _store(self) -> ClauseStore:
        return ClauseStore(self.clauses)

    def for_later_rules(self) -> None:
        return None

    def lacks_fit(self) -> bool:
        return not self.habits

    @property
    def learns_from_transcripts(self) -> bool:
        return not (self.habits and self.clauses)

    def fitted(self, data: TrainingData) -> Rule:
        rule = self
        if not self.habits:
            listed = Listed(self.fillers, self.markers, self.pauses)
            if data.transcripts:
                rows = learn_habits(data.transcripts, data.drafts, listed, Spellings(self.pause_regex, self.name_regex))
            else:
                rows = assumed_habits(data.drafts, listed)
            rule = structs.replace(rule, habits=list(rows), fillers=[], markers=[], pauses=[])
            measure = "words from the transcripts" if data.transcripts else "words, at guessed rates (no --like)"
            data.note(self.name, measure, **{f"{kind}s": len(_words(rule._habits, kind)) for kind in ASIDES})
        return rule if self.clauses else structs.replace(rule, clauses=_stored_clauses(data))

    def edit(self, draft: Draft, words: Matches) -> int:
        # Seeded by the sentence, so that the result does not depend on its batch or its process.
        chance = Random(f"{self.seed} {' '.join(draft.forms())}")
        if draft.is_copy:  # An earlier rule has made it, for a parser of the same speech.
            Speaker(draft, self._habits, self._store, chance).say(whole=True)
            return 1
        whole_share = min(1, self._habits.share("whole")) if len(draft.words) <= LONGEST else 0
        made = int(self.amount * whole_share + chance.random())
        for _ in range(made):
            Speaker(draft.copy(), self._habits, self._store, chance).say(whole=True)
        room = self.amount * (1 - whole_share) * len(draft.words)
        # Stopping by chance, it comes to about `amount` even if that is less than one utterance.
        while room > chance.random() * min(10, len(draft.words)) and made < MOST_COPIES:
            copy = draft.copy()
            Speaker(copy, self._habits, self._store, chance).say()
            room -= len(copy.words)
            made += 1
        return made


def _words(habits: Habits, kind: str) -> set[str]:
    texts = [habit.text.split() for habit in habits.of(kind)]
    return {" ".join(token for token in tokens if kind == "pause" or not is_mark(token)) for tokens in texts}


def _stored_clauses(data: TrainingData) -> list[str]:
    splitter = Splitter(data.drafts)
    spoken = Counter(lower(word) for text in data.transcripts for word in splitter.words(text))
    written = Counter(lower(word[FORM]) for draft in data.drafts for word in draft.words)
    return [row for clause in likest(_short_clauses(data.sample()), spoken, written) for row in clause_rows(clause)]


def _short_clauses(drafts: list[Draft]) -> Iterator[Draft]:
    chance = Random(0)
    for draft in drafts:
        for top in cropping.free_clauses(draft)[:MOST_COPIES]:
            clause = scratch(draft)
            clause.rows, clause.spelling = draft.rows, draft.spelling
            writing.drop_first_capital(clause)
            top = clause.by_id[top[ID]]
            cropping.crop_to(clause, top, chance.choice(STORED_LENGTHS), chance)
            cropping.drop_under(clause, top, "cc", "mark")
            writing.keep_marks(clause, ())
            if len(clause.words) in STORED_LENGTHS and cropping.is_predicate(clause, top):
                yield clause
