"""Edits of where words and tokens begin and end: cutting and merging words, making and undoing multiword tokens."""

from collections.abc import Sequence

from ..treebank.cells import DEPREL, FORM, HEAD, ID, Row, check_cell
from .draft import Draft
from .kinds import Cut, KnownArc, MakeToken, UndoToken
from .spelling import Token, side_by_side, span


def token_of(draft: Draft, word: Row) -> Token | None:
    """The multiword token that the word is in by now."""
    tokens = [token for token in draft.spelling.made if word[ID] in token.words]
    if draft.rows is not draft.words:
        ranges = [row for row in draft.rows if "-" in row[ID] and row[ID] not in draft.spelling.undone]
        tokens += [_as_read(draft, row) for row in ranges if int(word[ID]) in span(row)]
    return next((token for token in tokens if words_of(draft, token)), None)


def _as_read(draft: Draft, range_row: Row) -> Token:
    forms = {row[ID]: row[FORM] for row in draft.rows}
    forms.update((row[ID], old) for row, column, old in reversed(draft.history.journal) if column == FORM)
    names = list(map(str, span(range_row)))
    return Token(range_row[FORM], names, [forms[name] for name in names])


def words_of(draft: Draft, token: Token) -> list[Row]:
    """None, if the token no longer stands."""
    words = side_by_side(draft, token.words)
    return words if [word[FORM] for word in words] == token.forms else []


def make_token(draft: Draft, words: list[Row], form: str) -> bool:
    """Returns whether it could be: the words are neighbours, the form has no space, and the file has IDs."""
    check_cell(form)
    token = Token(form, [word[ID] for word in words], [word[FORM] for word in words])
    if len(words) < 2 or not words_of(draft, token) or form.split() != [form] or ID in draft.locked:
        return False
    if token != token_of(draft, words[0]):
        draft.spelling = draft.spelling.without_tokens(draft.rows, token.words).with_token(token)
        draft.history.edits.append(MakeToken(draft.number, token.words, form))
    return True


def undo_token(draft: Draft, word: Row) -> None:
    if token := token_of(draft, word):
        draft.spelling = draft.spelling.without_tokens(draft.rows, token.words)
        draft.history.edits.append(UndoToken(draft.number, token.words))


def cut(draft: Draft, word: Row, forms: list[str], kept: int, as_token: bool) -> list[Row]:
    """Returns the parts. The word itself becomes the part numbered `kept`, and the others hang on it."""
    whole, position, around = word[FORM], draft.positions[word[ID]], token_of(draft, word)
    neighbours = words_of(draft, around) if around else [word]
    parts = [
        word if number == kept else draft.insert(position + number, form, head=word[ID], deprel="dep")
        for number, form in enumerate(forms)
    ]
    draft.set(word, FORM, forms[kept])
    draft.history.edits.append(Cut(draft.number, word[ID], [part[ID] for part in parts]))
    draft.spelling = draft.spelling.with_cut(word, parts, glued="".join(forms) == whole)
    if around or as_token:  # A token that the word was in gets longer.
        place = neighbours.index(word)
        make_token(draft, [*neighbours[:place], *parts, *neighbours[place + 1 :]], around.form if around else whole)
    return parts


def merge(draft: Draft, groups: Sequence[tuple[Row, list[Row]]], label: str) -> None:
    """Make each run of neighbours into the one word of it that is given. The others come back on that as `label`."""
    for word, run in groups:
        if draft.has_tree:
            highest = _highest(draft, word, run)
            draft.set(word, DEPREL, highest[DEPREL])
            draft.set(word, HEAD, highest[HEAD])
            for other in run:
                if other is not word:  # The tree stays sound for the next run, and has all its roots.
                    draft.set(other, HEAD, word[ID])
        draft.spelling = draft.spelling.with_merge(word, run)
    folds = [(word, [other for other in run if other is not word]) for word, run in groups]
    draft.fold(folds, [KnownArc(other[ID], word[ID], label, False) for word, others in folds for other in others])


def _highest(draft: Draft, word: Row, run: list[Row]) -> Row:
    """The last word of the run on the way from `word` to the root. Its arc can close no cycle."""
    inside = {other[ID] for other in run}
    tops = [other for other in run if other[HEAD] not in inside]
    if len(tops) == 1:
        return tops[0]
    highest = word
    above = draft.head(word)
    while above:
        highest = above if above[ID] in inside else highest
        above = draft.head(above)
    return next((top for top in tops if top[HEAD] == "0"), highest)
