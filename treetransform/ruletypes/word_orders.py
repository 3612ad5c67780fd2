"""Searches for the orders of some units that a language model likes best."""

import re
import tempfile
from collections.abc import Callable, Iterable
from heapq import nlargest
from operator import itemgetter
from pathlib import Path
from typing import Any

from .. import limits
from ..errors import RuleError, require
from ..treebank.files import plain_name, reading

Order = tuple[int, ...]
# Plain tuples, as the search makes very many. A state is the number of one of the model's states.
_Step = tuple[float, int]  # a score, and the state after it
_Partial = tuple[float, int, Order]  # the same for the first units of an order, and those units
EXACT_UNITS = 6  # Up to here every order is scored.
BEAM = 60
_SECTION = re.compile(rb"\\([1-9])-grams:")


class LanguageModel:
    def __init__(self, path: str, name: str) -> None:
        """`name` is what the user calls the model, as `path` may be a temporary copy."""
        self._kenlm = require("kenlm", "lm")
        config = self._kenlm.Config()
        config.show_progress = False
        config.arpa_complain = self._kenlm.ARPALoadComplain.NONE
        try:
            self._model = self._kenlm.Model(path, config)
        except (OSError, UnicodeError) as error:
            if line := _line_without_tabs(path):
                raise RuleError(
                    f"{name}:{line}: ARPA needs tabs. Put one after the probability and one before the backoff "
                    "weight, and spaces only between the words."
                ) from None
            cause = " ".join(str(error).replace(path, name).split())[-200:]
            raise RuleError(f"{name} is no ARPA or KenLM model of order 2 to 6: {cause}") from None
        self.order: int = self._model.order

    @classmethod
    def from_file(cls, path: str) -> "LanguageModel":
        if plain_name(path) == Path(path):
            return cls(path, path)
        with reading(path) as file:  # KenLM reads compressed files only if it was built to.
            return cls.from_arpa(iter(lambda: file.read(1 << 20), b""), path)

    @classmethod
    def from_arpa(cls, chunks: Iterable[bytes], name: str = "arpa") -> "LanguageModel":
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "model.arpa")
            with path.open("wb") as file:
                file.writelines(chunks)
            return cls(str(path), name)

    def start(self) -> Any:
        state = self._kenlm.State()
        self._model.BeginSentenceWrite(state)
        return state

    def advance(self, state: Any, tokens: list[str]) -> tuple[float, Any]:
        total, score, new_state = 0.0, self._model.BaseScore, self._kenlm.State
        for token in tokens:
            following = new_state()
            total += score(state, token, following)
            state = following
        return total, state


def _line_without_tabs(path: str) -> int | None:
    """The first n-gram of an ARPA file that has spaces where tabs belong. KenLM's own message does not say so."""
    if not Path(path).is_file():
        return None
    length = 0
    with open(path, "rb") as file:
        lines = iter(lambda: file.readline(limits.BYTES_IN_LINE), b"")
        for number, line in enumerate(lines, 1):
            if heading := _SECTION.match(line):
                length = int(heading[1])
            elif length and len(line.split()) in (length + 1, length + 2):
                cells = line.strip().split(b"\t")
                if len(cells) != len(line.split()) - length + 1:
                    return number
    return None


class Search:
    """`units[i]` are a unit's tokens, and `opening[i]` those that it has when it comes first."""

    def __init__(
        self,
        model: LanguageModel,
        before: list[str],
        units: list[list[str]],
        opening: list[list[str]],
        after: list[str],
    ) -> None:
        self._model = model
        self._count = len(units)
        self._parts = [*units, *opening, after]
        self._ending = len(self._parts) - 1
        # Only a unit's first words depend on what precedes it, so the rest is scored once.
        self._reach = model.order - 1
        self._states = [model.advance(model.start(), before)[1]]
        self._numbers = {self._states[0]: 0}
        self._steps: dict[int, list[_Step]] = {}
        self._rests: dict[int, tuple[float, Any]] = {}
        # Measured against a unit's score in one fixed place, partial orders of different units compare fairly.
        self._usual = [self._step(0, unit)[0] for unit in range(self._count)]

    def _step(self, state: int, part: int) -> _Step:
        tokens = self._parts[part]
        score, following = self._model.advance(self._states[state], tokens[: self._reach])
        if len(tokens) > self._reach:
            if part not in self._rests:
                self._rests[part] = self._model.advance(following, tokens[self._reach :])
            rest, following = self._rests[part]
            score += rest
        number = self._numbers.setdefault(following, len(self._states))
        if number == len(self._states):
            self._states.append(following)
        return score, number

    def _steps_from(self, state: int, offset: int = 0) -> list[_Step]:
        steps = [self._step(state, unit + offset) for unit in range(self._count)]
        return [(score - usual, following) for (score, following), usual in zip(steps, self._usual, strict=True)]

    def _later_steps(self, state: int) -> list[_Step]:
        if state not in self._steps:
            self._steps[state] = self._steps_from(state)
        return self._steps[state]

    def score(self, order: Order) -> float:
        total, state = 0.0, 0
        for part in (order[0] + self._count, *order[1:], self._ending):
            score, state = self._step(state, part)
            total += score
        return total - sum(self._usual)

    def ranked(self, wanted: int, allowed: Callable[[Order, int], bool] | None = None) -> list[tuple[float, Order]]:
        """Orders with their log probability less a constant, best first; at least `wanted` if there are so many."""
        beam: list[_Partial] = [(0.0, 0, ())]
        for _ in range(self._count):
            longer: list[_Partial] = []
            for score, state, order in beam:
                steps = self._later_steps(state) if order else self._steps_from(state, offset=self._count)
                for unit, (step, following) in enumerate(steps):
                    if unit not in order and (allowed is None or allowed(order, unit)):
                        longer.append((score + step, following, (*order, unit)))
            beam = longer
            if self._count > EXACT_UNITS:
                beam = nlargest(max(BEAM, wanted), beam, key=itemgetter(0))
        last_states = {state for _, state, _ in beam}
        endings = {state: self._step(state, self._ending)[0] for state in last_states}
        finished = [(score + endings[state], order) for score, state, order in beam]
        return sorted(finished, key=itemgetter(0), reverse=True)
