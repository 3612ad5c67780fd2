"""SRT and WebVTT: sentences out of cues, and cuts back into them."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise, tee
from typing import NamedTuple

from ..treebank.reader import Source
from .cue_text import STAMP, Part, masked, parts_of, stamped_words, unmarked
from .cues import Cue, blocks
from .joining import joined, share_times
from .masks import HIDDEN, LABEL, edited, fates, shown
from .records import with_their_cuts
from .speakers import labels_in
from .utterance import Cut, Cutter, Utterance

_SAMPLE = 200  # blocks
_FLASH = 50  # milliseconds; between two cues, YouTube shows the old line alone for 10
_PUNCTUATION = frozenset(".,;:!?…")


class _ReadCue(NamedTuple):
    cue: Cue
    lines: list[list[Part]]
    speech: list[Part]  # the parts that have words and are not shown a second time


class Subtitles:
    def __init__(self, source: Source) -> None:
        self._source = source
        cues = [block for block in islice(blocks(source), _SAMPLE) if isinstance(block, Cue)]
        self._labels = labels_in(next(filter(None, map(unmarked, cue.lines)), "") for cue in cues)
        self._rolling = _is_rolling(cues)

    def utterances(self) -> Iterator[Utterance]:
        return (utterance for utterance, _ in joined(_speech(self._blocks())))

    def rewritten(self, cutter: Cutter) -> Iterator[str]:
        ours, ahead = tee(self._blocks())
        groups = with_their_cuts(joined(_speech(ahead)), lambda group: group[0], cutter)
        for block in ours:
            if isinstance(block, str):
                yield block
                continue
            while block.speech and block.speech[-1].fates is None:
                (utterance, parts), cuts = next(groups)
                _share_cuts(utterance.text, cuts, parts)
            yield _written(block)
        next(groups, None)

    def _blocks(self) -> Iterator[_ReadCue | str]:
        on_screen: list[list[Part]] = []
        for block in blocks(self._source):
            if isinstance(block, str):
                yield block
                continue
            lines = parts_of(block, self._labels)
            worded = [line for parts in lines if (line := [part for part in parts if part.text])]
            repeated = _overlap(_texts(on_screen), _texts(worded)) if self._rolling else 0
            for old, new in zip(on_screen[len(on_screen) - repeated :], worded, strict=False):
                for original, part in zip(old, new, strict=True):
                    part.original = original.original or original
            on_screen = worded
            speech = [part for line in worded[repeated:] for part in line]
            if speech:
                speech[0].starts_cue = True
            if speech and _has_stamps(block):
                fresh = [part for line in lines for part in line if not part.original]
                share_times(speech, stamped_words(block, fresh))
            yield _ReadCue(block, lines, speech)


def _speech(read: Iterable[_ReadCue | str]) -> Iterator[Part]:
    return (part for block in read if isinstance(block, _ReadCue) for part in block.speech)


def _texts(lines: list[list[Part]]) -> list[list[str]]:
    return [[part.text for part in line] for line in lines]


def _overlap(before: list[list[str]], after: list[list[str]]) -> int:
    """How many lines at the top of a cue were at the bottom of the one before. Captions roll up to four."""
    return next(
        (count for count in range(min(len(before), len(after), 4), 0, -1) if before[-count:] == after[:count]), 0
    )


def _is_rolling(cues: list[Cue]) -> bool:
    """Decided for the file, since elsewhere a line that comes twice was said twice."""
    texts = [[[text] for line in cue.lines if (text := unmarked(line))] for cue in cues]
    rolls = 0
    for (earlier, cue), (before, after) in zip(pairwise(cues), pairwise(texts), strict=True):
        if repeated := _overlap(before, after):
            if 0 < cue.ends - cue.begins <= _FLASH or (_has_stamps(earlier) and not _has_stamps(cue)):
                return True
            rolls += repeated < len(after)
    return rolls > 1 and rolls >= 0.7 * (len(cues) - 1)


def _has_stamps(cue: Cue) -> bool:
    return any(map(STAMP.search, cue.lines))


def _share_cuts(text: str, cuts: list[Cut], parts: list[Part]) -> None:
    new, start = fates(text, cuts), 0
    last: list[str] = []  # the fates of the last part that keeps some text
    for part in parts:
        own = part.fates = new[start : start + len(part.text)]
        start += len(part.text) + 1
        if not cuts:
            continue
        if last and own[0] != part.text[0]:  # Punctuation that has lost its word follows the word before.
            last[_kept(last)[-1]] += _take_punctuation(own)
        if kept := _kept(own):
            own[: kept[0]] = [""] * kept[0]
            own[kept[-1] + 1 :] = [""] * (len(own) - kept[-1] - 1)
            last = own
        else:
            own[:] = [""] * len(own)
    # The name stays for words that have none of their own. A dash stays only on their line.
    if cuts and (first := next((part for part in parts if any(part.fates or ())), None)):
        parts[0].keeps_label = LABEL not in first.mask and (bool(parts[0].speaker) or not first.starts_line)


def _kept(new: list[str]) -> list[int]:
    return [index for index, fate in enumerate(new) if fate.strip()]


def _take_punctuation(new: list[str]) -> str:
    taken = ""
    for index, fate in enumerate(new):
        if fate and fate not in _PUNCTUATION:
            break
        taken, new[index] = taken + fate, ""
    return taken


def _written(read: _ReadCue) -> str:
    """A cue with no text left is dropped, and so is a line. The tags of that line go to one beside it."""
    cue = read.cue
    if not any(_is_cut(part) for line in read.lines for part in line):
        return cue.head + "".join(cue.lines)
    lines: list[str] = []
    tags, last = "", None
    for saved, parts in zip(cue.lines, read.lines, strict=True):
        text = saved.rstrip("\r\n")
        end = saved[len(text) :]
        if any(map(_is_cut, parts)):
            text = "".join(map(_edited, parts)).rstrip()
            if not shown(masked(text)):
                tags += text.strip()
                continue
        if text.strip():
            text, tags, last = tags + text, "", len(lines)
        lines.append(text + end)
    if last is None:
        return ""
    text = lines[last].rstrip("\r\n")
    lines[last] = text + tags + lines[last][len(text) :]
    return cue.head + "".join(lines)


def _is_cut(part: Part) -> bool:
    new = (part.original or part).fates
    return new is not None and "".join(new) != part.text


def _edited(part: Part) -> str:
    source = part.original or part
    if source.fates is None or not _is_cut(part):
        return part.saved
    if any(source.fates):
        return edited(part.saved, part.mask, source.fates)
    staying = (HIDDEN, LABEL) if source.keeps_label else (HIDDEN,)
    return "".join(character for character, kind in zip(part.saved, part.mask, strict=True) if kind in staying)
