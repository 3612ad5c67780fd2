"""Learns lemma classes, and the paradigms of their stand-ins."""

from collections import Counter, defaultdict
from typing import Annotated

from msgspec import Meta, Struct

from ..declared import Table
from ..treebank.cells import FEATS, FORM, UPOS, Row, filter_items, lemma_of
from .lexicon import ANY


class ClassSettings(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Lemmas seen fewer than `below` times, and all of the `always` tags, get a class."""

    below: Annotated[int, Meta(ge=1)] = 5
    always: list[str] = []
    by: list[str] = []


def learn_classes(words: list[Row], settings: ClassSettings) -> tuple[Table, Table]:
    """Frequent lemmas are listed as themselves. All others, unseen ones too, share a stand-in by their tags."""
    counts = Counter((lemma_of(word), word[UPOS]) for word in words)
    kept = {key for key, count in counts.items() if count >= settings.below and key[1] not in settings.always}
    members: dict[str, list[Row]] = defaultdict(list)
    for word in words:
        if (lemma_of(word), word[UPOS]) not in kept and lemma_of(word) != ANY:
            feats = filter_items(word[FEATS], settings.by.__contains__)
            members[word[UPOS] if feats == "_" else f"{word[UPOS]} {feats}"].append(word)
    classes: Table = []
    paradigms: Table = []
    taken = {lemma for lemma, _ in kept}
    for tags, group in sorted(members.items(), key=lambda item: (-len(item[1]), item[0])):
        # A stand-in that no other class or frequent word has, so that the parser can tell them apart.
        lemmas = Counter(map(lemma_of, group))
        stand_in = max(lemmas, key=lambda lemma: (lemma not in taken, lemma.isalnum(), lemmas[lemma], lemma))
        taken.add(stand_in)
        classes.append(f"{ANY}\t{tags}\t{stand_in}")
        paradigms += _paradigm(stand_in, [word for word in group if lemma_of(word) == stand_in])
    classes += [f"{lemma}\t{upos}\t{lemma}" for lemma, upos in sorted(kept) if lemma != ANY]
    return classes, paradigms


def _paradigm(lemma: str, words: list[Row]) -> list[str]:
    forms: dict[str, str] = {}
    for (feats, form), _ in Counter((word[FEATS], word[FORM]) for word in words).most_common():
        forms.setdefault(feats, form if lemma[0].isupper() else form.lower())
    return [f"{lemma}\t{feats}\t{form}" for feats, form in forms.items()]
