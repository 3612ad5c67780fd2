"""Folds an expression into one word.

- type: collapse
  expressions: [na základě, {words: Ústí nad Labem, heads: 0 3 1, deprels: _ case nmod}]
- type: collapse
  match: {deprel: fixed}
  blind: skip
"""

from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, structs

from ..edits.draft import Draft, KnownArc
from ..errors import RuleError
from ..patterns.located import fail
from ..patterns.phrases import Phrase, Phrases, as_phrase, phrase_words
from ..patterns.values import Value
from ..treebank.cells import DEPREL, FORM, HEAD, ID, LEMMA, UPOS, Row
from .base import Rule

if TYPE_CHECKING:
    from ..models.training_data import TrainingData


class Expression(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """`heads` count from 1, with 0 for outside. The word labelled `_` takes the parser's arc."""

    words: str
    heads: str = ""
    deprels: str = ""
    upos: str = ""


class ExpressionSettings(Struct, forbid_unknown_fields=True, omit_defaults=True):
    at_least: Annotated[int, Meta(ge=1)] = 5
    share: Annotated[float, Meta(gt=0, le=1)] = 0.9
    deprels: list[str] = []


class CollapseRestore(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    deprel: str = "fixed"


class _Shape(NamedTuple):
    top: int
    heads: list[int]
    labels: list[str]
    upos: str


class _Fold(NamedTuple):
    words: list[Row]
    shape: _Shape
    top: Row


class Collapse(Rule, tag="collapse"):
    """Folds listed expressions, or unbroken runs of matching words, into one word."""

    expressions: list[str | Expression] | None = None
    by: Literal["form", "lemma"] = "form"
    into: Literal["head", "prev", "next"] = "head"  # Without a tree, `head` is `prev`.
    joiner: str = "_"
    restore: CollapseRestore = CollapseRestore()
    fit: ExpressionSettings | None = None

    did = "expressions folded"

    def check(self) -> None:
        super().check()
        Value(f"a{self.joiner}a", "form")
        Value(self.restore.deprel, "deprel")
        if not (self._shapes or self.expressions is not None or self.match or self.blind or self.fit):
            raise RuleError("collapse needs 'expressions', 'match' or 'fit'.")

    @cached_property
    def _shapes(self) -> dict[Phrase, _Shape]:
        shapes = {}
        for item in self.expressions or ():
            expression = Expression(*item.split("\t")[:4]) if isinstance(item, str) else item
            phrase = as_phrase(expression.words)
            if len(phrase) < 2:
                fail(item, f"the expression {expression.words!r} needs two words or more, with spaces between.")
            shapes[phrase] = self._shape(expression, len(phrase))
        return shapes

    def _shape(self, expression: Expression, length: int) -> _Shape:
        upos = expression.upos and str(Value(expression.upos, "upos").constant)
        if not (expression.heads or expression.deprels):
            return _Shape(0, [0] + [1] * (length - 1), [str(self.restore.deprel)] * length, upos)
        numbers = [str(number) for number in range(length + 1)]
        heads = [numbers.index(head) if head in numbers else -1 for head in expression.heads.split()]
        labels = expression.deprels.split()
        sound = len(heads) == len(labels) == length and -1 not in heads and labels.count("_") == 1
        reached = heads
        for _ in range(length if sound else 0):
            reached = [head and heads[head - 1] for head in reached]
        if not sound or any(reached) or heads[labels.index("_")]:
            fail(
                expression.words,
                f"{expression.words!r} needs one head and one deprel for each word, and no cycle; "
                "exactly one word has the deprel _, and its head is 0.",
            )
        return _Shape(labels.index("_"), heads, labels, upos)

    @cached_property
    def _phrases(self) -> Phrases:
        return Phrases(self._shapes)

    def reads(self, has_tree: bool) -> set[int]:
        return super().reads(has_tree) | ({LEMMA} if self.by == "lemma" else set())

    def lacks_fit(self) -> bool:
        return self.fit is not None

    def fitted(self, data: "TrainingData") -> Rule:
        if self.fit is None:
            return self
        from ..models.expressions import learn_expressions

        learned = learn_expressions(data, self.name, LEMMA if self.by == "lemma" else FORM, self.fit)
        return structs.replace(self, expressions=[*learned, *(self.expressions or ())], fit=None)

    def edit(self, draft: Draft, words: list[Row]) -> int:
        folds = self._runs(draft, words) if self.expressions is None else self._listed(draft, words)
        if not folds:
            return 0
        if draft.has_tree and self.expressions is None and self.into != "head":
            _take_highest_arcs(draft, folds)
        arcs: list[KnownArc] = []
        for run, shape, top in folds:
            if not draft.has_tree:
                arcs += [
                    (word[ID], run[head - 1][ID] if head else top[ID], label, not head)
                    for word, head, label in zip(run, shape.heads, shape.labels, strict=True)
                    if word is not top
                ]
            draft.set(top, FORM, self.joiner.join([word[FORM] for word in run]))
            if top[LEMMA] != "_":
                draft.set(top, LEMMA, self.joiner.join([word[LEMMA] for word in run if word[LEMMA] != "_"]))
            if shape.upos:
                draft.set(top, UPOS, shape.upos)
        draft.fold([(top, [word for word in run if word is not top]) for run, _, top in folds], arcs)
        return len(folds)

    def _listed(self, draft: Draft, matching: list[Row]) -> list[_Fold]:
        """With a pattern as well, an expression must start at a word that matches it."""
        column = LEMMA if self.by == "lemma" else FORM
        allowed = None if matching is draft.words else {word[ID] for word in matching}
        folds, free = [], 0
        for start, phrase in self._phrases.find(phrase_words(draft.words, column)):
            run, shape = draft.words[start : start + len(phrase)], self._shapes[phrase]
            if start >= free and (allowed is None or run[0][ID] in allowed):
                top = head_of_run(draft, run, run[shape.top]) if draft.has_tree else run[shape.top]
                if top is not None:
                    folds.append(_Fold(run, shape, top))
                    free = start + len(run)
        return folds

    def _runs(self, draft: Draft, matching: list[Row]) -> list[_Fold]:
        words, label = draft.words, str(self.restore.deprel)
        into_head = draft.has_tree and self.into == "head"
        spans = _spans_on_tree(draft, matching) if into_head else _spans(draft, matching, self.into)
        return [
            _Fold(
                words[start:end],
                _Shape(top - start, [top - start + 1] * (end - start), [label] * (end - start), ""),
                words[top],
            )
            for start, top, end in spans
        ]


def head_of_run(draft: Draft, run: list[Row], preferred: Row) -> Row | None:
    """The word that stands for the run: all hang on it or beside it, and no other has outside dependents."""
    inside = {word[ID] for word in run}
    tops = [word for word in run if word[HEAD] not in inside]
    governing = [word for word in run if any(child[ID] not in inside for child in draft.children.get(word[ID], ()))]
    if len({word[HEAD] for word in tops}) > 1 or len(governing) > 1:
        return None
    top = governing[0] if governing else preferred if preferred in tops else tops[0]
    return top if top in tops else None


def _take_highest_arcs(draft: Draft, folds: list[_Fold]) -> None:
    """A run need not be one subtree. With the arc of its highest word, it can close no cycle."""
    depths = {"0": 0}
    for word in draft.top_down():
        depths[word[ID]] = depths[word[HEAD]] + 1
    for run, _, top in folds:
        highest = min([top, *run], key=lambda word: depths[word[ID]])
        draft.set(top, HEAD, highest[HEAD])
        draft.set(top, DEPREL, highest[DEPREL])


def _spans(draft: Draft, matching: list[Row], into: str) -> list[tuple[int, int, int]]:
    """Start, head and end of each run of matching words with the word before or after it."""
    runs: list[list[int]] = []
    for position in [draft.positions[word[ID]] for word in matching]:
        if runs and runs[-1][1] == position:
            runs[-1][1] += 1
        else:
            runs.append([position, position + 1])
    if into != "next":
        spans = [(max(start - 1, 0), max(start - 1, 0), end) for start, end in runs]
    else:
        last = len(draft.words) - 1
        spans = [(start, min(end, last), min(end, last) + 1) for start, end in runs]
    return [span for span in spans if span[2] - span[0] > 1]


def _spans_on_tree(draft: Draft, matching: list[Row]) -> list[tuple[int, int, int]]:
    """Each head takes the matching words beside it that hang on it, or on one another."""
    words, positions = draft.words, draft.positions
    free = {word[ID] for word in matching if word[HEAD] != "0"}
    heads = {word[HEAD] for word in matching} - {"0"}
    # Higher heads choose first, so that a chain folds whole.
    order = [word[ID] for word in draft.top_down()] if heads & free else sorted(heads, key=positions.__getitem__)
    spans, folded = [], set()
    for head in order:
        if head not in heads or head in folded:
            continue
        start = end = top = positions[head]
        inside = {head}
        while True:
            if end + 1 < len(words) and words[end + 1][ID] in free and words[end + 1][HEAD] in inside:
                end += 1
                inside.add(words[end][ID])
            elif start and words[start - 1][ID] in free and words[start - 1][HEAD] in inside:
                start -= 1
                inside.add(words[start][ID])
            else:
                break
        if end > start:
            spans.append((start, top, end + 1))
            folded |= inside
    return spans
