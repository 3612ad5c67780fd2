"""Carries back comments that were added, changed or removed. Their order and the spaces around `=` do not count."""

from collections import Counter

from ...edits.upkeep import surface_text
from ...treebank.cells import ID
from ...treebank.columns import DECLARATION, STANDARD
from ...treebank.sentence import Sentence, comment_index, comment_key
from ..stamp import KEY as STAMP
from .original import Original
from .piece import Piece

_OF_THE_FILE = (STAMP, "global.columns")  # They say how the simplified file is written, and nothing of its sentences.


def _plain(line: str) -> tuple[str, str]:
    return comment_key(line), line.partition("=")[2].strip()


def _only_in(lines: list[str], others: list[str]) -> list[str]:
    left = Counter(map(_plain, others))
    found = []
    for line in lines:
        left[_plain(line)] -= 1
        if left[_plain(line)] < 0 and comment_key(line) not in _OF_THE_FILE:
            found.append(line)
    return found


def carry_comments(piece: Piece, is_first: bool, original: Original, counts: Counter[str]) -> None:
    """Those of every piece and copy go to the sentence that it came from. Call it when the cells are done."""
    removed = _only_in(piece.written.comments, piece.edited.comments)
    added = _only_in(piece.edited.comments, piece.written.comments)
    if removed and not piece.edited.comments:
        counts["sentences had lost all their comments; the original keeps them"] += 1
        return
    if added and original.columns.names == STANDARD[:8]:
        counts["new comments left out: the original is CoNLL-X, which has none"] += len(added)
        return
    target = original.sentences[0]
    if not is_first and not piece.is_copy:
        target = original.home.get(piece.old.words[0][ID], target)
    for line in added:
        key = comment_key(line)
        replaced = next((old for old in removed if comment_key(old) == key), None)
        if replaced:
            removed.remove(replaced)
        if key == "text" and not _has_the_text_of(piece, target):
            _carry_text(piece, line, original, counts)
        elif key == "sent_id" and not is_first:
            counts["new sent_ids of pieces and copies left out"] += 1
        elif replaced:
            _replace(piece, replaced, [line], target, counts)
        elif is_first or _plain(line) not in map(_plain, target.comments):
            target.comments.insert(_place_for(line, piece, target) if is_first else len(target.comments), line)
            counts["comments added"] += 1
    for line in removed:
        if comment_key(line) == "sent_id" or (comment_key(line) == "text" and not is_first):
            piece.refuse_line(0, f"the comment {line[:80]!r} was removed: it must stay.")
        else:
            _replace(piece, line, [], target, counts)


def _replace(piece: Piece, old: str, new: list[str], target: Sentence, counts: Counter[str]) -> None:
    is_text = comment_key(old) == "text"
    place = comment_index(target.comments, "text") if is_text else _index(target.comments, old)
    if place is not None and not piece.is_copy:
        target.comments[place : place + 1] = new
        counts["comments changed" if new else "comments removed"] += 1
    elif not new or _plain(new[0]) not in map(_plain, target.comments):
        line = piece.edited.comments.index(new[0]) if new else 0
        what = f"changed to {new[0][:80]!r}" if new else "removed"
        piece.refuse_line(line, f"the comment {old[:80]!r} was {what}: a rule had written it.")


def _index(comments: list[str], line: str) -> int | None:
    return next((index for index, other in enumerate(comments) if _plain(other) == _plain(line)), None)


def _place_for(line: str, piece: Piece, target: Sentence) -> int:
    """After the comment that it follows in the corrected file."""
    for earlier in reversed(piece.edited.comments[: piece.edited.comments.index(line)]):
        same_key = comment_index(target.comments, comment_key(earlier))
        place = _index(target.comments, earlier)
        if (place := same_key if place is None else place) is not None:
            return place + 1
    return 1 if target.comments and DECLARATION.match(target.comments[0]) else 0


def _has_the_text_of(piece: Piece, target: Sentence) -> bool:
    same_words = [word[ID] for word in piece.old.words] == [word[ID] for word in target.words]
    same_forms = piece.edited.forms() == target.forms()
    return not piece.is_copy and same_words and same_forms and piece.written.meta("text") == target.meta("text")


def _carry_text(piece: Piece, line: str, original: Original, counts: Counter[str]) -> None:
    """The rules gave this piece a text of its own. If that only follows its words, so does the original's."""
    if _plain(line)[1] != surface_text(piece.edited.rows, piece.edited.words):
        message = f"the comment {line[:80]!r} does not match the words, and the original has another text."
        piece.refuse_line(piece.edited.comments.index(line), message)
        return
    reworded = original.reworded()
    for sentence in original.sentences:
        text = "# text = " + surface_text(sentence.rows, sentence.words)
        place = comment_index(sentence.comments, "text")
        if place is None and piece.written.meta("text") is None:
            sentence.comments.append(text)
            counts["comments added"] += 1
        elif place is not None and sentence in reworded and sentence.comments[place] != text:
            sentence.comments[place] = text
            counts["comments changed"] += 1
