"""Ties a parser's input to its log. Two rule sets may give the same words, and yet need different ways back."""

from ..edits.log import Header
from ..errors import DataError
from ..treebank.batch import Sentences, comments_of, sent_id
from ..treebank.sentence import comment_value

KEY = "treetransform"


def stamp_for(header: Header) -> str:
    return f"{header.way} {header.rules_digest[:12]}"


def with_stamp(text: str, stamp: str) -> str:
    """Only where there are comments already: a parser of CoNLL-X may not take any."""
    lines = text.split("\n")
    comments = next(index for index, line in enumerate(lines) if not line.startswith("#"))
    if comments:
        lines.insert(comments, f"# {KEY} = {stamp}")
    return "\n".join(lines)


def check_stamp(header: Header, first: Sentences) -> bool:
    """Returns whether the parser has kept the comments."""
    stamp = comment_value(comments_of(first.texts[0]), KEY)
    if stamp is not None and stamp != stamp_for(header):
        raise DataError(
            f"{first.place(0)}: apply wrote this file with other rules or options than this log. "
            "Use the log that was written with it."
        )
    return stamp is not None


def check_sent_id(name: str | None, returned: Sentences, index: int) -> None:
    if name and name != sent_id(returned.texts[index]):
        raise DataError(
            f"{returned.place(index)}: the log has sent_id {name[:80]} here, so it belongs to another file. "
            "Use the log that was written with this one."
        )
