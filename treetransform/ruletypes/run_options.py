"""The keys that any rule takes to run again and again, or on a copy.

They are no fields of `Rule`, so that a rule type is free to have fields of these names.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import Annotated, Literal

from msgspec import Meta, Struct

from .. import limits
from ..edits.draft import Draft
from ..errors import SentenceError
from ..patterns.matches import Matches

Finder = Callable[[Sequence[Draft]], list[Matches]]  # for a batch of sentences at once
Editor = Callable[[Draft, Matches], int]


class RunOptions(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    repeat: bool = False
    mode: Literal["replace", "add"] = "replace"
    sample: Annotated[float, Meta(ge=0, le=1)] = 1.0
    seed: int = 0


class EndlessRepeat(SentenceError):
    def __init__(self, rule: str, bound: str) -> None:
        super().__init__(
            f"rule '{rule}' has 'repeat: true', and still changes this sentence after {bound}. "
            "Make its pattern exclude what the rule has made, for instance with 'not'."
        )


def _state(draft: Draft) -> object:
    """It differs if a rule has changed anything that will be written."""
    return list(map(tuple, draft.words)), draft.comments, draft.spelling


def repeating(edit: Editor, find: Finder, name: str) -> Editor:
    """Only what the last round leaves out is counted, as each round tries again what the one before left out."""

    def settle(draft: Draft, words: Matches) -> tuple[int, list[Draft]]:
        """Returns the count, and the sentences that have come of this one, in order."""
        done, most_words = 0, len(draft.words) + limits.WORDS_ADDED_BY_REPEAT
        made: list[Draft] = []
        for _ in range(limits.ROUNDS_OF_REPEAT):
            draft.left_out = 0
            if not words:
                return done, made
            before, count = _state(draft), edit(draft, words)
            has_changed = _state(draft) != before
            done += count if has_changed or draft.offshoots else 0
            made[:0], draft.offshoots = draft.offshoots, ()
            if not has_changed:
                return done, made
            if len(draft.words) > most_words:
                raise EndlessRepeat(name, f"adding {limits.WORDS_ADDED_BY_REPEAT:,} words to it")
            [words] = find([draft])
        raise EndlessRepeat(name, f"{limits.ROUNDS_OF_REPEAT:,} rounds")

    def repeated(draft: Draft, words: Matches) -> int:
        done, waiting = settle(draft, words)
        offshoots = []
        while waiting:
            piece = waiting.pop(0)
            offshoots.append(piece)
            if piece.history is draft.history:  # A piece is still the sentence, but a copy is finished.
                count, waiting[:0] = settle(piece, find([piece])[0])
                done += count
                draft.left_out += piece.left_out
                piece.left_out = 0
        draft.offshoots = tuple(offshoots)
        return done

    return repeated


def on_a_copy(edit: Editor, find: Finder, name: str, options: RunOptions) -> Editor:
    def added(draft: Draft, words: Matches) -> int:
        # Seeded by the sentence, so that the result does not depend on its batch or its process.
        if draft.is_copy or Random(f"{options.seed} {name} {' '.join(draft.forms())}").random() >= options.sample:
            return 0
        copy = draft.copy()
        [found] = find([copy])
        before = _state(copy)
        done = edit(copy, found) if found else 0
        draft.left_out, copy.left_out = copy.left_out, 0
        if _state(copy) == before:  # It would teach a parser nothing.
            draft.offshoots = copy.offshoots
        return done if draft.offshoots else 0

    return added
