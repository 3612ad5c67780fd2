"""Tells from its first lines what format a file looks like."""

import re

from ..treebank.reader import Source
from .columns import is_text_name

_HEAD = 1 << 16  # bytes
_CONLLU = re.compile(
    r"(?:\s*+#.*\n)*?\s*+(?:# ?(?:sent_id|text|global\.columns|treetransform) ?=|\d+(?:[-.]\d+)?(?:\t[^\t\n]*){7}|"
    r"1(?: +\S+){5} +[\d_]+(?: +\S+){3} *\n)"  # An editor has turned the tabs into spaces.
)
_SIGNS = {
    "vtt": r"WEBVTT(?!\S)",
    "srt": r"(?:\d+\s+)?\d+:\d+:\d+[,.]\d+ *--> *\d+:",
    "chat": r"@(?:UTF8|Begin|Languages:|Participants:)|\*[A-Z0-9]+:\t",
    "textgrid": r'File type = "ooTextFile',
    "elan": r"(?s)(?=<).{0,1000}<ANNOTATION_DOCUMENT",
    "whisper": r'(?s)(?=\{\s*").*"(?:segments|transcription|chunks)"\s*:\s*\[|\[\s*\{\s*"',
    "jsonl": r'\{\s*".*\} *(?:\n|$)',
    # Two columns of times and no header, as ELAN and Audacity export.
    "tsv": r"(?:.*\t)?\d[\d:]*[.,]\d+\t\d[\d:]*[.,]\d+\t",
}


def head_of(source: Source) -> str:
    """A bad byte is left for the reader to report."""
    data = next(filter(None, source.chunks()), b"")[:_HEAD]
    return data.decode(errors="replace").replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").lstrip()


def is_conllu(head: str) -> bool:
    return bool(_CONLLU.match(head))


def format_of(head: str) -> str | None:
    for name, sign in _SIGNS.items():
        if re.match(sign, head):
            return name
    first = head.partition("\n")[0]
    if re.fullmatch("sep=.", first):
        return "csv"
    for delimiter, name in (("\t", "tsv"), (",", "csv"), (";", "csv")):
        cells = first.split(delimiter)
        # A sentence has a space after its commas, and a header has none.
        if (
            len(cells) > 1
            and any(map(is_text_name, cells))
            and all(re.fullmatch(r"\S.{0,30}|", cell) for cell in cells)
        ):
            return name
    return None
