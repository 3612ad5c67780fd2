"""What all steps share: checking their keys and names as the rule loads, and the cells that they set."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, ClassVar

from ...edits.draft import Draft
from ...errors import suggest
from ...patterns.fields import KEYED, find_field
from ...patterns.located import fail
from ...patterns.matches import MATCHED, Matches
from ...patterns.values import Computed, Value
from ...treebank.cells import DEPREL, FEATS, ID, Row, with_item
from ..build import convert
from ..places import PLACES, words_at
from .work import Work

Spec = dict[str, Any]
Reader = Callable[[Draft, Matches], Sequence[Any]]  # gives something for each match
CELLS = ("form", "lemma", "upos", "xpos", "feats", "deprel", "misc")


class Needs:
    """What the steps of a rule need of a match, gathered as they are read in order.

    Without a tree, the steps leave out whatever is about arcs.
    """

    def __init__(self, names: Collection[str], has_tree: bool, merged_label: str) -> None:
        self.has_tree = has_tree
        self.merged_label = merged_label
        self.used: set[str] = set()  # names from the pattern
        self.changed: set[str] = set()  # of these, the words that two matches must not share
        self.readers: list[Reader] = []
        self.reads: set[int] = set()
        self.changes_words = False
        self._matched = set(names)
        self._new: set[str] = set()
        self._gone: set[str] = set()

    def use(self, name: Any) -> str:
        known = self._matched | self._new
        if not isinstance(name, str) or name not in known:
            where = "before this step" if self.has_tree else "in the 'blind' pattern"
            fail(name, f"no word is named '{name}' {where}. {suggest(str(name), known)}")
        if name in self._gone:
            fail(name, f"an earlier step has removed or merged the word '{name}'.")
        if name in self._matched:
            self.used.add(str(name))
        return str(name)

    def change(self, name: Any) -> str:
        if self.use(name) in self._matched:
            self.changed.add(str(name))
        return str(name)

    def change_several(self, key: str, names: Any) -> list[str]:
        if not isinstance(names, list) or len(set(map(str, names))) != len(names) or len(names) < 2:
            fail(names, f"'{key}' takes a list of two or more different names, such as [word, other].")
        return list(map(self.change, names))

    def introduce(self, name: Any) -> str:
        if not isinstance(name, str) or not name.isidentifier() or name in KEYED:
            fail(name, f"a name is one word other than {', '.join(KEYED)}.")
        if name in self._matched | self._new:
            fail(name, f"a word is named '{name}' already. Give the new word another name.")
        self._new.add(name)
        return str(name)

    def lose(self, name: str) -> None:
        self._gone.add(name)

    def knows(self, name: Any) -> bool:
        return isinstance(name, str) and name in self._matched | self._new

    def old_word(self, name: Any, key: str) -> str:
        if isinstance(name, str) and name in self._new:
            fail(name, f"'{key}' looks at the sentence as it was matched, and '{name}' is a new word.")
        return self.use(name)

    def read(self, reader: Reader) -> int:
        """Returns where in `Work.values` its results will be."""
        self.readers.append(reader)
        return len(self.readers) - 1

    def value(self, spec: Any, target: str, subject: str) -> int:
        if not isinstance(spec, str | dict):
            fail(target, "a value is text, or a mapping such as {from: lemma}.")
        value = Value(spec if isinstance(spec, str) else convert(spec, Computed), target, self._matched, subject)
        self.reads |= value.reads
        return self.read(value.for_matches)


class Step:
    """A mapping in `do`. Its first key, the verb, says which kind it is."""

    verb: ClassVar[str]
    keys: ClassVar[tuple[str, ...]] = ()  # besides the verb
    takes_cells: ClassVar[bool] = False
    needs_tree: ClassVar[bool] = False  # If so, it is left out where there is none.

    def __init__(self, spec: Spec, needs: Needs) -> None:
        raise NotImplementedError

    def run(self, work: Work) -> None:
        raise NotImplementedError


def is_cell(key: str) -> bool:
    return key in CELLS or (key.startswith(("feats.", "misc.")) and find_field(key) is not None)


def check_keys(spec: Spec, keys: Collection[str], takes_cells: bool) -> None:
    for key in spec:
        if key not in keys and not (takes_cells and is_cell(key)):
            cells = [*CELLS, "feats.KEY", "misc.KEY"] if takes_cells else []
            fail(key, f"unknown key '{key}' in this step. {suggest(key, [*keys, *cells])}")


def one_of(spec: Spec, verb: str, *keys: str) -> str:
    given = [key for key in keys if key in spec]
    if len(given) != 1:
        fail(spec, f"'{verb}' needs {'either ' * (len(keys) > 1)}{' or '.join(map(repr, keys))}.")
    return given[0]


def flag(spec: Spec, key: str, default: bool) -> bool:
    text = str(spec.get(key, default)).lower()
    if text not in ("true", "false"):
        fail(spec[key], f"'{key}' takes true or false.")
    return text == "true"


class Cells:
    """The cells that a step sets. A field with no name in front is read from the word named `subject`."""

    def __init__(self, spec: Spec, needs: Needs, subject: str, without: Collection[str] = ()) -> None:
        self._cells: list[tuple[int, str, int]] = []
        for key in spec:
            field = find_field(key)
            if field and is_cell(key) and key not in without and (needs.has_tree or field.column != DEPREL):
                self._cells.append((field.column, field.key, needs.value(spec[key], key, subject)))
                needs.changes_words |= field.column != DEPREL

    def write(self, work: Work, words: Sequence[Row]) -> None:
        draft = work.draft
        for column, key, place in self._cells:
            for word, text in zip(words, work.values[place], strict=True):
                if text is not None:
                    draft.set(word, column, with_item(word[column], key, text, sort=column == FEATS) if key else text)


class Head:
    """A named word, or a place such as `prev`, seen from the word named `subject`."""

    def __init__(self, given: Any, needs: Needs, subject: str = MATCHED) -> None:
        self._name, self._place = "", 0
        if given in PLACES and not needs.knows(given):
            subject = needs.old_word(subject, given)
            self._place = needs.read(lambda draft, matches: words_at(given, draft, named(matches, subject)))
        else:
            self._name = needs.use(given)

    def ids(self, work: Work) -> list[str | None]:
        words = work.words(self._name) if self._name else work.values[self._place]
        return [word[ID] if word else None for word in words]


def named(matches: Matches, name: str) -> list[Row]:
    """For a name that the steps use. Matches without such a word are left out before anything is read."""
    return [word for word in matches.named(name) if word]
