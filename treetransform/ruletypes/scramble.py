"""Reorders the arguments of a predicate, after Bhat, Bhat and Sharma (2017).

- type: scramble
  match: {upos: VERB}
  arguments: {udeprel: [nsubj, obj, iobj, obl]}
  with_verb: {udeprel: [aux, compound]}
  lm: model.arpa
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from heapq import nlargest
from itertools import islice, permutations
from math import factorial
from operator import itemgetter
from random import Random
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, field, structs

from .. import limits
from ..declared import ArpaLines, ModelFile, PatternSpec
from ..edits.draft import Draft
from ..models.kneser_ney import END, estimate, token
from ..models.spoken_text import Splitter
from ..patterns.matches import Matches
from ..treebank.cells import FORM, HEAD, ID, Row
from ..treebank.trees import projective_heads, spans
from .base import Rule
from .capitals import first_letter, with_capital, without_capital
from .training_data import TrainingData
from .word_orders import LanguageModel, Order, Search

PREDICATES_IN_SENTENCE = 50
Copies = Annotated[int, Meta(ge=1, le=limits.COPIES_OF_SENTENCE)]


def _labelled(*labels: str) -> Callable[[], PatternSpec]:
    return lambda: {"udeprel": list(labels)}


class _Part(NamedTuple):
    first: int
    last: int
    unit: str  # the ID of the word that heads its unit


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
    lm: ModelFile = ""
    arpa: ArpaLines = []
    rank: Literal["lm", "random", "unchanged"] = "lm"
    keep: Copies | None = None
    per_sentence: Copies = 100
    mode: Literal["add", "replace"] = "add"
    sample: Annotated[float, Meta(ge=0, le=1)] = 1.0
    seed: int = 0
    balance: bool = False

    needs_tree = True
    did = "orders made"

    @cached_property
    def _model(self) -> LanguageModel:
        if self.lm:
            return LanguageModel.from_file(self.lm)
        # A table has no blank lines, and ARPA wants one before each section.
        return LanguageModel.from_arpa([("\n".join(self.arpa).replace("\n\\", "\n\n\\") + "\n").encode()])

    def for_later_rules(self) -> Rule | None:
        return None if self.mode == "add" else self  # Copies would only count twice.

    def lacks_fit(self) -> bool:
        return self.rank == "lm" and not (self.lm or self.arpa)

    @property
    def learns_from_transcripts(self) -> bool:
        return self.lacks_fit()

    def fitted(self, data: TrainingData) -> Rule:
        if not self.lacks_fit():
            return self
        lines = estimate(_spoken(data) if data.transcripts else map(Draft.forms, data.drafts), order=3)
        return structs.replace(self, arpa=[line for line in lines if line])

    def edit(self, draft: Draft, words: Matches) -> int:
        # Seeded by the sentence, so that the result does not depend on its batch or its process.
        chance = Random(f"{self.seed} {' '.join(draft.forms())}")
        if draft.is_copy or chance.random() >= self.sample:
            return 0
        capital = draft.words[first_letter(draft.words)][FORM][0].isupper()
        found = [
            (gain, projection, order)
            for projection in islice(self._projections(draft, words), PREDICATES_IN_SENTENCE)
            for gain, order in self._orders(draft, projection, capital, chance)
        ]
        if self.mode == "replace":
            found = nlargest(1, found, key=itemgetter(0))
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
        found = {name: {word[ID] for word in pattern.find(draft)} for name, pattern in self.other_patterns.items()}
        lifted = projective_heads(draft)
        span = spans(draft, lifted)
        children: dict[str, list[str]] = {}
        for word in draft.words:
            children.setdefault(lifted.get(word[ID], word[HEAD]), []).append(word[ID])
        for predicate in predicates:
            name, position = predicate[ID], draft.positions[predicate[ID]]
            parts = [_Part(position, position, name)]
            for child in children.get(name, ()):
                if child in found["with_verb"] and child not in lifted:
                    parts.append(_Part(*span[child], name))
                elif child in found["arguments"]:
                    parts.append(_Part(*span[child], child))
            if 1 < len({part.unit for part in parts}) <= limits.SCRAMBLED_UNITS:
                yield _projection(draft, sorted(parts), [found["subject"], found["object"], {name}])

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
        model, opens = self._model, start <= first_letter(draft.words)
        inner = [[token(word[FORM]) for word in unit] for unit in units]
        opening = [tokens.copy() for tokens in inner]
        if capital and opens:
            first = first_letter(units[0])
            inner[0][first] = token(without_capital(units[0][first]))
            for tokens, unit in zip(opening, units, strict=True):
                tokens[first_letter(unit)] = with_capital(tokens[first_letter(unit)])
        before = [token(word[FORM]) for word in draft.words[max(0, start - model.order) : start]]
        after = [*(token(word[FORM]) for word in draft.words[end : end + model.order]), END][: model.order - 1]
        search = Search(model, before, inner, opening, after)
        original = search.score(tuple(range(len(units))))

        def ranked(count: int, roles: Order) -> list[tuple[float, Order]]:
            needs = dict(zip(roles[1:], roles, strict=False))
            allowed = (lambda order, unit: unit not in needs or needs[unit] in order) if roles else None
            return [(score - original, order) for score, order in search.ranked(count, allowed)[: 2 * count + 24]]

        return ranked


def _spoken(data: TrainingData) -> Iterator[list[str]]:
    """The transcripts, with the words and the first capital that the treebank would give them."""
    splitter = Splitter(data.drafts)
    capitals = sum(draft.words[first_letter(draft.words)][FORM][0].isupper() for draft in data.drafts)
    for text in data.transcripts:
        first, *others = splitter.words(text)
        yield [with_capital(first) if 2 * capitals > len(data.drafts) else first, *others]


def _projection(draft: Draft, parts: list[_Part], roles: list[set[str]]) -> _Projection:
    """What stands between two parts, such as a comma, travels with the first."""
    ends = [part.first for part in parts[1:]] + [parts[-1].last + 1]
    units: dict[str, list[Row]] = {}
    for part, end in zip(parts, ends, strict=True):
        units.setdefault(part.unit, []).extend(draft.words[part.first : end])
    core = []
    for role in roles:
        core += [index for index, name in enumerate(units) if name in role][:1]
    return _Projection(parts[0].first, ends[-1], list(units.values()), core if len(set(core)) == len(roles) else [])


def _random_orders(units: int, count: int, roles: Order, chance: Random) -> list[tuple[float, Order]]:
    orders: dict[Order, float] = {}
    while len(orders) < min(count, factorial(units) // factorial(len(roles))):
        due = iter(roles)
        score = chance.random()
        order = tuple(next(due) if unit in roles else unit for unit in chance.sample(range(units), units))
        orders[order] = score
    return [(score, order) for order, score in orders.items()]


def _in_order(draft: Draft, projection: _Projection, order: Order) -> list[Row]:
    middle = [word for unit in order for word in projection.units[unit]]
    return draft.words[: projection.start] + middle + draft.words[projection.end :]


def _rearrange(target: Draft, order: list[Row], capital: bool) -> None:
    by_id = target.by_id
    old_first = target.words[first_letter(target.words)]
    target.reorder([by_id[word[ID]] for word in order])
    new_first = target.words[first_letter(target.words)]
    if capital and new_first is not old_first:
        target.set(old_first, FORM, without_capital(old_first))
        target.set(new_first, FORM, with_capital(new_first[FORM]))
