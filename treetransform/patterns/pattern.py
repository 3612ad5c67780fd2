"""Compiles a pattern, once, into functions.

    {upos: ADP, next: {lemma: [base, basis]}, not: {prev: {}}}

Each test is linked to the tests after it, so that a word named in one is tried in turn against the rest.
"""

import re
import sys
from collections.abc import Callable, Container, Sequence
from functools import partial
from typing import Any

from ..declared import PatternSpec
from ..errors import suggest
from ..treebank.cells import DEPS, FEATS, HEAD, ID, Row, lower
from ..treebank.memo import Memo
from ..treebank.sentence import Sentence
from .arcs import IN_GRAPH, TABLES, Table, enhanced_arcs, non_projective_words
from .corrections import Corrections
from .fields import COMMENT, KEYED, Field, compile_regex, get_field
from .filters import Filter, passing
from .located import fail
from .matches import MATCHED, NO_MATCHES, Matches
from .phrases import Phrases, as_phrase, phrase_words, repeated
from .relations import IN_TREE, RELATED_TO, RELATIONS
from .repeats import Find, Repeats, phrase_length
from .screen import Accepts, Screen

Scope = dict[object, Any]  # named words, and whatever a test works out once for the sentence
Test = Callable[[Sentence, Row, Scope], bool]
Link = Callable[[Test], Test]  # from the tests that follow to the test with them

COMPARISONS: dict[str, Callable[[str, str], bool]] = {
    "same_as": str.__eq__,
    "starts_with": str.startswith,
    "completes": lambda value, fragment: len(fragment) > 1 and value.startswith(fragment[:-1]),
}
KEYWORDS = (
    *("name", "not", "any", "all", "before", "after", "is", "is_not", "distance"),
    *("sequence", "starts", "phrase", "repeated", "corrected", "projective", "edeprel"),
)
DISTANCE_KEYS = ("to", "at_least", "at_most")


