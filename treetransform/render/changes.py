"""What `RuleSet.show` returns."""

from .arcs import fragment
from .figures import Card
from .terminal import draw


class Changes(list[Card]):
    """Prints as trees of text, and draws itself in Jupyter."""

    def __repr__(self) -> str:
        return "\n".join(draw(card).plain for card in self)

    def _repr_html_(self) -> str:
        return fragment(self)
