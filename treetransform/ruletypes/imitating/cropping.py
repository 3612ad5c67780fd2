"""Cuts a written sentence down to what someone might say in one go."""

from random import Random

from ...edits.draft import Draft
from ...models.spoken_text import is_mark
from ...treebank.cells import DEPREL, FORM, HEAD, ID, MISC, UNIVERSAL, UPOS, Row, is_glued, is_punctuation
from ...treebank.sentence import Sentence
from ...treebank.trees import spans

_CLAUSES = ("parataxis", "ccomp", "advcl", "acl", "csubj")
_PHRASES = ("NOUN", "PROPN", "ADJ", "ADV", "NUM")
_BRACKETS = ("(", "[", "（")  # What stands in them is not said.
_PARTS_OF_WORDS = ("fixed", "flat", "goeswith", "compound")
# What can go, and how soon. Speech has far fewer modifiers of nouns than writing, and more adverbs.
_OPTIONAL = {"appos": 4, "nmod": 3, "amod": 3, "acl": 2, "conj": 1.5, "obl": 1, "advcl": 1, "parataxis": 1, "list": 4}


def label(word: Row) -> str:
    return UNIVERSAL[word[DEPREL]]


def is_pause_or_mark(word: Row) -> bool:
    return is_punctuation(word) or (label(word) == "punct" and is_mark(word[FORM]))


def is_clause(sentence: Sentence, word: Row) -> bool:
    if word[HEAD] == "0" or label(word) in _CLAUSES:
        return True
    return label(word) == "conj" and is_predicate(sentence, word)


def is_predicate(sentence: Sentence, word: Row) -> bool:
    return word[UPOS] == "VERB" or any(label(child) == "cop" for child in sentence.children.get(word[ID], ()))


def free_clauses(sentence: Sentence) -> list[Row]:
    """The heads of the clauses that could be said by themselves."""

    def is_free(word: Row) -> bool:
        if label(word) == "acl" or not (is_clause(sentence, word) and is_predicate(sentence, word)):
            return False
        return label(word) == "parataxis" or any(
            label(child) in ("nsubj", "aux", "expl") for child in sentence.children.get(word[ID], ())
        )

    return [word for word in sentence.words if word[HEAD] == "0" or is_free(word)]


def phrases(sentence: Sentence) -> list[Row]:
    return [word for word in sentence.words if word[UPOS] in _PHRASES and label(word) not in _PARTS_OF_WORDS]


def crop_to(draft: Draft, top: Row, length: int, chance: Random) -> None:
    """Keep what is under `top`, and drop modifiers until about `length` words are left."""
    words = draft.subtrees([top])
    size = {word[ID]: int(not is_pause_or_mark(word)) for word in words}
    for word in reversed(words[1:]):
        size[word[HEAD]] += size[word[ID]]
    starts = {name: span[0] for name, span in spans(draft, {}).items()}
    gone: set[str] = set()

    def drop(word: Row) -> None:
        gone.update(lost[ID] for lost in draft.subtrees([word]))
        above = word
        while above is not top:
            above = draft.by_id[above[HEAD]]
            size[above[ID]] -= size[word[ID]]

    optional = [word for word in words[1:] if _is_optional(word) and not _leans(draft, starts[word[ID]])]
    for word in optional:
        if word[ID] not in gone and draft.words[starts[word[ID]]][FORM] in _BRACKETS:
            drop(word)
    for word in sorted(optional, key=lambda word: chance.random() / _OPTIONAL[label(word)]):
        if size[top[ID]] <= length:
            break
        if word[ID] not in gone and size[top[ID]] - size[word[ID]] >= 0.6 * length:
            drop(word)
    gone.update(_stray_marks(draft, gone, starts))
    draft.crop([word for word in draft.words if word[ID] in size and word[ID] not in gone])


def _is_optional(word: Row) -> bool:
    """A possessive often takes the place of an article, and a noun would be wrong with neither."""
    return label(word) in _OPTIONAL and not word[DEPREL].endswith((":poss", ":arg"))


def _stray_marks(draft: Draft, gone: set[str], starts: dict[str, int]) -> list[str]:
    """Those that only set off words which are gone. A mark that opens its own phrase still has a use."""
    stray = []
    for position, word in enumerate(draft.words):
        if is_pause_or_mark(word) and word[HEAD] != "0" and starts[word[HEAD]] != position:
            neighbours = draft.words[max(0, position - 1) : position + 2]
            if any(neighbour[ID] in gone for neighbour in neighbours):
                stray.append(word[ID])
    return stray


def drop_under(draft: Draft, head: Row, *labels: str) -> None:
    draft.remove(draft.subtrees([word for word in draft.children.get(head[ID], ()) if label(word) in labels]))


def _leans(draft: Draft, position: int) -> bool:
    """Whether the word before is written as one with this, as in "l'ancien"."""
    before = draft.words[position - 1]
    if position == 0 or is_mark(draft.words[position][FORM]):
        return False
    return is_glued(before[MISC]) and not is_mark(before[FORM])


def units(draft: Draft) -> list[list[Row]]:
    """The words in groups that nothing may come between."""
    inside_tokens = {name for token in draft.tokens() for name in token.words[1:]}
    found: list[list[Row]] = []
    for position, word in enumerate(draft.words):
        before = draft.words[position - 1]
        # A word keeps its SpaceAfter until the end, even if the mark that followed it has gone.
        is_as_written = int(word[ID]) == int(before[ID]) + 1 or int(before[ID]) > len(draft.rows)
        is_hyphenated = "-" in (before[FORM], word[FORM]) and is_glued(before[MISC])
        is_bound = is_as_written and (is_hyphenated or _leans(draft, position))
        if found and (is_bound or word[ID] in inside_tokens or label(word) in ("fixed", "goeswith")):
            found[-1].append(word)
        else:
            found.append([word])
    return found


def is_loose_mark(unit: list[Row]) -> bool:
    return len(unit) == 1 and is_pause_or_mark(unit[0])


def break_off(draft: Draft, count: int) -> None:
    """Keep the first `count` units. If their head is lost, the last word without one stands in for it."""
    kept = [word for unit in units(draft)[:count] for word in unit]
    names = {word[ID] for word in kept}
    tops = [word for word in kept if word[HEAD] not in names and not is_pause_or_mark(word)]
    if tops and all(word[HEAD] != "0" for word in kept):
        draft.set(tops[-1], HEAD, "0")
        draft.set(tops[-1], DEPREL, "root")
    draft.crop(kept)
