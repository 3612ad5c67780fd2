"""ELAN's annotation files."""

import re
from collections.abc import Iterator, Mapping

from rustling import elan

from ..errors import DataError
from ..treebank.reader import Source
from .comments import comment_key
from .masks import plain
from .records import WrittenAsLines
from .saved import whole_text
from .tiers import Span, Tier, utterances_in_tiers
from .utterance import Utterance

# Files from Toolbox and FLEx have a tier of reference numbers, with the speech under it.
_REFERENCES = re.compile(r"ref(?:@|$)|.*phrase-segnum", re.IGNORECASE)
_SPEECH = re.compile(r"(?:tx|text|trs|orth)(?:@|$)|.*phrase-txt", re.IGNORECASE)


class Elan(WrittenAsLines):
    def __init__(self, source: Source, column: str | None) -> None:
        self._source, self._column = source, column

    def utterances(self) -> Iterator[Utterance]:
        name, text = self._source.name, whole_text(self._source)
        if "<ANNOTATION_DOCUMENT" not in text:
            raise DataError(f"{name}:1: this is not an ELAN file, which has an ANNOTATION_DOCUMENT.")
        try:
            [tiers] = elan.ELAN.from_strs([text], parallel=False).tiers()
        except ValueError as error:
            raise DataError(f"{name}: this ELAN file cannot be read ({error}).") from None
        if sum(len(tier.annotations) for tier in tiers.values()) < len(re.findall(r"<ANNOTATION[\s>]", text)):
            raise DataError(f"{name}: some annotations cannot be read. Do two tiers have the same name?")
        return utterances_in_tiers(name, [_tier(tier, tiers) for tier in tiers.values()], self._column)


def _tier(tier: elan.Tier, tiers: Mapping[str, elan.Tier]) -> Tier:
    parent = tiers.get(tier.parent_id or "")
    is_speech = not _REFERENCES.match(tier.id)
    if parent:
        is_speech = bool(_REFERENCES.match(parent.id) and _SPEECH.match(tier.id))
    # A translation may hang from the speech, or beside it from its reference.
    owners = (tier.id, parent.id) if parent and is_speech else (tier.id,)
    notes: dict[str, dict[str, str]] = {}
    for other in tiers.values():
        if other.parent_id in owners and other.id != tier.id:
            notes[comment_key(other.id.partition("@")[0], notes)] = _by_parent(other)
    spans: list[Span] = []
    previous = None
    for annotation in tier.annotations:
        if not (text := plain(annotation.value)):
            continue
        if annotation.parent_id and annotation.parent_id == previous:  # Its parts have no times of their own.
            spans[-1] = spans[-1]._replace(text=f"{spans[-1].text} {text}")
            continue
        previous = annotation.parent_id
        comments = {
            key: value
            for key, values in notes.items()
            if (value := values.get(annotation.id) or values.get(annotation.parent_id or ""))
        }
        spans.append(Span(text, annotation.start_time, annotation.end_time, comments))
    participant = tier.participant or (parent.participant if parent else "")
    return Tier(plain(tier.id), spans, plain(participant), is_dependent=not is_speech)


def _by_parent(tier: elan.Tier) -> dict[str, str]:
    """The text that the tier has for each annotation of its parent."""
    texts: dict[str, str] = {}
    for annotation in tier.annotations:
        if parent := annotation.parent_id:
            texts[parent] = plain(f"{texts.get(parent, '')} {annotation.value}")
    return texts