class Pattern:
    def __init__(self, spec: PatternSpec) -> None:
        self.reads: set[int] = set()
        self.names = {MATCHED}
        self._name_uses = 0
        self._filters: list[Filter] = []
        links = self._links(spec, self._filters)
        self._test = _chain(links, _accept) if links else None
        self._screen = _screen_for(spec) if links and not self._filters else None

    def find(self, sentence: Sentence) -> Matches:
        return self.find_all((sentence,))[0]

    def find_all(self, sentences: Sequence[Sentence]) -> list[Matches]:
        filters, test, screen = self._filters, self._test, self._screen
        found = []
        for sentence in sentences:
            words = sentence.words if screen is None or screen.passes(sentence.words) else []
            if filters:
                words = passing(words, filters)
            if not words:
                found.append(NO_MATCHES)
            elif test is None:
                found.append(Matches(words))
            else:
                found.append(self._tested(test, sentence, words))
        return found

    def _tested(self, test: Test, sentence: Sentence, candidates: list[Row]) -> Matches:
        if self._name_uses:
            return self._with_names(test, sentence, candidates)
        scope: Scope = {}
        return Matches([word for word in candidates if test(sentence, word, scope)])

    def _with_names(self, test: Test, sentence: Sentence, candidates: list[Row]) -> Matches:
        scope: Scope = {}
        matches, bindings = Matches(), []
        for word in candidates:
            scope.update(dict.fromkeys(self.names))
            scope[MATCHED] = word
            if test(sentence, word, scope):
                matches.append(word)
                bindings.append({name: scope[name] for name in self.names if scope[name]})
        matches.bindings = bindings
        return matches

    def _links(self, spec: Any, filters: list[Filter] | None = None) -> list[Link]:
        if not isinstance(spec, dict):
            fail(spec, "a pattern is a mapping of tests, such as {upos: NOUN}.")
        first: list[Link] = [self._name(spec["name"])] if "name" in spec else []
        rest: list[Link] = []
        for key, value in spec.items():
            if key in RELATIONS or key in TABLES:
                rest.append(self._relation(key, value))
            elif key in KEYWORDS:
                rest += self._keyword(key, value)
            elif isinstance(value, dict) and value.keys() & COMPARISONS.keys():
                rest.append(_link(self._comparison(self._field(key), value)))
            else:
                keep, test = _value_test(self._field(key), value)
                if filters is not None and keep:
                    filters.append(keep)
                else:
                    first.append(_link(test))
        return first + rest

    def _field(self, key: str) -> Field:
        field = get_field(key, *RELATIONS, *TABLES, *KEYWORDS)
        self.reads.add(field.column)
        return field

    def _name(self, name: Any) -> Link:
        if not isinstance(name, str) or not name.isidentifier() or name in (MATCHED, *KEYED):
            fail(name, f"a name is one word other than {MATCHED}, {', '.join(KEYED)}.")
        self.names.add(name)
        self._name_uses += 1

        def link(then: Test) -> Test:
            def test(sentence: Sentence, word: Row, scope: Scope) -> bool:
                scope[name] = word
                if not then(sentence, word, scope):
                    scope[name] = None
                return scope[name] is not None

            return test

        return link

    def _known(self, name: Any) -> str:
        if not isinstance(name, str) or name not in self.names:
            fail(name, f"no word is named '{name}' before this point. {suggest(str(name), self.names)}")
        self._name_uses += 1
        return name

    def _comparison(self, field: Field, spec: dict[str, Any]) -> Test:
        if len(spec) > 1:
            fail(spec, "give one comparison here; use 'all' for more.")
        [(key, value)] = spec.items()
        name, holds = self._known(value), COMPARISONS[key]
        return lambda sentence, word, scope: (
            scope[name] is not None and holds(field.read(sentence, word), field.read(sentence, scope[name]))
        )

    def _relation(self, key: str, spec: Any) -> Link:
        if key in IN_TREE or key in TABLES:
            self.reads.add(HEAD)
        if key in IN_GRAPH:
            self.reads.add(DEPS)
            some, spec = _along_enhanced_arcs(key, spec)
        else:
            some = partial(_some_in, TABLES[key]) if key in TABLES else partial(_some, RELATIONS[key])
        uses = self._name_uses
        links = self._links(spec)
        if uses == self._name_uses:  # Without names, it does not matter which word matches.
            alone = _chain(links, _accept)

            def marked(sentence: Sentence, scope: Scope) -> set[str]:
                found = [word for word in sentence.words if alone(sentence, word, scope)]
                return RELATED_TO[key](sentence, found) if found else set()

            return _among(marked) if key in RELATED_TO else _link(some(alone))

        def link(then: Test) -> Test:
            start = object()  # the key of the word that the relation started from, where the later tests go on

            def go_on(sentence: Sentence, _: Row, scope: Scope) -> bool:
                return then(sentence, scope[start], scope)

            inner = some(_chain(links, go_on))

            def test(sentence: Sentence, word: Row, scope: Scope) -> bool:
                scope[start] = word
                return inner(sentence, word, scope)

            return test

        return link

    def _keyword(self, key: str, value: Any) -> list[Link]:
        if key == "name":
            return []
        if key == "not":
            inner = _chain(self._links(value), _accept)
            return [_link(lambda sentence, word, scope: not inner(sentence, word, scope))]
        if key in ("before", "after"):
            return [_link(_order(self._known(value), key == "before"))]
        if key in ("is", "is_not"):
            names = value if isinstance(value, list) and key == "is_not" else [value]
            return [_link(_identity(self._known(name), key == "is")) for name in names]
        if key == "distance":
            return [_link(self._distance(key, value))]
        if key == "projective":
            return [self._projective(key, value)]
        if key == "edeprel":
            self.reads.update((HEAD, DEPS))
            wanted = _label_test(value)
            cells = _Passing(lambda cell: any(wanted(label) for _, label in enhanced_arcs(cell)))
            return [_link(lambda _, word, __: word[DEPS] in cells)]
        if key == "repeated":
            return [self._repeated(key, value)]
        if key == "corrected":
            return [_at(Corrections(value, self._inner_pattern).positions)]
        if key == "phrase":
            phrases = Phrases(map(as_phrase, _texts(value)))
            return [_at(lambda sentence: _covered(phrases, sentence))]
        if not isinstance(value, list) or not value:
            fail(key, f"'{key}' takes a list of patterns.")
        if key == "all":
            return [link for item in value for link in self._links(item)]
        return [self._any(value) if key == "any" else self._sequence(value, whole=key == "sequence")]

    def _repeated(self, key: str, value: Any) -> Link:
        if isinstance(value, dict):
            return _at(Repeats(value, self._inner_pattern).positions)
        longest = phrase_length(key, value)
        return _at(lambda sentence: repeated(phrase_words(sentence.words), longest))

    def _inner_pattern(self, spec: Any) -> Find:
        """It has names of its own."""
        pattern = Pattern(spec)
        self.reads.update(pattern.reads)
        return pattern.find

    def _distance(self, key: str, spec: Any) -> Test:
        if not isinstance(spec, dict) or not spec.keys() & {"at_least", "at_most"}:
            fail(key, "'distance' takes a name and a bound, such as {to: word, at_most: 3}.")
        for own, value in spec.items():
            if own not in DISTANCE_KEYS:
                fail(own, f"unknown key '{own}'. {suggest(own, DISTANCE_KEYS)}")
            if own != "to" and not re.fullmatch("[0-9]{1,9}", str(value)):
                fail(own, f"'{own}' takes a whole number. Neighbours are at a distance of 1.")
        name = self._known(spec.get("to", MATCHED))
        least, most = int(spec.get("at_least", 0)), int(spec.get("at_most", sys.maxsize))
        if least > most:
            fail(key, "'at_least' is more than 'at_most'.")
        return lambda sentence, word, scope: (
            scope[name] is not None
            and least <= abs(sentence.positions[word[ID]] - sentence.positions[scope[name][ID]]) <= most
        )

    def _projective(self, key: str, value: Any) -> Link:
        self.reads.add(HEAD)
        if str(value).lower() not in ("true", "false"):
            fail(key, "'projective' takes true or false.")
        if str(value).lower() == "false":
            return _among(lambda sentence, _: non_projective_words(sentence))
        return _among(lambda sentence, _: sentence.by_id.keys() - non_projective_words(sentence))

    def _any(self, specs: list[Any]) -> Link:
        uses = self._name_uses
        branches = [self._links(spec) for spec in specs]

        def link(then: Test) -> Test:
            tests = [_chain(links, then) for links in branches]

            def test(sentence: Sentence, word: Row, scope: Scope) -> bool:
                for branch in tests:  # noqa: SIM110 (a generator would double the time)
                    if branch(sentence, word, scope):
                        return True
                return False

            return test

        if uses == self._name_uses:  # Without names, the tests that follow need not be tried for each branch.
            return _link(link(_accept))
        return link

    def _sequence(self, specs: list[Any], whole: bool) -> Link:
        parts = [self._inner_pattern({"lower": spec} if isinstance(spec, str) else spec) for spec in specs]

        def positions(sentence: Sentence) -> set[int]:
            starts = set(range(len(sentence.words)))
            for offset, find in enumerate(parts):
                if starts:
                    starts &= {sentence.positions[word[ID]] - offset for word in find(sentence)}
            return {start + offset for start in starts for offset in range(len(parts) if whole else 1)}

        return _at(positions)


