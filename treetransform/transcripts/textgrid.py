"""Praat's TextGrid, in its long and its short text form."""

import codecs
import re
from collections.abc import Iterator
from urllib.parse import quote, unquote

from rustling import textgrid

from ..errors import DataError
from ..treebank.reader import Source
from .masks import plain
from .records import WrittenAsLines
from .saved import decoded, with_line_feeds
from .tiers import Span, Tier, utterances_in_tiers
from .utterance import Utterance

_STRING = re.compile(r'"[^"]*+(?:""[^"]*+)*+"')
_ADVICE = "Open it in Praat, and choose 'Save as text file'."


class TextGrid(WrittenAsLines):
    def __init__(self, source: Source, column: str | None) -> None:
        self._source, self._column = source, column

    def utterances(self) -> Iterator[Utterance]:
        name = self._source.name
        # The library garbles strings that are not ASCII, and refuses those of several lines.
        text, strings = _STRING.subn(lambda string: quote(string[0], safe='" '), self._text())
        try:
            [found] = textgrid.TextGrid.from_strs([text], parallel=False).tiers()
            tiers = [
                Tier(plain(unquote(tier.name)), _spans(tier))
                for tier in found
                if isinstance(tier, textgrid.IntervalTier)
            ]
        except (ValueError, OverflowError) as error:
            raise DataError(f"{name}: this TextGrid cannot be read ({unquote(str(error))}). {_ADVICE}") from None
        # It also stops at the stated sizes. The file and each tier start with two strings.
        labels = sum(len(tier.intervals if isinstance(tier, textgrid.IntervalTier) else tier.points) for tier in found)
        if strings > 2 + 2 * len(found) + labels:
            raise DataError(f"{name}: this TextGrid has more tiers or intervals than its 'size' lines say.")
        if labels and not tiers:
            raise DataError(f"{name}: this TextGrid has only point tiers. Speech is read from interval tiers.")
        return utterances_in_tiers(name, tiers, self._column)

    def _text(self) -> str:
        name, data = self._source.name, b"".join(self._source.chunks())
        if data.startswith(b"ooBinaryFile"):
            raise DataError(f"{name}: this TextGrid is binary. {_ADVICE}")
        if data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF16_LE)):  # as Praat saves any that is not ASCII
            try:
                return with_line_feeds(data.decode("utf-16"))
            except UnicodeDecodeError as error:
                raise DataError(f"{name}: this UTF-16 text is damaged ({error}).") from None
        return with_line_feeds(decoded(data, name))


def _spans(tier: textgrid.IntervalTier) -> list[Span]:
    return [
        Span(text, round(interval.xmin * 1000), round(interval.xmax * 1000))
        for interval in tier.intervals
        if (text := plain(unquote(interval.text)))
    ]
