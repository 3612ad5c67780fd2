"""The kinds of value that the Python API takes as sentences, and gives back."""

import os
from collections.abc import Iterator
from typing import Any

from ..errors import UsageError
from .reader import Source
from .sentence import Sentence


def as_source(sentences: Any, encoding: str = "utf-8") -> Source:
    """CoNLL-U text or bytes, a Path, one or more conllu.TokenLists, or Sentences."""
    if isinstance(sentences, os.PathLike):
        return Source(sentences, encoding)
    if isinstance(sentences, bytes):
        return Source(sentences, encoding)
    if isinstance(sentences, str):
        if "\t" not in sentences and "\n" not in sentences and os.path.isfile(sentences[:1000]):
            raise UsageError(f"a string is read as CoNLL-U text. For the file, pass Path({sentences!r}).")
        return Source(sentences.encode(errors="surrogatepass"))
    try:
        items = [sentences] if _is_one(sentences) else sentences
        texts = [item.to_conllu() if isinstance(item, Sentence) else item.serialize() for item in items]
    except (AttributeError, TypeError):
        raise UsageError(
            f"expected CoNLL-U text, a Path or conllu.TokenLists, not {type(sentences).__name__}."
        ) from None
    return Source("".join(texts).encode())


def as_list(sentences: Any) -> Any:
    """A stream can be read only once, and `like` must look at it again."""
    return list(sentences) if isinstance(sentences, Iterator) else sentences


def _is_one(value: Any) -> bool:
    return isinstance(value, Sentence) or hasattr(value, "serialize")


def like(given: Any, text: str, *, one_for_one: bool = True) -> Any:
    """`text` as the kind of value that `given` is. A Path gives text: there is no file to name."""
    if isinstance(given, str | os.PathLike):
        return text
    if isinstance(given, bytes):
        return text.encode()
    if isinstance(given[0] if isinstance(given, list) and given else given, Sentence):
        found: list[Any] = list(Source(text.encode()).sentences())
    else:
        import conllu

        found = conllu.parse(text)
    return found[0] if one_for_one and _is_one(given) and len(found) == 1 else found


def utterances_in(value: Any) -> list[str] | None:
    """Plain text has no tabs. Each line of a string, or each string of a list, is one utterance."""
    if isinstance(value, str):
        return None if "\t" in value else value.split("\n")
    if isinstance(value, list | tuple) and value and all(isinstance(item, str) for item in value):
        if not all(item.strip() for item in value):
            raise UsageError("an utterance is empty, so it can have no tree. Leave it out.")
        return list(value)
    return None