def _screen_for(spec: PatternSpec) -> Screen | None:
    def form_test(key: str, value: Any) -> Accepts:
        return _cell_test(get_field(key), value)

    screen = Screen(spec, form_test)
    return screen if screen.is_useful else None


def _accept(sentence: Sentence, word: Row, scope: Scope) -> bool:
    return True


def _chain(links: list[Link], then: Test) -> Test:
    for link in reversed(links):
        then = link(then)
    return then


def _link(test: Test) -> Link:
    def link(then: Test) -> Test:
        if then is _accept:
            return test
        return lambda sentence, word, scope: test(sentence, word, scope) and then(sentence, word, scope)

    return link


def _some(related: Callable[[Sentence, Row], Any], inner: Test) -> Test:
    def test(sentence: Sentence, word: Row, scope: Scope) -> bool:
        for other in related(sentence, word):  # noqa: SIM110 (a generator would double the time)
            if inner(sentence, other, scope):
                return True
        return False

    return test


def _some_in(table: Table, inner: Test) -> Test:
    """The same for a relation that is worked out for the whole sentence when it is first needed."""

    def test(sentence: Sentence, word: Row, scope: Scope) -> bool:
        if table not in scope:
            scope[table] = table(sentence)
        return any(inner(sentence, other, scope) for other in scope[table](word))

    return test


