"""Words as Stanza is shown them, within what it can bear."""

from typing import Any

from ..errors import ParserError
from ..treebank.cells import FEATS, FORM, LEMMA, UPOS, XPOS, Row
from ..treebank.sentence import Sentence

# Stanza pads every word of a batch to the longest, so it is shown only the start of a longer one.
CHARACTERS_IN_WORD = 200
# Its parser can need over 12 GB for 2,000 words. The system kills a process that runs out of memory, so the
# error has to come first.
WORDS_IN_SENTENCE = 1_000


def check_length(sentence: Sentence, parser: str) -> None:
    if len(sentence.words) > WORDS_IN_SENTENCE:
        start = " ".join(sentence.forms())[:40]
        raise ParserError(
            f"{parser} needs too much memory for more than {WORDS_IN_SENTENCE:,} words at once, and the "
            f"sentence that starts {start!r} has {len(sentence.words):,}. Split it."
        )


def is_untagged(word: Row) -> bool:
    return word[UPOS] in ("_", "")


def shown(form: str) -> str:
    return form[:CHARACTERS_IN_WORD] or "_"


def entry(number: int, word: Row) -> dict[str, Any]:
    # Stanza stops at a feature that is not Name=Value, and no model of its own knows one.
    feats = "|".join(item for item in word[FEATS].split("|") if item.count("=") == 1)
    tags = {"lemma": word[LEMMA], "upos": word[UPOS], "xpos": word[XPOS], "feats": feats}
    return {"id": number, "text": shown(word[FORM])} | {key: tag for key, tag in tags.items() if tag not in ("_", "")}
