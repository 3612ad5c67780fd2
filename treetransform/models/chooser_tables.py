"""A chooser as it is stored."""

from msgspec import Struct

from ..declared import ModelTable


class ChooserTables(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A row of `heads` or `labels` is a template, the value of each of its facts, and weights."""

    parses: int  # the plain one, and one for each view
    heads: ModelTable
    labels: ModelTable
    trust: list[float]  # in each parse's label: under another head than its own, and under its own


class StoredChooser(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """It is of use only with the rules and the parser that it was fitted with."""

    rules_digest: str = ""  # In a model folder there is none: the rules are those of the views.
    parser: str = ""  # its identity, if it has one
    needs_upos: bool = False
    tables: ChooserTables | None = None  # None if the rules did not help, so that the plain parse is taken as it is
