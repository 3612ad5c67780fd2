"""The tests of a pattern that look at one cell. They see every word, so they run apart from the others."""

from collections.abc import Container

from ..treebank.cells import Row

Filter = tuple[int, Container[str]]  # a column, and the cells that pass


def passing(words: list[Row], filters: list[Filter]) -> list[Row]:
    for column, cells in filters:
        words = [word for word in words if word[column] in cells]
    return words
