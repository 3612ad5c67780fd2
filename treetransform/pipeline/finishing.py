"""What may follow a parse: one tree of each utterance's sentences, and marks on the words that `clean` takes out."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from ..edits.turns import concatenate
from ..engine.summary import Summary
from ..rulefiles.ruleset import Settings
from ..treebank.cells import DEPREL, HEAD, ID, MISC, is_glued, with_item
from ..treebank.sentence import Sentence, comment_index
from .cleaning import Cleaner
from .utterances import PART

_AT_ONCE = 200  # sentences


def marked(sentences: Iterable[Sentence], cleaner: Cleaner) -> Iterator[Sentence]:
    """With `Removed=RULE` in MISC. The marks of an earlier run go."""
    remaining = iter(sentences)
    while batch := list(islice(remaining, _AT_ONCE)):
        for sentence, removed in zip(batch, cleaner.removed(batch, Summary()), strict=True):
            for place, word in enumerate(sentence.words):
                if place in removed or "Removed=" in word[MISC]:
                    rule = "_".join(removed.get(place, "").replace("|", " ").split())
                    word[MISC] = with_item(word[MISC], "Removed", rule or "_")
            yield sentence


def joined(sentences: Iterable[Sentence], settings: Settings) -> Iterator[Sentence]:
    """One tree for each utterance that `tokenized` took apart."""
    for name, group in groupby(sentences, key=lambda sentence: (sentence.meta("sent_id") or "").partition(PART)[0]):
        parts = list(group)
        yield parts[0] if len(parts) == 1 else _one_tree(name, parts, settings)


def _one_tree(name: str, parts: list[Sentence], settings: Settings) -> Sentence:
    text = "".join(f"{part.meta('text')}{'' if is_glued(part.words[-1][MISC]) else ' '}" for part in parts).rstrip()
    comments = parts[0].comments.copy()
    for key, value in (("sent_id", name), ("text", text)):
        comments[comment_index(comments, key) or 0] = f"# {key} = {value}"
    whole = Sentence(comments, *concatenate(parts))
    if not settings.several_roots:
        first, *others = [word for word in whole.words if word[HEAD] == "0"]
        for word in others:
            word[HEAD], word[DEPREL] = first[ID], settings.labels.get("parataxis", "parataxis")
    return whole
