"""The JSON of Whisper, WhisperX, faster-whisper, whisper.cpp and the Transformers pipeline."""

from collections.abc import Iterator
from itertools import pairwise

import msgspec

from ..errors import DataError
from ..treebank.reader import Source
from .joining import Piece, joined, sentence_starts, share_times
from .json_lines import parsed_json
from .masks import plain
from .records import WrittenAsLines
from .saved import whole_text
from .utterance import Utterance
from .word_times import Spoken

_ADVICE = " If it has an object on each line, use --from jsonl."


class _Word(msgspec.Struct):
    word: str = ""
    text: str = ""
    start: float | None = None
    end: float | None = None


class _Segment(msgspec.Struct):
    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | int | None = None
    words: list[_Word] | None = None
    offsets: dict[str, float] = {}  # whisper.cpp's times, in milliseconds
    timestamp: tuple[float | None, float | None] | None = None  # those of Transformers


class Whisper(WrittenAsLines):
    def __init__(self, source: Source) -> None:
        self._source = source

    def utterances(self) -> Iterator[Utterance]:
        pieces = (piece for segment in self._segments() for piece in _pieces(segment))
        return (utterance for utterance, _ in joined(pieces))

    def _segments(self) -> list[_Segment]:
        name = self._source.name
        found = parsed_json(whole_text(self._source), name, advice=_ADVICE)
        if isinstance(found, dict):
            lists = [found[key] for key in ("segments", "transcription", "chunks") if found.get(key) is not None]
            found = lists[0] if lists else [found]
        try:
            return msgspec.convert(found, list[_Segment], strict=False)
        except msgspec.ValidationError as error:
            raise DataError(
                f"{name}: this is not Whisper's JSON, which has 'segments', each with a 'text': {error}."
            ) from None


def _milliseconds(seconds: float | None, unit: int = 1000) -> int | None:
    return round(seconds * unit) if seconds is not None and 0 <= seconds < 1e12 else None  # NaN fails too.


def _pieces(segment: _Segment) -> list[Piece]:
    if not (text := plain(segment.text)):
        return []
    if segment.offsets:
        begins, ends = (_milliseconds(segment.offsets.get(key), 1) for key in ("from", "to"))
    else:
        begins, ends = map(_milliseconds, segment.timestamp or (segment.start, segment.end))
    speaker = "" if segment.speaker is None else plain(str(segment.speaker))
    pieces = [
        Piece(text[start:end].rstrip(), begins, ends, speaker, starts_cue=start == 0)
        for start, end in pairwise([0, *sentence_starts(text), len(text)])
    ]
    share_times(pieces, _words(segment))
    return pieces


def _words(segment: _Segment) -> Iterator[Spoken]:
    for word in segment.words or ():
        begins, ends = _milliseconds(word.start), _milliseconds(word.end)
        if begins is not None and ends is not None:  # WhisperX cannot time numbers.
            yield Spoken(plain(word.word or word.text), begins, ends)
