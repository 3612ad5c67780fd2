"""Makes a table of habits by comparing transcripts with a written treebank."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..treebank.cells import UPOS, lower
from ..treebank.sentence import Sentence
from .asides import Evidence, Phrase
from .habit_defaults import SHAPES, Listed, listed_habits, unseen_repairs
from .habits import NONE, SAID, Habit, TreeWord, tree_row
from .spoken_text import BREAKS_OFF, Splitter, is_mark, tokens_in, written_tokens

LONGEST = 60  # words of an utterance
LONGEST_REPETITION = 3
MOST_UTTERANCES = 50_000  # Rates have settled long before.


class Spellings(NamedTuple):
    """Regular expressions for whole tokens."""

    pauses: str
    names: str


class _Is(Enum):
    WORD = auto()
    MARK = auto()
    PAUSE = auto()
    ASIDE = auto()
    FRAGMENT = auto()


class _Item(NamedTuple):
    kind: _Is
    text: str  # in lower case


def learn_habits(
    transcripts: Sequence[str], treebank: Sequence[Sentence], listed: Listed, spellings: Spellings
) -> list[str]:
    """The rows of the table. If words are `listed`, no others are looked for."""
    step = len(transcripts) // MOST_UTTERANCES + 1
    return _Learner([tokens_in(text) for text in transcripts[::step]], treebank, listed, spellings).rows()


class _Learner:
    def __init__(
        self, spoken: list[list[str]], treebank: Sequence[Sentence], listed: Listed, spellings: Spellings
    ) -> None:
        self._spoken, self._listed = spoken, listed
        self._written = [[text for text, _ in written_tokens(sentence)] for sentence in treebank]
        self._proper_nouns = sum(word[UPOS] == "PROPN" for sentence in treebank for word in sentence.words)
        self._splitter = Splitter(treebank)
        self._inside = Counter(token for tokens in spoken for token in tokens[1:])
        small = [list(map(lower, tokens)) for tokens in spoken]
        vocabulary = {token for tokens in small for token in tokens}
        self._names = {token for token in vocabulary if re.fullmatch(spellings.names, token)}
        self._pauses = {token for token in vocabulary - self._names if re.fullmatch(spellings.pauses, token)}
        self._pauses.update(map(lower, listed.pauses))
        written = [list(map(lower, tokens)) for tokens in self._written]
        self._evidence = Evidence(small, written, self._pauses, self._splitter)
        self._kinds = {_phrase(text): "filler" for text in listed.fillers}
        self._kinds |= {_phrase(text): "marker" for text in listed.markers}
        self._asides = set(self._kinds or self._evidence.asides(self._names | self._capitalised()))
        self._counts: defaultdict[tuple[str, str, str], float] = defaultdict(float)  # by habit, detail and text
        self._uses: defaultdict[tuple[str, str, str, str], float] = defaultdict(float)  # aside, place, marks around
        self._words = self._with_words = 0
        for tokens in small:
            self._count(self._items(tokens))

    def _capitalised(self) -> set[str]:
        """Names, by their capital inside utterances. A single letter may be a pronoun."""
        inside = self._inside
        return {
            lower(token)
            for token, count in inside.items()
            if len(token) > 1 and token != lower(token) and count > max(2, 3 * inside[lower(token)])
        }

    def _items(self, tokens: list[str]) -> list[_Item]:
        items, place = [], 0
        while place < len(tokens):
            token, pair = tokens[place], tokens[place : place + 2]
            if len(pair) == 2 and tuple(pair) in self._asides:
                items.append(_Item(_Is.ASIDE, " ".join(pair)))
                place += 1
            elif token in self._pauses:
                items.append(_Item(_Is.PAUSE, token))
            elif (token,) in self._asides:
                items.append(_Item(_Is.ASIDE, token))
            elif is_mark(token):
                items.append(_Item(_Is.MARK, token))
            else:
                is_fragment = self._is_fragment(token, tokens[place + 1 : place + 3])
                items.append(_Item(_Is.FRAGMENT if is_fragment else _Is.WORD, token))
            place += 1
        return items

    def _is_fragment(self, token: str, following: list[str]) -> bool:
        """Some transcribers write no sign on the word, but a pause after it."""
        if token.endswith(BREAKS_OFF):
            return True
        if len(following) < 2 or following[0] not in self._pauses or is_mark(following[0]):
            return False
        return following[1].startswith(token) or len(token) == 1 or (len(token) < 6 and not self._splitter.tag(token))

    def _count(self, items: list[_Item]) -> None:
        words = [place for place, item in enumerate(items) if item.kind is _Is.WORD]
        counted = self._count_end(items)
        if words:
            self._with_words += 1
            repeated = self._count_repairs(items, words, counted)
            self._words += len(words) - repeated
            self._counts["length", str(min(LONGEST, len(words) - repeated)), ""] += 1
            if self._splitter.tag(items[words[0]].text) == "CCONJ":
                self._counts["link", NONE, items[words[0]].text] += 1
        for place, item in enumerate(items):
            if item.kind in (_Is.ASIDE, _Is.PAUSE) and place not in counted:
                if not words:
                    self._uses[item.text, "alone", "", ""] += 1
                    return
                where = "first" if place < words[0] else "last" if place > words[-1] else "inside"
                self._count_aside(items, place, where, counted)
            elif item.text in self._names:
                self._counts["name", NONE, item.text] += 1
        for place, item in enumerate(items):
            if item.kind is _Is.MARK and place not in counted:
                self._counts["mark", NONE, item.text] += 1

    def _count_end(self, items: list[_Item]) -> set[int]:
        """Returns the places that it has dealt with."""
        last = items[-1]
        breaks_off = last.text in ("-", "--", "–", "—") or (last.kind is _Is.PAUSE and is_mark(last.text))
        if not (breaks_off or last.kind is _Is.MARK):
            return set()
        self._counts["unfinished" if breaks_off else "end", NONE, last.text] += 1
        return {len(items) - 1}

    def _count_repairs(self, items: list[_Item], words: list[int], counted: set[int]) -> int:
        """Returns how many words are said twice."""

        def between(start: int, end: int) -> str:
            places = range(start, min(end, start + 3))
            if sum(items[place].kind is _Is.ASIDE for place in places) > 1:
                places = places[:1]
            kept = [place for place in places if items[place].kind is not _Is.FRAGMENT]
            counted.update(kept)
            return "".join(f" {self._spelled(items[place].text)}" for place in kept)

        texts = [items[place].text for place in words]
        index = repeated = 0
        while index < len(texts):
            for length in range(LONGEST_REPETITION, 0, -1):
                end = index + length
                if texts[index:end] == texts[end : end + length] and self._splitter.tag(texts[index]) != "NUM":
                    self._counts["repetition", str(length), SAID + between(words[end - 1] + 1, words[end])] += 1
                    repeated += length
                    index = end - 1
                    break
            index += 1
        for place, item in enumerate(items[: words[-1]]):
            if item.kind is _Is.FRAGMENT:
                sign = item.text[-1] if item.text.endswith(BREAKS_OFF) else ""
                has_break = items[place + 1].kind in (_Is.MARK, _Is.PAUSE)
                self._counts["fragment", "2", SAID + sign + between(place + 1, place + 1 + has_break)] += 1
        return repeated

    def _count_aside(self, items: list[_Item], place: int, where: str, counted: set[int]) -> None:
        item, sides = items[place], (place - 1, place + 1)
        marks, weight = [], 1.0
        for side, is_outer in zip(sides, (where == "first", where == "last"), strict=True):
            kind = items[side].kind if 0 <= side < len(items) else None
            marks.append(items[side].text if kind is _Is.MARK and not is_outer and item.kind is _Is.ASIDE else "")
            if kind is _Is.WORD and item.kind is _Is.ASIDE:  # It may be the ordinary word: "like", "well".
                weight *= self._evidence.novelty(tuple(item.text.split()))
        counted.update(side for side, mark in zip(sides, marks, strict=True) if mark)
        self._uses[item.text, where, marks[0], marks[1]] += weight

    def _spelled(self, text: str) -> str:
        """As it is written inside an utterance, and in the treebank's words."""
        words = []
        for token in text.split():
            words += self._splitter.cut(max(token, token.capitalize(), token.upper(), key=self._inside.__getitem__))
        return " ".join(words)

    def rows(self) -> list[str]:
        counted = list(self._counted_habits())
        asides = list(self._aside_habits())
        unmet = self._listed.without({lower(text) for text, *_ in self._uses})
        habits = [
            *asides,
            *listed_habits(unmet, has_commas=any(habit.text == "," for habit in counted)),
            *counted,
            *unseen_repairs([habit for habit in counted if habit.kind == "repetition"]),
            *self._capitals(),
            *SHAPES,
        ]
        return [*(habit.row() for habit in habits), *self._tree_rows(habits)]

    def _aside_habits(self) -> Iterator[Habit]:
        places: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
        for (text, where, _, _), count in self._uses.items():
            places[text][where] += count
        occasions = {"inside": self._words, "alone": len(self._spoken)}
        by_use = sorted(self._uses.items(), key=lambda use: (-sum(places[use[0][0]].values()), use[0][0], -use[1]))
        for (text, where, before, after), count in by_use:
            if count >= min(2, sum(places[text].values()) / 5):
                written = " ".join(filter(None, [before, self._spelled(text), after]))
                percent = 100 * count / occasions.get(where, self._with_words)
                yield Habit(self._kind(text, places[text]), where, written, percent)

    def _kind(self, text: str, places: dict[str, float]) -> str:
        phrase = tuple(text.split())
        if text in self._pauses:
            return "pause"
        if phrase in self._kinds:
            return self._kinds[phrase]
        if places["last"] > 2 * places["first"]:
            return "tag"
        is_mostly_inside = 2 * places["inside"] > sum(places.values())
        return "filler" if is_mostly_inside and len(phrase) == 1 and not self._splitter.tag(text) else "marker"

    def _counted_habits(self) -> Iterator[Habit]:
        marks = Counter(token for tokens in self._written for token in tokens[:-1] if is_mark(token))
        scale = self._words / max(1, sum(not is_mark(token) for tokens in self._written for token in tokens))
        by_kind = sorted(self._counts.items(), key=lambda item: (item[0][0], item[0][1].zfill(4), -item[1]))
        for (kind, detail, text), count in by_kind:
            occasions: float = self._with_words
            if kind in ("repetition", "fragment"):
                occasions = self._words
            elif kind in ("end", "unfinished"):
                occasions = len(self._spoken)
            elif kind in ("mark", "name"):  # the share of the treebank's that it takes to get as many
                occasions = max(count, scale * (marks[text] if kind == "mark" else self._proper_nouns))
            if (count > 1 or kind == "length" or len(self._spoken) < 200) and (kind != "mark" or marks[text]):
                yield Habit(kind, detail, self._spelled(text), 100 * count / occasions)

    def _capitals(self) -> Iterator[Habit]:
        firsts = [tokens[0] for tokens in self._spoken if tokens[0][0].isalpha()]
        yield Habit("capital", "first", "", 100 * sum(token[0].isupper() for token in firsts) / max(1, len(firsts)))
        # Speech has fewer names than writing, so only their near absence shows that capitals are not written.
        is_cased = _inner_capitals(self._spoken) >= _inner_capitals(self._written) / 20
        yield Habit("capital", "inside", "", 100 * is_cased)

    def _tree_rows(self, habits: list[Habit]) -> Iterator[str]:
        for text in sorted(" ".join(phrase) for phrase in self._asides):
            spelled = self._spelled(text)
            tree = _tree_of([self._splitter.tag(word) for word in spelled.split()])
            if tree and any(spelled in habit.text for habit in habits):
                yield tree_row(spelled, tree)


def _phrase(text: str) -> Phrase:
    return tuple(tokens_in(lower(text)))


def _inner_capitals(utterances: list[list[str]]) -> float:
    inner = [token for tokens in utterances for token in tokens[1:]]
    return sum(token[0].isupper() for token in inner) / max(1, len(inner))


def _tree_of(tags: list[str]) -> list[TreeWord]:
    """Nothing for an interjection. UD makes "you know" a clause beside the one that it interrupts."""
    if tags == ["PRON", "VERB"]:
        return [TreeWord("PRON", 2, "nsubj"), TreeWord("VERB", 0, "parataxis")]
    if tags == ["VERB", "PRON"]:
        return [TreeWord("VERB", 0, "parataxis"), TreeWord("PRON", 1, "obj")]
    if tags in (["PART"], ["ADV"]):
        return [TreeWord(tags[0], 0, "discourse")]
    return []
