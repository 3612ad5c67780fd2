"""Notices a misspelt feature in a rule. A treebank may have any features, so only the data can tell."""

from collections.abc import Collection

from ..treebank.cells import ITEMS
from .located import fail

# Those of UD, and the usual ones of single languages. None of them is taken for a misspelling of another.
_KNOWN = frozenset(
    """Abbr AdpType AdvType Animacy Aspect Case Clitic Clusivity ConjType Definite Degree Deixis DeixisRef Evident
    ExtPos Foreign Gender Hyph InfForm Mood NameType NounClass NounType NumForm NumType NumValue Number PartForm
    PartType Person Polarity Polite Poss PrepCase PronType PunctSide PunctType Reflex Style Subcat Tense Typo
    Variant VerbForm VerbType Voice""".split()  # noqa: SIM905
)


def check_spelling(names: Collection[str], feats: str) -> None:
    """Refuse an unknown name that is nearly that of a feature in this cell."""
    present = ITEMS[feats]
    for name in names:
        if name.partition("[")[0] in _KNOWN or name in present:
            continue
        from difflib import get_close_matches

        unlisted = {key.lower(): key for key in present if key not in names}
        if near := get_close_matches(name.lower(), unlisted, n=1, cutoff=0.75):
            fail(name, f"unknown feature '{name}'. Did you mean '{unlisted[near[0]]}'? If not, list both.")
