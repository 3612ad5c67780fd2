"""The `TokenList`s of the package conllu."""

from collections.abc import Sequence

import conllu
from conllu.serializer import serialize_field

from ..errors import UsageError
from ..treebank.cells import COLUMNS
from ..treebank.columns import DECLARATION, Columns
from ..treebank.reader import as_text

_OLD_KEYS = {"upostag": "upos", "xpostag": "xpos"}


def text_of(sentences: Sequence[conllu.TokenList]) -> str:
    """Tokens are read by key: they may have theirs in any order, and lack some."""
    sentences = [sentence for sentence in sentences if sentence]
    keys = _keys(sentences)
    columns = Columns(tuple(key.upper() for key in keys))
    texts: list[str] = []
    for sentence in sentences:
        comments = [f"# {key} = {value}" if value else f"# {key}" for key, value in sentence.metadata.items()]
        comments = [columns.declaration if DECLARATION.match(line) else line for line in comments]
        if not texts and not columns.standard and columns.declaration not in comments:
            comments.insert(0, columns.declaration)
        lines = [_line(token, number, keys) for number, token in enumerate(sentence, 1)]
        texts.append("\n".join([*comments, *lines]))
    return as_text(texts)


def _keys(sentences: Sequence[conllu.TokenList]) -> list[str]:
    declared = sentences[0].metadata.get("global.columns") if sentences else None
    keys = dict.fromkeys(declared.lower().split() if declared else COLUMNS)
    for sentence in sentences:
        for token in sentence:
            keys.update((_OLD_KEYS.get(key, key.lower()), None) for key in token)
    return list(keys)


def _line(token: conllu.Token, number: int, keys: list[str]) -> str:
    values = {"id": number} | {_OLD_KEYS.get(key, key.lower()): value for key, value in token.items()}
    if values.get("form") is None:
        raise UsageError(f"token {number} has no 'form'.")
    return "\t".join([serialize_field(values.get(key)) for key in keys])
