"""What a rule has found in a sentence."""

from collections.abc import Container, Sequence

from ..treebank.cells import Row

MATCHED = "word"  # the name of the word that a whole pattern matches


class Matches(list[Row]):
    """The words that were found, in their order. The lists below, if they are there, have an item for each."""

    bindings: Sequence[dict[str, Row]] = ()  # the other words of its match, by name
    guesses: Sequence[str] = ()  # what a model said of it
    log_odds: Sequence[float] = ()  # how sure a detector is of it

    def named(self, name: str) -> Sequence[Row | None]:
        """For each match, the word of this name. A name in a branch that did not match has none."""
        if name == MATCHED:
            return self
        if not self.bindings:
            return [None] * len(self)
        return [binding.get(name) for binding in self.bindings]

    def without(self, indexes: Container[int]) -> "Matches":
        kept = Matches([word for index, word in enumerate(self) if index not in indexes])
        kept.bindings = [binding for index, binding in enumerate(self.bindings) if index not in indexes]
        kept.guesses = [guess for index, guess in enumerate(self.guesses) if index not in indexes]
        return kept


NO_MATCHES = Matches()