def _along_enhanced_arcs(key: str, spec: Any) -> tuple[Callable[[Test], Test], Any]:
    """`via` tests the arc. The rest of the pattern, which is returned, tests the word at its other end."""
    if not isinstance(spec, dict) or "via" not in spec:
        return partial(_some_in, TABLES[key]), spec
    table = partial(IN_GRAPH[key], wanted=_label_test(spec["via"]))
    return partial(_some_in, table), {own: value for own, value in spec.items() if own != "via"}


def _label_test(value: Any) -> Callable[[str], object]:
    return _regex_test(value) if isinstance(value, dict) else frozenset(_texts(value)).__contains__


def _regex_test(value: dict[str, Any], *other_keys: str) -> Callable[[str], object]:
    if list(value) != ["regex"]:
        key = next((key for key in value if key != "regex"), "")
        fail(key or value, f"unknown key '{key}'. {suggest(key, ['regex', 'file', *other_keys])}")
    return compile_regex(value["regex"]).fullmatch


def _identity(name: str, same: bool) -> Test:
    return lambda sentence, word, scope: (scope[name] is word) == same


def _among(marked: Callable[[Sentence, Scope], set[str]]) -> Link:
    """A test that is worked out for the whole sentence when it is first needed."""

    def test(sentence: Sentence, word: Row, scope: Scope) -> bool:
        if marked not in scope:
            scope[marked] = marked(sentence, scope)
        return word[ID] in scope[marked]

    return _link(test)


def _at(positions: Callable[[Sentence], set[int]]) -> Link:
    return _among(lambda sentence, _: {sentence.words[index][ID] for index in positions(sentence)})


def _covered(phrases: Phrases, sentence: Sentence) -> set[int]:
    return {
        start + offset for start, phrase in phrases.find(phrase_words(sentence.words)) for offset in range(len(phrase))
    }


def _order(name: str, before: bool) -> Test:
    def test(sentence: Sentence, word: Row, scope: Scope) -> bool:
        if scope[name] is None or scope[name] is word:
            return False
        return (sentence.positions[word[ID]] < sentence.positions[scope[name][ID]]) == before

    return test


def _texts(value: Any) -> list[str]:
    items = value if isinstance(value, list) else [value]
    for item in items:
        if not isinstance(item, str) or not item.strip():
            fail(item, "expected a value, a list of values, {regex: ...} or {file: ...}.")
        if "\t" in item:
            fail(value, f"{item!r} has a tab in it. A word list has one value on each line.")
    return list(map(str, items))


def _value_test(field: Field, value: Any) -> tuple[Filter | None, Test]:
    """The test, and where it looks at one cell, the same as a filter, which is faster."""
    column = field.column
    if column == COMMENT:
        accepts = _accepts(field, value)
        return None, lambda sentence, word, _: bool(accepts(field.read(sentence, word)))
    passes: Container[str]
    if field.view is None and not isinstance(value, dict):
        passes = frozenset(_texts(value))
    else:
        of_cell = _cell_test(field, value)
        passes = _Passing(lambda cell: bool(of_cell(cell)))
    return (column, passes), lambda _, word, __: word[column] in passes


def _accepts(field: Field, value: Any) -> Accepts:
    """A test of what the field reads."""
    if isinstance(value, dict):
        return _regex_test(value, *COMPARISONS)
    values = frozenset(map(lower, _texts(value)) if field.view is lower else _texts(value))
    return partial(_has_feature_value, values) if field.view and field.column == FEATS else values.__contains__


def _cell_test(field: Field, value: Any) -> Accepts:
    view, accepts = field.view, _accepts(field, value)
    return accepts if view is None else lambda cell: accepts(view(cell))


def _has_feature_value(wanted: frozenset[str], value: str) -> bool:
    """PronType=Int,Rel is both."""
    return value in wanted or not wanted.isdisjoint(value.split(","))


class _Passing(Memo[bool]):
    """The cells that pass a test, as a container."""

    __contains__ = Memo.__getitem__  # type: ignore[assignment]
