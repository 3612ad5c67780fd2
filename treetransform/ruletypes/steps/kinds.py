"""Every kind of step, by its verb."""

from typing import Any

from ...errors import suggest
from ...patterns.located import fail
from .arcs import AddArc, Attach, RemoveArc
from .base import Needs, Step, check_keys
from .cells import Set, SetComment
from .tokens import Cut, MakeToken, Merge, UndoToken
from .words import Copy, Crop, Insert, Move, Remove

STEPS: dict[str, type[Step]] = {
    kind.verb: kind
    for kind in (
        Set,
        Attach,
        Remove,
        Move,
        Insert,
        Copy,
        Crop,
        Cut,
        Merge,
        MakeToken,
        UndoToken,
        SetComment,
        AddArc,
        RemoveArc,
    )
}


def build_steps(specs: list[Any], needs: Needs) -> list[Step]:
    """Without a tree, the steps that only change arcs are left out."""
    steps = []
    for spec in specs:
        kind = _kind_of(spec)
        check_keys(spec, [kind.verb, *kind.keys], kind.takes_cells)
        only_labels = spec.keys() == {"set", "deprel"}
        if needs.has_tree or not (kind.needs_tree or only_labels):
            steps.append(kind(spec, needs))
    return steps


def _kind_of(spec: Any) -> type[Step]:
    if not isinstance(spec, dict) or not spec:
        fail(spec, "a step is a mapping, such as {set: word, upos: NOUN}.")
    kinds = [STEPS[key] for key in spec if key in STEPS]
    if not kinds:
        first = next(iter(spec))
        fail(first, f"unknown step '{first}'. {suggest(first, STEPS)}")
    kinds = [kind for kind in kinds if not any(kind.verb in other.keys for other in kinds)]
    if len(kinds) > 1:
        fail(spec, f"'{kinds[0].verb}' and '{kinds[1].verb}' are two steps. Give each a line of its own.")
    return kinds[0]
