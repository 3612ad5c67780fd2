"""Reorders the arguments of a predicate, after Bhat, Bhat and Sharma (2017).

- type: scramble
  match: {upos: VERB}
  arguments: {udeprel: [nsubj, obj, iobj, obl]}
  with_verb: {udeprel: [aux, compound]}
  lm: model.arpa
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice, permutations
from math import factorial
from pathlib import Path
from random import Random
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, field, structs

from .. import limits
from ..edits.draft import Draft
from ..models.kneser_ney import END, estimate, token
from ..models.training_data import TrainingData
from ..patterns.located import fail
from ..patterns.pattern import Pattern, PatternSpec
from ..treebank.cells import FORM, HEAD, ID, LEMMA, UPOS, Row
from ..treebank.trees import projective_heads, spans
from .base import Rule
from .word_orders import LanguageModel, Order, Search

PREDICATES_IN_SENTENCE = 50
Copies = Annotated[int, Meta(ge=1, le=limits.COPIES_OF_SENTENCE)]


def _labelled(*labels: str) -> Callable[[], PatternSpec]:
    return lambda: {"udeprel": list(labels)}


class _Projection(NamedTuple):
    start: int
    end: int
    units: list[list[Row]]
    core: list[int]  # the units of subject, object and verb, if it has all three


class Scramble(Rule, tag="scramble"):
    """Reorders a predicate's arguments, keeping the new orders that a language model likes best."""

    arguments: PatternSpec = field(default_factory=_labelled("nsubj", "csubj", "obj", "iobj", "obl", "advmod"))
    with_verb: PatternSpec = field(default_factory=_labelled("aux", "cop", "compound", "fixed"))
    subject: PatternSpec = field(default_factory=_labelled("nsubj"))
    object: PatternSpec = field(default_factory=_labelled("obj"))
    lm: str = ""
    arpa: list[str] = []
    rank: Literal["lm", "random", "unchanged"] = "lm"
    keep: Copies | None = None
    per_sentence: Copies = 100
    mode: Literal["add", "replace"] = "add"
    sample: Annotated[float, Meta(ge=0, le=1)] = 1.0
    seed: int = 0
    balance: bool = False

    needs_tree = True
    did = "orders made"

    def check(self) -> None:
        super().check()
        self._patterns  # noqa: B018 (compiling them checks them)
        if self.lm:
            path = Path(getattr(self.lm, "folder", ""), self.lm)
            if not path.is_file():
                fail(self.lm, f"the language model {path} does not exist.")
            self.lm = str(path.resolve())

    @cached_property
    def _patterns(self) -> list[Pattern]:
        return [Pattern(spec) for spec in (self.arguments, self.with_verb, self.subject, self.object)]

    @cached_property
    def _model(self) -> LanguageModel:
        if self.lm:
            return LanguageModel.from_file(self.lm)
        # A table has no blank lines, and ARPA wants one before each section.
        return LanguageModel.from_arpa([("\n".join(self.arpa).replace("\n\\", "\n\n\\") + "\n").encode()])

    def reads(self, has_tree: bool) -> set[int]:
        return super().reads(has_tree).union(*(pattern.reads for pattern in self._patterns))

    def lacks_fit(self) -> bool:
        return self.rank == "lm" and not (self.lm or self.arpa)

    def fitted(self, data: TrainingData) -> Rule:
        if not self.lacks_fit():
            return self
        return structs.replace(self, arpa=list(filter(None, estimate((d.forms() for d in data.drafts), 3))))

    def edit(self, draft: Draft, words: list[Row]) -> int:
        # Seeded by the sentence, so that the result does not depend on its batch or its process.
        chance = Random(f"{self.seed} {' '.join(draft.forms())}")
        if draft.is_copy or chance.random() >= self.sample:
            return 0
        capital = draft.words[_first_letter(draft.words)][FORM][0].isupper()
        found = [
            (gain, projection, order)
            for projection in islice(self._projections(draft, words), PREDICATES_IN_SENTENCE)
            for gain, order in self._orders(draft, projection, capital, chance)
        ]
        if self.mode == "replace":
            found = [max(found, key=lambda choice: choice[0])] if found else []
        elif len(found) > self.per_sentence:
            # Not the likeliest of all: those barely differ from the original, and teach a parser little.
            found = [found[index] for index in sorted(chance.sample(range(len(found)), self.per_sentence))]
        for _, projection, order in found:
            target = draft if self.mode == "replace" else draft.copy()
            if self.rank != "unchanged":
                _rearrange(target, _in_order(draft, projection, order), capital)
        return len(found)

    def _projections(self, draft: Draft, predicates: list[Row]) -> Iterator[_Projection]:
        """Crossing arcs count as lifted here, so that units are unbroken. The tree itself does not change."""
        arguments, with_verb, subjects, objects = ({w[ID] for w in pattern.find(draft)} for pattern in self._patterns)
        lifted = projective_heads(draft)
        span = spans(draft, lifted)
        children: dict[str, list[str]] = {}
        for word in draft.words:
            children.setdefault(lifted.get(word[ID], word[HEAD]), []).append(word[ID])
        for predicate in predicates:
            name, position = predicate[ID], draft.positions[predicate[ID]]
            parts = [(position, position, name)]
            for child in children.get(name, ()):
                if child in with_verb and child not in lifted:
                    parts.append((*span[child], name))
                elif child in arguments:
                    parts.append((*span[child], child))
            owners = list(dict.fromkeys(owner for _, _, owner in sorted(parts)))
            if 1 < len(owners) <= limits.SCRAMBLED_UNITS:
                parts.sort()
                units: dict[str, list[Row]] = {owner: [] for owner in owners}
                # What stands between two units, such as a comma, travels with the first.
                ends = [*(start for start, _, _ in parts[1:]), parts[-1][1] + 1]
                for (start, _, owner), end in zip(parts, ends, strict=True):
                    units[owner] += draft.words[start:end]
                core = [
                    next((i for i, owner in enumerate(owners) if owner in role), -1)
                    for role in (subjects, objects, {name})
                ]
                core = core if len({*core} - {-1}) == 3 else []
                yield _Projection(parts[0][0], ends[-1], list(units.values()), core)

    def _orders(
        self, draft: Draft, projection: _Projection, capital: bool, chance: Random
    ) -> list[tuple[float, Order]]:
        """New orders, each with how much it is to be preferred."""
        wanted = self.keep or len(projection.units)
        original = [word[FORM] for word in draft.words[projection.start : projection.end]]
        ranked = self._ranker(draft, projection, capital, chance)

        def best(count: int, roles: Order = ()) -> list[tuple[float, Order]]:
            new = (
                choice
                for choice in ranked(count + 1, roles)
                if [word[FORM] for unit in choice[1] for word in projection.units[unit]] != original
            )
            return list(islice(new, count))

        if not (self.balance and projection.core):
            return best(wanted)
        present, *others = permutations(sorted(projection.core))
        if self.mode == "replace":
            drawn = chance.choice([present, *others])
            return [] if drawn == present else best(1, drawn)
        return [choice for roles in others for choice in best(1, roles)]

    def _ranker(
        self, draft: Draft, projection: _Projection, capital: bool, chance: Random
    ) -> Callable[[int, Order], list[tuple[float, Order]]]:
        """Gives at least so many orders, best first, in which the units `roles` come in that order."""
        start, end, units, _ = projection
        if self.rank != "lm":
            return lambda count, roles: _random_orders(len(units), count, roles, chance)
        model, opens = self._model, start <= _first_letter(draft.words)
        inner = [[token(word[FORM]) for word in unit] for unit in units]
        opening = [tokens.copy() for tokens in inner]
        if capital and opens:
            first = _first_letter(units[0])
            inner[0][first] = token(_without_capital(units[0][first]))
            for tokens, unit in zip(opening, units, strict=True):
                tokens[_first_letter(unit)] = _with_capital(tokens[_first_letter(unit)])
        before = [token(word[FORM]) for word in draft.words[max(0, start - model.order) : start]]
        after = [*(token(word[FORM]) for word in draft.words[end : end + model.order]), END][: model.order - 1]
        search = Search(model, before, inner, opening, after)
        original = search.score(tuple(range(len(units))))

        def ranked(count: int, roles: Order) -> list[tuple[float, Order]]:
            needs = dict(zip(roles[1:], roles, strict=False))
            allowed = (lambda order, unit: unit not in needs or needs[unit] in order) if roles else None
            return [(score - original, order) for score, order in search.ranked(count, allowed)[: 2 * count + 24]]

        return ranked


