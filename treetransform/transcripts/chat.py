"""CHAT, the format of CHILDES and TalkBank."""

import re
from collections.abc import Iterator, Mapping

from rustling.chat import CHAT

from ..errors import DataError
from ..treebank.reader import Source
from .chat_words import BULLET, spoken, timed_words
from .comments import comment_key, who_and_when
from .masks import plain
from .records import WrittenAsLines
from .saved import whole_text
from .utterance import Utterance
from .word_times import located

_LINE = re.compile(r"[*%][^\s:]+:|@|[ \t]+(?![ \t]|\*[^\s:]+:\t)|\s*$")
_ANALYSES = re.compile(r"%x?(?:u?mor|u?gra|wor|trn|grt)")  # These count words in another way.


class Chat(WrittenAsLines):
    def __init__(self, source: Source) -> None:
        self._source = source

    def utterances(self) -> Iterator[Utterance]:
        number = 0
        for speaker, tiers in self._turns():
            text, disfluencies = spoken(tiers[speaker])
            if not text:
                continue
            bullets = BULLET.findall(tiers[speaker])
            begins, ends = (int(bullets[0][0]), int(bullets[-1][1])) if bullets else (None, None)
            comments = who_and_when(plain(speaker), begins, ends)
            for name, value in sorted(tiers.items()):
                if name != speaker and not _ANALYSES.fullmatch(name) and (value := plain(BULLET.sub("", value))):
                    comments[comment_key(name.lstrip("%"), comments)] = value
            number += 1
            times = located(text, timed_words(tiers.get("%wor") or tiers.get("%xwor") or tiers[speaker]))
            yield Utterance(number, text, comments, times, disfluencies)

    def _turns(self) -> Iterator[tuple[str, Mapping[str, str]]]:
        name, text = self._source.name, whole_text(self._source)
        # The library would drop such a line, or take it for more of the line before.
        for number, line in enumerate(text.split("\n"), 1):
            if not _LINE.match(line):
                raise DataError(
                    f"{name}:{number}: a line of CHAT starts with *SPEAKER:, %tier: or @, "
                    "or with a tab if it continues the line before."
                )
        try:
            chat = CHAT.from_strs([text], parallel=False, strict=False, mor_tier=None, gra_tier=None)
        except ValueError as error:
            raise DataError(f"{name}: this CHAT cannot be read: {error}") from None
        for turn in chat.utterances():
            if turn.participant and turn.tiers:
                main = turn.tiers[turn.participant]
                if main.count("[") != main.count("]"):
                    raise DataError(f"{name}: a square bracket has no partner in: *{turn.participant}: {plain(main)}")
                yield turn.participant, turn.tiers
