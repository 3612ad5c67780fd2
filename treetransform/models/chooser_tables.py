"""A chooser as it is stored."""

from typing import Literal

from msgspec import Struct

from ..declared import ModelTable


class ChooserTables(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A row of `heads` or `labels` is a template, the value of each of its facts, and weights."""

    parses: int  # the plain one, and one for each view
    heads: ModelTable
    labels: ModelTable
    trust: list[float]  # in each parse's label: under another head than its own, and under its own


# `plain`: the views did not help, so the plain parse is taken as it is.
StoredChooser = ChooserTables | Literal["plain"]
