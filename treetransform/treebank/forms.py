"""Whether a parser returned the words that it was given, with a head for each."""

import re
from unicodedata import normalize

from ..errors import SentenceError
from .cells import FORM, HEAD, ID, Row
from .sentence import PLACEHOLDERS, Sentence

_ESCAPES = {
    "-lrb-": "(",
    "-rrb-": ")",
    "-lsb-": "[",
    "-rsb-": "]",
    "-lcb-": "{",
    "-rcb-": "}",
    "\\/": "/",
    "\\*": "*",
}
_ESCAPE = re.compile("|".join(map(re.escape, _ESCAPES)), re.IGNORECASE | re.ASCII)


def _plain(form: str) -> str:
    """Without what parsers commonly rewrite: brackets, quotes, dashes, spaces and Unicode normal forms."""
    form = _ESCAPE.sub(lambda found: _ESCAPES[found[0].lower()], normalize("NFKC", form))
    form = re.sub("[`‘’‚‹›]", "'", re.sub(r"\s", "_", form))
    form = re.sub("''|[“”„«»]", '"', form)
    return re.sub("[-\u2010-\u2015\u2212]+", "-", form)


def check_forms(given: list[Row], returned: Sentence) -> None:
    wanted, got = [word[FORM] for word in given], returned.forms()
    if wanted == got:
        return
    differs = [ours != theirs and _plain(ours) != _plain(theirs) for ours, theirs in zip(wanted, got, strict=False)]
    if len(wanted) == len(got) and not any(differs):
        return
    index = [*differs, True].index(True)

    def shown(forms: list[str]) -> str:
        return repr(" ".join(forms[index : index + 5])[:100]) if index < len(forms) else "the end of the sentence"

    raise SentenceError(
        f"word {index + 1} differs: expected {shown(wanted)}, found {shown(got)}. "
        "A sentence was dropped, added, reordered, split or retokenised, or the files do not belong together. "
        "A parser must keep the sentences and words that it is given.",
        returned.line_of(returned.words[min(index, len(got) - 1)]),
    )


def check_heads(parsed: Sentence) -> None:
    if not parsed.is_parsed():
        hint = f" {PLACEHOLDERS}" if parsed.words[0][HEAD] != "_" else ""
        raise SentenceError(f"this sentence came back with no tree. Check that the parser parses every sentence.{hint}")
    for word in parsed.words:
        if word[HEAD] != "0" and word[HEAD] not in parsed.by_id:
            problem = "no head" if word[HEAD] == "_" else f"the head {word[HEAD][:20]!r}, which is out of range"
            raise SentenceError(f"the parser gave word {word[ID]} {problem}. Check the parser.", parsed.line_of(word))
