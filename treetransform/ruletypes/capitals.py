"""The capital at the start of a sentence, for rules that give it another first word."""

from ..treebank.cells import FORM, LEMMA, UPOS, Row


def first_letter(words: list[Row]) -> int:
    """The position of the first word that is not punctuation."""
    return next((index for index, word in enumerate(words) if word[FORM][0].isalnum()), 0)


def with_capital(form: str) -> str:
    return form[0].upper() + form[1:]


def without_capital(word: Row) -> str:
    form = word[FORM]
    own = word[UPOS] == "PROPN" or word[LEMMA][0].isupper() or form[1:] != form[1:].lower()
    return form if own else form[0].lower()[0] + form[1:]
