"""Turns a copy of a written sentence into an utterance, by a table of habits."""

from collections.abc import Iterator
from itertools import groupby
from random import Random

from ...edits import enhanced
from ...edits.draft import Draft
from ...models.clause_store import ClauseStore
from ...models.habits import ASIDES, REPAIRS, SAID, Habit, Habits, TreeWord, one_of, some_of
from ...models.spoken_text import is_mark
from ...treebank.cells import DEPREL, FORM, HEAD, ID, LEMMA, Row, lower
from . import cropping, writing
from .cropping import is_pause_or_mark
from .gaps import Gap, gaps, last_clause
from .repairs import take_back

SHORTEST_RUN_ON = 7  # words
LONGEST = 200  # units; a sentence that cannot be cropped to that is broken off
_CLOSING = ",.;:?!"  # written with no space before them


class Speaker:
    def __init__(self, draft: Draft, habits: Habits, store: ClauseStore, chance: Random) -> None:
        self._draft, self._habits, self._store, self._chance = draft, habits, store, chance
        self._has_lemmas = any(word[LEMMA] != "_" for word in draft.words)
        # One draw for all marks, so that brackets stay or go in pairs.
        draw = 100 * chance.random()
        self._marks = {habit.text for habit in habits.of("mark") if habit.percent > draw}

    def say(self, whole: bool = False) -> None:
        """With `whole`, the sentence keeps all its words."""
        draft, habits, chance = self._draft, self._habits, self._chance
        has_graph = enhanced.has_graph(draft)
        writing.drop_first_capital(draft)
        ending = one_of(habits.of("unfinished", "end"), chance)
        if not whole and (alone := one_of(habits.of(*ASIDES, detail="alone"), chance)):
            self._say_only(alone)
        else:
            if not whole:
                self._shape(is_unfinished=ending is not None and ending.kind == "unfinished")
            writing.keep_marks(draft, self._marks)
            writing.hide_names(draft, habits, chance)
            self._hesitate()
        if ending:
            self._insert(len(draft.words), ending.text, self._root(), self._root())
        writing.set_capitals(draft, habits, chance)
        if has_graph:  # The old graph was of other words.
            enhanced.copy_basic_tree(draft)
            enhanced.catch_up(draft)

    def _root(self) -> Row:
        return self._draft.children["0"][0]

    def _say_only(self, habit: Habit) -> None:
        draft = self._draft
        draft.crop(self._insert(0, habit.text, self._root(), self._root()) or draft.words)
        if habit.kind != "pause" and self._chance.random() < 0.3:
            for more in some_of(self._habits.of("marker", detail="first"), self._chance, 2):
                self._insert(0, more.text, self._root(), self._root())

    def _shape(self, is_unfinished: bool) -> None:
        draft, habits, chance = self._draft, self._habits, self._chance
        drawn = one_of(habits.of("length"), chance)
        length = int(drawn.detail) if drawn else len(draft.words)
        runs_on = length >= SHORTEST_RUN_ON and chance.random() < habits.share("run-on")
        is_phrase = not runs_on and chance.random() < max(habits.share("phrase"), 1.25 - length / 4)
        tops = (cropping.phrases(draft) if is_phrase else None) or cropping.free_clauses(draft)
        wanted = length // 2 if runs_on else length
        top = min(chance.choices(tops, k=2), key=lambda top: self._misfit(top, wanted))
        cropping.crop_to(draft, top, wanted, chance)
        if len(draft.words) > LONGEST:
            cropping.break_off(draft, LONGEST)
        writing.keep_marks(draft, self._marks)
        if habits.share("run-on") and self._store.clauses and not is_phrase:
            while len(draft.words) + 3 < min(length, LONGEST):
                self._run_on()
        if is_unfinished:
            count = len(cropping.units(draft))
            cropping.break_off(draft, chance.randint(min(count, max(2, count - 4)), count))
        if cropping.label(draft.words[0]) != "cc" and (link := one_of(habits.of("link"), chance)):
            self._link(0, link, self._root())

    def _misfit(self, top: Row, length: int) -> float:
        """A long clause can be cropped, but a short one cannot grow."""
        size = len(self._draft.subtrees([top]))
        return max(length - size, (size - length) / 4)

    def _run_on(self) -> None:
        draft, chance, root = self._draft, self._chance, self._root()
        cropping.drop_under(draft, root, "mark")  # or "if X, Y" would be taught as two main clauses
        link = one_of(self._habits.of("link"), chance)
        clause, end = chance.choice(self._store.clauses), len(draft.words)
        new = draft.join(end, clause, root[ID], "conj" if link else "parataxis")
        top = next(word for word in new if word[HEAD] == root[ID])
        if link:
            self._link(end, link, top)
        elif chance.random() < 0.4:  # The short clause comes first, and UD makes the first one the root.
            draft.reorder([*new, *draft.words[:end]])
            later = [word for word in draft.children[root[ID]] if word[DEPREL] == "parataxis" and word is not top]
            moves = {word[ID]: (top[ID], "parataxis") for word in (root, *later)}
            draft.attach({top[ID]: ("0", root[DEPREL]), **moves})
            end, top = len(new), root
        if "," in self._marks:
            self._insert_word(end, ",", TreeWord("PUNCT", 0, "punct"), top)

    def _link(self, position: int, habit: Habit, head: Row) -> None:
        self._insert_word(position, habit.text, TreeWord("CCONJ", 0, "cc"), head)

    def _hesitate(self) -> None:
        draft, habits, chance = self._draft, self._habits, self._chance
        places = gaps(draft, max((int(habit.detail) for habit in habits.of(*REPAIRS)), default=1))
        if not places:
            return
        root, clause = self._root(), last_clause(draft)
        # Repairs come last, so that nothing parts them from what they repair.
        for habit, gap in self._spread(habits.of(*ASIDES, detail="inside"), places[1:]):
            head = gap.behind if habit.kind == "tag" else gap.ahead
            self._insert(draft.positions[gap.units[0][0][ID]], habit.text, head, gap.over)
        for habit, gap in self._spread(habits.of(*REPAIRS), places):
            sign, _, text = habit.text.removeprefix(SAID).partition(" ")
            if top := take_back(draft, gap, habit, sign, self._store, chance):
                self._insert(draft.positions[gap.units[0][0][ID]], text, gap.ahead, gap.over, after=top)
        for habit in self._shuffled(habits.of(*ASIDES, detail="first")):
            self._insert(0, habit.text, root, root)
        for habit in self._shuffled(habits.of(*ASIDES, detail="last")):
            self._insert(len(draft.words), habit.text, clause, root)

    def _shuffled(self, habits: list[Habit]) -> list[Habit]:
        drawn = list(some_of(habits, self._chance))
        self._chance.shuffle(drawn)
        return drawn

    def _spread(self, habits: list[Habit], places: list[Gap]) -> Iterator[tuple[Habit, Gap]]:
        for habit in some_of(habits, self._chance, len(places)):
            weights = [gap.weight(habit.kind) for gap in places]
            if any(weights):
                yield habit, self._chance.choices(places, weights)[0]

    def _insert(self, position: int, text: str, head: Row, over: Row, after: Row | None = None) -> list[Row]:
        """Words hang on `head` and pauses on `over`. A mark hangs on what it sets off, which may be `after`."""
        draft, pauses = self._draft, self._habits.pauses
        new: list[Row] = []
        waiting: list[Row] = []  # marks since the last word
        for is_word, group in groupby(text.split(), lambda token: token not in pauses and not is_mark(token)):
            if is_word:
                words = self._insert_phrase(position + len(new), list(group), head)
                after = next(word for word in words if word[HEAD] == head[ID])
                draft.attach({mark[ID]: (after[ID], "punct") for mark in waiting})
                new, waiting = new + words, []
                continue
            for token in group:
                place = position + len(new)
                if token in pauses:
                    tag = "PUNCT" if is_mark(token) else "X"
                    new.append(self._insert_word(place, token, TreeWord(tag, 0, "punct"), over))
                elif not any(_is_mark(word) for word in draft.words[max(0, place - 1) : place + 1]):
                    new.append(self._insert_word(place, token, TreeWord("PUNCT", 0, "punct"), after or head))
                    waiting.append(new[-1])
        return new

    def _insert_phrase(self, position: int, forms: list[str], head: Row) -> list[Row]:
        tree = self._habits.tree(forms)
        words = [self._insert_word(position + index, form, tree[index], head) for index, form in enumerate(forms)]
        for word, arc in zip(words, tree, strict=True):
            if arc.head:
                self._draft.set(word, HEAD, words[arc.head - 1][ID])
        return words

    def _insert_word(self, position: int, form: str, arc: TreeWord, head: Row) -> Row:
        lemma = lower(form) if self._has_lemmas else "_"
        word = self._draft.insert(position, form, lemma=lemma, upos=arc.upos, head=head[ID], deprel=arc.deprel)
        if form in _CLOSING:
            self._draft.space_before(word, False)
        return word


def _is_mark(word: Row) -> bool:
    return is_pause_or_mark(word) and is_mark(word[FORM])
