"""Finds the marks that only set off words which are about to be removed."""

from collections.abc import Collection

from ..treebank.cells import FORM, HEAD, ID, Row, is_punctuation


def marks_around(words: list[Row], gone: set[str], forms: Collection[str]) -> dict[str, str]:
    """For each such mark, the ID of its word.

    The mark after a word goes. The one before may also end a clause, so it goes only if no word would follow it.
    """
    marks = {}
    word_follows = False
    for place in reversed(range(len(words))):
        word = words[place]
        if word[ID] in gone:
            continue
        if word[FORM] in forms and word[HEAD] != "0":
            if place > 0 and words[place - 1][ID] in gone:
                marks[word[ID]] = words[place - 1][ID]
            elif not word_follows and place + 1 < len(words) and words[place + 1][ID] in gone:
                marks[word[ID]] = words[place + 1][ID]
        if word[ID] not in marks:
            word_follows = not is_punctuation(word)
    return dict(reversed(marks.items()))
