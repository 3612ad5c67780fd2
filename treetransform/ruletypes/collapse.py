"""Folds an expression into one word.

- type: collapse
  expressions: [na základě, {words: Ústí nad Labem, heads: 0 3 1, deprels: _ case nmod}]
- type: collapse
  match: {deprel: fixed}
  blind: skip
"""

from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import Struct, structs

from ..edits.draft import Draft
from ..edits.kinds import KnownArc
from ..errors import RuleError
from ..models.expressions import ExpressionSettings, learn_expressions, right_guesses
from ..models.folds import hold_out_last_fold
from ..patterns.located import fail
from ..patterns.matches import Matches
from ..patterns.phrases import Phrase, Phrases, as_phrase, phrase_words
from ..patterns.values import Value
from ..percent import percent
from ..treebank.cells import DEPREL, FORM, HEAD, ID, LEMMA, UPOS, Row
from ..treebank.trees import head_of_run
from .base import Rule
from .training_data import TrainingData


class Expression(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """`heads` count from 1, with 0 for outside. The word labelled `_` takes the parser's arc."""

    words: str
    heads: str = ""
    deprels: str = ""
    upos: str = ""


class CollapseRestore(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    deprel: str = "fixed"


class _Shape(NamedTuple):
    top: int
    heads: list[int]
    labels: list[str]
    upos: str


class _Span(NamedTuple):
    start: int
    top: int
    end: int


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
        if not sound or _has_cycle(heads) or heads[labels.index("_")]:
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

    @property
    def _column(self) -> int:
        return LEMMA if self.by == "lemma" else FORM

    def fitted(self, data: TrainingData) -> Rule:
        if self.fit is None:
            return self
        seen, held_out = hold_out_last_fold(data.drafts)
        right = right_guesses(learn_expressions(seen, self._column, self.fit), held_out, self._column)
        data.note(self.name, "expressions", brought_back=percent(sum(right), len(right)), of=len(right))
        learned = learn_expressions(data.drafts, self._column, self.fit)
        rows = ["\t".join([" ".join(phrase), *structure]) for phrase, structure in sorted(learned.items())]
        return structs.replace(self, expressions=[*rows, *(self.expressions or ())], fit=None)

    def edit(self, draft: Draft, words: Matches) -> int:
        folds = self._runs(draft, words) if self.expressions is None else self._listed(draft, words)
        if not folds:
            return 0
        arcs: list[KnownArc] = []
        for run, shape, top in folds:
            if not draft.has_tree:
                arcs += _known_arcs(run, shape, top)
            draft.set(top, FORM, self.joiner.join([word[FORM] for word in run]))
            if top[LEMMA] != "_":
                draft.set(top, LEMMA, self.joiner.join([word[LEMMA] for word in run if word[LEMMA] != "_"]))
            if shape.upos:
                draft.set(top, UPOS, shape.upos)
        draft.fold([(top, [word for word in run if word is not top]) for run, _, top in folds], arcs)
        return len(folds)

    def _listed(self, draft: Draft, matching: list[Row]) -> list[_Fold]:
        """With a pattern as well, an expression must start at a word that matches it."""
        allowed = {word[ID] for word in matching} if self.match or self.blind else None
        folds, free = [], 0
        for start, phrase in self._phrases.find(phrase_words(draft.words, self._column)):
            run, shape = draft.words[start : start + len(phrase)], self._shapes[phrase]
            if start < free or (allowed is not None and run[0][ID] not in allowed):
                continue
            top = head_of_run(draft, run, run[shape.top]) if draft.has_tree else run[shape.top]
            if top is None:
                draft.left_out += 1
            else:
                folds.append(_Fold(run, shape, top))
                free = start + len(run)
        return folds

    def _runs(self, draft: Draft, matching: list[Row]) -> list[_Fold]:
        into_head = draft.has_tree and self.into == "head"
        spans = _spans_on_tree(draft, matching) if into_head else _spans(draft, matching, self.into)
        folds = []
        for start, top, end in spans:
            length, place = end - start, top - start
            shape = _Shape(place, [place + 1] * length, [str(self.restore.deprel)] * length, "")
            folds.append(_Fold(draft.words[start:end], shape, draft.words[top]))
        folded = {word[ID] for fold in folds for word in fold.words}
        draft.left_out += sum([word[ID] not in folded for word in matching])
        if draft.has_tree and not into_head:
            _take_highest_arcs(draft, folds)
        return folds


def _has_cycle(heads: list[int]) -> bool:
    reached = heads
    for _ in heads:
        reached = [heads[head - 1] if head else 0 for head in reached]
    return any(reached)


def _known_arcs(run: list[Row], shape: _Shape, top: Row) -> list[KnownArc]:
    arcs = []
    for word, head, label in zip(run, shape.heads, shape.labels, strict=True):
        if word is not top:
            anchor = run[head - 1] if head else top
            arcs.append(KnownArc(word[ID], anchor[ID], label, beside=not head))
    return arcs


def _take_highest_arcs(draft: Draft, folds: list[_Fold]) -> None:
    """A run need not be one subtree. With the arc of its highest word, it can close no cycle."""
    depths = {"0": 0}
    for word in draft.top_down():
        depths[word[ID]] = depths[word[HEAD]] + 1
    for run, _, top in folds:
        highest = min([top, *run], key=lambda word: depths[word[ID]])
        draft.set(top, HEAD, highest[HEAD])
        draft.set(top, DEPREL, highest[DEPREL])


def _spans(draft: Draft, matching: list[Row], into: str) -> list[_Span]:
    """Each run of matching words with the word before or after it."""
    runs: list[list[int]] = []
    for position in [draft.positions[word[ID]] for word in matching]:
        if runs and runs[-1][1] == position:
            runs[-1][1] += 1
        else:
            runs.append([position, position + 1])
    if into != "next":
        spans = [_Span(max(start - 1, 0), max(start - 1, 0), end) for start, end in runs]
    else:
        last = len(draft.words) - 1
        spans = [_Span(start, min(end, last), min(end, last) + 1) for start, end in runs]
    return [span for span in spans if span.end - span.start > 1]


def _spans_on_tree(draft: Draft, matching: list[Row]) -> list[_Span]:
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
            spans.append(_Span(start, top, end + 1))
            folded |= inside
    return spans