def _random_orders(units: int, count: int, roles: Order, chance: Random) -> list[tuple[float, Order]]:
    orders: dict[Order, float] = {}
    while len(orders) < min(count, factorial(units) // factorial(len(roles))):
        due = iter(roles)
        orders[tuple(next(due) if unit in roles else unit for unit in chance.sample(range(units), units))] = (
            chance.random()
        )
    return [(score, order) for order, score in orders.items()]


def _in_order(draft: Draft, projection: _Projection, order: Order) -> list[Row]:
    middle = [word for unit in order for word in projection.units[unit]]
    return draft.words[: projection.start] + middle + draft.words[projection.end :]


def _rearrange(target: Draft, order: list[Row], capital: bool) -> None:
    by_id = target.by_id
    old_first = target.words[_first_letter(target.words)]
    target.reorder([by_id[word[ID]] for word in order])
    new_first = target.words[_first_letter(target.words)]
    if capital and new_first is not old_first:
        target.set(old_first, FORM, _without_capital(old_first))
        target.set(new_first, FORM, _with_capital(new_first[FORM]))


def _first_letter(words: list[Row]) -> int:
    """The position of the first word that is not punctuation."""
    return next((index for index, word in enumerate(words) if word[FORM][0].isalnum()), 0)


def _with_capital(form: str) -> str:
    return form[0].upper() + form[1:]


def _without_capital(word: Row) -> str:
    form = word[FORM]
    own = word[UPOS] == "PROPN" or word[LEMMA][0].isupper() or form[1:] != form[1:].lower()
    return form if own else form[0].lower()[0] + form[1:]
